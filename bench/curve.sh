#!/usr/bin/env bash
# Sweep the job size from 100 bytes to 100 MB, and list the throughput drops: sizes that are over
# 15% slower than some smaller size of the same shape.
# shellcheck source=bench/lib/harness.sh
. "$(dirname "$0")/lib/harness.sh"
# shellcheck source=bench/lib/job_sizes.sh
. "$LIB_DIRECTORY/job_sizes.sh"

print_throughput_drops() {
    local series job_size gbps rate current_series='' peak_rate peak_job_size
    while IFS=$'\t' read -r series job_size gbps; do
        ! is_baseline "$series" || continue
        rate=$(convert_to_bytes_per_second "$gbps")
        if [[ $series != "$current_series" ]] || ((rate > peak_rate)); then
            current_series=$series peak_rate=$rate peak_job_size=$job_size
        elif ((rate * 100 < peak_rate * 85)); then
            echo "$series, $job_size bytes a job:" \
                "$((100 - rate * 100 / peak_rate))% slower than at $peak_job_size"
        fi
    done < <(extract_series results.tsv)
}

job_sizes=()
for ((decade = 10; decade < 10000000; decade *= 10)); do
    for multiplier in 10 15 20 30 45 70; do
        job_sizes+=($((multiplier * decade)))
    done
done
benchmark_job_sizes 11 "${job_sizes[@]}" 100000000

printf '\nThroughput drops:\n'
print_throughput_drops | grep . || echo none
save_results curve
