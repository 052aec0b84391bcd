# shellcheck shell=bash
# Benchmark throughput as a function of job size. A series is a job shape or a baseline. All series
# and sizes are interleaved in one call of time-commands, so that noise affects them equally.
# shellcheck source=bench/lib/series.sh
. "$LIB_DIRECTORY/series.sh"

# compute_square_root N
# Print the integer square root of N, by Newton's method.
compute_square_root() {
    local root=$1
    while ((root * root > $1)); do
        root=$(((root + $1 / root) / 2))
    done
    echo "$root"
}

# format_job_template SHAPE JOB_SIZE
# Print a jobgen template for jobs of about JOB_SIZE bytes.
format_job_template() {
    local shape=$1 job_size=$2 root
    root=$(compute_square_root "$job_size")
    case $shape in
    shelves) echo "shelf {l 1 $((root / 3))} {u $((job_size / 17)) $((job_size / 15))}" ;;
    'far periods') echo "bezout {u 5 15} {u $((job_size / 9)) $((job_size / 7))}" ;;
    'close periods') echo "bezout {u $((root - root / 20)) $((root + root / 20))} {n 1 1}" ;;
    esac
}

# is_baseline SERIES
is_baseline() {
    [[ ${BASELINE_COMMANDS[$1]-} ]]
}

# prepare_data_point SERIES JOB_SIZE
# Generate the job file, unless SERIES is a baseline. Print SERIES, JOB_SIZE, and the SIZE and
# COMMAND for time-commands, separated by tabs.
prepare_data_point() {
    local series=$1 job_size=$2 target_size=$SCALED_GIGABYTE size command
    if is_baseline "$series"; then
        size=$((job_size < target_size ? target_size : job_size))
        size=$((size < 3 * SCALED_GIGABYTE ? size : 3 * SCALED_GIGABYTE))+
        command=${BASELINE_COMMANDS[$series]}
    else
        local job_file=batch-${series% *}-$job_size.jobs
        # Tiny jobs have a low throughput, so their batch is a twentieth of the size.
        ((job_size >= 2000)) || target_size=$((target_size / 20))
        bin/jobgen 1 $(((target_size + job_size - 1) / job_size)) \
            "$(format_job_template "$series" "$job_size")" >"$job_file"
        size=$(compute_output_size "$job_file" 2 $((12 * SCALED_GIGABYTE)))
        command="bin/limn $job_file"
    fi
    printf '%s\t%s\t%s\t%s\n' "$series" "$job_size" "$size" "exec $command"
}

# Write the file that dd copies, and print a line as prepare_data_point does. The rate of dd is
# independent of the job size, so one measurement serves every size.
prepare_dd_data_point() {
    bin/jobgen 1 $((SCALED_GIGABYTE / 300000)) "$(format_job_template shelves 100000)" |
        bin/limn >expected.out
    printf 'dd\tany\t%s\t%s\n' "$(wc -c <expected.out)" "exec ${BASELINE_COMMANDS[dd]}"
}

# format_ratio DIVIDEND DIVISOR
# Print the quotient of two integers, with at least two decimal places and two significant digits.
format_ratio() {
    local millionths=$(($1 * 1000000 / $2))
    printf '%.*f\n' $((${#millionths} < 6 ? 8 - ${#millionths} : 2)) "${millionths}e-6"
}

# record_ratio_row BASELINE 'BASELINE_BYTES BASELINE_MS BASELINE_RATE' NAME BYTES MS RATE SPREAD PEAK_KIB
# Record a row. Its ratio is computed from the sizes and times, which have more digits than the rates.
record_ratio_row() {
    local baseline=$1 size=$4 ms=$5 baseline_size baseline_ms baseline_rate ratio
    read -r baseline_size baseline_ms baseline_rate <<<"$2"
    ratio=$(format_ratio "$(compute_rate_per_second "$size" "$ms")" \
        "$(compute_rate_per_second "$baseline_size" "$baseline_ms")")
    record_row "${@:3}" "$baseline" "$baseline_rate" "$ratio" "$baseline_ms"
}

# Record the rows, in the form that series.sh reads. timings.txt has a line for each line of
# data_points.tsv, in which the baselines of a job size precede its shapes.
record_data_points() {
    local series job_size size ms rate spread peak_kib cells
    local -A baseline_timings
    while IFS=$'\t' read -r -u 3 series job_size size _; do
        read -r ms rate spread peak_kib _
        if is_baseline "$series"; then
            baseline_timings[$series]="${size%+} $ms $rate"
            continue
        fi
        cells=("$series, $job_size bytes a job" "${size%+}" "$ms" "$rate" "$spread" "$peak_kib")
        record_ratio_row ceiling "${baseline_timings[ceiling]}" "${cells[@]}"
        case $series in
        shelves) record_ratio_row dd "${baseline_timings[dd]}" "${cells[@]}" ;;
        'close periods') record_ratio_row fresh "${baseline_timings[fresh]}" "${cells[@]}" ;;
        esac
    done 3<data_points.tsv <timings.txt
}

print_ceiling_range() {
    local rates
    mapfile -t rates < <(extract_series results.tsv | grep ^ceiling | cut -f 3 | sort -n)
    echo "The ceiling ranged from ${rates[0]} to ${rates[-1]} GB/s." \
        'A difference of over 15% indicates a busy machine.'
}

# benchmark_job_sizes ROUND_COUNT JOB_SIZE...
benchmark_job_sizes() {
    local round_count=$1 job_size series timed_commands
    print_section_header 'Batches by job size, into a pipe'
    prepare_dd_data_point >data_points.tsv
    for job_size in "${@:2}"; do
        for series in fresh ceiling shelves 'far periods' 'close periods'; do
            prepare_data_point "$series" "$job_size"
        done
    done >>data_points.tsv
    mapfile -t timed_commands < <(cut -f 3,4 data_points.tsv | tr '\t' '\n')
    time_commands "$round_count" '' "${timed_commands[@]}"
    rm expected.out batch-*.jobs
    record_data_points
    print_ceiling_range
}
