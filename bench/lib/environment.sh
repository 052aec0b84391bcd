# shellcheck shell=bash
# shellcheck disable=SC2034 # the constants are for the other scripts
# Set up the process for a script in bench/: shell options, page size, locale, and a temporary
# working directory. BUILD is the absolute path of the directory that contains the programs.
set -euo pipefail

# SMALL_PAGES=1 restarts the script with transparent huge pages disabled, which children inherit.
if [[ ${SMALL_PAGES:-0} != 0 ]]; then
    SMALL_PAGES=0 exec "$BUILD/run-with" small-pages "$BASH" "$0"
fi

export LC_ALL=C
unset CDPATH
INVOCATION_DIRECTORY=$PWD AGAINST=${AGAINST-}

# QUICK=1 scales every workload down. Such a run tests the harness; its timings are meaningless.
SCALE_DIVISOR=1 RESULTS_DIRECTORY=$BUILD
[[ ${QUICK:-0} == 0 ]] || SCALE_DIVISOR=200 RESULTS_DIRECTORY=$BUILD/quick
SCALED_GIGABYTE=$((1000000000 / SCALE_DIVISOR))

LIB_DIRECTORY=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
TEMPORARY_DIRECTORY=$(mktemp -d "$BUILD/bench.XXXXXX")
trap 'rm -rf "$TEMPORARY_DIRECTORY"' EXIT
cd "$TEMPORARY_DIRECTORY"

# The scripts run each program as bin/NAME. That needs no quoting whatever BUILD contains, whereas
# PATH cannot hold a directory whose path has a colon.
ln -s "$BUILD" bin

is_quick_run() {
    ((SCALE_DIVISOR > 1))
}

# scale_down COUNT
# Print COUNT divided by SCALE_DIVISOR, rounded up.
scale_down() {
    echo $((($1 - 1) / SCALE_DIVISOR + 1))
}

print_quick_run_warning() {
    ! is_quick_run || echo 'QUICK=1: the workloads are scaled down, so they are smaller than' \
        'their names state, and the timings are meaningless.'
}

print_quick_run_warning
