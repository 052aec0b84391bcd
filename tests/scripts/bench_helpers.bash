# Helpers for the tests of the scripts in bench/. No test of these scripts asserts a speed.
# shellcheck disable=SC2034 # the constants are for the tests
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

HUGE_JOB='bezout 7 99999999999999999999999'
STARTUP_NOTE="start-up is much of limn's time, so a larger job is needed"
QUICK_NOTE='scaled down by QUICK=1'
QUICK_TABLE=programs/quick/bench.tsv

# The scripts save their results in $BUILD, so each test has its own, with links to the programs.
create_build_directory() {
    mkdir programs
    ln -s "$BUILD"/{limn,limn-judge,reference,verify,jobgen,run-with,time-commands,compare-output,ceiling} \
        programs
}

# create_stub_program NAME SCRIPT
# Put the sh SCRIPT in the test's build directory, in place of any program of that NAME.
create_stub_program() {
    [[ -d programs ]] || create_build_directory
    rm -f "programs/$1"
    printf '#!/bin/sh\n%s\n' "$2" >"programs/$1"
    chmod +x "programs/$1"
}

# run_script EXPECTED_STATUS NAME
# Run bench/NAME.sh, with QUICK=1 by default.
run_script() {
    [[ -d programs ]] || create_build_directory
    BUILD=$PWD/programs QUICK=${QUICK:-1} run_expecting_status "$1" "$project_root/bench/$2.sh"
}

# benchmark_jobs EXPECTED_STATUS JOB...
benchmark_jobs() {
    printf '%s\n' "${@:2}" >input.jobs
    JOBS=input.jobs run_script "$1" bench
}

# get_saved_columns FIELD_LIST [TSV_FILE]
# Omit the header and QUICK_NOTE.
get_saved_columns() {
    sed -E "1d; s/(; )?$QUICK_NOTE\$//" "${2-$QUICK_TABLE}" | cut -f "$1"
}

# assert_stdout_has_line EXTENDED_REGEX
assert_stdout_has_line() {
    grep -qxE -e "$1" stdout || report_mismatch 'no line of stdout matches' "$1" "$(<stdout)"
}

assert_nothing_saved() {
    assert_equal "$(find programs -name '*.tsv')" ''
}
