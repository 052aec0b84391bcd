#!/usr/bin/env bats
# The judge's options and usage errors.
# shellcheck disable=SC2016 # single-quoted scripts are expanded by the shell that runs them
# shellcheck source=tests/judge/helpers.bash
. "$BATS_TEST_DIRNAME/helpers.bash"

timeout_syntax='expected a number of seconds, above 0 and at most 999999'

# assert_usage_error MESSAGE [ARG...]
assert_usage_error() {
    assert_fatal_error "$1 (see judge --help)" judge "${@:2}" && assert_file_empty stdout
}

# Print the file `stdout`, with each elapsed time replaced by T.
print_untimed_stdout() {
    sed -E 's/\[[0-9]+\.[0-9]{3} s\]$/[T s]/' stdout
}

@test "judge: -h and --help print the usage on stdout" {
    local option
    for option in -h --help; do
        TIME_LIMIT=invalid run_expecting_status 0 judge $option
        assert_equal "$(head -n 1 stdout)" 'Usage: judge [OPTION]... SUITE|JOB_FILE [--] COMMAND [ARG...]'
        assert_file_empty stderr
    done
}

@test "judge: the help fits 80 columns" {
    assert_integer "$(limn-judge --help | wc -L)" -lt 80
}

@test "judge: the manual describes every option of the help" {
    judge --help | grep -oe '--[a-z][a-z-]*' | sort -u >expected
    sed -n 's/^\.It.* Fl \(-[a-z-]*\).*/-\1/p' "$project_root/src/limn-judge.1" | sort | diff expected -
}

@test "judge: --version prints the version of limn" {
    run_expecting_status 0 judge --version
    assert_file_lines stdout "limn-judge $(limn --version | cut -d ' ' -f 2)"
}

@test "judge: a message starts with the name that it was invoked by" {
    ln -s "$BUILD/limn-judge" grade
    run_expecting_status 2 ./grade go
    assert_file_lines stderr 'grade: missing COMMAND (see grade --help)'
}

@test "judge: a missing operand is a usage error" {
    assert_usage_error 'missing SUITE or JOB_FILE'
    assert_usage_error 'missing SUITE or JOB_FILE' -x --
    assert_usage_error 'missing COMMAND' go
    assert_usage_error 'missing COMMAND' go --
}

@test "judge: an invalid option is a usage error" {
    assert_usage_error "invalid option '--frob\\x1B'" $'--frob\e' go true
    assert_usage_error "invalid option '-qx'" -v -qx go true
    assert_usage_error "invalid option '--verbose=1'" --verbose=1 go true
    assert_usage_error "option '--timeout' requires an argument" --timeout
}

@test "judge: an option after the first operand is a usage error" {
    assert_usage_error "invalid COMMAND '-x': options must precede 'go'" go -x true
}

@test "judge: -- allows a COMMAND that starts with a hyphen" {
    create_solution go
    mv my-go ./-x
    PATH=$PWD:$PATH assert_accepted 'go A1' -- -x
}

@test "judge: an invalid --timeout is a usage error that names the value" {
    local value
    for value in 0 0.0 -1 '' abc 1s 1.2.3 ' 1' nan inf 0x1 1000000 1e-999; do
        assert_fatal_error "invalid --timeout '$value': $timeout_syntax" judge --timeout="$value" go true
    done
}

@test "judge: an invalid TIME_LIMIT is a usage error that names the value" {
    local value
    for value in abc 0 1000000; do
        TIME_LIMIT=$value assert_fatal_error "invalid TIME_LIMIT '$value': $timeout_syntax" judge go true
    done
}

@test "judge: -t overrides TIME_LIMIT" {
    TIME_LIMIT=invalid run_expecting_status 1 judge -t .25 - sleep 999 <<<'go A1'
    assert_file_lines stdout 'go A1: exceeded the time limit of 0.25 s (stdin:1)' '0 passed, 1 failed'
}

@test "judge: TIME_LIMIT may be fractional" {
    TIME_LIMIT=0.1 assert_rejected 'go A1' ' exceeded the time limit of 0.1 s' sleep 999
}

@test "judge: a timeout under a microsecond still expires" {
    run_expecting_status 1 judge --timeout=0.000000001 - sleep 999 <<<'go A1'
    assert_file_lines stdout 'go A1: exceeded the time limit of 1e-09 s (stdin:1)' '0 passed, 1 failed'
}

@test "judge: --fail-fast stops after the first failure" {
    local option
    write_jobs 'go A1' 'go A2' 'go A3'
    create_solution go
    for option in -x --fail-fast; do
        run_expecting_status 1 judge $option input.jobs sh -c 'grep A1 >point && ./my-go <point'
        assert_file_lines stdout 'go A2: exited with status 1 (input.jobs:2)' '1 passed, 1 failed'
    done
}

@test "judge: --fail-fast does not read to the end of an endless job file" {
    run_expecting_status 1 judge -x <(yes 'go A1') false
    assert_equal "$(tail -n 1 stdout)" '0 passed, 1 failed'
}

@test "judge: --verbose prints a line for every job" {
    local option
    write_jobs 'go A1' 'go A2' 'go I1' 'go A1 count=1'
    create_solution go
    for option in -v --verbose; do
        run_expecting_status 1 judge $option input.jobs sh -c 'echo A1 | ./my-go'
        print_untimed_stdout >report
        assert_file_lines report 'go A1: passed (input.jobs:1) [T s]' \
            "go A2:18:1: expected 'O', found '.' (input.jobs:2) [T s]" 'invalid job (input.jobs:3) [T s]' \
            'go A1 count=1: cannot judge a window: expected a job without skip= or count= (input.jobs:4) [T s]' \
            '1 passed, 3 failed'
    done
}

@test "judge: the elapsed time covers the solution's run" {
    run_expecting_status 1 judge -v - sh -c 'sleep 0.2; exit 1' <<<'go A1'
    assert_integer "$(sed -n 's/.*\[\(.*\)\.\(.*\) s\]$/\1\2/p' stdout)" -ge 200
}

@test "judge: explains that a solution named after a suite was read as the job file" {
    create_script go '#!/bin/sh' 'exit 0'
    run_expecting_status 1 judge go ./go
    assert_glob_match "$(tail -n 1 stderr)" "judge: the file 'go' was read as a JOB_FILE: *"
}

@test "judge: prints no hint for a valid job file named after a suite" {
    echo 'go A1' >go
    run_expecting_status 1 judge go false
    assert_file_empty stderr
}
