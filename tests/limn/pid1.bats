#!/usr/bin/env bats
# Fatal signals to PID 1, as in a container. The kernel discards those that have the default action.
# shellcheck source=tests/limn/fixture_helpers.bash
. "$BATS_TEST_DIRNAME/fixture_helpers.bash"

# assert_exit_on_signal SIGNAL ARG...
# Run limn as PID 1, raise SIGNAL at its first write, and assert the status 128 plus its number.
assert_exit_on_signal() {
    local signal_number
    skip_unless_succeeds unshare --pid --fork true
    signal_number=$(kill -l "$1")
    run_expecting_status $((128 + signal_number)) run-with default-signals unshare --pid --fork \
        env FAULT=signal FAULT_SIGNAL="$signal_number" limn-faulty "${@:2}"
    assert_file_empty stdout
}

@test "as PID 1, --write exits on a fatal signal without leaving a temporary file" {
    local signal
    for signal in TERM INT HUP; do
        assert_exit_on_signal $signal --write=golden go A1
        assert_directory_entries golden
    done
}

@test "as PID 1, a mode with no cleanup handler exits on a fatal signal" {
    mkdir golden
    assert_exit_on_signal TERM go A1
    assert_exit_on_signal INT --size go A1
    assert_exit_on_signal TERM --check=golden go A1
}

@test "as PID 1, the judge exits on a fatal signal" {
    skip_unless_succeeds unshare --pid --fork true
    run_expecting_status 143 unshare --pid --fork judge - sh -c 'kill -TERM 1; sleep 999' <<<'go A1'
    assert_file_empty stdout
}
