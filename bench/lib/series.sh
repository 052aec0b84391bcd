# shellcheck shell=bash
# Read throughput as a function of job size from a results table. A series is a job shape or a
# baseline. job_sizes.sh records the rows.

# extract_series TSV_FILE
# Print a "SERIES<tab>JOB_SIZE<tab>GB/s" line for each data point, sorted by series and job size.
extract_series() {
    local name rate baseline baseline_rate
    cut -f 1,4,7,8 -- "$1" | while IFS=$'\t' read -r name rate baseline baseline_rate; do
        [[ $name =~ ^([a-z ]+),\ ([0-9]+)\ bytes\ a\ job$ ]] || continue
        printf '%s\t%s\t%s\n' "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}" "$rate" \
            "$baseline" "${BASH_REMATCH[2]}" "$baseline_rate"
    done | sort -u -t $'\t' -k 1,1 -k 2,2n
}

# convert_to_bytes_per_second RATE
# Print RATE, a decimal in GB/s, as an integer.
convert_to_bytes_per_second() {
    printf '%.0f\n' "$1e9"
}
