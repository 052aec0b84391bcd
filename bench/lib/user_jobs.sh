# shellcheck shell=bash
# Benchmark the user's job file, $JOBS: each job alone, then all jobs as one batch.

ROW_COUNT_MAX=100

# Print the --info object of each job. Fail if $JOBS is missing or has an invalid job.
query_user_jobs() (
    cd "$INVOCATION_DIRECTORY" || exit
    if [[ $JOBS != - && ! -e $JOBS ]]; then
        local absolute_path=$JOBS
        [[ $JOBS == /* ]] || absolute_path=$PWD/$JOBS
        echo "invalid JOBS '$absolute_path': no such file" >&2
        exit 2
    fi
    "$BUILD/limn" --info --label -- "$JOBS"
)

# benchmark_against_ceiling NAME
benchmark_against_ceiling() {
    benchmark_pipe_output "$1" 7 $((10 * SCALED_GIGABYTE)) ceiling
}

benchmark_user_jobs() {
    local line_number job job_count
    query_user_jobs | extract_info_fields line job >numbered_jobs.txt
    job_count=$(wc -l <numbered_jobs.txt)
    if ((job_count == 0)); then
        echo "invalid JOBS '$JOBS': expected at least one job" >&2
        exit 1
    fi
    print_section_header 'Your jobs, by line, into a pipe'
    while read -r line_number job; do
        echo "$job" >input.jobs
        benchmark_against_ceiling "$line_number: $job"
    done < <(head -n $ROW_COUNT_MAX numbered_jobs.txt)
    ((job_count <= ROW_COUNT_MAX)) || echo "Only the first $ROW_COUNT_MAX jobs are timed individually."
    ((job_count > 1)) || return 0
    cut -d ' ' -f 2- numbered_jobs.txt >input.jobs
    benchmark_against_ceiling 'the whole file, as one batch'
}
