# shellcheck shell=bash
# Benchmark the output of input.jobs into a pipe, against baselines and the user command.

# dd always copies, whereas some versions of cat and yes splice.
declare -A BASELINE_COMMANDS=(
    [ceiling]='bin/ceiling'
    [fresh]='bin/ceiling fresh'
    [dd]='dd if=expected.out bs=128K status=none'
)

# is_startup_dominated SIZE
# Succeed if limn processes input.jobs, with SIZE bytes of output, in a few times its start-up time.
# The test uses sizes and not timings, so a job gets the same note in every run, quick or not.
is_startup_dominated() {
    ((${1%+} <= 50000000 && $(wc -c <input.jobs) < 16384))
}

# benchmark_pipe_output [--jobs=COUNT] NAME ROUND_COUNT BYTE_LIMIT BASELINE...
# Output is cut off at BYTE_LIMIT bytes. The option is passed to run_benchmark.
benchmark_pipe_output() {
    local options=()
    if [[ $1 == --jobs=* ]]; then
        options=("$1")
        shift
    fi
    local name=$1 round_count=$2 byte_limit=$3 baselines=("${@:4}")
    local limn_size user_size limn_command='bin/limn input.jobs' baseline baseline_arguments=()
    if [[ $AGAINST ]]; then
        verify_user_command "$name" "$byte_limit" limn_size user_size || return 0
        limn_command=$(get_matching_limn_command)
    else
        limn_size=$(compute_output_size input.jobs 2 "$byte_limit")
    fi
    for baseline in "${baselines[@]}"; do
        baseline_arguments+=("$baseline" "${limn_size%+}+" "${BASELINE_COMMANDS[$baseline]}")
    done
    [[ -z $AGAINST ]] || baseline_arguments+=(AGAINST "$user_size" "$USER_COMMAND")
    if [[ ${JOBS-} && $limn_size == *+ ]]; then
        add_note "${baselines[0]}" "cut off at ${limn_size%+} bytes"
    fi
    ! is_startup_dominated "$limn_size" || options+=(--startup-dominated)
    run_benchmark "${options[@]}" "$name" "$round_count" '' "$limn_size" "$limn_command" \
        "${baseline_arguments[@]}"
}
