# shellcheck shell=bash
# Time limn and its baselines, and record the results as table rows.

STARTUP_NOTE="start-up is much of limn's time, so a larger job is needed"

# time_commands [--cpu-time] ROUND_COUNT PREPARE_COMMAND [SIZE COMMAND]...
# Run time-commands (see tools/time_commands.c), and write its output to timings.txt. With AGAINST,
# the last COMMAND is the user's and has a timeout, and every COMMAND has the user's environment.
# Return 1 if the user command fails. Exit with status 1 if any other command fails.
time_commands() {
    local error_message failed_command timeout_seconds=0 command=(bin/time-commands)
    if [[ $1 == --cpu-time ]]; then
        command+=("$1")
        shift
    fi
    if [[ $AGAINST ]]; then
        command=(run_in_user_environment "${command[@]}")
        timeout_seconds=$USER_TIMEOUT_SECONDS
    fi
    local round_count=$1
    ! is_quick_run || round_count=1
    "${command[@]}" "$round_count" "$timeout_seconds" "${@:2}" >timings.txt </dev/null && return
    error_message=$(head -n 1 timings.txt) failed_command=$(tail -n +2 timings.txt)
    [[ $failed_command != "exec $USER_COMMAND" ]] || return 1
    echo "A timed command ${error_message:-could not be run}: $failed_command" >&2
    exit 1
}

# add_timeout_note BASELINE WRITTEN_SIZE EXPECTED_SIZE
add_timeout_note() {
    local cause="the command timed out after $USER_TIMEOUT_SECONDS s"
    add_note "$1" "the ratio is a lower bound: $cause, having written $2 of $3 bytes"
}

# record_timings NAME WORKLOAD_SIZE JOB_COUNT IS_STARTUP_DOMINATED BASELINE...
# Record a row for each BASELINE from timings.txt, whose first line is limn's.
record_timings() {
    local name=$1 workload_size=$2 job_count=$3 is_startup_dominated=$4 baselines=("${@:5}")
    local ms rate spread peak_kib baseline baseline_ms baseline_rate ratio written_size
    {
        read -r ms rate spread peak_kib _
        if ((job_count > 0)); then
            add_note "${baselines[0]}" "$(compute_rate_per_second "$job_count" "$ms") jobs a second"
        fi
        for baseline in "${baselines[@]}"; do
            read -r baseline_ms baseline_rate _ _ ratio written_size
            if [[ $ratio == '>'* ]]; then
                add_timeout_note "$baseline" "$written_size" "$workload_size"
            elif $is_startup_dominated; then
                add_note "$baseline" "$STARTUP_NOTE"
            fi
            record_row "$name" "$workload_size" "$ms" "$rate" "$spread" "$peak_kib" \
                "$baseline" "$baseline_rate" "$ratio" "$baseline_ms"
        done
    } <timings.txt
}

# run_benchmark [OPTION]... NAME ROUND_COUNT PREPARE_COMMAND SIZE COMMAND [BASELINE SIZE COMMAND]...
# Time the first COMMAND against each BASELINE, and record a row for each BASELINE.
#   --jobs=COUNT         note the jobs per second on the first row
#   --startup-dominated  add STARTUP_NOTE to each row whose ratio is not a bound
#   --cpu-time           measure user plus system time, not elapsed time
run_benchmark() {
    local job_count=0 is_startup_dominated=false timing_options=()
    while :; do
        case $1 in
        --jobs=*) job_count=${1#*=} ;;
        --startup-dominated) is_startup_dominated=true ;;
        --cpu-time) timing_options=("$1") ;;
        *) break ;;
        esac
        shift
    done
    local name=$1 round_count=$2 prepare_command=$3 size=$4 timed_commands=("$4" "exec $5")
    local baselines=()
    shift 5
    while (($# > 0)); do
        baselines+=("$1")
        timed_commands+=("$2" "exec $3")
        shift 3
    done
    if time_commands "${timing_options[@]}" "$round_count" "$prepare_command" "${timed_commands[@]}"; then
        record_timings "$name" "${size%[+-]}" "$job_count" "$is_startup_dominated" "${baselines[@]}"
    else
        record_verification_failure "$name" "the command $(head -n 1 timings.txt) in a timed round"
    fi
}

# compute_rate_per_second COUNT MS
# Print the integer COUNT divided by MS, a decimal in milliseconds, as an integer per second.
compute_rate_per_second() {
    local microseconds
    printf -v microseconds %.0f "$2e3"
    echo $(($1 * 1000000 / microseconds))
}
