#!/usr/bin/env bash
# Run every bats file against the programs in $BUILD, and print a summary.
set -uo pipefail
unset CDPATH

tests_directory=$(dirname "$0")
"$tests_directory/check_bats_version.sh" || exit

tap_path=$BUILD/tests.tap
bats --tap --recursive "$tests_directory" | tee "$tap_path"
exit_status=$?
skipped_count=$(grep -c '^ok .* # skip' "$tap_path")
passed_count=$(($(grep -c '^ok' "$tap_path") - skipped_count))
failed_count=$(grep -c '^not ok' "$tap_path")
echo "$passed_count passed, $failed_count failed, $skipped_count skipped"
exit "$exit_status"
