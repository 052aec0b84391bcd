#!/usr/bin/env bats
# Unusual or failing output descriptors, and injected system call failures.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

small_job='go Q16'
large_job='bezout 1999 2003'
unbounded_job='bezout 1 999999999999999999999999'
# Two of these fill several output buffers, so that limn opens its private pipe.
multi_buffer_job='bezout 2999 3001'
# Its picture has exactly 64 MiB, the smallest size for which free space is checked.
threshold_job='bezout 1 67108863'
write_error_prefix='limn: cannot write standard output'

# Create input.jobs, with jobs that are copied and jobs that are appended by reference, and their
# records in the file `expected`.
create_mixed_jobs() {
    skip_unless_file_size_limit 8
    printf '%s\n' "$small_job" "$large_job" 'shelf 9 9000' 'shelf 90000 100000' "$small_job" \
        >input.jobs
    reference <input.jobs >expected
}

# assert_output_intact COMMAND [ARG...]
# Assert that COMMAND draws the mixed jobs correctly, and prints nothing on stderr.
assert_output_intact() {
    [[ -e expected ]] || create_mixed_jobs
    run_expecting_status 0 "$@" input.jobs
    cmp stdout expected
    assert_file_empty stderr
}

# assert_write_error REASON COMMAND [ARG...]
assert_write_error() {
    run_expecting_status 2 "${@:2}"
    assert_file_lines stderr "$write_error_prefix: $1"
}

# assert_file_size FILE BYTE_COUNT
assert_file_size() {
    assert_equal "$(wc -c <"$1")" "$2"
}

# run_into_closing_pipe COMMAND [ARG...]
run_into_closing_pipe() {
    "$@" | head -c 3
}

# --- Write errors

@test "a closed pipe terminates limn silently with SIGPIPE" {
    local job
    for job in "$unbounded_job" 'bezout 1 1000000'; do
        run_expecting_status 141 run_into_closing_pipe run-with default-signals limn -e "$job"
        assert_equal "$(<stdout)" OOo
        assert_file_empty stderr
    done
}

@test "a closed pipe is a write error if SIGPIPE is ignored" {
    local job
    for job in "$unbounded_job" 'bezout 1 1000000'; do
        assert_write_error 'Broken pipe' \
            run_into_closing_pipe run_ignoring_signal PIPE limn -e "$job"
        assert_equal "$(<stdout)" OOo
    done
}

@test "/dev/full is a write error in every mode" {
    local mode
    for mode in --label --size --info --write=output --check=output --help --version; do
        assert_write_error 'No space left on device' \
            redirect_stdout /dev/full limn "$mode" -e "$small_job"
    done
}

@test "a write error stops the run immediately" {
    assert_write_error 'No space left on device' \
        redirect_stdout /dev/full limn -e "$unbounded_job" -e invalid
}

@test "a closed stdout is a write error" {
    local job
    for job in "$small_job" "$large_job"; do
        echo "$job" >input.jobs
        assert_write_error 'Bad file descriptor' sh -c 'exec limn input.jobs >&-'
    done
}

@test "a read-only file as stdout is a write error" {
    local job
    echo original >file
    for job in "$small_job" "$large_job"; do
        echo "$job" >input.jobs
        assert_write_error 'Bad file descriptor' sh -c 'exec limn input.jobs 1<file'
    done
    assert_file_lines file original
}

@test "the read end of a pipe as stdout is a write error" {
    local job
    for job in "$small_job" "$large_job"; do
        echo "$job" >input.jobs
        assert_write_error 'Bad file descriptor' run-with read-end-stdout limn input.jobs
        assert_equal "$(<stdout)" untouched
    done
}

@test "an error that only close reports is a write error" {
    run_expecting_status 2 run_with_fault close -e "$small_job"
    render_reference "$small_job" | cmp - stdout
    assert_glob_match "$(<stderr)" "$write_error_prefix: *[Qq]uota exceeded"
}

@test "exceeding the file size limit is a write error" {
    (ulimit -f 100 && assert_write_error 'File too large' limn -e "$large_job")
    cmp -n 102400 stdout <(render_reference "$large_job")
}

# --- Unusual descriptors and recoverable errors

@test "output in append mode follows the existing contents" {
    create_mixed_jobs
    echo first >actual
    limn input.jobs >>actual
    { echo first && cat expected; } | cmp - actual
}

@test "output into a 4 KiB pipe is intact, whether or not the pipe can grow" {
    assert_output_intact run-with small-pipe limn
    assert_output_intact run-with small-pipe env FAULT=pipe-resize limn-faulty
    assert_fault_injected_unless_portable
}

@test "a pipe that is already large enough is not resized" {
    skip_unless_file_size_limit 8
    jobgen 1 20000 'go {p}' >input.jobs
    run-with large-pipe env FAULT=pipe-resize limn-faulty input.jobs >actual
    reference <input.jobs | cmp - actual
    assert_fault_not_injected
}

@test "output into a non-blocking pipe with a slow reader is intact" {
    assert_output_intact run-with slow-reader limn
    assert_output_intact run-with slow-reader env FAULT=vmsplice limn-faulty
    assert_fault_injected_unless_portable
}

@test "output is intact if limn is stopped and continued within a picture" {
    assert_output_intact run-with stop-and-continue limn
}

@test "output is intact after short counts, EINTR and EAGAIN" {
    local fault
    for fault in short-io interrupt; do
        assert_output_intact run_with_fault "$fault"
        assert_fault_injected
        assert_output_intact run_through_pipe run_with_fault "$fault"
        assert_fault_injected
    done
}

@test "fixtures are intact after short counts, EINTR and EAGAIN" {
    local fault
    create_mixed_jobs
    for fault in short-io interrupt; do
        run_expecting_status 0 run_with_fault "$fault" --write="$fault.d" input.jobs
        run_expecting_status 0 run_with_fault "$fault" --check="$fault.d" input.jobs
        assert_file_lines stdout '5 passed, 0 failed'
    done
}

@test "output is intact if vmsplice, mmap or the pipe resize fails" {
    skip_if_portable
    local fault
    for fault in vmsplice vmsplice:1 vmsplice:5 mmap mmap:1 pipe-resize; do
        assert_output_intact run_through_pipe run_with_fault "$fault"
        assert_fault_injected
    done
}

@test "output is intact under a seccomp filter that forbids mincore" {
    skip_if_sanitized
    run-with seccomp true || skip 'seccomp is unavailable'
    assert_output_intact run_through_pipe run-with seccomp limn
}

# --- Input

@test "/dev/fd/N as an input never names limn's private pipe" {
    local fd
    for fd in 3 4; do
        timeout 60 limn -e "$multi_buffer_job" -e "$multi_buffer_job" /dev/fd/$fd \
            2>stderr 3<&- 4<&- | wc -c >output_size || true
        assert_file_lines stderr "limn: /dev/fd/$fd: No such file or directory"
    done
}

@test "the private pipe leaves a descriptor for each input under a low descriptor limit" {
    local fd_limit
    local arguments=(-e "$multi_buffer_job" -e "$multi_buffer_job" input.jobs input.jobs)
    skip_if_sanitized
    echo "$small_job" >input.jobs
    for fd_limit in 4 5 6; do
        (exec 3<&- 4<&- 5<&- && ulimit -n $fd_limit && exec limn "${arguments[@]}") |
            cmp - <(render_reference "$multi_buffer_job" "$multi_buffer_job" \
                "$small_job" "$small_job")
    done
}

@test "an input that reuses the descriptor of the closed private pipe is read intact" {
    { echo "$multi_buffer_job" && jobgen 1 30000 'go {p}'; } >input.jobs
    limn -e "$multi_buffer_job" input.jobs 3<&- 4<&- |
        cmp - <(render_reference "$multi_buffer_job" && reference <input.jobs)
}

@test "a read error discards the incomplete line" {
    { printf 'bezout 1 1\nbezout 1 2' && repeat_char 250000 ' ' && echo count=1; } >input.jobs
    run_expecting_status 2 run_with_fault read:1 input.jobs
    assert_file_lines stdout OO ''
    assert_glob_match "$(<stderr)" 'limn: input.jobs: I*/* error'
}

# --- Free space

@test "a job that exceeds the free space is rejected before its first byte" {
    run_expecting_status 2 limn -l -e 'bezout 1 1' -e 'bezout 1 99999999999999999999' \
        -e 'bezout 1 2'
    assert_file_lines stdout '# bezout 1 1' OO ''
    assert_glob_match "$(<stderr)" \
        "$write_error_prefix: the picture has 100000000000000000000 bytes, and only [0-9]* are free *"
}

@test "free space is checked for a picture of 64 MiB" {
    skip_unless_file_size_limit 100
    assert_write_error \
        'the picture has 67108864 bytes, and only 1024 are free (limit the output with count=N)' \
        run_with_fault low-free-space -e "$threshold_job"
    assert_file_empty stdout
}

@test "free space is not checked for a picture under 64 MiB" {
    skip_unless_file_size_limit 100
    run_expecting_status 0 run_with_fault low-free-space -d '' -e 'bezout 1 67108862'
    assert_file_size stdout 67108863
}

@test "free space is not checked for a pipe" {
    assert_equal "$(run_with_fault low-free-space -d '' -e "$threshold_job" | wc -c)" 67108864
}

@test "a job is accepted if the free space is unknown or overflows" {
    local fault
    skip_unless_file_size_limit 100
    for fault in statvfs no-blocks no-block-size free-space-overflow; do
        run_expecting_status 0 run_with_fault "$fault" -d '' -e "$threshold_job"
        assert_fault_injected
        assert_file_size stdout 67108864
    done
}

@test "a job is accepted if the free block count has 32 bits, which may have wrapped" {
    skip_unless_file_size_limit 100
    run_expecting_status 0 limn-fsblkcnt32 -d '' -e "$threshold_job"
    assert_file_size stdout 67108864
}

@test "free space includes the reserved blocks for root" {
    skip_unless_file_size_limit 100
    FAULT_ROOT=1 run_expecting_status 0 run_with_fault low-free-space -d '' -e "$threshold_job"
    assert_file_size stdout 67108864
}

@test "free space includes only those blocks of the output file that will be overwritten" {
    local command="FAULT=low-free-space exec limn-faulty -d '' -e '$threshold_job'"
    skip_unless_file_size_limit 100
    limn -d '' -e "$threshold_job" >file
    run_expecting_status 0 sh -c "$command 1<>file"
    assert_file_size file 67108864
    run_expecting_status 2 sh -c "$command >>file"
    run_expecting_status 2 sh -c "exec 1<>file; head -c 2000 /dev/zero; $command"
    truncate -s 64M sparse
    run_expecting_status 2 sh -c "$command 1<>sparse"
}

# --- Memory

@test "an allocation failure at any point exits with status 2 without corrupt output" {
    local mode options success_count exit_status
    printf '%s\n' 'go A1' 'go I1' \
        'bezout 7000000000000000000001 30000000000000000007 skip=pair count=9' >input.jobs
    limn --write=complete input.jobs 2>stderr || true
    for mode in --label --info --write=output '--check=complete --strict'; do
        read -r -a options <<<"$mode"
        limn "${options[@]}" input.jobs >expected 2>stderr || true
        for ((success_count = 0; ; success_count++)); do
            rm -rf output
            exit_status=0
            run_with_fault "malloc:$success_count" "${options[@]}" input.jobs >stdout 2>stderr ||
                exit_status=$?
            [[ -e fault_injected ]] || break
            assert_equal "$exit_status" 2
            assert_equal "$(tail -n 1 stderr)" 'limn: out of memory'
            cmp -n "$(wc -c <stdout)" stdout expected
            if [[ -d output ]]; then
                assert_equal "$(diff -r output complete | grep -v '^Only in complete')" ''
            fi
        done
        assert_integer "$success_count" -gt 20
        assert_equal "$exit_status" 1
    done
}
