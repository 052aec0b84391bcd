#!/usr/bin/env bash
# Stream very large pictures under a memory limit, and verify every byte with programs that share no
# code with limn. QUICK=1 runs a scaled-down version.
# shellcheck source=bench/lib/environment.sh
. "$(dirname "$0")/lib/environment.sh"
# shellcheck source=bench/lib/jobs.sh
. "$LIB_DIRECTORY/jobs.sh"

# The limit includes shared libraries and the unused half of a tile mapping.
ADDRESS_SPACE_LIMIT_KIB=16384
total_bytes=0

# run_limn_with_memory_limit ARG...
run_limn_with_memory_limit() {
    (ulimit -v "$ADDRESS_SPACE_LIMIT_KIB" && exec bin/limn "$@")
}

# record_verified_bytes NAME BYTES
record_verified_bytes() {
    total_bytes=$((total_bytes + $2))
    printf '%-52s %14s bytes verified\n' "$1" "$2"
}

# verify_jobs NAME JOB_COUNT TEMPLATE...
verify_jobs() {
    local verify_report
    generate_canonical_jobs 1 "${@:2}" >input.jobs
    if ! verify_report=$(run_limn_with_memory_limit input.jobs | bin/verify input.jobs); then
        echo "$1: $verify_report" >&2
        exit 1
    fi
    record_verified_bytes "$1" "${verify_report%% *}"
}

# verify_mixed_jobs JOB_COUNT
verify_mixed_jobs() {
    local actual expected
    bin/jobgen 2 "$1" 'go {p}' 'shelf {u 1 12} {u 1 60}' 'bezout {u 1 60} {u 1 60}' \
        'bezout {u 50 999} {u 50 999} skip={u 0 50} count={u 1 300}' >input.jobs
    actual=$(run_limn_with_memory_limit input.jobs | cksum)
    expected=$(bin/reference <input.jobs | cksum)
    if [[ $actual != "$expected" ]]; then
        echo "mixed jobs: expected checksum and size $expected, found $actual" >&2
        exit 1
    fi
    record_verified_bytes "$1 mixed jobs, by checksum" "${actual#* }"
}

# The negative control: fail unless `verify` reports the offset of one corrupted byte.
check_corruption_detection() {
    local verify_report
    echo 'bezout 9973 10007' >input.jobs
    verify_report=$({
        bin/limn -d o -e 'bezout 9973 10007 count=77777777'
        bin/limn -e 'bezout 9973 10007 skip=77777778'
    } 2>/dev/null | bin/verify input.jobs) || true
    echo "With one byte deliberately corrupted: $verify_report"
    [[ $verify_report == *' at offset 77777777 '* ]]
}

if is_quick_run; then
    sparse_operands='9973 10007' dense_operands='3 10000001' book_count=2000000
    mixed_job_count=20000 window_count=4 window_size=5M
else
    sparse_operands='299993 300007' dense_operands='3 2000000011' book_count=300000000
    mixed_job_count=10000000 window_count=100 window_size=64M
fi

check_corruption_detection
for job in "bezout $sparse_operands" "bezout $dense_operands" \
    "shelf 80 $book_count" "shelf $((book_count + 7)) $book_count"; do
    verify_jobs "$job" 1 "$job"
done
verify_jobs "$window_count windows at large offsets, 1,000-digit operands" "$window_count" \
    "bezout {d 1000 1000} {d 1000 1000} skip=pair-{l 1 4000000} count=$window_size" \
    "bezout {l 1 1000000} {d 1000 1000} skip=pair-{l 1 4000000} count=$window_size" \
    "bezout {l 1 1000000} {d 1000 1000} skip={d 999 999} count=$window_size" \
    "shelf {l 1 1000000} {d 1000 1000} skip={d 999 999} count=$window_size" \
    "shelf {d 1000 1000} {d 1000 1000} skip=end-$window_size"
verify_mixed_jobs "$mixed_job_count"
echo "$total_bytes bytes in $SECONDS s, with the address space limited to $ADDRESS_SPACE_LIMIT_KIB KiB"
is_quick_run || ((total_bytes >= 100000000000))
