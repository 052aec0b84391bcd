#!/usr/bin/env bats
# The job suites in fixtures/, and the adapters and recipes that limn-judge.1 documents.
# shellcheck disable=SC2016 # single-quoted scripts are expanded by the shell that runs them
# shellcheck source=tests/judge/helpers.bash
. "$BATS_TEST_DIRNAME/helpers.bash"

# --- Suites

# print_suite_jobs KIND
print_suite_jobs() {
    canonicalize_jobs <"$project_root/fixtures/$1.jobs"
}

@test "suites: each has at most 40 jobs of at most 100,000 bytes" {
    local kind
    for kind in shelf go bezout; do
        print_suite_jobs $kind >suite.jobs
        assert_integer "$(wc -l <suite.jobs)" -le 40
        assert_integer "$(limn --size suite.jobs | sort -n | tail -n 1)" -le 100000
    done
}

@test "suites: each has only windowless jobs of its own kind" {
    local kind
    for kind in shelf go bezout; do
        print_suite_jobs $kind | sed "/^$kind [^=]*\$/d" >unexpected_jobs
        assert_file_empty unexpected_jobs
    done
}

@test "suites: none has a duplicate job" {
    local kind
    for kind in shelf go bezout; do
        print_suite_jobs $kind | sort | uniq -d >duplicates
        assert_file_empty duplicates
    done
}

@test "suites: each starts with the examples of its puzzle" {
    local kind
    for kind in shelf go bezout; do
        print_suite_jobs $kind >suite.jobs
        grep ^$kind "$project_root/fixtures/examples.jobs" | sort >expected
        head -n "$(wc -l <expected)" suite.jobs | sort | diff expected -
    done
}

@test "suites: go has every column" {
    assert_equal "$(print_suite_jobs go | cut -c 4 | sort -u | tr -d '\n')" ABCDEFGHJKLMNOPQRST
}

@test "suites: go has every row" {
    assert_equal "$(print_suite_jobs go | cut -c 5- | sort -nu)" "$(seq 19)"
}

@test "suites: each built-in suite has the jobs and line numbers of its file" {
    local kind
    for kind in shelf go bezout; do
        cp "$project_root/fixtures/$kind.jobs" $kind
        run_expecting_status 1 judge $kind false
        mv stdout expected
        rm $kind
        run_expecting_status 1 judge $kind false
        diff expected stdout
    done
}

@test "suites: the documented recipe judges all 361 points" {
    print_manual_command '^Judge all 361' >recipe.sh
    create_script mine '#!/bin/sh' 'cat >>points'
    run_expecting_status 1 bash recipe.sh
    assert_equal "$(tail -n 1 stdout)" '0 passed, 361 failed'
    assert_integer "$(sort -u points | wc -l)" -eq 361
}

# assert_bugs_detected KIND BUG...
# Assert that the suite for KIND accepts tests/solutions/KIND.sh, and finds a mismatch for each BUG.
assert_bugs_detected() {
    local bug judge_command=(judge -x "$1" "$project_root/tests/solutions/$1.sh")
    run_expecting_status 0 "${judge_command[@]}"
    for bug in "${@:2}"; do
        run_expecting_status 1 "${judge_command[@]}" "$bug"
        assert_regex_match "$(head -n 1 stdout)" "^$1 [^:]*:[0-9]+:[0-9]+: expected "
    done
}

@test "suites: shelf detects typical bugs" {
    assert_bugs_detected shelf extra-empty-box reversed-boxes right-aligned-books \
        one-digit-width string-comparison
}

@test "suites: go detects typical bugs" {
    assert_bugs_detected go has-column-i skips-j-for-i reversed-rows one-digit-row \
        star-overwrites-stone indented swaps-n-and-o
}

@test "suites: bezout detects typical bugs" {
    assert_bugs_detected bezout product-for-lcm product-in-32-bits adjacent-pair no-pair-at-0 \
        both-pairs no-last-mark
}

# --- Adapters

# Shell text: read a job, and print its picture and a newline.
render_script='reference | head -c -1'

# print_manual_command REGEX
# Print the first one-line display of the manual at or after a line that matches REGEX.
print_manual_command() {
    sed -n "/$1/,\$s/^\.Dl //p" "$project_root/src/limn-judge.1" |
        sed -n "1{s/\\\\(aq/'/g; s/\\\\(dq/\"/g; s/\\\\e/\\\\/g; p}" | grep . ||
        report_mismatch 'limn-judge.1 lacks a command' "a display after '$1'" 'no such display'
}

# assert_adapter_passes DESCRIPTION JOB SCRIPT
# Assert that SCRIPT, as ./mine, fails JOB directly but passes through the documented adapter.
assert_adapter_passes() {
    local adapter
    adapter=$(print_manual_command "^\.It $1")
    write_jobs "$2"
    create_script mine '#!/bin/sh' "$3"
    run_expecting_status 1 judge input.jobs ./mine
    run_expecting_status 0 bash -c "judge input.jobs $adapter"
}

@test "adapters: operands as arguments" {
    assert_adapter_passes 'takes arguments' 'shelf 4 9' "echo shelf \$1 \$2 | $render_script"
}

@test "adapters: operands in reverse order" {
    assert_adapter_passes 'reads the operands in' 'shelf 4 9' \
        "read books width; echo shelf \$width \$books | $render_script"
}

@test "adapters: one operand per line" {
    assert_adapter_passes 'reads one operand' 'shelf 4 9' \
        "read width; read books || exit; echo shelf \$width \$books | $render_script"
}

@test "adapters: a lowercase point" {
    assert_adapter_passes 'reads a lower' 'go Q16' "grep q | tr q Q | sed 's/^/go /' | $render_script"
}

@test "adapters: a function without a caller" {
    assert_adapter_passes 'is a function' 'bezout 4 6' "f() { echo bezout \$1 \$2 | $render_script; }"
}

@test "adapters: a nonzero exit status" {
    assert_adapter_passes 'exits with an arbitrary status' 'go Q16' "echo go Q16 | $render_script; exit 10"
}

@test "adapters: xargs replaces a solution's exit status with 123" {
    create_solution shelf
    create_script mine '#!/bin/sh' 'echo "$*" | ./my-shelf; exit 10'
    assert_rejected 'shelf 4 9' ' correct output, but exited with status 123' xargs ./mine
}

@test "adapters: the documented diff command shows every differing line" {
    print_manual_command '^\.Dl diff ' >diff_command.sh
    create_solution shelf
    create_script mine '#!/bin/sh' ./my-shelf
    run_expecting_status 0 bash diff_command.sh
    create_script mine '#!/bin/sh' './my-shelf | sed "2s/X/x/; 7s/X/x/"'
    run_expecting_status 1 bash diff_command.sh
    assert_integer "$(grep -c '^> ||x|' stdout)" -eq 2
}
