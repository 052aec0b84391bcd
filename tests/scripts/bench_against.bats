#!/usr/bin/env bats
# The benchmark of a user command, AGAINST.
# shellcheck source=tests/scripts/bench_helpers.bash
. "$BATS_TEST_DIRNAME/bench_helpers.bash"

TIMEOUT_NOTE='the ratio is a lower bound: the command timed out after 1 s, having written'
# A prefix for AGAINST. The command after it runs only on the second call, the first timed run.
# shellcheck disable=SC2016 # expanded by the command's shell
ON_SECOND_RUN='echo >>runs; [ "$(wc -l <runs)" != 2 ] ||'

# get_user_command_columns FIELD_LIST
get_user_command_columns() {
    get_saved_columns 1- | grep $'\tAGAINST\t' | cut -f "$1"
}

# assert_user_command_sizes BYTES...
assert_user_command_sizes() {
    assert_equal "$(get_user_command_columns 2 | xargs)" "$*"
}

# assert_user_command_notes NOTE...
assert_user_command_notes() {
    get_user_command_columns 11 | sed 's/; /\n/g' >notes
    assert_file_lines notes "$@"
}

# Assert that each column that depends on the timeout of 1 s is printed and saved as a bound.
assert_row_is_bound() {
    assert_stdout_has_line '.* AGAINST +<[0-9.]+ +>[0-9.]+ +>1000\.00'
    assert_regex_match "$(get_user_command_columns 8-10)" $'^<[0-9.]+\t>[0-9.]+\t>1000\\.00$'
}

# benchmark_through_make MAKE_ARGUMENT...
# Benchmark one job from a recipe like the project's, in a Makefile that also assigns LANGUAGE.
benchmark_through_make() {
    create_build_directory
    echo 'go A1' >input.jobs
    ln -s "$project_root/bench" .
    # shellcheck disable=SC2016 # expanded by the recipe's shell
    printf '%s\n' 'LANGUAGE := -std=c23' 'all:' $'\t@BUILD="$$PWD/programs" bench/bench.sh' >Makefile
    run_expecting_status 0 make QUICK=1 JOBS=input.jobs "$@"
}

@test "AGAINST: runs as a shell command in the invocation directory" {
    ln -s "$BUILD/reference" 'my program'
    AGAINST="X=\$HOME; true & './my program' | cat # a comment" benchmark_jobs 0 'go Q16'
    assert_user_command_sizes 381
}

@test "AGAINST: is cut off at the same byte limit as limn" {
    AGAINST='reference | cat' benchmark_jobs 0 'go Q16' 'bezout 99991 100003'
    assert_user_command_sizes 381 50000000 50000000
}

@test "AGAINST: a startup-dominated job is reported as a measurement, not a bound" {
    AGAINST=reference benchmark_jobs 0 'bezout 97 101' 'bezout 997 1009'
    assert_equal "$(get_user_command_columns 3,9,10 | grep -cxE '[0-9.]+\s[0-9.]+\s[0-9.]+')" 3
    assert_user_command_notes "$STARTUP_NOTE"{,,}
    assert_equal "$(grep -cE ' AGAINST +(<0.001|[0-9.]+) +[0-9.]+ +[0-9.]+$' stdout)" 3
}

@test "AGAINST: runs in the user's locale" {
    # shellcheck disable=SC2016 # expanded by the command's shell
    local log_locale='echo "${LC_ALL-none} $LANG" >>locales; limn'
    (unset LC_ALL && LANG=C.UTF-8 AGAINST=$log_locale benchmark_jobs 0 'go A1')
    LC_ALL=POSIX LANG=C AGAINST=$log_locale benchmark_jobs 0 'go A1'
    uniq locales >actual
    assert_file_lines actual 'none C.UTF-8' 'POSIX C'
}

@test "AGAINST: finds limn on the user's PATH, not in the build directory" {
    mkdir installed
    printf '#!/bin/sh\ntouch installed/was_run\nexec reference\n' >installed/limn
    chmod +x installed/limn
    PATH=$PWD/installed:$PATH AGAINST=limn benchmark_jobs 0 'go A1'
    assert_equal "$(echo installed/*)" 'installed/limn installed/was_run'
}

@test "AGAINST: has exactly the environment in which make was started" {
    local print_environment='env | grep -vE "^(_|SHLVL|OLDPWD)=" | sort'
    unset "${!MAKE@}" MFLAGS GNUMAKEFLAGS JOBS AGAINST QUICK SEED SHAPES TIME_LIMIT SMALL_PAGES
    export -n BUILD
    export LANGUAGE=fr CDPATH=/ CC=users-cc MULTILINE=$'a\nb'
    sh -c "$print_environment" >expected
    benchmark_through_make -j2 CC=other-cc CFLAGS=-O0 TIME_LIMIT=60 \
        AGAINST="$print_environment | diff -u expected - >&2 && limn"
    assert_user_command_sizes 381
}

@test "AGAINST: does not inherit the benchmark's settings" {
    TIME_LIMIT=60 MAKELEVEL=1 MAKEFLAGS=w AGAINST='env >environment; limn' benchmark_jobs 0 'go A1'
    run -1 grep -E '^(BUILD|JOBS|AGAINST|QUICK|TIME_LIMIT|MAKELEVEL|MAKEFLAGS)=' environment
}

@test "AGAINST: can be a make command" {
    printf 'all:\n\t@limn\n' >mine.mk
    benchmark_through_make AGAINST='make -f mine.mk'
    assert_user_command_sizes 381
}

@test "AGAINST: a failure in a timed round discards only that job's row" {
    AGAINST="$ON_SECOND_RUN exit 7; limn" benchmark_jobs 1 "$HUGE_JOB" 'go A1'
    assert_stdout_has_line "1: $HUGE_JOB: the command failed with status 7 in a timed round; not timed"
    # The notes of the discarded row must not appear on the next row.
    assert_equal "$(grep -A 1 '^2: go A1 .* AGAINST ' stdout | tail -n 1)" "    $STARTUP_NOTE"
    assert_nothing_saved
}

@test "AGAINST: reports excess output in a timed round" {
    AGAINST="$ON_SECOND_RUN echo; limn" benchmark_jobs 1 'go A1'
    assert_stdout_has_line '1: go A1: the command wrote more than 381 bytes in a timed round; not timed'
}

@test "AGAINST: accepts one or two newlines after each picture" {
    local jobs=('bezout 2 3' 'shelf 1 1 skip=5 count=7' 'go Q16')
    AGAINST="limn -d '\\n'" benchmark_jobs 0 "${jobs[@]}"
    assert_user_command_sizes 8 8 380 396
    AGAINST=limn benchmark_jobs 0 "${jobs[@]}"
    assert_user_command_sizes 9 9 381 399
}

@test "AGAINST: rejects zero, three or a varying number of newlines after each picture" {
    local jobs=('bezout 2 3' 'shelf 1 1 skip=5 count=7' 'go Q16')
    AGAINST="limn -d ''" benchmark_jobs 1 "${jobs[@]}"
    assert_stdout_has_line '1: bezout 2 3: mismatch at offset 7 .*'
    AGAINST="limn -d '\\n\\n\\n'" benchmark_jobs 1 "${jobs[@]}"
    assert_stdout_has_line '1: bezout 2 3: mismatch at offset 9 .*'
    AGAINST="limn -d '\\n'; echo" benchmark_jobs 1 "${jobs[@]}"
    assert_stdout_has_line 'the whole file, as one batch: mismatch at offset 396 .*'
}

@test "AGAINST: notes a partial comparison, with the offset of any unverified pair" {
    local partial_note='partial comparison: only the first 50000000 bytes' large_gcd_job
    # 349994 * 1000003 = 349995049982 = 350001 * 999983 - 1
    local pair_note='it ends before the pair, at offset 349995049982'
    large_gcd_job="bezout 1$(repeat_char 30 0) 3$(repeat_char 30 0)" # the pair is at 0 and 10^30
    AGAINST=limn benchmark_jobs 0 'go A1' 'bezout 999983 1000003' 'bezout 99991 99992' \
        'bezout 999983 1000003 skip=pair-9' 'bezout 999983 1000003 count=1G' \
        'shelf 9 999999999' "$large_gcd_job"
    get_user_command_columns 11 | tail -n +2 | sed "s/; $STARTUP_NOTE\$//" >notes
    assert_file_lines notes "$partial_note; $pair_note" "$partial_note"{,,,} \
        "$partial_note; it ends before the pair, at offset 0" "$partial_note; $pair_note"
    assert_stdout_has_line "    $pair_note"
}

@test "AGAINST: reports the position of a mismatch in place of that job's row" {
    AGAINST='limn | tr O x' benchmark_jobs 1 'go Q16' 'shelf 1 9999999'
    assert_stdout_has_line \
        "1: go Q16: mismatch at offset 75 \\(line 4, column 16\\): expected 'O', found 'x'; not timed"
    assert_stdout_has_line '2: shelf 1 9999999 .* AGAINST .*'
    assert_stdout_has_line 'the whole file, as one batch: mismatch at offset 75 .*'
}

@test "AGAINST: a mismatch preserves the previous results" {
    benchmark_jobs 0 'go Q16'
    cp "$QUICK_TABLE" previous.tsv
    AGAINST='limn | tr O x' benchmark_jobs 1 'go Q16'
    diff -u previous.tsv "$QUICK_TABLE"
}

@test "AGAINST: reports where a missing command was searched for" {
    AGAINST=./missing benchmark_jobs 1 'go A1'
    assert_equal "$(grep '^1: ' stdout)" \
        "1: go A1: the command was not found in $PWD or on the PATH; not timed"
}

@test "AGAINST: the final error names the invocation directory" {
    AGAINST='sh missing | cat' benchmark_jobs 1 'go A1'
    assert_file_contains stderr "AGAINST, run in $PWD, "
}

@test "AGAINST: a timeout gives a bound, with the number of bytes written" {
    # 83 * 1009 = 83747 = 84 * 997 - 1, and 997 * 1009 + 2 = 1005975
    TIME_LIMIT=1 AGAINST='limn | head -c 999; sleep 999' benchmark_jobs 0 'bezout 997 1009'
    assert_user_command_notes 'partial comparison: only the first 999 bytes' \
        'it ends before the pair, at offset 83747' "$TIMEOUT_NOTE 999 of 1005975 bytes"
    assert_row_is_bound
}

@test "AGAINST: a timeout with no output gives an upper bound on the rate" {
    TIME_LIMIT=1 AGAINST='sleep 999' benchmark_jobs 0 "$HUGE_JOB"
    assert_glob_match "$(get_user_command_columns 11)" \
        "partial comparison: only the first 0 bytes; *; $TIMEOUT_NOTE 0 of 50000000 bytes"
    assert_regex_match "$(get_user_command_columns 8)" '^<0\.05[01]$'
    assert_row_is_bound
}

@test "AGAINST: a timeout with steady output is not extrapolated" {
    TIME_LIMIT=1 AGAINST='limn | while dd bs=1 count=1 status=none; do sleep 0.02; done' \
        benchmark_jobs 0 'bezout 997 1009'
    assert_row_is_bound
}

@test "AGAINST: is timed past its last byte, with one newline" {
    TIME_LIMIT=1 AGAINST='limn -d "\n"; sleep 999' benchmark_jobs 0 'go A1'
    assert_user_command_notes "$TIMEOUT_NOTE 380 of 380 bytes"
    assert_row_is_bound
}

@test "AGAINST: is timed past its last byte, with two newlines" {
    TIME_LIMIT=1 AGAINST='limn; sleep 999' benchmark_jobs 0 'go A1'
    assert_user_command_notes "$TIMEOUT_NOTE 381 of 381 bytes"
    assert_row_is_bound
}

@test "AGAINST: accepts two newlines in a timed run after the comparison timed out" {
    TIME_LIMIT=2 AGAINST='[ -e compared ] || { touch compared; sleep 999; }; limn' \
        benchmark_jobs 0 'go A1'
    assert_user_command_notes 'partial comparison: only the first 0 bytes' "$STARTUP_NOTE"
}

@test "bench: rejects an invalid TIME_LIMIT" {
    TIME_LIMIT=abc benchmark_jobs 2 'go A1'
    assert_file_contains stderr "invalid TIME_LIMIT 'abc'"
}

# benchmark_readme_loop EXPECTED_STATUS
# Benchmark ./my-bezout with the AGAINST loop that README.md shows.
benchmark_readme_loop() {
    AGAINST=$(sed -n "s/.* AGAINST='\(while .*\)'\$/\1/p" "$project_root/README.md") \
        benchmark_jobs "$1" 'bezout 4 6' 'bezout 97 101'
}

@test "the README's loop adapts a solution that prints no final newline" {
    create_solution bezout '| head -c -1'
    benchmark_readme_loop 0
    assert_user_command_sizes 14 9799 9813
}

@test "the README's loop adapts a solution that prints a final newline" {
    create_solution bezout
    benchmark_readme_loop 0
    assert_user_command_sizes 15 9800 9815
}

@test "the README's loop propagates the solution's exit status" {
    create_solution bezout '; exit 3'
    benchmark_readme_loop 1
    assert_stdout_has_line '1: bezout 4 6: the command failed with status 3 .*'
}
