#!/usr/bin/env bats
# Spreadsheet exports and multiline quoted cells. The tables in tests/data cover single lines.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

row_size_max=262144
unpunctuated_errors=(NV YOK HIÁNYZIK NENÍ_K_DISPOZICI NEDOSTUPNÉ NEDOSTUPNÝ)

# assert_parses_as TEXT JOB...
# Write TEXT, with its backslash escapes expanded, to input.jobs. Assert that it is exactly the JOBs.
assert_parses_as() {
    printf %b "$1" >input.jobs
    run_expecting_status 0 limn input.jobs && render_reference "${@:2}" | cmp - stdout && assert_file_empty stderr
}

# assert_enclosed_job_error TEXT ROW_LINE OPENING_LINE CLOSING_LINE
# Assert that the row of TEXT at ROW_LINE is rejected, and that a job after TEXT is still drawn.
assert_enclosed_job_error() {
    local hint='(remove the quote, or quote the whole comment, including the #)'
    printf '%b\ngo D4\n' "$1" >input.jobs
    run_expecting_status 1 limn input.jobs && render_reference 'go D4' | cmp - stdout &&
        assert_file_lines stderr "limn: input.jobs:$2: a quote in the comment on line $3 closes on line $4 and encloses a job $hint"
}

# assert_header_rejected HEADER COLUMN_ORDER USAGE
# Assert that the jobs after HEADER are skipped, but not an earlier job or the next file.
assert_header_rejected() {
    printf 'go A1\n%b\nshelf,9,4\n' "$1" >input.jobs
    echo 'go A1' >next.jobs
    echo "header: $1"
    run_expecting_status 2 limn --size --placeholder input.jobs next.jobs
    assert_file_lines stdout 379 379
    assert_file_lines stderr "limn: input.jobs:2: invalid header: column $2, expected the order $3 (columns are read by position); skipping the rest of the input"
}

@test "spreadsheet exports are parsed from a file" {
    local file
    render_reference 'shelf 4 9' 'go Q16' 'bezout 19 15' >expected
    for file in "$project_root"/tests/data/spreadsheets/*; do
        run_expecting_status 0 limn "$file"
        cmp stdout expected
        assert_file_empty stderr
    done
}

@test "spreadsheet exports are parsed when stdin yields single bytes" {
    local file
    render_reference 'shelf 4 9' 'go Q16' 'bezout 19 15' >expected
    for file in "$project_root"/tests/data/spreadsheets/*; do
        run-with bytewise-stdin limn <"$file" | cmp - expected
    done
}

@test "a quoted cell between cell boundaries may span lines" {
    assert_parses_as '"# a\ngo A2"\ngo A1' 'go A1'
    assert_parses_as '\357\273\277"# a\rgo A2",x\rgo A1' 'go A1'
    assert_parses_as 'go;A1;"# ""a""\n""\ngo A2\n""";"b\ngo A3"' 'go A1'
    assert_parses_as 'go\tA1\t"# a\r\ngo A2"\t\r\ngo A3' 'go A1' 'go A3'
}

@test "spaces around a quoted field do not prevent a later cell from spanning lines" {
    assert_parses_as 'go,"A1" ,"# a\ngo A2"' 'go A1'
    assert_parses_as 'go, "A1" ,"# a\ngo A2"' 'go A1'
    assert_parses_as '"go"\302\240;A1;"# a," ;"b\ngo A2"\ngo A3' 'go A1' 'go A3'
    run-with bytewise-stdin limn <input.jobs | cmp - stdout
    assert_parses_as 'go\t"A1" count=5\t"# a\ngo A2"' 'go A1 count=5'
}

@test "a cell with a space outside its quotes does not span lines" {
    assert_parses_as 'go,A1,"# a\ngo A2\n# b" \n' 'go A1' 'go A2'
    assert_parses_as 'go,A1, "# a\ngo A2\n# b"\n' 'go A1' 'go A2'
}

@test "an unmatched quote does not hide later jobs" {
    assert_parses_as '# a "b\ngo A1\n# c"\n' 'go A1'
    assert_parses_as '# a, "b\ngo A1\n# c"\n' 'go A1'
    assert_parses_as '# a,"b\ngo A1\n' 'go A1'
    assert_parses_as '# a,"b\ngo A1\n# c" d\ngo A2' 'go A1' 'go A2'
    assert_parses_as '# a,"b\ngo,"A1"\ngo,"",A2' 'go A1' 'go A2'
    assert_parses_as '# a,"b"c,"d\ngo A1\n# e"\n' 'go A1'
    assert_parses_as '# a,"b\nc","d\ngo A1\n' 'go A1'
}

@test "a cell that opens in an unquoted comment is rejected if it encloses a job" {
    assert_enclosed_job_error 'go\tA1\t#\t"big\ngo\tB2\ngo\tC3\t#\t19"' 1 1 3
    assert_enclosed_job_error '\n# a,"b\r\n\r\n  Shelf;4;9 # 12"' 2 2 4
    assert_enclosed_job_error 'go,A1,"# a\nb",# c,"d\rgo\r"' 1 2 4
    assert_enclosed_job_error 'go, "# a,"b\ngo A2\n"' 1 1 3
    assert_enclosed_job_error '# a,"b" ,"c\ngo A2\n"' 1 1 3
}

@test "a cell that opens in an unquoted comment may enclose lines that are not jobs" {
    assert_parses_as 'go,A1,# a,"b\ngoes on\nto go A2"' 'go A1'
}

@test "a header with misordered operands skips the rest of its file" {
    local header column_order usage
    while IFS='|' read -r header column_order usage; do
        assert_header_rejected "$header" "$column_order" "$usage"
    done <<'END'
kind,books,width|BOOKS precedes WIDTH|shelf WIDTH BOOKS
Kind;point;a;b;note;x;y;"Books (n)";Width_cm|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind,"number of books",shelf_width|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind\tB\ta|B precedes A|bezout A B
kind b a\t# note|B precedes A|bezout A B
kind\tall books\t"a width"|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind,# of books,width|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind;"# books";#width|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind \tA\t# books\twidth|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind,total # of books,width|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind,# books,# width|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind,,books,,# width|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind,id,books,# width,note|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind,books,width,# a note|BOOKS precedes WIDTH|shelf WIDTH BOOKS
kind,#,b # first,a # second|B precedes A|bezout A B
END
}

@test "a column name that contains book or width, in any case, names that operand" {
    local header
    for header in kind,numBooks,shelfWidth 'kind,book count,width' 'kind;NBOOKS;MAXWIDTH' \
        'kind\tbookcount\twidths' 'kind nBook boxwidth' 'kind,id,"textbooks",bookshelfwidth'; do
        assert_header_rejected "$header" 'BOOKS precedes WIDTH' 'shelf WIDTH BOOKS'
    done
}

@test "a first operand column named books is out of order, whatever follows it" {
    local header
    for header in kind,books,size 'kind,books,w,# w is the width' kind,books 'Kind;" Books ";n' \
        'kind\tBOOKS\tw' 'kind books w # w is the width' 'kind,books # how many,w' kind,,books,w; do
        assert_header_rejected "$header" 'BOOKS precedes WIDTH' 'shelf WIDTH BOOKS'
    done
}

@test "a header is accepted if its first operand column may be the width" {
    local header
    for header in 'kind,books per box,total' 'kind,bookshelf width,books' kind,B,C \
        kind,shelfWidth,numBooks kind,size,books kind,book,total; do
        assert_parses_as "$header\nshelf,4,9" 'shelf 4 9'
    done
}

@test "a header with misordered operands in -e skips the later -e jobs" {
    run_expecting_status 2 limn --write=fixtures -e kind,books,width -e shelf,9,4
    assert_equal "$(find . -name fixtures)" ''
    assert_equal "$(wc -l <stderr)" 1
}

@test "the last cell of a header may be a comment after two column names" {
    assert_parses_as 'kind,w,books,# w is the width\nshelf,4,9' 'shelf 4 9'
    assert_parses_as 'kind;w;# of books;"# w is the width; in books";;\r\nshelf;4;9' 'shelf 4 9'
    assert_parses_as 'kind\tw\tbooks\twindow\t #width first\nshelf\t4\t9' 'shelf 4 9'
}

@test "each listed translation of #N/A is rejected in any cell" {
    local error row
    for error in "${unpunctuated_errors[@]}"; do
        for row in "#$error;4;9" "shelf,4,#$error" $'shelf\t4\t9\t'"\"#$error\"" "shelf,4,9,# note,#$error"; do
            run_expecting_status 1 limn -e "$row"
            assert_file_contains stderr 'found a formula error'
        done
    done
}

@test "a translation of #N/A is a comment unless it is one of several whole cells" {
    local error
    for error in "${unpunctuated_errors[@]}"; do
        assert_parses_as "#$error\nshelf 4 9 #$error\nshelf,4,9,#${error}S,#TODO" 'shelf 4 9' 'shelf 4 9'
    done
}

# The cells are in Windows-1250 and Windows-1251. The second and third end in a UTF-8 lead byte.
@test "an uppercase # cell with invalid UTF-8 is rejected in any cell" {
    local cell row
    for cell in $'#HI\xC1NYZIK' $'#NEDOSTUPN\xC9' $'#A\xC2' $'#NEN\xCD_K_DISPOZICI' $'#\xC7\xCD\xC0\xD7' \
        $'#1\xC9'; do
        for row in "$cell;4;9" "shelf,4,$cell" "shelf;4;9;$cell;count=5" \
            $'shelf\t4\t9\t'"\"$cell\"" "shelf,4,9,# note,$cell"; do
            run_expecting_status 1 limn -e "$row"
            assert_file_empty stdout
            assert_file_contains stderr 'found invalid UTF-8 that may be a formula error'
        done
    done
}

@test "a # cell with invalid UTF-8 is a comment if it has whitespace or a lowercase letter" {
    assert_parses_as 'go;A1;# HI\xC1NYZIK\ngo;A2;#Hi\xC1NYZIK\ngo;A3;#HI\xC1NYZIK MA' 'go A'{1..3}
}

@test "invalid UTF-8 after a # is a comment unless it is one of several whole cells" {
    assert_parses_as '#HI\xC1NYZIK\ngo A1 #HI\xC1NYZIK\ngo;A2 #HI\xC1NYZIK' 'go A'{1..2}
}

@test "an uppercase # cell in valid UTF-8 is a comment in any locale" {
    local locale
    for locale in C C.UTF-8; do
        LC_ALL=$locale assert_parses_as 'go;A1;#ÉTÉ\ngo;A2;#注意\ngo;A3;#🙂' 'go A'{1..3}
    done
}

@test "the manual's spreadsheet examples behave as documented" {
    local example
    sed -n '/^\.Ss Spreadsheets/,/^\.Ss Progress/s/^\.It Li //p' "$project_root/src/limn.1" |
        sed 's/"//g; s/\\&//; s/\\(dq/"/g; s/<TAB>/\\t/g; s/<LF>/\\n/g' >examples
    while read -r example; do
        printf '%b\n' "$example" | { limn --size 2>/dev/null || echo "status $?"; } | xargs
    done <examples >actual
    assert_file_lines actual '' 'status 2' 'status 2' 'status 2' '' 'status 2' \
        5 'status 1' 'status 1' 224 224 379 '379 379' 'status 1' \
        'status 1' 'status 1' 'status 1' 224 224 224 'status 1'
}

@test "the tokenizer's fast path matches its slow path" {
    tokenizer_test 1000000
}

@test "a NUL byte ends the search for a closing quote" {
    printf '# a,"b\ngo A1\n\0"\n' | run_expecting_status 2 limn --size
    assert_file_lines stdout 379
    assert_glob_match "$(<stderr)" 'limn: stdin:3: unexpected NUL byte*'
}

@test "errors in and after a multiline row report the first physical line of each row" {
    printf 'go,,"# a\r\n\rb\n"\ngo\nshelf,"4\n5",9\n# ,"\ngo' | run_expecting_status 1 limn
    cut -d : -f 3 stderr >line_numbers
    assert_file_lines line_numbers 1 5 6 9
    assert_file_contains stderr "WIDTH '4\\x0A5'"
}

@test "a quoted cell may close at the row size limit" {
    { printf '"#\ngo A1\n' && repeat_char $((row_size_max - 10)) '#' && printf '"\ngo\n'; } >input.jobs
    run_expecting_status 1 limn --size input.jobs
    assert_file_empty stdout
    assert_glob_match "$(<stderr)" 'limn: input.jobs:4: go: *'
}

@test "a quote that closes past the row size limit is unmatched" {
    { printf '"#\ngo A1\n' && repeat_char $((row_size_max - 9)) '#' && printf '"\ngo\n'; } >input.jobs
    run_expecting_status 1 limn --size input.jobs
    assert_file_lines stdout 379
    assert_glob_match "$(<stderr)" 'limn: input.jobs:4: go: *'
}

@test "a multiline row over the size limit is rejected as a whole" {
    { printf '"#\ngo A1\n",' && repeat_char "$row_size_max" '#' && printf '\ngo A2\n'; } >input.jobs
    run_expecting_status 1 limn --size input.jobs
    assert_file_lines stdout 379
    assert_file_lines stderr "limn: input.jobs:1: line too long: expected at most $row_size_max bytes"
}

@test "a quoted cell is recognized across a read boundary" {
    local padding_size
    for padding_size in {65522..65536}; do
        { repeat_char "$padding_size" '#' && printf '\n,"#""\r\ngo A2"\r\ngo\n'; } | run_expecting_status 1 limn
        assert_file_empty stdout
        assert_glob_match "$(<stderr)" 'limn: stdin:4: *'
    done
}

@test "no job is lost in a million rows with unmatched and doubled quotes" {
    skip_unless_file_size_limit 8
    jobgen 1 1000000 '#,"x' '#,""' '#,""' '#,""' 'go,"",A1' >input.jobs
    assert_equal "$(limn --size input.jobs | wc -l)" "$(grep -c ^go input.jobs)"
}
