#!/usr/bin/env bash
# Time random jobs of 1 GB or more against the ceiling, and list the slowest.
# SEED is the random seed, and SHAPES is the number of jobs to generate.
# shellcheck source=bench/lib/harness.sh
. "$(dirname "$0")/lib/harness.sh"

seed=${SEED:-$RANDOM}
print_section_header "Random shapes, SEED=$seed"
generate_canonical_jobs "$seed" "${SHAPES:-100}" \
    'bezout {l 1 100000000} {l 30000 10000000000}' \
    'bezout {l 31623 2000000} {n 1 100}' \
    'bezout {l 1 5000}000 {l 1000 500000}000' \
    'bezout {l 1 10000000} {d 100 400} skip=pair-500M' \
    'bezout {d 100 400} {d 100 400} skip=pair-500M' \
    'shelf {l 1 1000000000} {l 100000000 10000000000}' >random.jobs
while read -r job; do
    echo "$job" >input.jobs
    if [[ $(compute_output_size input.jobs 2 "$SCALED_GIGABYTE") == *+ ]]; then
        benchmark_pipe_output "$job" 15 "$SCALED_GIGABYTE" ceiling
    fi
done <random.jobs

print_section_header 'The slowest'
print_slowest_rows 5
exit_if_verification_failed
save_results sweep
