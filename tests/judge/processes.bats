#!/usr/bin/env bats
# The judge's process management: background processes, orphans, signals and the terminal.
# shellcheck disable=SC2016 # single-quoted scripts are expanded by the shell that runs them
# shellcheck source=tests/judge/helpers.bash
. "$BATS_TEST_DIRNAME/helpers.bash"

# Shell text for a background process: block until the solution's main process has exited.
wait_for_parent_exit='while grep -qs "^State:.[^Z]" /proc/$$/status; do sleep 0.01; done'

# Shell text: start a background process, and save its PID in background.pid. Exit with status 9 if
# that of the previous job still exists.
start_background_process='if [ -e background.pid ] && [ -e /proc/$(cat background.pid) ]; then exit 9; fi
    sleep 999 & echo $! >background.pid'

extra_output_detail="20:1: expected the end, found 'e'"

# assert_script_rejected DETAIL BASH_SCRIPT
# Assert that BASH_SCRIPT is rejected for `go A1`. The file `picture` has the correct output.
assert_script_rejected() {
    [[ -e picture ]] || render_reference 'go A1' | head -c -1 >picture
    assert_rejected 'go A1' "$1" bash -c "$2"
}

# --- Background processes

@test "judge: kills the solution's process group after it passes" {
    write_jobs 'go A1' 'go A2'
    create_solution go
    run_expecting_status 0 judge input.jobs sh -c "$start_background_process; ./my-go"
    assert_exited background.pid
}

@test "judge: kills the solution's process group after a mismatch" {
    write_jobs 'go A1' 'go A2'
    run_expecting_status 1 judge input.jobs sh -c "$start_background_process; echo x; wait"
    assert_integer "$(grep -c "found 'x'" stdout)" -eq 2
    assert_exited background.pid
}

@test "judge: kills the solution's process group after a timeout" {
    TIME_LIMIT=1 assert_script_rejected ' exceeded the time limit of 1 s' "$start_background_process; wait"
    assert_exited background.pid
}

@test "judge: accepts output that a background process writes after the solution exits with 0" {
    create_solution go
    assert_accepted 'go A1' sh -c "{ $wait_for_parent_exit; sleep 1.5; echo A1 | ./my-go; } &"
}

@test "judge: reports a nonzero exit status while a background process holds stdout open" {
    assert_script_rejected ' exited with status 3' 'sleep 999 & exit 3'
}

@test "judge: times out when a background process holds stdout open without writing" {
    TIME_LIMIT=1 assert_script_rejected ' exceeded the time limit of 1 s' 'sleep 999 &'
}

@test "judge: rejects extra output that arrives during the grace period" {
    local delay="$wait_for_parent_exit; sleep 0.1"
    assert_script_rejected "$extra_output_detail" "cat picture; { $delay; echo extra; } &"
    assert_script_rejected "$extra_output_detail" "{ $delay; cat picture; sleep 0.1; echo extra; } &"
    assert_script_rejected "$extra_output_detail" "{ $delay; cat picture; echo extra; } & exit 3"
}

@test "judge: reads a picture that arrives during the grace period of a failed solution" {
    assert_script_rejected ' correct output, but exited with status 3' \
        "{ $wait_for_parent_exit; sleep 0.1; cat picture; } & exit 3"
}

# The judge has a margin of 1.5 seconds in which to kill the background process.
@test "judge: ignores output that would arrive after the grace period of 1 second" {
    create_solution go
    assert_accepted 'go A1' sh -c "./my-go; { $wait_for_parent_exit; sleep 2.5; echo extra; } &"
}

@test "judge: reads all the output that a process substitution forwards" {
    local round redirect='exec > >(while IFS= read -r line; do echo "$line"; done)'
    for ((round = 0; round < 20; round++)); do
        assert_script_rejected "$extra_output_detail" "$redirect; cat picture; echo extra"
        assert_script_rejected ' correct output, but exited with status 3' "$redirect; cat picture; exit 3"
    done
}

@test "judge: accepts correct output while a background process holds stdout open" {
    create_solution go
    assert_accepted 'go A1' sh -c "{ $wait_for_parent_exit; echo A1 | ./my-go; sleep 999; } &"
    TIME_LIMIT=1 assert_accepted 'go A1' sh -c './my-go; sleep 999 &'
}

@test "judge: skips the grace period if there is no background process" {
    create_solution go
    # At one second per job, the test would time out.
    jobgen 1 $((BATS_TEST_TIMEOUT + 10)) 'go {p}' >input.jobs
    run_expecting_status 0 judge input.jobs ./my-go
    run_expecting_status 1 judge input.jobs false
}

# --- Processes outside the solution's group

# Create ./mine, a correct solution for two go jobs. The first run leaves a zombie orphan in another
# session. The second run lists that process in the file `zombies`, unless it has been reaped.
create_orphaning_solution() {
    create_solution go
    create_script mine '#!/bin/sh' '
        if [ -e orphan.pid ]; then
            ls -d /proc/$(cat orphan.pid) >zombies
        else
            (setsid sh -c "echo \$\$ >orphan.pid" &)
            until [ -s orphan.pid ] && grep -qs "^State:.Z" /proc/$(cat orphan.pid)/status; do sleep 0.01; done
        fi
        ./my-go'
}

@test "judge: reaps an orphan in another session while limn is listing jobs" {
    create_orphaning_solution
    { printf '%s\n' 'go A1' 'go A2' && wait_until test -e zombies; } | run_expecting_status 0 judge - ./mine
    assert_file_empty zombies
}

@test "judge: reaps an orphan in another session after limn has listed the last job" {
    create_orphaning_solution
    write_jobs 'go A1' 'go A2'
    run_expecting_status 0 judge input.jobs sh -c 'sleep 0.2; exec ./mine'
    assert_file_empty zombies
}

@test "judge: finishes a job while a process in another session holds stdout open" {
    create_solution go
    mkfifo ready
    run_expecting_status 0 judge - \
        sh -c 'setsid sh -c "echo \$\$ >ready; exec sleep 999" & cat ready >background.pid; ./my-go' <<<'go A1' 3>&-
    assert_exited background.pid
}

@test "judge: finishes a job while a process in another session writes endless whitespace" {
    create_solution shelf
    mkfifo ready
    run_expecting_status 0 judge - \
        sh -c './my-shelf; setsid sh -c "echo >ready; exec yes \"\"" & read -r _ <ready' <<<'shelf 1 1' 3>&-
}

# --- Signals

@test "judge: kills the solution's process group when terminated by a signal" {
    local signal exit_status
    write_jobs 'go A1' 'go A2'
    ulimit -c 0
    for signal in INT QUIT TERM HUP; do
        rm -f background.pid
        run-with default-signals judge input.jobs \
            sh -c 'trap "" INT QUIT TERM HUP; sleep 999 & echo $! >background.pid; wait' >stdout 3>&- &
        wait_until test -s background.pid
        kill -s $signal $!
        exit_status=0
        wait $! || exit_status=$?
        assert_equal "$exit_status" $((128 + $(kill -l $signal)))
        wait_until has_exited background.pid
        assert_file_empty stdout
    done
}

@test "judge: waits for a solution when started with SIGCHLD ignored" {
    create_solution go
    run_expecting_status 0 run_ignoring_signal CHLD judge - ./my-go <<<'go A1'
}

@test "judge: enforces the timeout when started with SIGALRM ignored" {
    TIME_LIMIT=1 run_expecting_status 1 run_ignoring_signal ALRM judge - sleep 999 <<<'go A1'
    assert_file_lines stdout 'go A1: exceeded the time limit of 1 s (stdin:1)' '0 passed, 1 failed'
}

@test "judge: a solution does not inherit an ignored SIGPIPE or SIGINT" {
    local signal
    for signal in PIPE INT; do
        run_expecting_status 1 run_ignoring_signal $signal judge - sh -c "kill -s $signal \$\$" <<<'go A1'
        assert_glob_match "$(<stdout)" "go A1: killed by signal $(kill -l $signal) (*"
    done
}

# --- The terminal

@test "judge: reads jobs from a terminal" {
    create_solution go
    run_expecting_status 0 run-with pty-stdin judge - ./my-go <<<'go A1'
    assert_file_lines stdout '1 passed, 0 failed'
}

@test "judge: a solution can write to a terminal with tostop set" {
    write_jobs 'go A1'
    create_solution go
    run_expecting_status 0 run-with pty-stdin \
        sh -c 'stty tostop; judge input.jobs sh -c "echo >&2 && ./my-go" 2>/dev/tty' </dev/null
}

@test "judge: a solution's read from the terminal fails instead of stopping it" {
    write_jobs 'go A1'
    run_expecting_status 1 run-with pty-stdin judge input.jobs sh -c 'cat /dev/tty || exit 7' </dev/null
    assert_file_lines stdout 'go A1: exited with status 7 (input.jobs:1)' '0 passed, 1 failed'
}

# Print the terminal input for run_with_suspension: Ctrl-Z, then a newline once the solution has been
# stopped for longer than its timeout.
send_suspend_and_resume() {
    wait_until test -s background.pid && printf '\032' && wait_until is_stopped background.pid &&
        sleep 4 && is_stopped background.pid && echo && timeout 60 sh -c 'echo >resume'
}

# run_with_suspension SCRIPT
# Judge a solution for `go A1` that runs SCRIPT after Ctrl-Z and fg, with a timeout of 3 seconds.
# Save the judge's output in `stdout`, and the shell's $? at the suspension in `stop_status`.
run_with_suspension() {
    # The background process must not fork: a parent that is waiting in vfork cannot stop.
    local wait_for_resume="trap '' TSTP; read -r _ <resume & echo \$! >background.pid; wait"
    write_jobs 'go A1'
    mkfifo resume
    echo 'judge input.jobs sh -c "$1" >stdout; echo $? >stop_status; read -r _; fg >/dev/null' >session.sh
    send_suspend_and_resume | TIME_LIMIT=3 run-with default-signals run-with pty-stdin \
        sh -c 'bash -m session.sh "$0" 2>/dev/tty' "$wait_for_resume; $1"
}

@test "judge: Ctrl-Z suspends the solution without consuming its timeout" {
    create_solution go
    run_with_suspension ./my-go
    assert_file_lines stop_status $((128 + $(kill -l TSTP)))
    assert_file_lines stdout '1 passed, 0 failed'
}

@test "judge: fg resumes the timeout" {
    run_with_suspension 'sleep 999' || true
    assert_file_lines stdout 'go A1: exceeded the time limit of 3 s (input.jobs:1)' '0 passed, 1 failed'
}

@test "judge: Ctrl-Z stops the judge during a spawn" {
    local round
    yes 'bezout 1 1' | head -n 50000 >input.jobs || true
    set -m
    run-with default-signals judge input.jobs printf OO >stdout 3>&- &
    set +m
    echo $! >judge.pid
    for ((round = 0; round < 200; round++)); do
        sleep 0.002
        kill -TSTP -- -$!
        wait_until is_stopped judge.pid || break
        kill -CONT -- -$!
    done
    kill -KILL -- -$!
    assert_equal "$round" 200
}
