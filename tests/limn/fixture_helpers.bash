# Helpers for the tests of --write.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

# assert_directory_entries DIRECTORY [NAME...]
# Assert that DIRECTORY contains exactly the NAMEs, including hidden files.
assert_directory_entries() {
    LC_ALL=C ls -A "$1" >entries
    assert_file_lines entries "${@:2}"
}

# assert_fixture_matches_reference JOB PATH
assert_fixture_matches_reference() {
    render_reference "$1" | head -c -1 | cmp - "$2"
}

# skip_unless_succeeds COMMAND [ARG...], for a command that needs a privilege or a kernel feature.
skip_unless_succeeds() {
    "$@" &>/dev/null || skip "cannot run: $*"
}

# skip_unless_capabilities_can_be_dropped, which requires root, setpriv and CAP_SETPCAP.
skip_unless_capabilities_can_be_dropped() {
    ((EUID == 0)) || skip 'the test needs root'
    skip_unless_succeeds run_without_capability chown true
}

# run_without_capability CAPABILITY COMMAND [ARG...]
run_without_capability() {
    setpriv --inh-caps="-$1" --bounding-set="-$1" "${@:2}"
}
