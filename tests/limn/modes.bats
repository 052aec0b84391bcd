#!/usr/bin/env bats
# Command-line options, record formats, --size and --info.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

# assert_usage_error MESSAGE ARG...
# Assert that limn rejects the ARGs with MESSAGE, draws nothing, and creates no file.
assert_usage_error() {
    run_expecting_status 2 limn -e 'go A1' "${@:2}"
    assert_file_empty stdout
    assert_file_lines stderr "limn: $1 (see limn --help)"
    assert_equal "$(ls -A)" $'stderr\nstdout'
}

# Create input.jobs with one valid job, one comment and three invalid jobs.
create_mixed_job_file() {
    printf '%s\n' 'bezout 1 1' go '# no job' 'bezout 1 1 skip=2' >input.jobs
    repeat_char 262145 7 >>input.jobs
}

# --- Inputs

@test "inputs are processed in order: -e jobs, then files, with - as stdin" {
    echo 'bezout 1 2' >first.jobs
    echo 'bezout 1 4' >second.jobs
    echo 'bezout 1 3' |
        assert_limn_output OO OOo OOoo OOooo -- first.jobs - -d '\n' second.jobs -e 'bezout 1 1'
}

@test "stdin is read when there is no -e and no operand" {
    echo 'bezout 1 2' | assert_limn_output OOo '' --
}

@test "stdin is ignored when -e is given" {
    assert_limn_output OO '' -- -e 'bezout 1 1' <<<'bezout 1 2'
}

@test "empty input succeeds with no output" {
    assert_limn_output -- </dev/null
}

@test "a kind followed by an operand with a digit is a job, even if files have those names" {
    echo 'bezout 1 4' | tee go >Q16
    limn go Q16 <<<'go A1' | cmp - <(render_reference 'go Q16')
}

@test "a job may be quoted as one operand" {
    limn 'GO q16' | cmp - <(render_reference 'go Q16')
}

@test "options may appear between the operands of a job" {
    assert_limn_output OO .....OO..... -- bezout 19 -d '\n' 15 skip=pair-5 count=12 -e 'bezout 1 1'
}

@test "an invalid job in the operands is reported at arguments:1" {
    echo 'bezout 1 4' | tee go >Q16
    run_expecting_status 1 limn go I5 Q16
    assert_file_empty stdout
    assert_file_lines stderr "limn: arguments:1: go: invalid POINT 'I5': expected a column in A-H or J-T"
}

@test "operands that do not form a job are file paths" {
    echo 'bezout 1 1' | tee shelf go bezout Q16 >'shelf 1.csv'
    assert_limn_output 2 2 2 -- --size shelf go bezout
    assert_limn_output 2 2 -- --size ./go Q16
    assert_limn_output 2 2 -- --size 'shelf 1.csv' Q16
    assert_limn_output 2 -- --size go
}

# --- Records

@test "--placeholder prints an empty record for each invalid job" {
    create_mixed_job_file
    run_expecting_status 1 limn --placeholder -z input.jobs -e 'go I1'
    printf '\0OO\0\0\0\0' | cmp - stdout
    assert_equal "$(wc -l <stderr)" 4
}

@test "--placeholder records have no label" {
    create_mixed_job_file
    run_expecting_status 1 limn --placeholder --label -d '|' input.jobs
    printf '# bezout 1 1\nOO||||' | cmp - stdout
}

@test "--placeholder --size prints an empty line for each invalid job" {
    create_mixed_job_file
    run_expecting_status 1 limn --placeholder --size --label input.jobs
    assert_file_lines stdout $'2\tbezout 1 1' '' '' ''
}

@test "the delimiter may mix literal bytes with escape sequences" {
    limn -d 'a\n\r\t\0\\z' -e 'bezout 1 1' | cmp - <(printf 'OOa\n\r\t\0\\z')
}

@test "the delimiter may be empty" {
    limn --delimiter= -e 'bezout 1 1' -e 'bezout 1 1' | cmp - <(printf OOOO)
}

@test "the last delimiter option takes precedence" {
    limn -d x -z -e 'bezout 1 1' | cmp - <(printf 'OO\0')
    limn --zero -d x -e 'bezout 1 1' | cmp - <(printf OOx)
}

@test "escape sequences in the delimiter match those of printf" {
    local delimiter
    for delimiter in '\036' '\0' '\08' '\0036' '\1\12\377' '\x1e' '\xAg' '\x414' '\a\b\f\v'; do
        # shellcheck disable=SC2059 # the delimiter is intended as a format
        limn -d "$delimiter" -e 'bezout 1 1' | cmp - <(printf "OO$delimiter")
    done
}

@test "--label starts a record with the canonical job" {
    assert_limn_output '# bezout 19 15 skip=70 count=12' .....OO..... '' -- \
        -l -e 'BEZOUT +019 15 COUNT=012 skip=Pair-5'
}

# --- --size

@test "--size --label appends the canonical job to each size" {
    assert_limn_output $'379\tgo Q4' $'1\tshelf 1 1 skip=28 count=1099511627776' -- \
        --size --label -e 'go q04 skip=0' -e 'shelf 1 1 skip=end-1 count=1t'
}

@test "size suffixes are powers of 1024" {
    printf 'bezout 1 9999999999999 count=3%s\n' K m G T >input.jobs
    assert_limn_output 3072 3145728 3221225472 3298534883328 -- --size input.jobs
}

@test "a skip offset relative to an anchor is clamped at 0" {
    printf 'bezout 19 15 skip=%s\n' end-1K pair-76 pair-75 pair-74 pair >input.jobs
    assert_limn_output 286 286 286 285 211 -- --size input.jobs
}

@test "--size prints the length of the reference picture" {
    local job
    jobgen 1 40 'shelf {u 1 9} {u 1 30} skip={u 0 28}' 'go {p} count={u 300 400}' \
        'bezout {u 1 30} {u 1 30}' >input.jobs
    while read -r job; do
        echo $(($(render_reference "$job" | wc -c) - 2))
    done <input.jobs >expected
    limn --size input.jobs | diff expected -
}

# --- --info

@test "--info prints the documented keys in order for each kind" {
    assert_limn_output \
        '{"job":"bezout 19 15","file":"bezout-19-15.txt","bytes":"286","columns":"286","lines":"1","gcd":"1","lcm":"285","pair":"75","x":"4","y":"-5"}' \
        '{"job":"shelf 4 9 skip=3 count=5","file":"shelf-4-9-skip3-count5.txt","bytes":"5","columns":"14","lines":"15"}' \
        '{"job":"go A1","file":"go-A1.txt","bytes":"379","columns":"19","lines":"19"}' \
        -- --info -e 'bezout 19 15' -e 'shelf 4 9 skip=3 count=5' -e 'go a1'
}

@test "--info --label ends each object with its source location" {
    local path=$'a"\\\n.jobs'
    printf '#,"\n"\ngo A1\ngo\n' >"$path"
    run_expecting_status 1 limn --info --label -e 'go A1' "$path" - <<<'go A1'
    sed 's/.*"lines":"19"//; s/^{"error":"[^"]*"//' stdout >locations
    assert_file_lines locations ',"source":"-e","line":"1"}' \
        ',"source":"a\"\\\\x0A.jobs","line":"'{3,4}'"}' ',"source":"stdin","line":"1"}'
}

@test "--info prints the coefficients of the pair in the reference picture" {
    local a b gcd lcm pair x y picture prefix
    printf 'bezout %s\n' {1..16}' '{1..16} >input.jobs
    limn --info input.jobs | get_info_fields job gcd lcm pair x y >info_fields
    assert_equal "$(wc -l <info_fields)" 256
    reference <input.jobs | grep . | paste info_fields - >test_cases
    while read -r _ a b gcd lcm pair x y picture; do
        echo "bezout $a $b"
        prefix=${picture%%O*}
        assert_equal "$pair" ${#prefix}
        assert_equal $((lcm + 1)) ${#picture}
        assert_equal $((gcd * lcm)) $((a * b))
        assert_equal $((x * a + y * b)) "$gcd"
        assert_equal $((x > 0 ? x * a : y * b)) $((pair + gcd))
        ((a != b)) || assert_equal "$x" 1
        assert_equal "$x $y" "$((x)) $((y))" # no negative zero
    done <test_cases
}

@test "--info prints valid JSON for an invalid job that contains special bytes" {
    skip_unless_installed jq
    printf 'go "\\\001\377é\ngo A1\n' | run_expecting_status 1 limn --info
    jq -r '.error // .job' stdout >decoded
    assert_file_lines decoded "$(sed 's/^limn: stdin:1: //' stderr)" 'go A1'
    assert_file_contains decoded "'\"\\\\x01\\xFFé'"
}

# --- Usage

@test "two modes are a usage error" {
    assert_usage_error '--size and --info are mutually exclusive' --size --info
    assert_usage_error '--write and --check are mutually exclusive' --write=golden --check=golden
}

@test "an option that the mode does not support is a usage error" {
    assert_usage_error '--delimiter and --zero cannot be used with --size' --size -z
    assert_usage_error '--delimiter and --zero cannot be used with --write' --delimiter= --write=golden
    assert_usage_error '--placeholder cannot be used with --info' --info --placeholder
    assert_usage_error '--placeholder cannot be used with --write' --write=golden --placeholder
    assert_usage_error '--label cannot be used with --check' --check=golden -l
    assert_usage_error '--strict requires --check' --strict --write=golden
}

@test "--prune without --write is a usage error" {
    assert_usage_error '--prune requires --write' --prune
    assert_usage_error '--prune requires --write' --prune --size
    assert_usage_error '--prune requires --write' --prune --info
    assert_usage_error '--prune requires --write' --prune --check=golden
}

@test "a DIR that starts with ~ is a usage error" {
    local option directory
    for option in --write --check; do
        for directory in \~ \~/golden \~user/golden; do
            assert_usage_error "invalid $option argument '$directory': the shell did not expand the ~; \
expected $option=\"\$HOME/DIR\", or ./~ for a directory named ~" "$option=$directory"
        done
    done
}

@test "an option in the position of DIR is a usage error" {
    assert_usage_error \
        "invalid --write argument '-l': expected a DIR, not an option, as in --write=golden" --write -l
}

@test "an invalid escape sequence in the delimiter is a usage error" {
    local prefix='invalid escape sequence in --delimiter at' backslash=\\
    local suffix='expected \a \b \f \n \r \t \v \\, \0 to \377, or \xHH'
    assert_usage_error "$prefix '\\q': $suffix" -d '\q' -z
    assert_usage_error "$prefix '$backslash': $suffix" -d "a$backslash"
    assert_usage_error "$prefix '\\400': $suffix" -d '\400'
    assert_usage_error "$prefix '\\xg': $suffix" -d '\xg'
}

@test "an empty DIR or JOB is a usage error" {
    assert_usage_error "invalid --write argument '': expected a nonempty DIR" --write=
    assert_usage_error "invalid --check argument '': expected a nonempty DIR" --check=
    assert_usage_error "invalid -e argument '': expected a nonempty JOB" --job=
}

@test "an invalid --progress argument is a usage error" {
    assert_usage_error "invalid --progress argument 'often': expected auto, always or never" \
        --progress=often
}

@test "an unknown or ambiguous option is a usage error" {
    assert_usage_error "unknown or ambiguous option '--colour'" --colour
    assert_usage_error "unknown or ambiguous option '--s'" --s
    assert_usage_error "unknown or ambiguous option '-q'" -lqz
}

@test "an unexpected option argument is a usage error" {
    assert_usage_error "option '--size' does not accept an argument" --size=3
}

@test "a missing option argument is a usage error" {
    assert_usage_error "option '-e' requires an argument" -e
    assert_usage_error "option '--write' requires an argument" --write
}

@test "--help fits an 80x24 terminal" {
    run_expecting_status 0 limn --help
    assert_file_empty stderr
    assert_integer "$(wc -l <stdout)" -lt 24
    assert_integer "$(wc -L <stdout)" -lt 80
}

@test "--help lists every kind" {
    assert_equal "$(limn --help | grep -cE '^  (shelf WIDTH BOOKS|go POINT|bezout A B) ')" 3
}

@test "--help refers to the judge's manual" {
    assert_glob_match "$(limn --help)" '*limn-judge(1)*'
}

@test "the example in --help draws the reference picture" {
    eval "$(limn --help | sed -n 's/^Example: //p')" |
        cmp - <(render_reference 'bezout 19 15 skip=70 count=12')
}

@test "-h is an alias of --help" {
    limn -h | cmp - <(limn --help)
}

@test "--version prints a three-part version number" {
    assert_regex_match "$(limn --version)" '^limn [0-9]+\.[0-9]+\.[0-9]+$'
}
