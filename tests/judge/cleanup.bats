#!/usr/bin/env bats
# The processes that the judge kills or excludes, and the terminal state that it restores.
# shellcheck disable=SC2016 # single-quoted scripts are expanded by the shell that runs them
# shellcheck source=tests/judge/helpers.bash
. "$BATS_TEST_DIRNAME/helpers.bash"

# Create ./save-pid-and-sleep, which saves its PID in the file $1 and sleeps.
create_sleep_program() {
    create_script save-pid-and-sleep '#!/bin/sh' 'echo $$ >"$1"' 'exec sleep 200 >/dev/null 2>&1 3>&-'
}

# Shell text: start ./save-pid-and-sleep in a new session, and wait until it is running.
start_daemon='setsid ./save-pid-and-sleep daemon.pid & until [ -s daemon.pid ]; do sleep 0.01; done'

# assert_reaped PID_FILE
assert_reaped() {
    assert_integer "$(<"$1")" -gt 0 && assert_equal "$(ls -d "/proc/$(<"$1")" 2>/dev/null)" ''
}

# assert_alive_and_kill PID_FILE
assert_alive_and_kill() {
    assert_regex_match "$(grep State: "/proc/$(<"$1")/status")" '^State:.[RS]' && kill "$(<"$1")"
}

# assert_wait_status PID STATUS
assert_wait_status() {
    local exit_status=0
    wait "$1" || exit_status=$?
    assert_equal "$exit_status" "$2"
}

# Set `unshare_command` to a command that runs its arguments as PID 1.
skip_unless_pid_namespace() {
    unshare_command=(unshare -Urpf --kill-child "$@")
    "${unshare_command[@]}" true 2>/dev/null || skip 'cannot create a PID namespace'
    [[ -z ${SANITIZED-} ]] || skip 'LeakSanitizer needs the original PID namespace'
}

# --- Descendants

@test "judge: kills a descendant in another process group after a timeout" {
    create_sleep_program
    TIME_LIMIT=1 assert_rejected 'go A1' ' exceeded the time limit of 1 s' \
        sh -c 'timeout 200 ./save-pid-and-sleep daemon.pid; true'
    assert_reaped daemon.pid
}

@test "judge: kills a descendant in another session before the next job" {
    create_sleep_program
    create_solution go
    write_jobs 'go A1' 'go A2'
    run_expecting_status 0 judge input.jobs \
        sh -c "if [ -e daemon.pid ]; then [ ! -e /proc/\$(cat daemon.pid) ] || exit 9; else $start_daemon; fi; ./my-go"
}

@test "judge: kills every generation of nested sessions" {
    local depth
    create_script nest '#!/bin/sh' 'echo $$ >$1.pid' '[ $1 = 0 ] || setsid ./nest $(($1 - 1)) &' 'exec sleep 200'
    run_expecting_status 1 judge - \
        sh -c 'setsid ./nest 4 & until [ -s 0.pid ]; do sleep 0.01; done; echo x' <<<'go A1' 3>&-
    for depth in 0 1 2 3 4; do
        assert_reaped $depth.pid
    done
}

@test "judge: does not wait for a descendant that it has no permission to kill" {
    local without_cap_kill=(setpriv --bounding-set -kill) as_other_user='setpriv --reuid=65534'
    # shellcheck disable=SC2086 # a command with an argument
    "${without_cap_kill[@]}" $as_other_user true 2>/dev/null || skip 'cannot run a process under another UID'
    run_expecting_status 1 "${without_cap_kill[@]}" judge - sh -c "
        $as_other_user sleep 200 >/dev/null & echo \$! >excluded.pid
        until grep -q '^Uid:.65534' /proc/\$!/status; do sleep 0.01; done; exit 3" <<<'go A1' 3>&-
    assert_alive_and_kill excluded.pid
}

@test "judge: kills descendants in another session when terminated by a signal" {
    local signal
    create_sleep_program
    ulimit -c 0
    for signal in TERM XFSZ STKFLT; do
        rm -f daemon.pid
        judge go sh -c "$start_daemon; wait" 3>&- &
        wait_until test -s daemon.pid
        kill -"$signal" $!
        assert_wait_status $! $((128 + $(kill -l "$signal")))
        assert_reaped daemon.pid
    done
}

@test "judge: the solution is killed when the judge receives SIGKILL" {
    local prologue
    create_sleep_program
    for prologue in : 'sleep 1 & :'; do # without and with an inherited child
        rm -f solution.pid
        sh -c "$prologue; exec judge go ./save-pid-and-sleep solution.pid" 3>&- &
        wait_until test -s solution.pid
        kill -KILL $!
        wait_until has_exited solution.pid
    done
}

@test "judge: runs a solution in a sandbox that denies prctl" {
    local deny_prctl=(strace -f -o trace -e trace=prctl -e inject=prctl:error=EPERM)
    skip_if_sanitized
    "${deny_prctl[@]}" true 2>/dev/null || skip 'cannot inject a fault with strace'
    create_solution go
    run_expecting_status 0 "${deny_prctl[@]}" judge - ./my-go <<<'go A1'
    assert_glob_match "$(<trace)" '*PR_SET_PDEATHSIG*INJECTED*'
}

# --- Inherited children

@test "judge: does not kill an inherited child that generates the jobs" {
    create_solution go '; touch has_run'
    run_expecting_status 0 bash -c \
        'exec judge <(echo go A1; until [ -e has_run ]; do sleep 0.01; done; sleep 0.2; echo go A2) ./my-go'
    assert_file_lines stdout '2 passed, 0 failed'
}

@test "judge: kills the solution's orphan but not that of an inherited child" {
    create_sleep_program
    create_script generate '#!/bin/sh' 'echo go A1' 'until [ -s daemon.pid ]; do sleep 0.01; done' \
        '(./save-pid-and-sleep excluded.pid >/dev/null &)' 'touch has_orphan'
    run_expecting_status 1 bash -c 'exec judge <(./generate) sh -c "$0"' \
        "$start_daemon; until [ -e has_orphan ] && [ -s excluded.pid ]; do sleep 0.01; done"
    assert_reaped daemon.pid
    assert_alive_and_kill excluded.pid
}

@test "judge: with an inherited child, is terminated by a signal after killing the solution" {
    create_sleep_program
    sh -c './save-pid-and-sleep excluded.pid & exec judge go ./save-pid-and-sleep solution.pid' 3>&- &
    wait_until test -s solution.pid -a -s excluded.pid
    kill -TERM $!
    assert_wait_status $! 143
    assert_reaped solution.pid
    assert_alive_and_kill excluded.pid
}

@test "judge: with an inherited child, suspends and resumes the solution" {
    create_solution go
    write_jobs 'go A1'
    mkfifo resume
    set -m
    run-with default-signals sh -c 'sleep 1 & exec judge input.jobs sh -c "$0"' \
        'echo $$ >solution.pid; read -r _ <resume; ./my-go' >stdout 3>&- &
    set +m
    echo $! >judge.pid
    wait_until test -s solution.pid
    kill -TSTP $!
    wait_until is_stopped judge.pid
    wait_until is_stopped solution.pid
    kill -CONT $!
    echo >resume
    wait_until has_exited judge.pid
    assert_file_lines stdout '1 passed, 0 failed'
}

# --- PID 1

@test "judge: as PID 1, exits on SIGTERM without judging another job" {
    skip_unless_pid_namespace
    "${unshare_command[@]}" judge go sh -c 'touch has_started; exec sleep 200' >stdout 3>&- &
    wait_until test -e has_started
    kill -TERM "$(tr -d ' ' <"/proc/$!/task/$!/children")"
    assert_wait_status $! 143
    assert_file_empty stdout
}

@test "judge: as PID 1, kills a descendant in another session before the next job" {
    skip_unless_pid_namespace --mount-proc
    create_sleep_program
    create_solution go
    write_jobs 'go A1' 'go A2'
    run_expecting_status 0 "${unshare_command[@]}" judge input.jobs \
        sh -c "if [ -e daemon.pid ]; then [ ! -e /proc/\$(cat daemon.pid) ] || exit 9; else $start_daemon; fi; ./my-go"
}

@test "judge: as PID 1, enforces the timeout with the /proc of another namespace" {
    skip_unless_pid_namespace
    write_jobs 'go A1' 'go A2'
    run_expecting_status 1 "${unshare_command[@]}" judge -t 0.1 input.jobs sleep 200
    assert_integer "$(grep -c 'exceeded the time limit' stdout)" -eq 2
}

# --- Signals

@test "judge: a solution starts with no signal blocked" {
    run_expecting_status 1 judge - sed -n '/^SigBlk/w /dev/stderr' /proc/self/status <<<'go A1'
    assert_regex_match "$(grep -a SigBlk stderr)" '^SigBlk:.0+$'
}

# run_stopped_beyond_timeout SCRIPT
# Judge SCRIPT on `go A1`, while SIGSTOP stops the judge until after the timeout. The signal is sent
# once the judge has written the operands, started its timer, and blocked in a read.
run_stopped_beyond_timeout() {
    # shellcheck disable=SC2016 # for the solution's shell
    local stop_judge='cat >operands; until grep -q "^State:.S" /proc/$PPID/status; do :; done
        kill -STOP $PPID; echo $$ >solution.pid; exec <operands'
    write_jobs 'go A1'
    create_solution go
    judge -t 1 input.jobs sh -c "$stop_judge; $1" >stdout 3>&- &
    wait_until has_exited solution.pid
    sleep 1.1
    kill -CONT $!
    wait $! || true
}

@test "judge: accepts a solution that exits while SIGSTOP stops the judge" {
    run_stopped_beyond_timeout ./my-go
    assert_file_lines stdout '1 passed, 0 failed'
}

@test "judge: accepts a solution that leaves stdout open while SIGSTOP stops the judge" {
    run_stopped_beyond_timeout './my-go; sleep 200 &'
    assert_file_lines stdout '1 passed, 0 failed'
}

@test "judge: reports the status of a solution that fails while SIGSTOP stops the judge" {
    run_stopped_beyond_timeout 'exit 3'
    assert_file_lines stdout 'go A1: exited with status 3 (input.jobs:1)' '0 passed, 1 failed'
}

@test "judge: reports the truncated output of a solution that exits while SIGSTOP stops the judge" {
    run_stopped_beyond_timeout true
    assert_file_lines stdout "go A1:1:1: expected '.', found the end (input.jobs:1)" '0 passed, 1 failed'
}

# --- The terminal

# run_in_terminal SCRIPT
# Run the bash SCRIPT on a new terminal. Save its settings in the files `before` and `after`.
run_in_terminal() {
    write_jobs 'go A1' 'go A2'
    run_expecting_status 0 run-with default-signals run-with pty-stdin \
        bash -c "exec 2>/dev/tty; stty -g >before; $1; stty -g >after" </dev/null
}

@test "judge: restores the terminal's settings after each job" {
    run_in_terminal "judge input.jobs sh -c 'exec </dev/tty; stty -g >>during; stty raw -echo; exit 1'"
    assert_file_lines during "$(<before)" "$(<before)"
    diff before after
}

@test "judge: restores the terminal's settings after a timeout" {
    run_in_terminal "judge -xt 1 input.jobs sh -c 'stty -echo </dev/tty; sleep 200' | cat"
    diff before after
}

@test "judge: restores the terminal's settings when terminated by a signal" {
    run_in_terminal "judge input.jobs sh -c 'stty -echo </dev/tty; kill \$PPID; sleep 200'"
    diff before after
}

@test "judge: does not restore the terminal's settings in the background" {
    run_in_terminal "set -m; judge input.jobs sh -c 'stty -echo </dev/tty; stty -g </dev/tty >during' & wait"
    diff during after
}

@test "judge: preserves the noncanonical mode of a pager" {
    create_script mine '#!/bin/sh' 'touch has_started' 'until [ -s during ]; do sleep 0.01; done'
    create_script pager '#!/bin/sh' 'until [ -e has_started ]; do sleep 0.01; done' \
        'stty -icanon </dev/tty' 'stty -g </dev/tty >during' cat
    run_in_terminal 'judge input.jobs ./mine | ./pager'
    diff during after
}

@test "judge: reclaims the foreground from a solution that took it" {
    create_script mine '#!/bin/bash' 'exec 2>/dev/tty' 'set -m' "sh -c 'stty -echo </dev/tty; kill -KILL \$PPID'" :
    run_in_terminal 'judge -x input.jobs ./mine; cut -d " " -f 5,8 /proc/self/stat >groups'
    assert_equal "$(cut -d ' ' -f 2 groups)" "$(cut -d ' ' -f 1 groups)"
    diff before after
}
