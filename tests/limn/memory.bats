#!/usr/bin/env bats
# Peak resident memory stays under 8 MiB.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

# [expected_status=N] assert_peak_rss_in_limit OUTPUT_SIZE_MIN ARG...
# Assert that limn exits with `expected_status` (default 0), writes at least OUTPUT_SIZE_MIN bytes,
# and has a peak RSS under 8 MiB.
assert_peak_rss_in_limit() {
    local output_size peak_rss_kib
    skip_if_sanitized
    run_expecting_status "${expected_status:-0}" run-with peak-rss limn "${@:2}"
    read -r output_size peak_rss_kib <stdout
    assert_integer "$output_size" -ge "$1"
    assert_integer "$peak_rss_kib" -lt 8192
}

@test "peak RSS is bounded for gigabytes of dense, sparse, wide and tall pictures" {
    assert_peak_rss_in_limit 2000000000 -e 'bezout 2 1000000001'
    assert_peak_rss_in_limit 2000000000 -e 'bezout 999999937 1000000007 count=2G'
    assert_peak_rss_in_limit 2000000000 -e 'shelf 140000000 70000000'
    assert_peak_rss_in_limit 2000000000 -e 'shelf 1 70000000'
}

@test "peak RSS is bounded for two million small jobs" {
    skip_unless_file_size_limit 32
    jobgen 1 2000000 'go {p}' 'shelf {u 1 9} {u 1 9}' 'bezout {u 1 20} {u 1 20}' \
        'bezout {d 20 20} 7 count=9' >input.jobs
    assert_peak_rss_in_limit 300000000 --label input.jobs
    assert_peak_rss_in_limit 200000000 --info input.jobs
}

@test "peak RSS is bounded for hundreds of consecutive large jobs" {
    jobgen 2 400 'shelf {l 1 200000} 1000000 count=3M' \
        'bezout {l 1 400000} 9000011 count=3M' >input.jobs
    assert_peak_rss_in_limit 1200000000 input.jobs
}

@test "peak RSS is bounded for operands of 60,000 digits" {
    jobgen 3 1 'bezout {d 60000 60000} {d 60000 60000} skip=pair-1M count=2M' >input.jobs
    jobgen 3 1 'shelf {d 60000 60000} {d 60000 60000} skip=end-2M' >>input.jobs
    assert_peak_rss_in_limit 4000000 --label input.jobs
    assert_peak_rss_in_limit 900000 --info input.jobs
}

@test "peak RSS is bounded for the longest lines, after jobs that fill every buffer" {
    local template
    skip_unless_file_size_limit 8
    {
        jobgen 4 300 'shelf {l 1 50000} 200000 count={l 1000 900000}'
        jobgen 4 10000 'shelf {u 1 10} {u 1 40}'
        printf 'shelf 43000 200000 count=%s\n' 1023K 4M
    } >input.jobs
    for template in 'shelf {d 262000 262000} {d 90 90} skip=end-2M' \
        'shelf {d 131000 131000} {d 131001 131001} skip=end-2M' \
        'shelf 43000 {d 262000 262000} skip=end-2M' \
        'bezout 262139 {d 262000 262000} skip=pair-1M count=2M' \
        'bezout {d 131000 131000} {d 131000 131000} skip=pair-1M count=2M' \
        'bezout {d 261000 261000} {d 900 900} skip=pair-1M count=2M' \
        'bezout {d 240000 240000} {d 22000 22000} skip=pair-1M count=2M'; do
        jobgen 4 1 "$template"
    done >>input.jobs
    assert_peak_rss_in_limit 13000000 --label --progress input.jobs
    assert_peak_rss_in_limit 13000000 --progress input.jobs
    assert_peak_rss_in_limit 4000000 --info --progress input.jobs
    assert_peak_rss_in_limit 1 --write=output --progress input.jobs
    assert_peak_rss_in_limit 1 --check=output --progress input.jobs
}

@test "peak RSS is bounded for writing and checking a large fixture" {
    skip_unless_file_size_limit 100
    assert_peak_rss_in_limit 1 --write=output -e 'bezout 9973 10007'
    assert_peak_rss_in_limit 1 --check=output --strict -e 'bezout 9973 10007'
}

@test "peak RSS is bounded with progress for a maximal line, after an error and a long batch" {
    { echo 'étagère 4 9' && jobgen 5 10000 'shelf {u 1 10} {u 1 40}' &&
        jobgen 5 1 'shelf {d 262000 262000} 7 skip=end-4G'; } >input.jobs
    expected_status=1 assert_peak_rss_in_limit 4000000000 --progress input.jobs
}

# If transparent huge pages are always enabled, each aligned 2 MiB of a mapping could get one.
@test "only the output buffer is eligible for a huge page" {
    local smaps
    skip_if_portable
    skip_if_sanitized
    [[ -d /sys/kernel/mm/transparent_hugepage ]] || skip 'this kernel has no huge pages'
    mkfifo pipe
    limn bezout 1 9999999999 >pipe 3>&- &
    exec 9<pipe
    head -c 2M <&9 | wc -c
    smaps=$(</proc/$!/smaps)
    kill $!
    # Compare the sizes, in KiB, of the mappings with MADV_HUGEPAGE (hg) and MADV_NOHUGEPAGE (nh).
    grep -E '^(Size|VmFlags):' <<<"$smaps" | paste - - >mappings
    assert_equal "$(grep -w hg mappings | tr -dc 0-9)" 2048
    assert_equal $(($(grep -w nh mappings | grep -vw gd | tr -dc '0-9\n' | paste -sd +))) 2048
}
