#!/usr/bin/env bats
# Selection of the fast output paths. The tests count bytes, and never measure time.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

skip_unless_huge_pages() {
    skip_if_portable
    skip_if_sanitized
    run-with huge-pages true || skip 'the kernel provides no huge page'
}

# Set `default_capacity` to the size of a new pipe in bytes, and skip if limn would not grow it.
skip_unless_small_default_pipe() {
    skip_if_portable
    default_capacity=$(run-with pipe-size true)
    ((default_capacity < 262144)) || skip 'the default pipe capacity is at least 256 KiB'
}

# measure_splicing [WRAPPER...]
# Draw input.jobs into a pipe. Set `spliced_percent` to the share of the output that was spliced,
# and `rendered_percent` to the distinct memory behind the spliced bytes, as a share of them.
measure_splicing() {
    local output_size written_size spliced_size distinct_size
    output_size=$(COUNTS=counts "$@" limn-faulty input.jobs | wc -c)
    read -r written_size spliced_size distinct_size _ <counts
    assert_equal $((written_size + spliced_size)) "$output_size"
    assert_integer "$spliced_size" -gt 0
    spliced_percent=$((100 * spliced_size / output_size))
    rendered_percent=$((100 * distinct_size / spliced_size))
    echo "$(sed -n 1p input.jobs): $spliced_percent% spliced, $rendered_percent% of that rendered"
}

# assert_spliced_by_ref [WRAPPER...]
assert_spliced_by_ref() {
    measure_splicing "$@"
    assert_integer "$spliced_percent" -ge 99
    assert_integer "$rendered_percent" -le 10
}

@test "batches of small jobs are spliced from huge pages" {
    skip_unless_huge_pages
    jobgen 1 4000 'bezout {u 90 130} {u 90 130}' 'shelf {u 5 60} {u 500 700}' >input.jobs
    measure_splicing
    assert_integer "$spliced_percent" -ge 90
    jobgen 1 100000 'go {p}' >input.jobs
    measure_splicing
    assert_integer "$spliced_percent" -ge 90
}

@test "each huge page is pinned in a pipe before it is discarded" {
    local discarded_count pinned_count
    skip_unless_huge_pages
    COUNTS=counts limn-faulty bezout 2999 3001 | wc -c
    read -r _ _ _ discarded_count pinned_count <counts
    assert_integer "$discarded_count" -gt 0
    assert_equal "$pinned_count" "$discarded_count"
}

@test "a pipe grows to 1 MiB for vmsplice" {
    skip_unless_small_default_pipe
    assert_equal "$(run-with pipe-size limn shelf 80 400000)" 1048576
}

@test "a pipe grows to 256 KiB for writev" {
    skip_unless_small_default_pipe
    jobgen 1 9000 'go {p}' >input.jobs
    assert_equal "$(run-with pipe-size run-with small-pages limn input.jobs)" 262144
}

@test "a pipe keeps its capacity for one small job" {
    skip_unless_small_default_pipe
    assert_equal "$(run-with pipe-size limn go A1)" "$default_capacity"
}

# Faulting in newly mapped base pages costs more than the copy in writev.
@test "without huge pages, small jobs use only writev" {
    jobgen 1 4000 'bezout {u 90 130} {u 90 130}' >input.jobs
    COUNTS=counts run-with small-pages limn-faulty input.jobs | wc -c >output_size
    assert_file_lines counts "$(<output_size) 0 0 0 0"
}

@test "multi-megabyte pictures are appended by reference, with or without huge pages" {
    local job
    skip_if_portable
    for job in 'shelf 80 400000' 'shelf 900000 800000' 'bezout 7 1000003' \
        'bezout 31627 31643 count=8M'; do
        echo "$job" >input.jobs
        assert_spliced_by_ref
        assert_spliced_by_ref run-with small-pages
    done
}

@test "batches of 300 kB pictures are appended by reference" {
    skip_unless_huge_pages
    jobgen 1 100 'shelf {u 5 60} {u 18000 20000}' 'bezout {u 5 9} {u 50000 60000}' >input.jobs
    measure_splicing
    assert_integer "$spliced_percent" -ge 90
    assert_integer "$rendered_percent" -le 25
}

@test "nearly equal periods are copied into huge pages, alone or in a batch" {
    local job_count
    skip_unless_huge_pages
    for job_count in 5 1; do
        jobgen 1 $job_count 'bezout 2999 3001' >input.jobs
        measure_splicing
        assert_integer "$spliced_percent" -ge 99
        assert_integer "$rendered_percent" -ge 99
    done
}

@test "without huge pages, nearly equal periods are appended by reference" {
    skip_if_portable
    echo 'bezout 2999 3001' >input.jobs
    assert_spliced_by_ref run-with small-pages
}
