#!/usr/bin/env bats
# The progress line. Most tests use an accelerated clock, so that they need no long runs.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

job='bezout 99991 100003 count=20000000'
# Matches a frame with an ETA, followed by a frame of spaces.
erased_eta_regex=$' left *\n +$'

# run_on_terminal ARG...
# Run limn with an accelerated clock, and with a pseudoterminal as its stderr.
run_on_terminal() {
    run-with pty-stderr env FAULT=accelerated-clock limn-faulty "$@"
}

# Print each frame in the file `stderr` on its own line. A frame is one update of the progress line.
list_frames() {
    tr '\r' '\n' <stderr | sed '/^$/d'
}

# has_frame EXTENDED_REGEX
has_frame() {
    list_frames | grep -E "$1" >/dev/null
}

# assert_has_frame EXTENDED_REGEX
assert_has_frame() {
    has_frame "$1" || report_mismatch 'no frame matches the regex' "$1" "$(list_frames)"
}

# assert_no_frame EXTENDED_REGEX
assert_no_frame() {
    assert_equal "$(list_frames | grep -E "$1")" ''
}

# assert_last_frames COUNT EXTENDED_REGEX
assert_last_frames() {
    assert_regex_match "$(list_frames | tail -n "$1")" "$2"
}

# assert_frame_while_stalled EXTENDED_REGEX ARG...
# Run limn with a reader that reads nothing, and that exits when a frame matches.
assert_frame_while_stalled() {
    : >stderr
    { limn --progress "${@:2}" 2>stderr || true; } | wait_until has_frame "$1" || true
    assert_has_frame "$1"
}

# --- Content

@test "the line shows the job, byte count, throughput and ETA after one second" {
    local size_regex='([0-9.]+ [kM]B)'
    skip_unless_file_size_limit 32
    run_expecting_status 0 run_on_terminal -e "$job"
    render_reference "$job" | cmp - stdout
    assert_regex_match "$(list_frames | sed -n 1p)" \
        "^$job: $size_regex of 20 MB, $size_regex/s, 0:00:[0-9]{2} left\$"
    # After exactly one second, the byte count equals the bytes per second.
    assert_equal "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
}

@test "the ETA is the remaining bytes divided by the throughput" {
    skip_unless_file_size_limit 48
    # Into a file, 1 MiB is written every 0.25 s. After N MiB of 40, (40 - N) / 4 s remain.
    run_expecting_status 0 run_on_terminal -e 'bezout 1 99999999 count=40M'
    assert_file_contains stderr ': 12.6 MB of 41.9 MB, 4.19 MB/s, 0:00:07 left'
    assert_file_contains stderr ': 21 MB of 41.9 MB, 4.19 MB/s, 0:00:05 left'
    # Into /dev/null, each write is 128 KiB. After 12 writes, 14,892 remain, which take 3,723 s.
    run_expecting_status 0 redirect_stdout /dev/null run_with_fault accelerated-clock --progress \
        -e "bezout 1 9999999999 count=$((14904 * 128))K"
    assert_file_contains stderr ': 1.57 MB of 1.95 GB, discarded unread, 1:02:03 left'
}

@test "the line fits any terminal width" {
    local column_count
    skip_unless_file_size_limit 32
    for column_count in 200 80 60 40 12 2; do
        COLUMNS=$column_count run_expecting_status 0 run_on_terminal -e "$job"
        assert_integer "$(list_frames | wc -L)" -lt "$column_count"
        assert_integer "$(list_frames | wc -l)" -gt 2
    done
}

@test "a size beyond the range of a double is shown with an ETA of years" {
    run_with_fault accelerated-clock --progress -e "bezout 1 25$(repeat_char 400 0)" 2>stderr |
        head -c 9M >stdout || true
    assert_has_frame \
        '^bezout 1 250*\.\.\.: [0-9.]+ [kM]B of 2\.5e401 B, [0-9.]+ [kM]B/s, years left'
}

@test "a terabyte picture has an ETA in days" {
    run_with_fault accelerated-clock --progress -e 'bezout 1 999999999999' 2>stderr |
        head -c 9M >stdout || true
    assert_has_frame ' of 1 TB, [0-9.]+ [kM]B/s, [0-9]+ days left'
}

@test "with --size, the line shows only the job and its number" {
    skip_unless_file_size_limit 8
    jobgen 1 40 "bezout 1 1234567890$(repeat_char 50000 7)" >input.jobs
    run_expecting_status 0 run_on_terminal --size input.jobs
    assert_regex_match "$(list_frames | sed -n 1p)" '^\[[0-9]*\] bezout 1 12345678907*\.\.\.$'
}

@test "small jobs are counted without a label" {
    skip_unless_file_size_limit 100
    jobgen 1 50000 'go {p}' >input.jobs
    run_expecting_status 0 run_on_terminal -e "$job" input.jobs
    assert_has_frame '^job [0-9]+: [23][0-9.]+ MB in all, [0-9.]+ [kM]B/s *$'
}

@test "the line reports a stall while the reader of a picture is blocked" {
    assert_frame_while_stalled '^shelf 1 999999999: [0-9.]+ [kM]?B of 30 GB, 0 B/s, stalled' \
        -e 'shelf 1 999999999'
}

@test "the line is shown while the reader of a --check report is blocked" {
    mkdir empty
    jobgen 1 30000 'go {p}' >input.jobs
    assert_frame_while_stalled '^job [0-9]+: 0 B in all, 0 B/s' --check=empty input.jobs
}

# resume_briefly_and_search PID TEXT
# Let the stopped process run for a moment, and return whether the file `stderr` contains TEXT.
# Time passes while it is stopped, so a short computation lasts long enough to show progress.
resume_briefly_and_search() {
    kill -CONT "$1" && sleep 0.005 && kill -STOP "$1" && grep -qs "$2" stderr
}

@test "big-number arithmetic is not reported as a stall" {
    local pid
    skip_unless_file_size_limit 32
    jobgen 1 200 'bezout {d 60000 60000} {d 60000 60000} count=1' >input.jobs
    limn --progress input.jobs >stdout 2>stderr 3>&- &
    pid=$!
    wait_until resume_briefly_and_search $pid '0 B of 1 B' || true
    kill -KILL $pid
    assert_has_frame ': 0 B of 1 B, 0 B/s$'
}

@test "no throughput is reported for pictures written to /dev/null" {
    run_expecting_status 0 redirect_stdout /dev/null run_on_terminal --progress -e "$job"
    assert_last_frames 1 '^limn: 1 job, 20000002 bytes, [0-9.]+ s, discarded unread$'
    assert_no_frame 'B/s'
}

@test "throughput is reported for fixtures even if stdout is /dev/null" {
    run_expecting_status 0 redirect_stdout /dev/null limn --progress --write=output -e 'go A1'
    assert_glob_match "$(<stderr)" '*B/s'
}

# --- Visibility

@test "the line is shown on a terminal that cannot be polled" {
    skip_unless_file_size_limit 32
    FAULT_NO_POLL=1 run_expecting_status 0 run_on_terminal -e "$job"
    assert_last_frames 2 "$erased_eta_regex"
}

@test "a short run shows no line" {
    run_expecting_status 0 run_on_terminal -e 'bezout 99991 100003 count=9K'
    assert_equal "$(wc -c <stdout)" 9218
    assert_file_empty stderr
}

@test "auto shows no line if the pictures go to a pipe" {
    skip_unless_file_size_limit 32
    run_expecting_status 0 run_through_pipe run_on_terminal -e "$job"
    assert_file_empty stderr
}

@test "auto shows no line if stderr is a file" {
    skip_unless_file_size_limit 32
    run_expecting_status 0 run_with_fault accelerated-clock -e "$job"
    assert_file_empty stderr
}

@test "auto shows no line if the pictures go to the terminal" {
    run_expecting_status 0 run-with pty-stderr \
        sh -c "FAULT=accelerated-clock exec limn-faulty -e 'bezout 1 1000000' >&2"
    assert_equal "$(tr -d 'oO\r\n' <stderr)" ''
    assert_equal "$(wc -c <stderr)" 1000005
}

@test "auto shows the line for fixtures even if stdout is a pipe" {
    skip_unless_file_size_limit 32
    run_expecting_status 0 run_through_pipe run_on_terminal --write=output -e "$job"
    assert_has_frame ' left'
}

@test "--progress=never overrides an earlier --progress" {
    skip_unless_file_size_limit 32
    run_expecting_status 0 run_on_terminal --progress --progress=never -e "$job"
    assert_file_empty stderr
}

@test "the line is shown only in the foreground process group" {
    local command="FAULT=accelerated-clock limn-faulty -e '$job'"
    skip_unless_file_size_limit 32
    run_expecting_status 0 run-with pty-stderr \
        sh -c "exec setsid -wc sh -mc \"$command\" <&2"
    assert_has_frame ' left'
    run_expecting_status 0 run-with pty-stderr \
        sh -c "exec setsid -wc sh -mc \"$command & wait\" <&2"
    render_reference "$job" | cmp - stdout
    assert_no_frame ' left'
}

@test "only the summary is printed if thread creation fails" {
    run_expecting_status 0 run_with_fault thread --progress -e 'go A1'
    assert_fault_injected
    assert_glob_match "$(<stderr)" 'limn: 1 job, 381 bytes, *'
}

# --- Erasure

@test "the line is erased at exit" {
    skip_unless_file_size_limit 32
    run_expecting_status 0 run_on_terminal -e "$job"
    assert_last_frames 1 '^ {70,79}$'
    assert_equal "$(wc -l <stderr)" 0
}

@test "the line is erased before a report on the same terminal" {
    skip_unless_file_size_limit 32
    run_expecting_status 0 run-with pty-stderr \
        sh -c "FAULT=accelerated-clock exec limn-faulty --write=output -e '$job' >&2"
    assert_last_frames 2 $'^ +\n1 written, 0 unchanged$'
}

@test "the line is erased before a report in the same log file" {
    skip_unless_file_size_limit 32
    run_with_fault accelerated-clock --progress --write=output -e "$job" >stderr 2>&1
    assert_regex_match "$(list_frames | grep -B 1 written)" $'^ +\n1 written, 0 unchanged$'
}

@test "the line is erased before an error message" {
    skip_unless_file_size_limit 32
    run_expecting_status 1 run_on_terminal -e "$job" -e go
    assert_last_frames 2 $'^ +\nlimn: -e:2: '
}

@test "the line is erased on a fatal signal" {
    skip_unless_file_size_limit 32
    FAULT=accelerated-clock run-with default-signals limn-faulty --progress -e "$job" 2>stderr |
        head -c 9M >stdout || assert_equal $? 141
    assert_last_frames 2 "$erased_eta_regex"
}

# --- A paused terminal

@test "a paused terminal does not block the cleanup after SIGTERM" {
    local arguments=(run-with paused-pty-stderr env FAULT=stall FAULT_AFTER=2
        limn-faulty --write=output -e "$job")
    skip_unless_file_size_limit 8
    SIGNAL=15 run_expecting_status 143 "${arguments[@]}"
    assert_file_contains stdout ' of 20 MB'
    assert_equal "$(find output)" output
    SIGNAL=15 FAULT_LATE_PAUSE=1 run_expecting_status 143 "${arguments[@]}"
    assert_equal "$(find output)" output
}

@test "a paused terminal does not block a run whose report goes elsewhere" {
    local command='FAULT=stall exec limn-faulty --check=empty -e "go A1" -e "go A2"' output_path
    mkdir empty
    mkfifo pipe
    cat pipe >piped_report 3>&- &
    for output_path in report pipe /dev/null; do
        SIGNAL=$(kill -l USR1) run_expecting_status 1 \
            run-with paused-pty-stderr sh -c "$command >$output_path"
    done
    wait $!
    assert_file_lines report 'empty/go-A1.txt: missing (-e:1)' 'empty/go-A2.txt: missing (-e:2)' \
        '0 passed, 2 failed'
    cmp report piped_report
}

# --- The summary

@test "--progress=always ends with a summary" {
    run_expecting_status 0 limn --progress=always -e 'go A1' -e 'bezout 1 1'
    assert_last_frames 1 '^limn: 2 jobs, 385 bytes, [0-9.]+ s, [0-9.]+ [kMG]?B/s$'
}

@test "the summary counts both labeled and unlabeled jobs" {
    run_expecting_status 0 limn --progress -e 'go A1' -e 'go A2' -e 'bezout 1 99999'
    assert_last_frames 1 '^limn: 3 jobs, 100764 bytes, '
}

@test "the summary counts more than 65,535 unlabeled jobs" {
    jobgen 1 140000 'go A1' | run_expecting_status 0 redirect_stdout /dev/null limn --progress
    assert_last_frames 1 '^limn: 140000 jobs, 53340000 bytes, '
}

@test "the summary counts a fixture once if it is compared and then rewritten" {
    skip_unless_file_size_limit 32
    mkdir output
    render_reference "$job" | head -c -3 >output/bezout-99991-100003-count20000000.txt
    run_expecting_status 0 limn --progress --write=output -e "$job"
    assert_has_frame '^limn: 1 job, 20000001 bytes, '
}

@test "the elapsed time excludes waiting for input" {
    echo 'go A1' | run_expecting_status 0 run_with_fault slow-input --progress
    assert_fault_injected
    assert_last_frames 1 '^limn: 1 job, 381 bytes, [0-9]{1,3}\.'
}
