#!/usr/bin/env bats
# The programs that the benchmark runs, and bench/median.sh. No test here asserts a speed.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

# --- compare-output

# assert_comparison_with_abc USER_COMMAND EXPECTED_LINE
assert_comparison_with_abc() {
    run_expecting_status 0 compare-output 9 60 'printf abc' "$1"
    assert_file_lines stdout "$2"
}

@test "compare-output: prints only the size of identical outputs" {
    assert_comparison_with_abc 'printf abc' 3
}

@test "compare-output: reports truncated output" {
    assert_comparison_with_abc 'printf ab' \
        "2 mismatch at offset 2 (line 1, column 3): expected 'c', found end of output"
}

@test "compare-output: reports excess output" {
    assert_comparison_with_abc 'echo abc' \
        "3 mismatch at offset 3 (line 1, column 4): expected end of output, found '\\n'"
}

@test "compare-output: reports a nonzero exit status after correct output" {
    assert_comparison_with_abc 'printf abc; exit 3' '3 the command failed with status 3 after 3 bytes'
}

# --- time-commands

# assert_bounds PREFIXES...
# For each command, assert the prefixes of its time, rate and ratio: '><>', or '' for a measurement.
assert_bounds() {
    tr -cd '<>\n' <stdout >bounds
    assert_file_lines bounds "$@"
}

@test "time-commands: times a command that closes stdout until it exits" {
    run_expecting_status 0 time-commands 1 1 '' 1 'echo; exec >&-; sleep 999'
    assert_regex_match "$(<stdout)" '^>1000\.00 <0\.00000000(10|11) - [0-9]+ >[0-9.]+ 1$'
}

@test "time-commands: rounds an upper bound up" {
    run_expecting_status 0 time-commands 1 1 '' 1231000000 'sleep 999'
    assert_equal "$(cut -d ' ' -f 2 stdout)" '<1.24'
}

@test "time-commands: prints two significant digits of a small rate and ratio" {
    run_expecting_status 0 time-commands 1 0 '' 1 'sleep 0.2; echo' 1000000000- true
    assert_regex_match "$(cut -d ' ' -f 2 stdout | sed -n 1p)" '^0\.0+[1-9][0-9]+$'
    assert_regex_match "$(cut -d ' ' -f 5 stdout | sed -n 2p)" '^0\.0+[1-9][0-9]+$'
}

@test "time-commands: --cpu-time excludes the time that a command sleeps" {
    run_expecting_status 0 time-commands --cpu-time 1 0 '' 1 'sleep 1; echo'
    assert_integer "$(cut -d . -f 1 stdout)" -lt 1000
}

@test "time-commands: applies the timeout only to the last command" {
    run_expecting_status 0 time-commands 1 1 '' 1 'sleep 1.2; echo' 1 echo
    assert_bounds '' ''
}

@test "time-commands: takes the median only of the runs that were made" {
    # The third run times out, and so the other six rounds skip the command.
    # shellcheck disable=SC2016 # expanded by the command's shell
    run_expecting_status 0 time-commands 9 2 '' \
        1 'echo >>runs; [ "$(wc -l <runs)" != 3 ] || sleep 999; echo'
    assert_file_lines runs '' '' ''
    assert_regex_match "$(<stdout)" '^[0-9.]+ [0-9.]+ - '
}

@test "time-commands: marks a median ratio that a run which timed out could raise" {
    # The third round has the lowest ratio, as the first command is slow in it too.
    # shellcheck disable=SC2016 # expanded by the commands' shells
    run_expecting_status 0 time-commands 3 2 '' \
        1 'echo >>first; [ "$(wc -l <first)" != 3 ] || sleep 1; echo' \
        1 'echo >>last; [ "$(wc -l <last)" != 3 ] || sleep 999; sleep 0.3; echo'
    assert_bounds '' '>'
}

@test "time-commands: repeats a run that was suspended" {
    # shellcheck disable=SC2016 # expanded by the command's shell
    local command='echo >>runs; [ -e pid ] || { echo $$ >pid; sleep 1; }; echo'
    set -m
    run-with default-signals time-commands 1 0 '' 1 "$command" >stdout 3>&- &
    set +m
    wait_until test -s pid
    kill -TSTP $!
    wait_until is_stopped pid
    kill -CONT $!
    wait_until test -s stdout
    assert_file_lines runs '' ''
}

@test "time-commands: reports a command that fails" {
    run_expecting_status 1 time-commands 1 0 '' 5 'printf 12345' 5 'exit 3'
    assert_file_lines stdout 'failed with status 3' 'exit 3'
}

@test "time-commands: accepts output that satisfies each form of SIZE" {
    run_expecting_status 0 time-commands 1 0 '' 5 'printf 12345' 5+ yes 5- true \
        5,1 'printf 12345' 5,1 echo
    assert_bounds '' '' '' '' ''
}

@test "time-commands: rejects output that does not satisfy SIZE" {
    run_expecting_status 1 time-commands 1 0 '' 5 'printf 1234'
    assert_file_lines stdout 'wrote fewer than 5 bytes' 'printf 1234'
    run_expecting_status 1 time-commands 1 0 '' 5 'printf 123456'
    assert_file_lines stdout 'wrote more than 5 bytes' 'printf 123456'
    run_expecting_status 1 time-commands 1 0 '' 5+ 'printf 1234'
    assert_file_lines stdout 'wrote fewer than 5 bytes' 'printf 1234'
}

@test "time-commands: rejects output between the two sizes of N,M" {
    run_expecting_status 1 time-commands 1 0 '' 3,5 'printf 1234'
    assert_file_lines stdout 'wrote fewer than 5 bytes' 'printf 1234'
}

@test "time-commands: rejects output from PREPARE_COMMAND" {
    run_expecting_status 1 time-commands 1 0 echo 5 'printf 12345'
    assert_file_lines stdout 'wrote more than 0 bytes' echo
}

@test "time-commands: rejects an invalid SIZE argument" {
    run_expecting_status 2 time-commands 1 0 '' 5x true
    assert_file_lines stderr \
        "time-commands: invalid SIZE '5x': expected N, N,M, N+ or N-, with N and M above 0"
}

# --- jobgen

# list_quotients A B
# Print the Euclidean quotients of two integers below 2^63.
list_quotients() {
    local a=$1 b=$2 remainder
    while ((b > 0)); do
        echo $((a / b))
        remainder=$((a % b)) a=$b b=$remainder
    done
}

@test "jobgen: {q} gives quotients of the requested number of bits" {
    local a b quotient
    jobgen 1 1 '{q 6 6 18}' >pair
    read -r a b <pair
    list_quotients "$a" "$b" | head -n -1 >quotients
    assert_integer "$(wc -l <quotients)" -ge 7
    while read -r quotient; do
        assert_equal $((quotient >> 5)) 1
    done <quotients
}

@test "jobgen: {q 1 1 N} gives Fibonacci numbers" {
    local a b
    jobgen 1 1 '{q 1 1 999}' >pair
    read -r a b <pair
    assert_regex_match "${#a}" '^99[789]$'
    # Cassini's identity. expr has arbitrary precision.
    # shellcheck disable=SC2003
    assert_regex_match "$(expr "$a" \* "$a" - "$a" \* "$b" - "$b" \* "$b")" '^-?1$'
}

@test "jobgen: {g} gives a common factor of the requested length" {
    local a b gcd
    # The factors are long enough to need carries within one multiplication.
    jobgen 1 1 'bezout {g 20000 40000}' >input.jobs
    read -r _ a b <input.jobs
    assert_regex_match "${#a} ${#b}" '^(39999|40000) (39999|40000)$'
    gcd=$(limn --info input.jobs | get_info_fields gcd)
    assert_regex_match "${#gcd}" '^2000[0-9]$'
}

# --- gmp-baseline

skip_unless_gmp_baseline() {
    [[ -x $BUILD/gmp-baseline ]] || skip 'only make bench builds gmp-baseline'
}

@test "gmp-baseline: prints the output of limn, without the file key" {
    skip_unless_gmp_baseline
    local option
    jobgen 1 500 'bezout {u 1 9} {u 1 9}' 'bezout {d 1 99} {d 1 99}' 'bezout {g 20 50}' >input.jobs
    for option in --size --info; do
        limn "$option" input.jobs | sed 's/,"file":"[^"]*"//' >expected
        gmp-baseline "$option" <input.jobs | diff -u expected -
    done
}

@test "gmp-baseline: rejects a job that is not two positive operands" {
    skip_unless_gmp_baseline
    local job
    for job in 'shelf 4 9' 'bezout 4' 'bezout 0 9' 'bezout 4 x' 'bezout 4 9 9'; do
        run_expecting_status 2 gmp-baseline --size <<<"$job"
        assert_file_contains stderr "invalid job on line 1: expected 'bezout A B'"
    done
}

# --- median.sh

# create_table FILE ROW...
# In a ROW, | separates the cells.
create_table() {
    printf '%s\n' 'work|bytes|ms|GB/s|spread|peak KiB|baseline|its GB/s|ratio|its ms|notes' "${@:2}" |
        tr '|' '\t' >"$1"
}

# run_median EXPECTED_STATUS TSV_FILE...
run_median() {
    run_expecting_status "$1" "$project_root/bench/median.sh" merged "${@:2}"
}

@test "median.sh: takes the numeric median of each cell separately" {
    create_table a 'go|9|9.00|0.50|30%|100|dd|1.00|0.091|7.00|900 jobs a second; x' 'b|1|1|1|1%|1|dd|1|1|1|'
    create_table b 'go|9|10.00|0.25|4%|99|dd|3.00|0.20|8.00|20000 jobs a second; x' 'b|1|1|1|1%|1|dd|1|1|1|'
    create_table c 'go|9|100.00|0.75|5%|98|dd|2.00|0.10|6.00|1000 jobs a second; x' 'b|1|1|1|1%|1|dd|1|1|1|'
    create_table expected \
        'go|9|10.00|0.50|5%|99|dd|2.00|0.10|7.00|1000 jobs a second; x' 'b|1|1|1|1%|1|dd|1|1|1|'
    run_median 0 a b c
    diff -u expected merged/bench.tsv
}

@test "median.sh: draws the chart from the medians" {
    local rate
    for rate in 1.00 2.00 9.00; do
        create_table "$rate.tsv" \
            "shelves, 100 bytes a job|9|1|$rate|1%|1|"{'ceiling|4.00','fresh|3.00','dd|1.00'}'|1|1|'
    done
    run_median 0 {9,1,2}.00.tsv
    # The y axis runs from 0 GB/s at 344 to 5 GB/s at 44.
    assert_equal "$(grep -oE 'points="[0-9,]+"' merged/speed.svg | cut -d '"' -f 2 | xargs)" \
        '56,104 56,164 56,284 56,224'
}

@test "median.sh: rejects an even number of tables" {
    create_table a
    run_median 2 a a
    assert_file_lines stderr 'median.sh: invalid number of TSV_FILEs, 2: expected an odd number'
}

@test "median.sh: rejects tables of different workloads" {
    create_table a 'go|9|1|1|1%|1|dd|1|1|1|'
    create_table b 'go|8|1|1|1%|1|dd|1|1|1|'
    run_median 2 a a b
    assert_file_lines stderr "median.sh: invalid TSV_FILE 'b': expected the same workloads and notes as in 'a'"
}

@test "median.sh: rejects a table with a bound" {
    create_table a 'go|9|1|1|1%|1|AGAINST|<1|>1|>1|'
    run_median 2 a
    assert_file_contains stderr "invalid TSV_FILE 'a': it has a bound"
}

@test "median.sh: rejects a file that is not a table" {
    run_median 2 missing
    assert_file_lines stderr "median.sh: invalid TSV_FILE 'missing': expected a table that make bench saved"
}
