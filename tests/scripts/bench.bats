#!/usr/bin/env bats
# Scaled-down runs of the scripts in bench/, on the built-in workloads and on JOBS.
# shellcheck source=tests/scripts/bench_helpers.bash
. "$BATS_TEST_DIRNAME/bench_helpers.bash"

# --- The built-in workloads

@test "stress: verifies every workload" {
    skip_if_sanitized
    run_script 0 stress
    assert_equal "$(grep -c ' bytes verified$' stdout)" 6
}

@test "bench: produces the complete report for the built-in workloads" {
    skip_unless_file_size_limit 32
    run_script 0 bench
    assert_integer "$(get_saved_columns 9 | grep -cE '^[0-9]+\.[0-9]+$')" -ge 50
    get_saved_columns 7 | LC_ALL=C sort -u >baselines
    assert_file_lines baselines ceiling cmp 'cp -R' dd 'diff -r' fresh naive
    assert_equal "$(get_saved_columns 1,7 | grep -c $'^judge, .*\tcmp$')" 3
    assert_regex_match "$(get_saved_columns 1,11 | grep $'^go\t' | sed -n 1p)" \
        $'^go\t'"[0-9]+ jobs a second; $STARTUP_NOTE\$"
    # The legend and the chart.
    assert_equal "$(grep -cE '^(ceiling|fresh|spread|ratio)  ' stdout)" 4
    assert_equal "$(grep -cE '<polyline points="([0-9]+,[0-9]+ ){16}[0-9]+,[0-9]+"' programs/quick/speed.svg)" 6
    assert_file_contains programs/quick/speed.svg '>fresh pages<'
    assert_stdout_has_line 'Skipped the comparison with GMP: .* is built only where gmp.h exists .*'
    # The saved table alone determines the chart.
    "$project_root/bench/median.sh" redrawn "$QUICK_TABLE"
    diff -ru programs/quick redrawn
}

@test "sweep: saves rows against the ceiling" {
    skip_unless_file_size_limit 8
    SEED=1 SHAPES=5 run_script 0 sweep
    assert_file_contains programs/quick/sweep.tsv ceiling
}

@test "curve: lists the throughput drops" {
    skip_unless_file_size_limit 8
    run_script 0 curve
    assert_stdout_has_line 'Throughput drops:'
}

@test "SMALL_PAGES=1 disables huge pages in bench, curve and sweep" {
    grep -qx $'THP_enabled:\t1' /proc/self/status || skip 'transparent huge pages are not enabled'
    # Each script calls jobgen first. This stub records the inherited setting and ends the script.
    create_stub_program jobgen 'grep THP_enabled /proc/self/status >&2; exit 3'
    local script
    for script in bench curve sweep; do
        SMALL_PAGES=1 run_script 3 "$script"
        assert_file_contains stderr $'THP_enabled:\t0'
        SMALL_PAGES=0 run_script 3 "$script"
        assert_file_contains stderr $'THP_enabled:\t1'
    done
}

@test "curve: does not round a low ratio to zero" {
    skip_unless_file_size_limit 8
    # This stub reports 1 ms for each baseline, and 1,000 s for limn.
    # shellcheck disable=SC2016 # expanded by the stub
    create_stub_program time-commands 'for argument; do case $argument in
        "exec bin/limn"*) echo 1000000.00 0.0000050 0% 1 1.00 - ;;
        exec*) echo 1.00 5.00 0% 1 1.00 - ;; esac; done'
    run_script 0 curve
    assert_regex_match "$(get_saved_columns 1,9 programs/quick/curve.tsv | tail -n 1)" \
        $'^close periods, 100000000 bytes a job\t0\\.00000[1-9][0-9]$'
}

@test "sweep: ranks a bound by its value" {
    # This stub reports 0.50 of the ceiling, and over 9.00 of the user command.
    # shellcheck disable=SC2016 # expanded by the stub
    create_stub_program time-commands '[ "$1" != --print-timeout ] || exec echo 10
        printf "%s\n" "1.00 5.00 0% 1 1.00 -" "0.50 10.00 0% 1 0.50 -" ">9.00 <0.56 - 1 >9.00 0"'
    create_stub_program compare-output 'echo 0'
    AGAINST=true SEED=1 SHAPES=2 run_script 0 sweep
    assert_glob_match "$(grep -A 1 '^The slowest' stdout | tail -n 1)" '* ceiling * 0.50 *'
}

@test "bench: runs in a checkout whose path has special characters" {
    local checkout="$PWD/it's a:b \$x \"y\" z=\\"
    mkdir "$checkout"
    cp -R "$project_root/bench" "$checkout"
    create_build_directory
    mv programs "$checkout/build"
    cd "$checkout"
    echo 'go A1' >input.jobs
    BUILD=$checkout/build QUICK=1 SMALL_PAGES=1 JOBS=input.jobs AGAINST=build/limn \
        run_expecting_status 0 bench/bench.sh
    assert_equal "$(get_saved_columns 7 build/quick/bench.tsv | xargs)" 'ceiling AGAINST'
}

@test "bench: ignores an exported CDPATH" {
    cp -R "$project_root/bench" .
    create_build_directory
    mkdir -p decoy/bench/lib
    CDPATH=$PWD/decoy:. BUILD=$PWD/programs QUICK=1 JOBS=- run_expecting_status 0 bench/bench.sh <<<'go A1'
    assert_equal "$(get_saved_columns 1)" '1: go A1'
}

# --- QUICK

@test "QUICK=1: preserves the results of a real run" {
    QUICK=0 benchmark_jobs 0 'go A1'
    cp programs/bench.tsv previous.tsv
    benchmark_jobs 0 'go B2'
    diff -u previous.tsv programs/bench.tsv
    assert_stdout_has_line 'Saved in .*/programs/quick/bench.tsv'
}

@test "QUICK=1: states that the workloads are scaled down" {
    benchmark_jobs 0 'go A1'
    assert_glob_match "$(head -n 1 stdout)" 'QUICK=1: the workloads are scaled down, *'
    assert_equal "$(tail -n 1 "$QUICK_TABLE" | cut -f 11)" "$STARTUP_NOTE; $QUICK_NOTE"
}

# --- GMP

@test "gmp: records --size and --info for each kind of operands" {
    # shellcheck disable=SC2016 # expanded by the stub
    create_stub_program gmp-baseline 'limn "$1" | sed "s/,\"file\":\"[^\"]*\"//"'
    run_script 0 gmp
    get_saved_columns 1,7,11 programs/quick/gmp.tsv >rows
    assert_equal "$(grep -c $'^--size, .*\tGMP\tCPU time$' rows)" 18
    assert_equal "$(grep -c $'^--info, .*\tGMP\tCPU time$' rows)" 18
}

@test "gmp: fails if the outputs differ" {
    # shellcheck disable=SC2016 # expanded by the stub
    create_stub_program gmp-baseline 'limn "$1" | tr 1 2'
    run_script 1 gmp
    assert_file_contains stderr "--size, random, 20 digits: limn's output does not match GMP's"
    assert_nothing_saved
}

# --- JOBS

@test "JOBS: records a row for each job by line number, then one for the batch" {
    benchmark_jobs 0 'Go q16' '# none' "$HUGE_JOB"{0,1}1
    get_saved_columns 1,2 >rows
    assert_file_lines rows $'1: go Q16\t381' "3: ${HUGE_JOB}01"$'\t50000000' \
        "4: ${HUGE_JOB}11"$'\t50000000' $'the whole file, as one batch\t50000000'
    get_saved_columns 11 >notes
    assert_file_lines notes "$STARTUP_NOTE" "cut off at 50000000 bytes; $STARTUP_NOTE"{,,}
}

@test "JOBS: truncates the middle of a long row name" {
    QUICK=0 benchmark_jobs 0 "bezout 1$(repeat_char 30 0) 1$(repeat_char 29 0)7 count=6000000"
    assert_stdout_has_line '1: bezout 100*\.\.\.0*7 count=6000000 .*'
}

@test "JOBS: a single job has no batch row" {
    benchmark_jobs 0 'go A1'
    assert_equal "$(get_saved_columns 1)" '1: go A1'
}

@test "JOBS: QUICK=0 does not scale the byte limit down" {
    QUICK=0 benchmark_jobs 0 "$HUGE_JOB count=50000001"
    assert_equal "$(get_saved_columns 2,11 programs/bench.tsv)" $'50000003\t'
}

@test "JOBS: omits the start-up note from 16 KiB of input" {
    benchmark_jobs 0 "shelf 1 $(repeat_char 16365 1) count=10"
    assert_equal "$(wc -c <input.jobs)" 16383
    assert_equal "$(get_saved_columns 2,11)" $'12\t'"$STARTUP_NOTE"
    benchmark_jobs 0 "shelf 1 $(repeat_char 16366 1) count=10"
    assert_equal "$(get_saved_columns 2,11)" $'12\t'
}

@test "JOBS: reports the absolute path of a missing file" {
    JOBS=missing.jobs run_script 2 bench
    assert_file_lines stderr "invalid JOBS '$PWD/missing.jobs': no such file"
}

@test "JOBS: rejects a file with no job" {
    benchmark_jobs 1 '# none'
    assert_file_lines stderr "invalid JOBS 'input.jobs': expected at least one job"
}

@test "JOBS: rejects a file with an invalid job" {
    benchmark_jobs 1 go
    assert_glob_match "$(<stderr)" 'limn: input.jobs:1: *'
    assert_nothing_saved
}
