#!/usr/bin/env bats
# The judge's operands and errors, and how it starts limn and a solution.
# shellcheck disable=SC2016 # single-quoted scripts are expanded by the shell that runs them
# shellcheck source=tests/judge/helpers.bash
. "$BATS_TEST_DIRNAME/helpers.bash"

# Print a job whose operand is larger than a pipe's capacity.
print_long_job() {
    echo "bezout 1 1$(repeat_char 250000 0)"
}

# --- The solution's environment

@test "judge: passes the solution's arguments unchanged" {
    run_expecting_status 1 judge - sh -c 'printf "%s\n" "$@" >arguments' sh '$HOME *' '' --help <<<'go A1'
    assert_file_lines arguments '$HOME *' '' --help
}

@test "judge: writes one line of canonical operands to the solution's stdin" {
    write_jobs 'Shelf;+04;9.0' '# comment' 'go q16'
    run_expecting_status 1 judge input.jobs sh -c 'cat >>stdin'
    assert_file_lines stdin '4 9' Q16
}

@test "judge: the solution inherits the caller's process state" {
    local print_state='{ pwd; env | grep -v ^_= | sort; cat /proc/self/limits; ls /proc/self/fd; } >&2; exit 1'
    mkdir cwd
    write_jobs 'go A1'
    (cd cwd && ulimit -Sn 99 && sh -c "$print_state" 2>../expected </dev/null >/dev/null) || true
    (cd cwd && ulimit -Sn 99 && exec judge ../input.jobs sh -c "$print_state" 2>../actual >../stdout) || true
    [[ -z ${SANITIZED-} ]] || sed -i '/^Max core file size/d' expected actual # ASan sets this limit
    diff expected actual
}

@test "judge: creates no files" {
    mkdir cwd
    write_jobs 'go A1'
    (cd cwd && ulimit -f 0 && judge ../input.jobs sh -c 'echo go A1 | reference | head -c -1') | cat >stdout
    assert_file_lines stdout '1 passed, 0 failed'
    assert_equal "$(ls -A cwd)" ''
}

@test "judge: delivers operands that exceed the pipe's capacity" {
    print_long_job >input.jobs
    run_expecting_status 1 judge input.jobs sh -c 'cat >stdin'
    assert_file_lines stdin "$(cut -d ' ' -f 2- input.jobs)"
}

@test "judge: truncates a job to 100 bytes in a report" {
    print_long_job >input.jobs
    run_expecting_status 1 judge input.jobs sh -c 'cat >/dev/null'
    assert_file_lines stdout "$(head -c 100 input.jobs)...:1:1: expected 'O', found the end (input.jobs:1)" \
        '0 passed, 1 failed'
}

@test "judge: does not block on long operands that the solution never reads" {
    local operand
    print_long_job >input.jobs
    run_expecting_status 1 judge input.jobs sh -c 'printf OOox; sleep 999'
    assert_file_contains stdout "...:1:4: expected 'o', found 'x' (input.jobs:1)"
    operand=$(cut -d ' ' -f 3 input.jobs)
    write_jobs "shelf $operand $operand"
    run_expecting_status 1 judge input.jobs true
    assert_equal "$(tail -n 1 stdout)" '0 passed, 1 failed'
}

# --- limn

@test "judge: runs the limn in the directory of its executable, even through a symlink" {
    mkdir bin
    ln -s "$BUILD/judge" bin/judge-symlink
    create_solution go
    create_script bin/limn '#!/bin/sh' 'exit 9'
    PATH=$PWD/bin:$PATH run_expecting_status 0 judge-symlink - ./my-go <<<'go A1'
    assert_file_lines stdout '1 passed, 0 failed'
}

@test "judge: exits with status 2 if limn is not in its directory" {
    cp "$BUILD/judge" .
    assert_fatal_error "cannot execute $(pwd -P)/limn: No such file or directory" ./judge - true <<<'go A1'
}

@test "judge: exits with status 2 if limn fails to draw" {
    cp "$BUILD/judge" .
    create_script limn '#!/bin/sh' '[ "$1" = --info ] || exit 9' "exec \"$BUILD/limn\" \"\$@\""
    assert_fatal_error 'limn failed with status 9' ./judge - true <<<'go A1'
}

# --- The job file

@test "judge: reads JOB_FILE from a pipe" {
    create_solution go
    run_expecting_status 0 judge <(printf '%s\n' 'go A1' 'go B2') ./my-go
    assert_file_lines stdout '2 passed, 0 failed'
}

@test "judge: reads a JOB_FILE whose name resembles an option or a job" {
    local name
    create_solution go
    for name in --help 'shelf 4 9'; do
        echo 'go A1' >"./$name"
        run_expecting_status 0 judge -- "$name" ./my-go
        assert_file_lines stdout '1 passed, 0 failed'
    done
}

@test "judge: reports the location of a job with JOB_FILE as it was given" {
    local path
    write_jobs 'go A1'
    for path in input.jobs ./input.jobs "$PWD/input.jobs"; do
        run_expecting_status 1 judge "$path" false
        assert_file_lines stdout "go A1: exited with status 1 ($path:1)" '0 passed, 1 failed'
    done
}

@test "judge: fails an invalid job without running the solution" {
    printf '%s\n' 'shelf 4' 'shelf 4 9' >$'a "b\\\e'
    create_solution shelf '; echo run >>runs'
    run_expecting_status 1 judge $'a "b\\\e' ./my-shelf
    assert_file_lines runs run
    assert_file_lines stdout '1 passed, 1 failed'
    assert_integer "$(wc -l <stderr)" -eq 1
    assert_glob_match "$(<stderr)" 'limn: a "b\\\\x1B:1: shelf: missing operand BOOKS*'
}

@test "judge: fails a job with a window without running the solution" {
    printf '%s\n' 'shelf 4 9' 'shelf 4 9 count=5' >$'a "b\\\e'
    create_solution shelf '; echo run >>runs'
    run_expecting_status 1 judge $'a "b\\\e' ./my-shelf
    assert_file_lines runs run
    assert_file_lines stdout \
        'shelf 4 9 count=5: cannot judge a window: expected a job without skip= or count= (a "b\\x1B:2)' \
        '1 passed, 1 failed'
    assert_file_empty stderr
}

@test "judge: exits with status 1 if there are no jobs" {
    run_expecting_status 1 judge - true <<<'# comment'
    assert_file_lines stdout '0 passed, 0 failed'
    assert_file_lines stderr "judge: no jobs in JOB_FILE '-': expected at least one"
}

@test "judge: exits with status 2 if JOB_FILE does not exist" {
    run_expecting_status 2 judge go.jobs true
    assert_file_lines stderr 'limn: go.jobs: No such file or directory'
}

@test "judge: prints no summary if JOB_FILE is unreadable" {
    run_expecting_status 2 judge absent.jobs true
    assert_file_empty stdout
}

@test "judge: a file takes precedence over the suite of its name" {
    echo 'go A1' >go
    run_expecting_status 1 judge go false
    assert_file_lines stdout 'go A1: exited with status 1 (go:1)' '0 passed, 1 failed'
}

@test "judge: a suite takes precedence over the directory of its name" {
    mkdir go
    run_expecting_status 1 judge -x go false
    assert_file_lines stdout 'go Q16: exited with status 1 (go:4)' '0 passed, 1 failed'
}

@test "judge: the name of a suite is case-insensitive" {
    run_expecting_status 1 judge -x Go false
    assert_file_lines stdout 'go Q16: exited with status 1 (Go:4)' '0 passed, 1 failed'
}

@test "judge: exits with status 2 after the jobs that precede a fatal input error" {
    create_solution go
    printf 'go A1\n\0' | run_expecting_status 2 judge - ./my-go
    assert_file_lines stdout '1 passed, 0 failed'
}

@test "judge: prints its own hint, not limn's, for a job given as JOB_FILE" {
    local name hint="expected a JOB_FILE, or the SUITE shelf, go or bezout"
    hint+=" (to judge one job, use -, like: echo 'go Q16' | judge - ./mine)"
    for name in bézout 'go Q16'; do
        run_expecting_status 2 judge "$name" true
        assert_file_lines stderr "limn: ./$name: No such file or directory" \
            "judge: cannot read jobs from '$name': $hint"
    done
    mkdir 'Shelf 4 9'
    run_expecting_status 2 judge 'Shelf 4 9' true
    assert_file_lines stderr 'limn: ./Shelf 4 9: Is a directory' \
        "judge: cannot read jobs from 'Shelf 4 9': $hint"
}

@test "judge: the command in the single-job hint works" {
    local hint_command
    run_expecting_status 2 judge 'go Q16' ./mine
    hint_command=$(sed -n 's/.*like: \(.*\))$/\1/p' stderr)
    create_solution go
    mv my-go mine
    run_expecting_status 0 sh -c "$hint_command"
    assert_file_lines stdout '1 passed, 0 failed'
}

# --- Other errors

@test "judge: exits with status 2 if COMMAND does not exist" {
    write_jobs 'go A1' 'go A2'
    assert_fatal_error 'cannot execute ./absent\x1B: No such file or directory' judge input.jobs $'./absent\e'
    assert_fatal_error 'cannot execute absent: No such file or directory' judge input.jobs absent
}

@test "judge: exits with status 2 if COMMAND is not executable" {
    write_jobs 'go A1' 'go A2'
    assert_fatal_error 'cannot execute ./input.jobs: Permission denied' judge input.jobs ./input.jobs
}

@test "judge: skips a file in PATH that is not executable" {
    mkdir first second
    touch first/mine
    create_script second/mine '#!/bin/sh' 'exit 7'
    PATH=$PWD/first:$PWD/second:$PATH assert_rejected 'go A1' ' exited with status 7' mine
    PATH=$PWD/first:$PATH assert_fatal_error 'cannot execute mine: Permission denied' judge go mine
}

@test "judge: finds COMMAND in the default path if PATH is unset" {
    run_expecting_status 1 env -u PATH "$BUILD/judge" - sh -c 'exit 7' <<<'go A1'
    assert_file_lines stdout 'go A1: exited with status 7 (stdin:1)' '0 passed, 1 failed'
}

@test "judge: runs with stdin closed" {
    create_solution go
    write_jobs 'go A1'
    run_expecting_status 0 sh -c 'exec judge input.jobs ./my-go <&-'
}

@test "judge: exits with status 2 on a write error" {
    write_jobs 'go A1' 'go A2'
    create_solution go
    assert_fatal_error 'cannot write standard output: No space left on device' \
        redirect_stdout /dev/full judge input.jobs ./my-go
}

# --- The #! line

# assert_exec_diagnosis FIRST_LINE DIAGNOSIS
# Assert that a script with FIRST_LINE, in the syntax of printf %b, gets DIAGNOSIS exactly once,
# whether it is named by its path or found in PATH.
assert_exec_diagnosis() {
    local program
    write_jobs 'go A1' 'go A2'
    mkdir -p bin
    create_script bin/mine "$(printf %b "$1")" echo
    for program in bin/mine mine; do
        PATH=$PATH:$PWD/bin run_expecting_status 2 judge input.jobs $program
        assert_equal "$(grep ^judge stderr)" "judge: cannot execute $program: $2"
        assert_file_empty stdout
    done
}

@test "judge: diagnoses a #! line that ends in CR" {
    local diagnosis='the #! line ends in CR: expected LF line terminators'
    assert_exec_diagnosis '#!/bin/sh\r' "$diagnosis"
    assert_exec_diagnosis '#!/usr/bin/env sh\r' "$diagnosis"
}

@test "judge: diagnoses a #! line without an executable interpreter" {
    local suffix='expected an executable interpreter'
    assert_exec_diagnosis '#!/absent/sh -e' "invalid #! line '#!/absent/sh -e': $suffix"
    assert_exec_diagnosis '#!/usr/bin/env absent' "invalid #! line '#!/usr/bin/env absent': $suffix"
    assert_exec_diagnosis '#!/usr/bin/env\tsh -e' "invalid #! line '#!/usr/bin/env\\x09sh -e': $suffix"
    assert_exec_diagnosis '#!/tmp' "invalid #! line '#!/tmp': $suffix"
}

@test "judge: diagnoses a script without a #! line" {
    assert_exec_diagnosis 'read point' "invalid first line 'read point': expected a #! line"
    assert_exec_diagnosis '\357\273\277#!/bin/sh' "invalid first line '\\xEF\\xBB\\xBF#!/bin/sh': expected a #! line"
}

@test "judge: reports status 127 from a script whose env interpreter exists" {
    write_jobs 'go A1' 'go A2'
    create_script mine '#!/usr/bin/env sh ' 'exit 127'
    run_expecting_status 1 judge input.jobs ./mine
    assert_file_lines stdout 'go A1: exited with status 127 (input.jobs:1)' \
        'go A2: exited with status 127 (input.jobs:2)' '0 passed, 2 failed'
}

@test "judge: does not treat an option of env as a missing interpreter" {
    create_script mine '#!/usr/bin/env -S sh -e' 'exit 127'
    assert_rejected 'go A1' ' exited with status 127' ./mine
}

@test "judge: does not blame the #! line for status 127 if PATH is unset" {
    create_script mine '#!/usr/bin/env bash' 'exit 127'
    run_expecting_status 1 env -u PATH "$BUILD/judge" - ./mine <<<'go A1'
    assert_file_lines stdout 'go A1: exited with status 127 (stdin:1)' '0 passed, 1 failed'
    assert_file_empty stderr
}

@test "judge: does not treat another interpreter named env as env(1)" {
    create_script env '#!/bin/sh' 'exit 127'
    create_script mine '#!./env absent'
    assert_rejected 'go A1' ' exited with status 127' ./mine
}

@test "judge: blames a missing interpreter, not a CR after its option" {
    assert_exec_diagnosis '#!/absent/sh -e\r' \
        "invalid #! line '#!/absent/sh -e\\x0D': expected an executable interpreter"
}

@test "judge: warns once about a CR after the interpreter's option" {
    write_jobs 'go A1' 'go A2'
    create_script mine $'#!/bin/sh -e\r' $'echo\r'
    run_expecting_status 1 judge input.jobs ./mine
    assert_equal "$(grep ^judge stderr)" \
        'judge: warning: ./mine: the #! line ends in CR: expected LF line terminators'
    assert_equal "$(tail -n 1 stdout)" '0 passed, 2 failed'
}

@test "judge: does not warn about a CR that the interpreter accepts" {
    create_solution go '; exit 3'
    create_script mine $'#!./my-go -e\r'
    assert_rejected 'go A1' ' correct output, but exited with status 3' ./mine
    assert_file_empty stderr
}
