#!/usr/bin/env bash
# Run only the benchmark's comparison with GMP, for tuning the arithmetic.
# shellcheck source=bench/lib/harness.sh
. "$(dirname "$0")/lib/harness.sh"
# shellcheck source=bench/lib/gmp.sh
. "$LIB_DIRECTORY/gmp.sh"

benchmark_against_gmp
save_results gmp
