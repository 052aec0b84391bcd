#!/usr/bin/env bats
# --write, --check and --strict.
# shellcheck source=tests/limn/fixture_helpers.bash
. "$BATS_TEST_DIRNAME/fixture_helpers.bash"

large_job='bezout 1999 2003'
large_fixture=golden/bezout-1999-2003.txt
small_job='bezout 4 6'
small_fixture=golden/bezout-4-6.txt
golden_job_files=("$project_root"/fixtures/{demo,examples,windows}.jobs)

# assert_file_type PATH TYPE, where TYPE is the output of `stat -c %F`, or `missing`.
assert_file_type() {
    assert_equal "$1: $(LC_ALL=C stat -c %F -- "$1" 2>/dev/null || echo missing)" "$1: $2"
}

# assert_check_failure JOB REPORT_LINE
# Assert that --check of JOB reports only REPORT_LINE, and does not modify ./golden.
assert_check_failure() {
    ls -lAi --full-time golden >original_entries
    run_expecting_status 1 limn --check=golden -e "$1"
    assert_file_lines stdout "$2 (-e:1)" '0 passed, 1 failed'
    assert_file_empty stderr
    diff original_entries <(ls -lAi --full-time golden)
}

# assert_small_fixture_failure CONTENTS ERROR_SUFFIX
# Write CONTENTS, with printf escapes, to $small_fixture, and assert that --check reports ERROR_SUFFIX.
assert_small_fixture_failure() {
    mkdir -p golden
    printf %b "$1" >"$small_fixture"
    assert_check_failure "$small_job" "$small_fixture$2"
}

# overwrite_bytes FILE OFFSET TEXT
overwrite_bytes() {
    printf %b "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

create_outdated_fixture() {
    mkdir -p golden
    echo outdated >"$large_fixture"
}

# Assert that the file from create_outdated_fixture is intact, and that no temporary file remains.
assert_outdated_fixture_intact() {
    assert_file_lines "$large_fixture" outdated
    assert_directory_entries golden "${large_fixture#golden/}"
}

# --- The project's fixtures

@test "the project's golden fixtures pass --check --strict" {
    run_expecting_status 0 limn --check="$project_root/fixtures/golden" --strict "${golden_job_files[@]}"
    assert_file_lines stdout "$(limn --size "${golden_job_files[@]}" | wc -l) passed, 0 failed"
}

@test "the project's golden fixtures match the reference programs" {
    local job name
    limn --info "${golden_job_files[@]}" | get_info_fields file job >test_cases
    assert_integer "$(wc -l <test_cases)" -gt 0
    while read -r name job; do
        { cat "$project_root/fixtures/golden/$name" && echo; } >record
        if [[ $job == *count=* ]]; then
            verify <(echo "$job") <record
        else
            render_reference "$job" | cmp - record
        fi
    done <test_cases
}

# --- --write

@test "--write creates the directory with its parents" {
    assert_limn_output '1 written, 0 unchanged' -- --write=a/b//c/ -e 'go Q16'
    assert_directory_entries a/b/c go-Q16.txt
}

@test "./~ names a directory called ~" {
    assert_limn_output '1 written, 0 unchanged' -- --write=./~/golden go Q16
    assert_limn_output '1 passed, 0 failed' -- --check=./~/golden go Q16
    assert_directory_entries ./~/golden go-Q16.txt
}

@test "--write stores each picture under the name of its canonical job" {
    assert_limn_output '3 written, 1 unchanged' -- --write=golden \
        -e 'Shelf 04 9' -e 'go q16' -e 'bezout 19 15 count=12 skip=pair-5' -e 'go Q16'
    assert_directory_entries golden bezout-19-15-skip70-count12.txt go-Q16.txt shelf-4-9.txt
    assert_fixture_matches_reference 'shelf 4 9' golden/shelf-4-9.txt
    assert_file_lines golden/bezout-19-15-skip70-count12.txt .....OO.....
}

@test "--write applies the umask to a new fixture" {
    umask 027
    limn --write=golden -e 'go Q16'
    assert_equal "$(stat -c %a golden/go-Q16.txt)" 640
}

@test "a long fixture name is truncated to a prefix plus a hash" {
    assert_limn_output '1 written, 0 unchanged' -- \
        --write=golden -e "bezout 7 1$(repeat_char 100 0) count=30"
    assert_directory_entries golden "bezout-7-1$(repeat_char 69 0)_30db136c59d16e85.txt"
}

@test "a fixture name is truncated only if it exceeds 100 bytes" {
    limn --info -e "shelf 1 $(repeat_char 88 1)" -e "shelf 1 $(repeat_char 81 1) count=1" \
        -e "shelf 1 $(repeat_char 89 1)" | get_info_fields file | sed 's/_[0-9a-f]\{16\}/_HASH/' >names
    assert_file_lines names "shelf-1-$(repeat_char 88 1).txt" "shelf-1-$(repeat_char 81 1)-count1.txt" \
        "shelf-1-$(repeat_char 71 1)_HASH.txt"
}

@test "--write does not modify an up-to-date fixture" {
    limn --write=golden -e 'go A1'
    touch -d 2001-01-01 golden/go-A1.txt
    stat -c '%i %Y' golden/go-A1.txt >expected
    assert_limn_output '1 written, 1 unchanged' -- --write=golden -e 'go A1' -e 'go A2'
    stat -c '%i %Y' golden/go-A1.txt | diff expected -
}

@test "--write replaces an incorrect fixture" {
    skip_unless_file_size_limit 8
    limn --write=golden -e 'go A2' -e "$large_job"
    echo >>golden/go-A2.txt
    overwrite_bytes "$large_fixture" 3000000 x
    assert_limn_output '2 written, 0 unchanged' -- --write=golden -e 'go A2' -e "$large_job"
    assert_fixture_matches_reference 'go A2' golden/go-A2.txt
    assert_fixture_matches_reference "$large_job" "$large_fixture"
    assert_directory_entries golden "${large_fixture#golden/}" go-A2.txt
}

@test "--write does not delete a stale fixture" {
    limn --write=golden -e 'go A3'
    limn --write=golden -e 'go A1'
    assert_directory_entries golden go-A1.txt go-A3.txt
}

@test "--write replaces a symbolic link to an incorrect file without following it" {
    mkdir golden
    echo original >target
    ln -s ../target golden/go-A1.txt
    ln -s ../nonexistent golden/go-A2.txt
    assert_limn_output '3 written, 0 unchanged' -- --write=golden -e 'go A1' -e 'go A2' -e 'go A3'
    assert_file_lines target original
    assert_file_type nonexistent missing
    assert_file_type golden/go-A1.txt 'regular file'
    assert_file_type golden/go-A2.txt 'regular file'
    assert_equal "$(stat -c %a golden/go-A1.txt)" "$(stat -c %a golden/go-A3.txt)"
}

@test "--write preserves a symbolic link to a correct file" {
    limn --write=golden -e 'go A3'
    mv golden/go-A3.txt target
    ln -s ../target golden/go-A3.txt
    assert_limn_output '0 written, 1 unchanged' -- --write=golden -e 'go A3'
    assert_file_type golden/go-A3.txt 'symbolic link'
}

@test "--write does not follow an existing link that has the temporary file's name" {
    echo original >target
    run_expecting_status 2 run_with_fault symlink-race --write=golden -e 'go A1'
    assert_file_lines stderr 'limn: cannot write golden/go-A1.txt: File exists'
    assert_file_lines target original
    assert_directory_entries golden
}

@test "--write creates no directory without a valid job" {
    run_expecting_status 2 limn --write=golden nonexistent
    run_expecting_status 1 limn --write=golden -e go
    run_expecting_status 1 limn --write=golden /dev/null
    run_expecting_status 2 limn --write -e 'go A1'
    assert_file_type golden missing
    assert_file_type ./-e missing
}

@test "--write exits with status 1 after an invalid job" {
    run_expecting_status 1 limn --write=golden -e go -e 'go A1'
    assert_file_lines stdout '1 written, 0 unchanged'
}

@test "--write exits with status 1 if there is no job" {
    run_expecting_status 1 limn --write=golden -e '# comment'
    assert_file_lines stdout '0 written, 0 unchanged'
    assert_file_lines stderr 'limn: no job to write'
}

@test "--write exits with status 2 if the directory cannot be created" {
    touch file
    run_expecting_status 2 limn --write=file/golden -e 'go A1'
    assert_file_lines stderr 'limn: cannot create directory file/golden: Not a directory'
}

@test "--write exits with status 2 if DIR is a regular file" {
    touch file
    run_expecting_status 2 limn --write=file -e 'go A1'
    assert_file_lines stderr 'limn: cannot open directory file: Not a directory'
}

# --- --check

@test "--check reports the line and column of a mismatch" {
    skip_unless_file_size_limit 8
    limn --write=golden -e 'go Q16' -e 'shelf 9 90000' -e 'shelf 2 9 skip=5' -e "$large_job"
    overwrite_bytes golden/go-Q16.txt 75 '*'
    assert_check_failure 'go Q16' "golden/go-Q16.txt:4:16: expected 'O', found '*'"
    overwrite_bytes golden/go-Q16.txt 19 '\033'
    assert_check_failure 'go Q16' "golden/go-Q16.txt:1:20: expected '\\n', found '\\x1B'"
    overwrite_bytes golden/go-Q16.txt 0 '\0'
    assert_check_failure 'go Q16' "golden/go-Q16.txt:1:1: expected '.', found '\\x00'"
    overwrite_bytes golden/shelf-9-90000.txt $((45001 * 30 + 2)) '\n'
    assert_check_failure 'shelf 9 90000' "golden/shelf-9-90000.txt:45002:3: expected 'X', found '\\n'"
    overwrite_bytes golden/shelf-2-9-skip5.txt 6 x
    assert_check_failure 'shelf 2 9 skip=5' "golden/shelf-2-9-skip5.txt:2:3: expected 'X', found 'x'"
    overwrite_bytes "$large_fixture" 4003997 .
    assert_check_failure "$large_job" "$large_fixture:1:4003998: expected 'o', found '.'"
}

@test "--check reports a missing fixture" {
    mkdir golden
    assert_check_failure "$small_job" "$small_fixture: missing"
}

@test "--check reports a fixture that is too short" {
    assert_small_fixture_failure '' ':1:1: too short: 0 bytes, expected 14'
    assert_small_fixture_failure o...O.O.o... ':1:13: too short: 12 bytes, expected 14'
}

@test "--check reports a missing final newline" {
    assert_small_fixture_failure o...O.O.o...o ':1:14: too short: the last newline is missing'
}

@test "--check reports a fixture that is too long" {
    assert_small_fixture_failure 'o...O.O.o...o\n\n' ':2:1: too long: 15 bytes, expected 14'
}

@test "--check reports CRLF line terminators" {
    assert_small_fixture_failure 'o...O.O.o...o\r\n' ':1:14: has CRLF line terminators, expected LF'
}

@test "--check reports a CR without LF as a mismatched byte" {
    assert_small_fixture_failure 'o...O.O.o...o\r' ":1:14: expected '\\n', found '\\r'"
}

@test "--check reports a read error" {
    limn --write=golden -e "$small_job"
    run_expecting_status 1 run_with_fault read --check=golden/ -e "$small_job"
    assert_glob_match "$(head -n 1 stdout)" "$small_fixture: unreadable: I* error (-e:1)"
}

@test "--check reports a fixture that is not a regular file" {
    mkdir -p "$small_fixture"
    assert_check_failure "$small_job" "$small_fixture: unreadable: not a regular file"
    rmdir "$small_fixture"
    mkfifo "$small_fixture"
    assert_check_failure "$small_job" "$small_fixture: unreadable: not a regular file"
}

@test "--check reports the source location of a failed job" {
    mkdir golden
    printf '# boards\ngo A1\n' >suite.jobs
    run_expecting_status 1 limn --check=golden suite.jobs - <<<'go A2'
    assert_file_lines stdout 'golden/go-A1.txt: missing (suite.jobs:2)' \
        'golden/go-A2.txt: missing (stdin:1)' '0 passed, 2 failed'
}

@test "--check of a huge picture stops at the first mismatch" {
    local huge_operand=99999999999999999999999 job path
    mkdir golden
    for job in {'bezout 2','bezout 999999','shelf 1','shelf 99999'}" $huge_operand"; do
        path=golden/${job// /-}.txt
        echo x >"$path"
        run_expecting_status 1 limn --check=golden -e "$job"
        assert_glob_match "$(head -n 1 stdout)" "$path:1:1: expected '?', found 'x' (-e:1)"
    done
}

@test "--check exits with status 2 if the directory does not exist" {
    run_expecting_status 2 limn --check=golden -e 'go A1'
    assert_file_lines stderr 'limn: cannot open directory golden: No such file or directory'
    assert_file_type golden missing
}

# --- --strict

@test "--check ignores stale fixtures without --strict" {
    limn --write=golden -e 'go A1' -e 'shelf 1 1'
    assert_limn_output '1 passed, 0 failed' -- --check=golden -e 'go A1'
}

@test "--strict reports only unreferenced files with fixture names as stale" {
    limn --write=golden -e 'go A1' -e 'shelf 1 1' -e 'bezout 1 1'
    mkdir golden/nested golden/go-directory.txt
    touch golden/{notes.txt,gone-1.txt,go-A1.txt.orig,.go-A1.txt,nested/go-B2.txt} golden/go-$'\n'.txt
    run_expecting_status 1 limn --check=golden --strict -e 'go A1' -e 'go A1'
    assert_file_lines stdout golden/{bezout-1-1,'go-\x0A',shelf-1-1}'.txt: stale: no job names it' \
        '2 passed, 3 failed'
}

@test "--strict distinguishes a missing fixture from a stale one" {
    limn --write=golden -e 'go A1' -e 'go A3'
    run_expecting_status 1 limn --check=golden --strict -e 'go A1' -e 'go A2'
    assert_file_lines stdout 'golden/go-A2.txt: missing (-e:2)' \
        'golden/go-A3.txt: stale: no job names it' '1 passed, 2 failed'
}

@test "--strict reports no stale fixture after an invalid job" {
    limn --write=golden -e 'go A1' -e 'go A2'
    run_expecting_status 1 limn --check=golden --strict -e 'go A1' -e 'go A 2'
    assert_file_lines stdout '1 passed, 1 failed'
}

@test "--strict reports no stale fixture after an unreadable input" {
    limn --write=golden -e 'go A1' -e 'go A2'
    run_expecting_status 2 limn --check=golden --strict -e 'go A1' nonexistent
    assert_file_lines stdout '1 passed, 0 failed'
}

@test "--strict reports no stale fixture if there is no job" {
    limn --write=golden -e 'go A1' -e 'go A2'
    run_expecting_status 1 limn --check=golden --strict /dev/null
    assert_file_lines stdout '0 passed, 0 failed'
    assert_file_lines stderr 'limn: no job to check'
}

@test "--strict exits with status 2 if the directory cannot be listed" {
    limn --write=golden -e 'go A1' -e 'go A2'
    run_expecting_status 2 run_with_fault scandir --check=golden --strict -e 'go A1'
    assert_glob_match "$(<stderr)" 'limn: cannot list directory golden: * memory'
}

# --- Atomic replacement

@test "a fatal signal during a write leaves only the previous fixture" {
    local signal signal_number
    create_outdated_fixture
    ulimit -c 0
    for signal in HUP INT QUIT TERM PIPE ABRT USR1 ALRM XCPU IO PWR RTMAX; do
        signal_number=$(kill -l $signal)
        run_expecting_status $((128 + signal_number)) run-with default-signals env FAULT=signal \
            FAULT_AFTER=1 FAULT_SIGNAL="$signal_number" limn-faulty --write=golden -e "$large_job"
        assert_outdated_fixture_intact
    done
}

@test "SIGKILL during a write preserves the previous fixture" {
    skip_unless_file_size_limit 8
    create_outdated_fixture
    FAULT_SIGNAL=9 run_expecting_status 137 run_with_fault signal:1 --write=golden -e "$large_job"
    assert_file_lines "$large_fixture" outdated
}

@test "a temporary file left by SIGKILL does not affect later runs" {
    skip_unless_file_size_limit 8
    create_outdated_fixture
    FAULT_SIGNAL=9 run_expecting_status 137 run_with_fault signal:1 --write=golden -e "$large_job"
    assert_limn_output '1 written, 0 unchanged' -- --write=golden -e "$large_job"
    assert_limn_output '1 passed, 0 failed' -- --check=golden --strict -e "$large_job"
}

@test "a signal that is ignored at startup, as under nohup, remains ignored" {
    skip_unless_file_size_limit 8
    run_expecting_status 0 run_ignoring_signal HUP \
        env FAULT=signal FAULT_SIGNAL=1 limn-faulty --write=golden -e "$large_job"
    assert_fixture_matches_reference "$large_job" "$large_fixture"
}

@test "exceeding the file size limit preserves the previous fixture" {
    create_outdated_fixture
    (ulimit -f 100 && run_expecting_status 2 limn --write=golden -e "$large_job" -e 'go A1')
    assert_file_lines stderr "limn: cannot write $large_fixture: File too large"
    assert_outdated_fixture_intact
}

@test "a failed write, create, close or rename preserves the previous fixture" {
    local fault
    create_outdated_fixture
    for fault in disk-full:1 create close rename; do
        run_expecting_status 2 run_with_fault "$fault" --write=golden -e "$large_job" -e 'go A1'
        assert_glob_match "$(<stderr)" "limn: cannot write $large_fixture: [A-Z]*"
        assert_file_empty stdout
        assert_outdated_fixture_intact
    done
}

@test "--write rejects a fixture that exceeds the free disk space" {
    run_expecting_status 2 run_with_fault low-free-space --write=golden -e 'bezout 1 67108863'
    assert_file_contains stderr ': the picture has 67108864 bytes, and only 1024 are free'
    assert_directory_entries golden
}

@test "--write needs no free disk space for an up-to-date fixture" {
    skip_unless_file_size_limit 100
    limn --write=golden -e 'bezout 1 67108863'
    run_expecting_status 0 run_with_fault low-free-space --write=golden -e 'bezout 1 67108863'
    assert_file_lines stdout '0 written, 1 unchanged'
}

@test "two concurrent writers produce the same fixtures as one" {
    skip_unless_file_size_limit 8
    jobgen 1 200 'shelf {l 1 999} {l 1 99999}' 'bezout {l 1 1500} {l 1 1500}' >input.jobs
    limn --write=concurrent/golden input.jobs 3>&- &
    limn --write=concurrent/golden input.jobs
    wait $!
    limn --write=expected input.jobs
    diff -r expected concurrent/golden
}

@test "output for a closed stdout or stderr does not corrupt a fixture" {
    skip_unless_file_size_limit 8
    run_expecting_status 2 env FAULT=accelerated-clock \
        sh -c "exec limn-faulty --progress --write=golden -e '$large_job' >&- 2>&-"
    assert_fixture_matches_reference "$large_job" "$large_fixture"
}
