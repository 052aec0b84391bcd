#!/usr/bin/env bats
# The output stream: spliced bytes are immutable, and memory use and latency are bounded.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

# jobgen templates for jobs that are copied, and for jobs that are appended by reference.
small_templates=('go {p}' 'shelf {u 1 10} {u 1 40}' 'bezout {u 1 50} {u 1 50}')
tiled_templates=('shelf {l 1 9000} {l 2000 30000}' 'bezout {u 2 9} {l 7000 50000}')

@test "a reader that splices the pipe onward and defers its reads gets the correct bytes" {
    skip_unless_file_size_limit 100
    {
        jobgen 6 60000 "${small_templates[@]}"
        jobgen 6 500 "${small_templates[@]}" "${tiled_templates[@]}"
        jobgen 6 24 'shelf {l 1 200000} {u 200001 250000}' 'bezout {u 1100 1600} {n 1 1}' 'go {p}'
        jobgen 7 20000 "${small_templates[@]}"
    } >input.jobs
    reference <input.jobs >expected
    assert_integer "$(wc -c <expected)" -gt 50000000
    run-with deferred-reader limn input.jobs | cmp - expected
    run-with deferred-reader run-with small-pages limn input.jobs | cmp - expected
    FAULT=noop-madvise run-with deferred-reader limn-faulty input.jobs | cmp - expected
    assert_fault_injected_unless_portable
}

@test "tiles are rendered again after a buffer reset between jobs" {
    skip_unless_file_size_limit 100
    jobgen 1 900 "${tiled_templates[@]}" \
        'shelf {u 30000 90000} {u 1 30000} skip={u 0 400000} count=60000' >input.jobs
    assert_matches_reference input.jobs
}

@test "tiles are rendered again after a buffer reset within a picture" {
    echo 'shelf 44000 99999999999 count=1500000000' >input.jobs
    run-with small-pages limn input.jobs | verify input.jobs
}

@test "a few small jobs cause no mmap, pipe resize, vmsplice or thread creation" {
    local fault
    jobgen 1 20 "${small_templates[@]}" 'shelf 9 2000' >input.jobs
    for fault in mmap pipe-resize vmsplice thread; do
        run_with_fault "$fault" input.jobs | cmp - <(reference <input.jobs)
        assert_fault_not_injected
        # Control: a large job with --progress does make the call.
        FAULT=$fault run-with small-pipe limn-faulty --progress bezout 1 2000000 2>stderr | wc -c
        assert_fault_injected_unless_portable
    done
}

@test "after megabytes of output, a coprocess gets each response immediately with no new mapping" {
    local response i
    mkfifo requests responses
    # Allow two mappings: the request for a huge page, and the fallback to base pages.
    run_with_fault mmap:2 -d '\n' <requests >responses 3>&- &
    exec 8>requests 9<responses
    echo 'bezout 1 3000000' >&8
    assert_equal "$(timeout 60 head -c 3000002 <&9 | wc -c)" 3000002
    for ((i = 0; i < 300; i++)); do
        echo 'bezout 1 2' >&8
        read -r -t 60 response <&9
        assert_equal "$response" OOo
    done
    exec 8>&-
    wait $!
    assert_fault_not_injected
}

@test "small responses share pipe buffers, so a coprocess can send many requests before it reads" {
    skip_unless_file_size_limit 8
    { echo 'bezout 1 3000000 count=2M' && yes 'bezout 1 2' | head -n 400; } >input.jobs || true
    # Read the first record immediately, and the others only after limn has exited.
    { run-with bytewise-stdin limn <input.jobs && touch exited; } | {
        head -c 2097154 >first_record
        wait_until test -e exited
        assert_equal "$(wc -c)" $((400 * 5))
    }
}

@test "a stalled reader pins at most three output buffers" {
    skip_unless_file_size_limit 8
    skip_if_portable
    local template
    local stalled_env=(run-with stalled-reader run-with default-signals env FAULT=mmap)
    for template in "${small_templates[@]}" "${tiled_templates[@]}" \
        'bezout 3 1000003' 'shelf 9 1200'; do
        jobgen 1 40000 "$template" >input.jobs
        run_expecting_status 141 "${stalled_env[@]}" FAULT_AFTER=3 limn-faulty input.jobs
        assert_fault_not_injected
    done
    # Control: these jobs do call mmap.
    run_expecting_status 141 "${stalled_env[@]}" limn-faulty input.jobs
    assert_fault_injected
}

@test "drawing a fixture restores the stream's previous sink" {
    contract_test restore-sink
}

@test "segments that are shorter than their period fail an assertion in every drawing method" {
    local period phase length
    ulimit -c 0
    while read -r period phase length _; do
        run_expecting_status 0 contract_test "$period" 0 "$phase" "$length"
        run_expecting_status 134 contract_test "$period" 1 "$phase" "$length"
        assert_file_contains stderr Assertion
    done <<'END'
10 0 20 by copy
10 9 1 by copy, starting at the missing byte
10 0 1048576 by reference to a tile
524288 0 1048576 by segments
END
}
