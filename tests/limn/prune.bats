#!/usr/bin/env bats
# --write --prune.
# shellcheck source=tests/limn/fixture_helpers.bash
. "$BATS_TEST_DIRNAME/fixture_helpers.bash"

hash=0123456789abcdef
skip_message='limn: --prune skipped: expected at least one job, no invalid job and no input error'
in_use_suffix='not removed: it is a job file, an output of this run, or the target of a referenced symbolic link'

# Create golden/ with the fixture of `go A1`, and the stale fixture of `go A2`.
create_fixtures() {
    limn --write=golden -e 'go A1' -e 'go A2'
}

# assert_names_kept NAME...
# Create a file with each NAME in golden/, and assert that --prune removes none of them.
assert_names_kept() {
    limn --write=golden go A1
    touch "${@/#/golden/}"
    ls -A golden >original_entries
    assert_limn_output '0 written, 1 unchanged, 0 removed' -- --write=golden --prune go A1
    diff original_entries <(ls -A golden)
}

# format_hashed_name START END [HASH]
# Print a hashed name whose 79-byte prefix is START, then as many 1s as needed, then END.
format_hashed_name() {
    echo "$1$(repeat_char $((79 - ${#1} - ${#2})) 1)$2_${3-$hash}.txt"
}

@test "--prune prints the path of each stale fixture that it removes" {
    limn --write=golden -e 'go A1' -e 'shelf 4 9 skip=3' -e 'bezout 4 6 skip=12 count=99' -e 'go T19 count=1'
    assert_limn_output golden/{bezout-4-6-skip12-count99,go-T19-count1,shelf-4-9-skip3}'.txt: removed' \
        '1 written, 1 unchanged, 3 removed' -- --write=golden --prune -e 'GO a01' -e 'go A2'
    assert_directory_entries golden go-A1.txt go-A2.txt
}

@test "--prune accepts a directory that does not exist yet" {
    assert_limn_output '1 written, 0 unchanged, 0 removed' -- --write=golden --prune go A1
}

@test "--prune keeps the fixtures of every input" {
    limn --write=golden -e 'go A1' -e 'go A2' -e 'go A3'
    echo 'go A2' >input.jobs
    assert_limn_output '0 written, 3 unchanged, 0 removed' -- \
        --write=golden --prune -e 'go A1' input.jobs - <<<'go A3'
}

@test "--prune keeps a referenced fixture that has a hashed name" {
    limn --write=golden "shelf 1 $(repeat_char 99 1) count=1"
    assert_limn_output '0 written, 1 unchanged, 0 removed' -- \
        --write=golden --prune "shelf 1 $(repeat_char 99 1) count=1"
}

@test "--prune removes a generated name wherever its truncation falls" {
    local length digits
    for length in {25..100}; do
        digits=$(repeat_char "$length" 9)
        printf '%s\n' "bezout $digits 1 skip=$digits count=1" "go A1 skip=378 count=$digits" \
            {'bezout 1','shelf 1'}" $digits skip=end-1 count=$digits"
    done >input.jobs
    limn --write=golden input.jobs
    assert_equal "$(find golden -type f | wc -l)" 304
    run_expecting_status 0 limn --write=golden --prune go A1
    assert_directory_entries golden go-A1.txt
}

# --- Names that limn cannot have written

@test "--prune keeps a name that is not a job" {
    assert_names_kept notes.txt go-notes.txt go-.txt go-A2 go-A2.txt.orig go-A2.TXT .go-A2.txt \
        go-A2-old.txt go-A2.txt.txt shelf-4.txt shelf-4-9-1.txt go-$'\n'.txt .limn-1-1.tmp
}

@test "--prune keeps the name of an invalid job" {
    assert_names_kept go-{I5,U1,A0,A20}.txt shelf-0-1.txt go-A2-{count0,skip379,skip1-skip2,skip,count}.txt \
        bezout-4-6-skip13.txt
}

@test "--prune keeps the name of a valid job that is not canonical" {
    assert_names_kept go-{a2,A03}.txt GO-A4.txt bézout-4-6.txt shelf-{04-9,+4-9,4.0-9,-4-9,4-9-,'4 9'}.txt \
        go-A5-{skip0,skip01,count1K,COUNT1,count=1,count1-skip1,skip=end-1,'#1'}.txt \
        'go-"A6".txt' go-A7$'\n'.txt bezout-4-6-skippair.txt
}

@test "--prune keeps an unhashed name of over 100 bytes" {
    assert_names_kept "shelf-1-$(repeat_char 89 1).txt"
}

@test "--prune keeps a name with a malformed hash" {
    assert_names_kept "$(format_hashed_name shelf- '' "${hash^^}")" \
        "$(format_hashed_name shelf-2 '' "${hash%f}g")" "$(format_hashed_name shelf- '' "${hash%f}")" \
        "$(format_hashed_name shelf- '' "${hash}0")" "shelf-4-9_$hash.txt"
}

@test "--prune keeps a hashed name whose prefix starts no canonical job" {
    assert_names_kept "$(format_hashed_name go-notes '')" "$(format_hashed_name go-A '')" \
        "$(format_hashed_name go-I5-count '')" "$(format_hashed_name go-A1-skip '')" \
        "$(format_hashed_name shelf-0 '')" "$(format_hashed_name shelf- -0)" \
        "$(format_hashed_name shelf- -skip)" "$(format_hashed_name shelf- -1-1)" \
        "$(format_hashed_name shelf- -1-skip0)" "$(format_hashed_name shelf- -1-x)" \
        "$(format_hashed_name shelf-1-1-count -s)"
}

# --- File types

@test "--prune does not remove or enter a directory" {
    mkdir -p golden/{go-A2.txt,nested}
    touch golden/nested/go-A3.txt
    ln -s nested golden/go-A4.txt
    assert_limn_output '1 written, 0 unchanged, 0 removed' -- --write=golden --prune go A1
    assert_directory_entries golden go-A{1,2,4}.txt nested
    assert_directory_entries golden/nested go-A3.txt
}

@test "--prune removes a stale symbolic link, not its target" {
    mkdir golden
    echo original >target
    ln -s ../target golden/go-A2.txt
    ln -s nonexistent golden/go-A3.txt
    ln -s go-A1.txt golden/go-A4.txt
    assert_limn_output golden/go-A{2..4}'.txt: removed' '1 written, 0 unchanged, 3 removed' -- \
        --write=golden --prune go A1
    assert_directory_entries golden go-A1.txt
    assert_file_lines target original
}

@test "--prune keeps the files through which a referenced symbolic link resolves" {
    limn --write=golden bezout 6 4
    ln -s bezout-6-4.txt golden/bezout-4-6-count99.txt
    ln -s bezout-4-6-count99.txt golden/bezout-4-6.txt
    run_expecting_status 0 limn --write=golden --prune bezout 4 6
    assert_file_lines stderr "limn: warning: golden/bezout-"{4-6-count99,6-4}".txt: $in_use_suffix"
    assert_fixture_matches_reference 'bezout 4 6' golden/bezout-4-6.txt
}

@test "--prune keeps a job file that has a fixture name" {
    mkdir golden
    echo 'go A1' | tee golden/go-A2.txt >golden/go-A3.txt
    ln -s golden/go-A2.txt input.jobs
    run_expecting_status 0 limn --write=golden --prune input.jobs - <golden/go-A3.txt
    assert_file_lines stderr "limn: warning: golden/go-A"{2,3}".txt: $in_use_suffix"
    assert_directory_entries golden go-A{1..3}.txt
}

@test "--prune keeps the file that receives its stdout" {
    mkdir golden
    limn --write=golden --prune go A1 >golden/go-A2.txt
    assert_file_lines golden/go-A2.txt '1 written, 0 unchanged, 0 removed'
}

# --- Errors

@test "--prune removes nothing after an invalid job" {
    create_fixtures
    run_expecting_status 1 limn --write=golden --prune -e 'go A 2' -e 'go A1'
    assert_file_lines stdout '0 written, 1 unchanged, 0 removed'
    assert_equal "$(tail -n 1 stderr)" "$skip_message"
    assert_directory_entries golden go-A{1,2}.txt
}

@test "--prune removes nothing after an unreadable input" {
    create_fixtures
    run_expecting_status 2 limn --write=golden --prune -e 'go A1' nonexistent
    assert_directory_entries golden go-A{1,2}.txt
}

@test "--prune removes nothing after an aborted input" {
    create_fixtures
    printf 'go A1\n\0\ngo A2\n' | run_expecting_status 2 limn --write=golden --prune
    assert_directory_entries golden go-A{1,2}.txt
}

@test "--prune removes nothing if there is no job" {
    create_fixtures
    run_expecting_status 1 limn --write=golden --prune -e '# comment'
    assert_file_lines stderr 'limn: no job to write' "$skip_message"
    assert_directory_entries golden go-A{1,2}.txt
}

@test "--prune removes nothing after a failed write" {
    create_fixtures
    run_expecting_status 2 run_with_fault rename --write=golden --prune -e 'go A1' -e 'go A3'
    assert_directory_entries golden go-A{1,2}.txt
}

@test "--prune exits with status 2 if the directory cannot be listed" {
    create_fixtures
    run_expecting_status 2 run_with_fault scandir --write=golden --prune go A1
    assert_glob_match "$(<stderr)" 'limn: cannot list directory golden: * memory'
}

@test "--prune reports each failed removal, with exit status 2" {
    local wrapper=()
    if ((EUID == 0)); then
        skip_unless_capabilities_can_be_dropped
        wrapper=(run_without_capability dac_override)
    fi
    limn --write=golden -e 'go A1' -e 'go A2' -e 'go A3'
    chmod a-w golden
    run_expecting_status 2 "${wrapper[@]}" limn --write=golden --prune go A1
    chmod u+w golden
    assert_file_lines stderr 'limn: cannot remove golden/go-A'{2,3}'.txt: Permission denied'
    assert_file_lines stdout '0 written, 1 unchanged, 0 removed'
}
