#!/usr/bin/env bats
# The judge's verdicts and reports, and its memory use.
# shellcheck disable=SC2016 # single-quoted scripts are expanded by the shell that runs them
# shellcheck source=tests/judge/helpers.bash
. "$BATS_TEST_DIRNAME/helpers.bash"

# assert_variant_accepted JOB PIPELINE_SUFFIX
# Assert that a correct solution to JOB, followed by the shell text PIPELINE_SUFFIX, is accepted.
assert_variant_accepted() {
    create_solution "${1%% *}" "$2" && assert_accepted "$1" "./my-${1%% *}"
}

# assert_variant_rejected JOB PIPELINE_SUFFIX DETAIL
assert_variant_rejected() {
    create_solution "${1%% *}" "$2" && assert_rejected "$1" "$3" "./my-${1%% *}"
}

# assert_peak_rss_in_limit STATUS COMMAND [ARG...]
# Judge COMMAND on input.jobs. Assert the exit STATUS, and that no process reaches 8 MiB of RSS.
assert_peak_rss_in_limit() {
    run_expecting_status "$1" run-with peak-rss judge input.jobs "${@:2}" &&
        assert_integer "$(cut -d ' ' -f 2 stdout)" -lt 8192
}

shelf_job='shelf 1 1'
# Indents each line with $space_count spaces and a tab.
long_indent_filter='| while read -r line; do printf "%*s\t%s\n" $space_count "" "$line"; done'

@test "judge: prints only the summary for a correct solution of each kind" {
    local kind
    jobgen 1 20 'Shelf,{u 1 30},{u 1 90}' >shelf.jobs
    jobgen 1 20 'go {p} # a comment' >go.jobs
    jobgen 1 20 'bezout {l 1 900} {l 1 900}' >bezout.jobs
    for kind in shelf go bezout; do
        create_solution $kind
        run_expecting_status 0 judge $kind.jobs ./my-$kind
        assert_file_lines stdout '20 passed, 0 failed'
        assert_file_empty stderr
    done
}

# --- Shelf: whitespace is ignored

@test "judge: ignores whitespace before and after a shelf" {
    assert_variant_accepted "$shelf_job" '| head -c -1'
    assert_variant_accepted "$shelf_job" "| { printf '\\n \\t\\r\\n'; cat; printf '\\r\\n\\n\\t '; }"
}

@test "judge: ignores trailing whitespace on the lines of a shelf" {
    assert_variant_accepted "$shelf_job" "| sed 's/\$/ \\t\\r/'"
}

@test "judge: ignores a uniform indent of a shelf" {
    assert_variant_accepted "$shelf_job" "| sed 's/^/ \\t /'"
    assert_variant_accepted "$shelf_job" "| { printf '   \\n'; sed 's/.*/  & /'; printf '\\n\\n '; }"
}

@test "judge: rejects a nonuniform indent of a shelf" {
    local hint="the indent must match the first line's"
    assert_variant_rejected "$shelf_job" "| sed '1s/^/ /'" "2:1: expected ' ', found '|': $hint"
    assert_variant_rejected "$shelf_job" "| sed '1!s/^/ /'" "2:1: expected '|', found ' '"
    assert_variant_rejected "$shelf_job" "| sed 's/^/  /; 4s/  / \\t/'" "4:2: expected ' ', found '\\x09': $hint"
}

@test "judge: accepts an indent that varies within its first MiB" {
    space_count=1048575 assert_variant_accepted "$shelf_job" "$long_indent_filter"
}

@test "judge: rejects an indent that varies after its first MiB" {
    space_count=1048576 assert_variant_rejected "$shelf_job" "$long_indent_filter" \
        '2:1: the indent mixes spaces and tabs beyond the limit of 1048576 bytes'
}

@test "judge: rejects a CR that is not trailing whitespace in a shelf" {
    assert_variant_rejected "$shelf_job" "| sed '1s/^/ \\r /'" "1:2: expected '|', found '\\r'"
    assert_variant_rejected "$shelf_job" "| tr '\\n' '\\r'" "1:7: expected '\\n', found '|'"
}

@test "judge: rejects an empty line inside a shelf" {
    assert_variant_rejected "$shelf_job" '| sed 2G' "3:1: expected '|', found '\\n'"
}

@test "judge: reports the position of a mismatch in the actual output" {
    assert_variant_rejected "$shelf_job" "| { echo; sed 's/^/  /; 3s/X/x/'; }" "4:5: expected 'X', found 'x'"
    assert_variant_rejected "$shelf_job" "| tr X '\\0'" "2:3: expected 'X', found '\\x00'"
}

@test "judge: rejects text after a shelf" {
    assert_variant_rejected "$shelf_job" '; echo; echo done' "7:1: expected the end, found 'd'"
}

@test "judge: rejects a truncated shelf" {
    assert_variant_rejected "$shelf_job" '| head -n 4' "5:1: expected '|', found the end"
    assert_variant_rejected "$shelf_job" '>/dev/null' "1:1: expected '|', found the end"
    assert_variant_rejected "$shelf_job" "| sed 's/^/ /; 2q'" "3:1: expected ' ', found the end"
}

# --- Go and Bezout: the comparison is exact

@test "judge: accepts a go or bezout picture with or without a final newline" {
    local job
    for job in 'go A1' 'bezout 2 3'; do
        assert_variant_accepted "$job" ''
        assert_variant_accepted "$job" '| head -c -1'
    done
}

@test "judge: accepts CRLF line terminators in a go or bezout picture" {
    assert_variant_accepted 'go A1' "| sed 's/\$/\\r/'"
    assert_variant_accepted 'bezout 2 3' "| sed 's/\$/\\r/'"
}

@test "judge: rejects extra whitespace in a bezout picture" {
    assert_variant_rejected 'bezout 2 3' '; echo' "2:1: expected the end, found '\\n'"
    assert_variant_rejected 'bezout 2 3' "| sed 's/\$/ /'" "1:8: expected the end, found ' '"
    assert_variant_rejected 'bezout 2 3' "| tr '\\n' '\\r'" "1:9: expected '\\n', found the end"
    assert_variant_rejected 'bezout 2 3' '| { echo; cat; }' "1:1: expected 'o', found '\\n'"
}

@test "judge: rejects extra whitespace in a go picture" {
    assert_variant_rejected 'go A1' "| sed 's/^/ /'" "1:1: expected '.', found ' '"
    assert_variant_rejected 'go A1' "| sed '2s/\$/ /'" "2:20: expected '\\n', found ' '"
    assert_variant_rejected 'go A1' "| sed '2s/\$/\\r\\r/'" "2:21: expected '\\n', found '\\r'"
}

@test "judge: selects the compare mode for each job of a mixed file" {
    write_jobs 'Shelf 1 1' 'go A1' 'shelf 1 2' 'bezout 2 3'
    run_expecting_status 1 judge input.jobs \
        sh -c 'echo >>runs; sed -n "$(wc -l <runs)p" input.jobs | tr S s | reference | sed "s/^/ /"'
    cut -d : -f 1 stdout >reported_jobs
    assert_file_lines reported_jobs 'go A1' 'bezout 2 3' '2 passed, 2 failed'
}

@test "judge: the checker matches a naive implementation for any read size" {
    checker_test 20000
}

# --- Abnormal exits

@test "judge: reports a nonzero exit status" {
    assert_variant_rejected "$shelf_job" '; exit 3' ' correct output, but exited with status 3'
    assert_variant_rejected "$shelf_job" '| head -n 2; exit 3' ' exited with status 3'
}

@test "judge: reports a fatal signal" {
    assert_variant_rejected "$shelf_job" '; kill -KILL $$' ' correct output, but killed by signal 9 (Killed)'
    assert_variant_rejected "$shelf_job" '| head -n 2; kill -KILL $$' ' killed by signal 9 (Killed)'
}

@test "judge: reports a timeout after correct output" {
    TIME_LIMIT=2 assert_variant_rejected "$shelf_job" '; sleep 999' \
        ' correct output, but exceeded the time limit of 2 s'
}

@test "judge: reports a timeout after the solution closes its stdout" {
    TIME_LIMIT=1 assert_rejected "$shelf_job" ' exceeded the time limit of 1 s' sh -c 'exec >&-; sleep 999'
}

@test "judge: reports a timeout during endless whitespace" {
    TIME_LIMIT=1 assert_rejected "$shelf_job" ' exceeded the time limit of 1 s' yes ''
}

@test "judge: restarts the timeout for each job" {
    write_jobs 'shelf 1 1' 'shelf 1 2' 'shelf 1 3'
    create_solution shelf
    TIME_LIMIT=2 run_expecting_status 1 judge input.jobs \
        sh -c '[ -e has_slept ] || { : >has_slept; sleep 999; }; ./my-shelf'
    assert_file_lines stdout 'shelf 1 1: exceeded the time limit of 2 s (input.jobs:1)' '2 passed, 1 failed'
}

@test "judge: the default timeout is 10 seconds" {
    TIME_LIMIT='' assert_rejected "$shelf_job" ' exceeded the time limit of 10 s' sleep 999
}

@test "judge: stops endless actual output at the first mismatch" {
    assert_variant_rejected "$shelf_job" '; yes' "6:1: expected the end, found 'y'"
}

@test "judge: stops endless expected output at the first mismatch" {
    assert_rejected 'bezout 7 99999999999999999999999' "1:3: expected '.', found 'x'" \
        sh -c 'printf o.x; sleep 999'
}

# --- Memory

@test "judge: uses under 8 MiB for a large picture" {
    skip_if_sanitized
    write_jobs 'shelf 1 30000000'
    assert_peak_rss_in_limit 0 limn input.jobs
    write_jobs 'bezout 31627 31643'
    assert_peak_rss_in_limit 0 limn -d '\n' input.jobs
    write_jobs 'shelf 1 300000'
    assert_peak_rss_in_limit 0 sh -c 'reference <input.jobs | sed "s/.*/\t&\r/"'
}

@test "judge: uses under 8 MiB for long runs of whitespace" {
    local repeat_script='head -c 30M /dev/zero | tr "\0"'
    skip_if_sanitized
    write_jobs "$shelf_job"
    assert_peak_rss_in_limit 0 \
        sh -c "$repeat_script '\n'; reference <input.jobs | head -c -2; $repeat_script ' '; $repeat_script '\r'; $repeat_script '\n'"
}

@test "judge: uses under 8 MiB for a long indent" {
    skip_if_sanitized
    write_jobs "$shelf_job"
    assert_peak_rss_in_limit 0 \
        sh -c 'reference <input.jobs | while read -r line; do printf "\t%2000000s%s\n" "" "$line"; done'
}

@test "judge: uses under 8 MiB for the longest job" {
    skip_if_sanitized
    jobgen 1 1 'bezout {d 131000 131000} {d 131000 131000}' >input.jobs
    assert_peak_rss_in_limit 1 true
}

@test "judge: releases the resources of each job" {
    skip_if_sanitized
    skip_unless_file_size_limit 16
    jobgen 1 60 'shelf 1 {d 200000 200000}' >input.jobs
    (ulimit -n 24 && assert_peak_rss_in_limit 1 true)
    assert_equal "$(grep -c judge: stderr)" 0
}
