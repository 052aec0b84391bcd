# Helpers for the judge's tests.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

# Long enough that only a test that sets its own timeout reaches it.
export TIME_LIMIT=100

# assert_accepted JOB COMMAND [ARG...]
# Assert that the judge accepts COMMAND for JOB, and prints only the summary.
assert_accepted() {
    run_expecting_status 0 judge - "${@:2}" <<<"$1" &&
        assert_file_lines stdout '1 passed, 0 failed' && assert_file_empty stderr
}

# assert_rejected JOB DETAIL COMMAND [ARG...]
# Assert that the judge rejects COMMAND for JOB, with the report "JOB:DETAIL (stdin:1)".
assert_rejected() {
    run_expecting_status 1 judge - "${@:3}" <<<"$1" &&
        assert_file_lines stdout "$1:$2 (stdin:1)" '0 passed, 1 failed'
}

# write_jobs JOB...
write_jobs() {
    printf '%s\n' "$@" >input.jobs
}

# create_script PATH LINE...
create_script() {
    printf '%s\n' "${@:2}" >"$1" && chmod +x "$1"
}

# assert_fatal_error MESSAGE COMMAND [ARG...]
# Assert that COMMAND exits with status 2, and that its stderr is "judge: MESSAGE".
assert_fatal_error() {
    run_expecting_status 2 "${@:2}" && assert_file_lines stderr "judge: $1"
}

# has_exited PID_FILE
# Succeed if the process has exited, whether or not it has been reaped.
has_exited() {
    [[ -s $1 ]] && ! grep -qs '^State:.[^Z]' "/proc/$(<"$1")/status"
}

# assert_exited PID_FILE
assert_exited() {
    has_exited "$1" || report_mismatch "the process in $1 has not exited" 'no process, or a zombie' \
        "$(grep State: "/proc/$(<"$1")/status")"
}
