# Helpers for the bats files. Each test runs in an empty directory of its own.
# shellcheck disable=SC2034 # the variables are for the tests

bats_require_minimum_version 1.8.0

unset CDPATH

# link_directory DIRECTORY NAME
# Print the path of the symlink NAME to DIRECTORY, which is created once per run of bats.
link_directory() {
    local -r link_path=$BATS_RUN_TMPDIR/$2
    [[ -L $link_path ]] || ln -sfn "$(realpath "$1")" "$link_path"
    echo "$link_path"
}

# The checkout's path can contain colons, quotes or dollar signs. Tests use these symlinks instead,
# which are safe in PATH and in generated scripts.
project_root=$(link_directory "$BATS_TEST_DIRNAME/../.." project_root)
BUILD=$(link_directory "${BUILD:-$project_root/build}" programs)
PATH=$BUILD:$PATH
BATS_TEST_TIMEOUT=120

setup() {
    set -o pipefail
    # A picture can be endless, so limit the size of the files that a failing test can write.
    file_size_limit_kib=$(ulimit -f)
    if [[ $file_size_limit_kib == unlimited ]] || ((file_size_limit_kib > 1000000)); then
        file_size_limit_kib=1000000
    fi
    ulimit -f "$file_size_limit_kib"
    cd "$BATS_TEST_TMPDIR" || exit
}

# bats keeps the directories until the last test ends, and together they exceed 1 GB.
teardown() {
    rm -rf "$BATS_TEST_TMPDIR"
}

# --- Assertions. Each prints the expected and the actual value, and returns 1, on failure.

# report_mismatch DESCRIPTION EXPECTED ACTUAL
report_mismatch() {
    printf '%s\nexpected: %.2000s\nactual:   %.2000s\n' "$@" >&2
    return 1
}

# assert_equal ACTUAL EXPECTED
assert_equal() {
    [[ $1 == "$2" ]] || report_mismatch 'the values differ' "$2" "$1"
}

# assert_glob_match ACTUAL GLOB
assert_glob_match() {
    # shellcheck disable=SC2053 # $2 is a pattern
    [[ $1 == $2 ]] || report_mismatch 'the value does not match the glob' "$2" "$1"
}

# assert_regex_match ACTUAL EXTENDED_REGEX
assert_regex_match() {
    [[ $1 =~ $2 ]] || report_mismatch 'the value does not match the regex' "$2" "$1"
}

# assert_integer ACTUAL OPERATOR BOUND, where OPERATOR is one of test(1)'s, such as -le.
assert_integer() {
    test "$1" "$2" "$3" || report_mismatch 'the integer comparison failed' "$2 $3" "$1"
}

# assert_file_lines FILE [LINE...]
assert_file_lines() {
    if (($# > 1)); then printf '%s\n' "${@:2}"; fi |
        diff -au --label expected --label "actual ($1)" - "$1" >&2
}

# assert_file_empty FILE
assert_file_empty() {
    assert_file_lines "$1"
}

# assert_file_contains FILE FIXED_STRING
assert_file_contains() {
    grep -aqF -e "$2" "$1" || report_mismatch "$1 lacks a substring" "$2" "$(head -c 2000 "$1")"
}

# assert_limn_output LINE... -- ARG...
# Assert that limn exits with status 0, prints the LINEs, and prints nothing on stderr.
assert_limn_output() {
    local expected_lines=()
    while [[ $1 != -- ]]; do
        expected_lines+=("$1")
        shift
    done
    run_expecting_status 0 limn "${@:2}" &&
        assert_file_lines stdout "${expected_lines[@]}" && assert_file_empty stderr
}

# assert_matches_reference JOB_FILE
# Compare limn with the reference into a pipe, with and without huge pages, and into a file.
assert_matches_reference() {
    assert_integer "$(wc -c <"$1")" -gt 0 && reference <"$1" >expected &&
        limn "$1" | cmp -b - expected &&
        run-with small-pages limn "$1" | cmp -b - expected &&
        limn "$1" >actual && cmp -b actual expected
}

assert_fault_injected() {
    [[ -e fault_injected ]] || report_mismatch 'fault injection' injected 'not injected'
}

assert_fault_not_injected() {
    [[ ! -e fault_injected ]] || report_mismatch 'fault injection' 'not injected' injected
}

# The portable build makes no Linux-only call, so faults in those are never injected.
assert_fault_injected_unless_portable() {
    [[ -n ${PORTABLE-} ]] || assert_fault_injected
}

# --- Running commands

# run_expecting_status STATUS COMMAND [ARG...]
# Save the output in the files `stdout` and `stderr`, and assert the exit status. Use `run -N`
# instead where the exact bytes do not matter: it drops NUL bytes and trailing newlines.
run_expecting_status() {
    local actual_status=0
    "${@:2}" >stdout 2>stderr || actual_status=$?
    ((actual_status == $1)) ||
        report_mismatch "unexpected exit status; stderr: $(head -c 2000 stderr)" "$1" "$actual_status"
}

# run_with_fault NAME[:SUCCESS_COUNT] ARG...
# Run limn with an injected fault; see tools/faults.h.
run_with_fault() {
    local success_count=0
    [[ $1 != *:* ]] || success_count=${1#*:}
    rm -f fault_injected
    FAULT=${1%:*} FAULT_AFTER=$success_count limn-faulty "${@:2}"
}

# redirect_stdout FILE COMMAND [ARG...]
redirect_stdout() {
    "${@:2}" >"$1"
}

# run_ignoring_signal SIGNAL COMMAND [ARG...]
run_ignoring_signal() {
    (trap '' "$1" && exec "${@:2}")
}

# run_through_pipe COMMAND [ARG...]
run_through_pipe() {
    "$@" | cat
}

# wait_until COMMAND [ARG...]
# Poll COMMAND every 50 ms until it exits with status 0. Return 1 after 60 seconds.
wait_until() {
    local -r timeout_seconds=60
    local -r deadline=$((SECONDS + timeout_seconds))
    until "$@"; do
        if ((SECONDS >= deadline)); then
            echo "wait_until: timed out after $timeout_seconds s: $*" >&2
            return 1
        fi
        sleep 0.05
    done
}

# is_stopped PID_FILE
is_stopped() {
    grep -qs '^State:.T' "/proc/$(<"$1")/status"
}

# --- Test data

# render_reference JOB...
# Print the record of each canonical JOB, as the naive reference draws it.
render_reference() {
    printf '%s\n' "$@" | reference
}

# create_solution KIND [PIPELINE_SUFFIX]
# Create ./my-KIND, which reads operands and prints the picture and a newline. It runs the naive
# reference, so that limn is not compared with itself.
create_solution() {
    printf '#!/bin/sh\nsed "s/^/%s /" | reference | head -c -1 %s\n' "$1" "${2-}" >"my-$1"
    chmod +x "my-$1"
}

# Convert the jobs on stdin to canonical form, which the reference programs require.
canonicalize_jobs() {
    limn --size --label | cut -f 2
}

# repeat_char COUNT CHARACTER
repeat_char() {
    head -c "$1" /dev/zero | tr '\0' "$2"
}

# get_info_fields KEY...
# Print the values of the KEYs, separated by spaces, for each --info object on stdin.
get_info_fields() {
    local key script=h
    for key; do
        script+=";g;s/.*\"$key\":\"\([^\"]*\)\".*/\1/p"
    done
    sed -n "$script" | paste -d ' ' "${@/*/-}"
}

# --- Preconditions

# skip_unless_file_size_limit MEBIBYTES, for a test that writes a file of over 1 MiB.
skip_unless_file_size_limit() {
    ((file_size_limit_kib >= $1 * 1024)) || skip "ulimit -f is under $1 MiB"
}

# skip_unless_installed COMMAND
skip_unless_installed() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# moreutils has another program of this name.
skip_unless_gnu_parallel() {
    [[ $(parallel --version 2>&1 </dev/null) == *'GNU parallel'* ]] ||
        skip 'GNU parallel is not installed'
}

skip_if_sanitized() {
    [[ -z ${SANITIZED-} ]] || skip 'the sanitizers add their own memory use'
}

skip_if_portable() {
    [[ -z ${PORTABLE-} ]] || skip 'this build has no Linux-only calls'
}
