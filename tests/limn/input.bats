#!/usr/bin/env bats
# Reading job files: accepted syntax, line terminators, size limits and input errors.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

data_directory=$project_root/tests/data
row_size_max=262144
long_line_error="line too long: expected at most $row_size_max bytes"
mixed_terminator_jobs=$'go A1\n\ngo A2\r\ngo A3\r\r\n\n\rgo\rgo A4'
same_file_error='skipped: the input file is also stdout or stderr'
job_option_hint="(to run a job, use -e, for example: limn -e 'go Q16')"
unsafe_name=$'é\e[2J\n\302\233\377'
escaped_name='é\x1B[2J\x0A\xC2\x9B\xFF'

# print_table_inputs TSV_NAME
# Print the first column of a table in tests/data, with its backslash escapes expanded.
print_table_inputs() {
    local line
    cut -f 1 "$data_directory/$1" | while IFS= read -r line; do printf '%b\n' "$line"; done
}

# write_padded_job LINE_SIZE TERMINATOR
# Write input.jobs: a short job, then a job that leading zeros pad to LINE_SIZE bytes.
write_padded_job() {
    { printf 'go A1\nbezout 1 ' && repeat_char $(($1 - 10)) 0 && printf '2%b' "$2"; } >input.jobs
}

# assert_next_line FD EXPECTED
assert_next_line() {
    local actual
    read -r -t 60 -u "$1" actual || actual='(timeout or end of file)'
    assert_equal "$actual" "$2"
}

@test "an exported and a manually written job file produce the same records" {
    local file
    for file in "$data_directory"/sample-*.jobs; do
        run_expecting_status 0 limn "$file"
        cmp stdout "$data_directory/sample.out"
        assert_file_empty stderr
    done
}

@test "each valid line parses to its canonical job" {
    print_table_inputs valid-lines.tsv | canonicalize_jobs |
        diff <(cut -f 2 "$data_directory/valid-lines.tsv" | grep .) -
}

@test "each invalid line produces its error message instead of a record" {
    print_table_inputs invalid-lines.tsv >invalid.jobs
    run_expecting_status 1 limn invalid.jobs
    assert_file_empty stdout
    cut -f 2 "$data_directory/invalid-lines.tsv" | grep -n '' |
        sed 's/^\([0-9]*\):/limn: invalid.jobs:\1: /' | diff - stderr
}

@test "LF, CRLF, CR and end of file each terminate one line of stdin" {
    printf %s "$mixed_terminator_jobs" | run_expecting_status 1 limn
    render_reference 'go A'{1..4} | cmp - stdout
    assert_glob_match "$(<stderr)" 'limn: stdin:8: *'
}

@test "LF, CRLF, CR and the end of the argument each terminate one line of -e" {
    run_expecting_status 1 limn -e '# one' -e "$mixed_terminator_jobs"
    render_reference 'go A'{1..4} | cmp - stdout
    assert_glob_match "$(<stderr)" 'limn: -e:9: *'
}

@test "the last line of a file is not joined to the next file" {
    printf 'bezout 1 1' >one
    printf '2\r' >two
    printf '\n3' >three
    run_expecting_status 1 limn one two three
    assert_file_lines stdout OO ''
    cut -d ' ' -f 2 stderr >locations
    assert_file_lines locations two:1: three:2:
}

@test "CRLF and byte-order marks are recognized when a non-blocking stdin yields single bytes" {
    { cat "$data_directory/sample-export.jobs" && printf 'go\r\n'; } |
        run_expecting_status 1 run-with bytewise-stdin limn
    cmp stdout "$data_directory/sample.out"
    assert_glob_match "$(<stderr)" 'limn: stdin:5: *'
}

@test "lines, CRLF and byte-order marks are recognized across a read boundary" {
    local padding_size
    for padding_size in {65520..65536}; do
        { repeat_char "$padding_size" '#' && printf '\r\n\357\273\277go A1\r\ngo\r\n'; } >input.jobs
        run_expecting_status 1 limn --size input.jobs
        assert_file_lines stdout 379
        assert_glob_match "$(<stderr)" 'limn: input.jobs:3: *'
    done
}

@test "a line at or just under the size limit is accepted" {
    local line_size terminator
    for terminator in '\n' '\r\n' ''; do
        for line_size in $((row_size_max - 1)) "$row_size_max"; do
            write_padded_job "$line_size" "$terminator"
            assert_limn_output 379 3 -- --size input.jobs
        done
    done
}

@test "a line one byte over the size limit is rejected" {
    local terminator
    for terminator in '\n' '\r\n' ''; do
        write_padded_job $((row_size_max + 1)) "$terminator"
        run_expecting_status 1 limn --size input.jobs
        assert_file_lines stdout 379
        assert_file_lines stderr "limn: input.jobs:2: $long_line_error"
    done
}

@test "a 1 GiB line is skipped in 16 MiB of address space" {
    skip_if_sanitized
    { repeat_char 1G 7 && printf '\nbezout 1 1\n'; } |
        (ulimit -v 16384 && run_expecting_status 1 limn)
    assert_file_lines stdout OO ''
    assert_file_lines stderr "limn: stdin:1: $long_line_error"
}

@test "a NUL byte skips the rest of its file with one error message" {
    local error='unexpected NUL byte: expected UTF-8 text (convert UTF-16 with iconv -f UTF-16 -t UTF-8); skipping the rest of the input'
    printf '\377\376g\0o\0 \0A\0001\0\r\0\n\0g\0o\0' >utf16le
    printf '\376\377\0g\0o\0 \0A\0001\0\n' >utf16be
    printf 'bezout 1 1\nbezout 1 2\0\nbezout 1 3\n' >utf8
    run_expecting_status 2 limn -d '\n' utf16le utf16be utf8 - <<<'bezout 1 4'
    assert_file_lines stdout OO OOooo
    assert_file_lines stderr "limn: "{utf16le:1,utf16be:1,utf8:2}": $error"
}

@test "a second - does not resume stdin after a fatal input error" {
    { printf '\0\n' && repeat_char 65534 '#' && echo 'go A1'; } >input.jobs
    run_expecting_status 2 limn - - <input.jobs
    assert_file_empty stdout
}

@test "an unreadable file is reported without stopping later inputs" {
    mkdir directory
    run_expecting_status 2 limn nonexistent directory - <<<'bezout 1 1'
    assert_file_lines stdout OO ''
    assert_file_lines stderr 'limn: nonexistent: No such file or directory' \
        'limn: directory: Is a directory'
}

@test "status 2 for an unreadable file takes precedence over status 1 for an invalid job" {
    run_expecting_status 2 limn nonexistent - <<<$'go\nbezout 1 1'
    assert_file_lines stdout OO ''
}

@test "an input that is the same file as stdout is skipped" {
    echo 'go A1' >input.jobs
    echo go >output.txt
    ln output.txt link
    run_expecting_status 2 sh -c 'limn --size output.txt input.jobs link - <output.txt >>output.txt'
    assert_file_lines output.txt go 379
    assert_file_lines stderr "limn: "{output.txt,link,stdin}": $same_file_error"
}

@test "an input that is the same file as stderr is skipped" {
    echo 'go A1' >input.jobs
    echo go >log
    run_expecting_status 2 sh -c 'limn --size log input.jobs 2>>log'
    assert_file_lines stdout 379
    assert_file_lines log go "limn: log: $same_file_error"
}

@test "/dev/null may be both an input and stdout" {
    run_expecting_status 0 redirect_stdout /dev/null limn /dev/null
}

@test "a closed stdin is reported as unreadable" {
    run_expecting_status 2 sh -c 'exec limn <&-'
    assert_file_lines stderr 'limn: stdin: Bad file descriptor'
}

@test "the error for a nonexistent file suggests -e only if its name starts with a kind" {
    local error='No such file or directory'
    run_expecting_status 2 limn go nonexistent 'shelf 4 9'
    assert_file_lines stderr "limn: go: $error $job_option_hint" "limn: nonexistent: $error" \
        "limn: shelf 4 9: $error $job_option_hint"
}

@test "the error for a directory that is named after a kind suggests -e" {
    mkdir go
    run_expecting_status 2 limn go
    assert_file_lines stderr "limn: go: Is a directory $job_option_hint"
}

@test "a usage hint is printed when stdin is a terminal" {
    run_expecting_status 0 run-with pty-stdin limn <<<'bezout 1 1'
    assert_file_lines stdout OO ''
    assert_file_lines stderr 'limn: enter one job per line, for example: shelf 4 9 (Ctrl-D ends input; see limn --help)'
}

@test "error messages and records are written in input order" {
    skip_unless_file_size_limit 8
    printf '%s\n' 'bezout 1 1' go 'bezout 1009 2003' go 'bezout 1 2' >input.jobs
    limn input.jobs 2>&1 | sed 's/ missing operand.*//' >actual || true
    {
        render_reference 'bezout 1 1' && echo 'limn: input.jobs:2: go:'
        render_reference 'bezout 1009 2003' && echo 'limn: input.jobs:4: go:'
        render_reference 'bezout 1 2'
    } | cmp - actual
}

@test "control characters are escaped in the name of an unreadable file" {
    run_expecting_status 2 limn "$unsafe_name"
    assert_file_lines stderr "limn: $escaped_name: No such file or directory"
}

@test "control characters are escaped in the location of an invalid job" {
    echo go >"$unsafe_name"
    run_expecting_status 1 limn "$unsafe_name"
    assert_equal "$(cut -d ' ' -f 1,2 stderr)" "limn: $escaped_name:1:"
}

@test "control characters are escaped in an unknown option" {
    run_expecting_status 2 limn "--$unsafe_name"
    assert_file_lines stderr "limn: unknown or ambiguous option '--$escaped_name' (see limn --help)"
}

@test "control characters are escaped in the name of an invalid --check directory" {
    touch "$unsafe_name"
    run_expecting_status 2 limn --check="$unsafe_name" -e 'go A1'
    assert_file_lines stderr "limn: cannot open directory $escaped_name: Not a directory"
}

@test "control characters are escaped in a --check report" {
    mkdir "$unsafe_name"
    run_expecting_status 1 limn --check="$unsafe_name" -e 'go A1'
    assert_file_lines stdout "$escaped_name/go-A1.txt: missing (-e:1)" '0 passed, 1 failed'
}

@test "a coprocess receives each record while the next line is incomplete" {
    local exit_status=0
    mkfifo requests responses
    limn -d '\n' --placeholder <requests >responses 3>&- &
    exec 8>requests 9<responses
    printf 'bezout 1 1\nbezout' >&8
    assert_next_line 9 OO
    printf ' 1 2\r' >&8
    assert_next_line 9 OOo
    echo go >&8
    assert_next_line 9 ''
    exec 8>&-
    wait $! || exit_status=$?
    assert_equal "$exit_status" 1
}

@test "buffered records are flushed before blocking to open a FIFO" {
    local record
    mkfifo input.fifo output.fifo
    limn -d '\n' -e 'bezout 1 1' input.fifo >output.fifo 3>&- &
    exec 9<output.fifo
    read -r -t 60 record <&9 || true
    : >input.fifo
    wait $!
    assert_equal "$record" OO
}

@test "an out-of-range skip offset is truncated in its message" {
    run_expecting_status 1 limn -e "go A1 skip=$(repeat_char 100000 7)"
    assert_file_lines stderr "limn: -e:1: go: skip offset '$(repeat_char 40 7)...' is out of range: \
the picture has 379 bytes (the last is skip=end-1)"
}
