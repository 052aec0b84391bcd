#!/usr/bin/env bash
# Time the built-in workloads, or the jobs in the file $JOBS, against their baselines.
# shellcheck source=bench/lib/harness.sh
. "$(dirname "$0")/lib/harness.sh"
# shellcheck source=bench/lib/user_jobs.sh
. "$LIB_DIRECTORY/user_jobs.sh"
# shellcheck source=bench/lib/job_sizes.sh
. "$LIB_DIRECTORY/job_sizes.sh"
# shellcheck source=bench/lib/chart.sh
. "$LIB_DIRECTORY/chart.sh"
# shellcheck source=bench/lib/gmp.sh
. "$LIB_DIRECTORY/gmp.sh"

# benchmark_picture NAME TEMPLATE
benchmark_picture() {
    generate_canonical_jobs 1 1 "$2" >input.jobs
    benchmark_pipe_output "$1" 9 $((2 * SCALED_GIGABYTE)) ceiling
}

benchmark_pictures() {
    local job
    print_section_header 'Pictures into a pipe, up to 2 GB'
    for job in 'bezout 2 2000000001' 'bezout 1009 4000037' 'bezout 31627 31643' \
        'bezout 99991 100003' 'bezout 262147 262151' 'bezout 10000019 10000079' \
        'shelf 1 200000000' 'shelf 80 1000000000' 'shelf 17476 1000000000' \
        'shelf 87381 1000000000' 'shelf 1000000000 500000000'; do
        benchmark_picture "$job" "$job"
    done
    benchmark_picture 'bezout, 300 digits each' 'bezout {d 300 300} {d 300 300} skip=pair-1G'
    benchmark_picture 'bezout, 5 and 300 digits' 'bezout {d 5 5} {d 300 300} skip=pair-1G'
}

# benchmark_batch NAME JOB_COUNT TEMPLATE...
benchmark_batch() {
    local job_count=$(($2 / SCALE_DIVISOR + 1))
    bin/jobgen 2 $job_count "${@:3}" >input.jobs
    bin/limn input.jobs >expected.out
    benchmark_pipe_output --jobs=$job_count "$1" 15 1000000000 dd fresh ceiling
    rm expected.out
}

benchmark_batches() {
    print_section_header 'Batches into a pipe'
    benchmark_batch 'go' 500000 'go {p}'
    benchmark_batch 'shelf 1-10 1-40' 500000 'shelf {u 1 10} {u 1 40}'
    benchmark_batch 'bezout 1-50 1-50' 500000 'bezout {u 1 50} {u 1 50}'
    benchmark_batch 'bezout 1-20 1-20' 500000 'bezout {u 1 20} {u 1 20}'
    benchmark_batch '400-byte windows, all different' 500000 \
        'bezout {u 100 999} {u 100 999} skip={u 0 99} count=400'
    benchmark_batch '2 KB jobs' 100000 'bezout {u 40 60} {u 40 60}' 'shelf {u 5 20} {u 100 150}'
    benchmark_batch '10 KB jobs' 25000 'bezout {u 90 130} {u 90 130}' 'shelf {u 5 60} {u 500 700}'
    benchmark_batch '60 KB jobs with long slices' 4000 \
        'bezout {u 5 9} {u 9000 11000}' 'shelf {u 5 60} {u 3500 4500}'
    benchmark_batch '300 KB shelves' 800 'shelf {l 5 5000} {u 18000 20000}'
    benchmark_batch '1.5 MB close periods' 160 'bezout {u 1200 1250} {n 1 1}'
    benchmark_batch '5 MB close periods' 50 'bezout {u 2200 2250} {n 1 1}'
    benchmark_batch '10 MB jobs' 30 \
        'bezout {u 3300 3900} {u 3300 3900}' 'shelf {l 5 50000} {u 600000 700000}'
}

benchmark_other_writers() {
    print_section_header 'Against other writers'
    echo 'bezout 99991 100003' >input.jobs
    run_benchmark "$(<input.jobs)" 3 '' "$((2 * SCALED_GIGABYTE))+" 'bin/limn input.jobs' \
        dd "$((SCALED_GIGABYTE / 2))+" 'dd if=/dev/zero bs=128K' \
        naive "$((SCALED_GIGABYTE / 10))+" 'bin/reference <input.jobs'
}

# Write the fixtures of input.jobs to two directories, `golden` and `copy`.
create_fixture_directories() {
    bin/limn --write=golden input.jobs >summary.txt
    cp -R golden copy
}

benchmark_large_files() {
    local job output_size=$((SCALED_GIGABYTE / 2))
    local dd_command="dd if=/dev/zero of=output bs=1M count=$output_size iflag=count_bytes status=none"
    for job in 'shelf 80 1000000000' 'bezout 31627 31643'; do
        echo "$job count=$output_size" >input.jobs
        run_benchmark "$job, into a file" 7 'rm -rf output' \
            "$output_size-" 'bin/limn input.jobs >output' \
            dd "$output_size-" "$dd_command"
    done
    run_benchmark '--write, one large file' 7 'rm -rf output' \
        "$output_size-" 'bin/limn --write=output input.jobs >summary.txt' \
        dd "$output_size-" "$dd_command"
    rm -rf output
    create_fixture_directories
    run_benchmark '--check, one large file' 5 '' \
        "$output_size-" 'bin/limn --check=golden input.jobs >summary.txt' \
        cmp "$output_size-" 'cmp golden/* copy/*'
    rm -r golden copy
}

benchmark_small_files() {
    local output_size
    bin/jobgen 3 30000 'shelf {u 1 60} {u 1 200}' 'bezout {u 1 100} {u 1 100}' |
        sort -u | sed -n "1,$((10000 / SCALE_DIVISOR))p" >input.jobs
    output_size=$(compute_output_size input.jobs 1 1000000000)
    create_fixture_directories
    run_benchmark '--check, 10,000 small files' 7 '' \
        "$output_size-" 'bin/limn --check=golden --strict input.jobs >summary.txt' \
        'diff -r' "$output_size-" 'diff -r golden copy'
    run_benchmark '--write, 10,000 small files' 3 'rm -rf copy' \
        "$output_size-" 'bin/limn --write=copy input.jobs >summary.txt' \
        'cp -R' "$output_size-" 'cp -R golden copy'
}

benchmark_files() {
    print_section_header 'Files and fixtures'
    benchmark_large_files
    benchmark_small_files
}

# The solution is limn, so the judge and cmp read the same two streams, and the reader is the
# bottleneck.
benchmark_judge() {
    local job output_size
    print_section_header 'The judge'
    for job in "bezout 22367 $((22369 / SCALE_DIVISOR))" \
        "shelf 10000 $((33330000 / SCALE_DIVISOR))" "shelf 1 $((16666667 / SCALE_DIVISOR))"; do
        echo "$job" >input.jobs
        output_size=$(compute_output_size input.jobs 2 "$SCALED_GIGABYTE")
        run_benchmark "judge, $job" 7 '' \
            "$output_size-" "bin/limn-judge input.jobs bin/limn -d '\\n' input.jobs >summary.txt" \
            cmp "$output_size-" "bash -c 'cmp <(bin/limn input.jobs) <(bin/limn input.jobs)'"
    done
}

# benchmark_size_and_info NAME JOB_COUNT TEMPLATE...
benchmark_size_and_info() {
    local option output_size
    bin/jobgen 4 "$(scale_down "$2")" "${@:3}" >input.jobs
    for option in --size --info; do
        bin/limn "$option" input.jobs >expected.out
        output_size=$(wc -c <expected.out)
        run_benchmark "$option, $1" 5 '' "$output_size" "bin/limn $option input.jobs" \
            dd "$output_size" "${BASELINE_COMMANDS[dd]}"
    done
}

benchmark_metadata() {
    local digit_count=$((100000 / SCALE_DIVISOR))
    print_section_header 'Sizes and metadata'
    benchmark_size_and_info 'a million small jobs' 1000000 \
        'go {p}' 'shelf {u 1 10} {u 1 40}' 'bezout {u 1 50} {u 1 50}'
    benchmark_size_and_info '100,000 jobs of 30 digits' 100000 'bezout {d 30 30} {d 30 30}'
    benchmark_size_and_info '10,000 jobs of 300 digits' 10000 'bezout {d 300 300} {d 300 300}'
    benchmark_size_and_info 'one job of 10,000 digits' 1 'bezout {d 10000 10000} {d 10000 10000}'
    benchmark_size_and_info 'one job of 100,000 digits' 1 \
        "bezout {d $digit_count $digit_count} {d $digit_count $digit_count}"
}

if [[ ${JOBS-} ]]; then
    benchmark_user_jobs
else
    benchmark_pictures
    benchmark_batches
    if [[ -z $AGAINST ]]; then
        benchmark_job_sizes 21 {1,3}00 {1,3}000 {1,3}0000 {1,3}00000 {1,3}000000 {1,3}0000000 \
            {1,3}00000000 {1,3}000000000 10000000000
        benchmark_other_writers
        benchmark_files
        benchmark_judge
        benchmark_metadata
        benchmark_against_gmp
    fi
fi
exit_if_verification_failed
save_results bench
save_chart "$RESULTS_DIRECTORY/bench.tsv" "$RESULTS_DIRECTORY/speed.svg"
