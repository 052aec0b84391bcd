#!/usr/bin/env bats
# The owner, group, mode and ACL of a fixture that --write replaces.
# shellcheck source=tests/limn/fixture_helpers.bash
. "$BATS_TEST_DIRNAME/fixture_helpers.bash"

fixture=golden/go-A1.txt

# create_outdated_fixture MODE [OWNER:GROUP]
create_outdated_fixture() {
    mkdir -p golden
    rm -f "$fixture"
    echo outdated >"$fixture"
    [[ -z ${2-} ]] || skip_unless_succeeds chown "$2" "$fixture"
    chmod "$1" "$fixture"
}

# set_acl SETFACL_ARGUMENT...
set_acl() {
    skip_if_portable
    skip_unless_succeeds setfacl "$@"
}

# replace_fixture [WRAPPER...]
# Run limn --write under the command WRAPPER, and assert that it replaces the fixture.
replace_fixture() {
    run_expecting_status 0 "$@" limn --write=golden go A1
    assert_file_lines stdout '1 written, 0 unchanged'
}

# assert_owner_and_mode 'OWNER:GROUP MODE'
assert_owner_and_mode() {
    assert_equal "$(stat -c '%u:%g %a' "$fixture")" "$1"
}

# assert_acl ENTRY...
assert_acl() {
    assert_equal "$(getfacl -cnE "$fixture" | xargs)" "$*"
}

@test "a replaced fixture keeps its mode" {
    local mode
    umask 022
    for mode in 600 666 440 604 755 0; do
        create_outdated_fixture $mode
        replace_fixture
        assert_equal "$(stat -c %a "$fixture")" $mode
        assert_file_empty stderr
    done
}

@test "a replaced fixture loses its set-user-ID bit, with a warning" {
    create_outdated_fixture 4755
    replace_fixture
    assert_glob_match "$(<stderr)" "limn: warning: $fixture: cannot preserve * 4755; they are now * 755"
}

@test "a replaced fixture keeps its owner and group" {
    create_outdated_fixture 640 1234:5678
    replace_fixture
    assert_owner_and_mode '1234:5678 640'
    assert_file_empty stderr
}

@test "without CAP_FOWNER, another user's fixture keeps its mode" {
    skip_unless_capabilities_can_be_dropped
    create_outdated_fixture 644 1234:5678
    replace_fixture run_without_capability fowner
    assert_owner_and_mode '1234:5678 644'
}

@test "an owner that cannot be preserved causes a warning" {
    skip_unless_capabilities_can_be_dropped
    create_outdated_fixture 660 1234:5678
    replace_fixture run_without_capability chown --groups=5678
    assert_owner_and_mode '0:5678 660'
    assert_file_lines stderr \
        "limn: warning: $fixture: cannot preserve owner, group and mode 1234:5678 660; they are now 0:5678 660"
}

@test "if the group cannot be preserved, it and others keep only their common permissions" {
    local modes
    skip_unless_capabilities_can_be_dropped
    for modes in 660:600 664:644 604:600 644:644 756:744; do
        create_outdated_fixture "${modes%:*}" 0:5678
        replace_fixture run_without_capability chown
        assert_owner_and_mode "0:$(id -g) ${modes#*:}"
        assert_file_contains stderr "cannot preserve owner, group and mode 0:5678 ${modes%:*};"
    done
}

@test "a group that the directory assigns is preserved without CAP_CHOWN" {
    skip_unless_capabilities_can_be_dropped
    create_outdated_fixture 660 0:5678
    chgrp 5678 golden
    chmod g+s golden
    replace_fixture run_without_capability chown
    assert_owner_and_mode '0:5678 660'
}

# --- ACLs

@test "a replaced fixture keeps its ACL" {
    create_outdated_fixture 600
    set_acl -m u:65534:rw "$fixture"
    replace_fixture
    assert_acl user::rw- user:65534:rw- group::--- mask::rw- other::---
    assert_file_empty stderr
}

@test "a replaced fixture keeps a mask that restricts its ACL" {
    create_outdated_fixture 660
    set_acl -m g:65534:rwx,m::r "$fixture"
    replace_fixture
    assert_acl user::rw- group::rw- group:65534:rwx mask::r-- other::---
}

@test "without CAP_FOWNER, another user's fixture keeps its ACL" {
    skip_unless_capabilities_can_be_dropped
    create_outdated_fixture 600 1234:5678
    set_acl -m u:65534:r "$fixture"
    replace_fixture run_without_capability fowner
    assert_acl user::rw- user:65534:r-- group::--- mask::r-- other::---
    assert_owner_and_mode '1234:5678 640'
}

@test "a replaced fixture does not inherit the directory's default ACL" {
    create_outdated_fixture 640
    set_acl -dm u:65534:rw golden
    replace_fixture
    assert_acl user::rw- group::r-- other::---
}

@test "a new fixture inherits the directory's default ACL" {
    mkdir golden
    set_acl -dm u::rw,u:65534:rw,g::r,o::- golden
    replace_fixture
    assert_acl user::rw- user:65534:rw- group::r-- mask::rw- other::---
}

# assert_acl_after_group_change OLD_ACL EXPECTED_ENTRY...
assert_acl_after_group_change() {
    skip_unless_capabilities_can_be_dropped
    create_outdated_fixture 600 0:5678
    set_acl --set "$1" "$fixture"
    replace_fixture run_without_capability chown
    assert_acl "${@:2}"
}

@test "if the group cannot be preserved, its ACL entry does not pass to the new group" {
    assert_acl_after_group_change u::rw,u:65534:rw,g::rw,m::rw,o::r \
        user::rw- user:65534:rw- group::r-- mask::rw- other::r--
}

@test "if the group cannot be preserved, the new group gets no more than any named group" {
    assert_acl_after_group_change u::rw,g::r,g:65534:-,m::r,o::r \
        user::rw- group::--- group:65534:--- mask::r-- other::r--
}

@test "if the group cannot be preserved, others get no more than its masked permissions" {
    assert_acl_after_group_change u::rw,u:65534:r,g::rw,m::r,o::rwx \
        user::rw- user:65534:r-- group::rw- mask::r-- other::r--
}

@test "an ACL that cannot be copied fails the write" {
    skip_unless_succeeds unshare --map-root-user true
    create_outdated_fixture 600
    set_acl -m u:1234:rw "$fixture" # The namespace has no mapping for this user.
    run_expecting_status 2 unshare --map-root-user limn --write=golden go A1
    assert_file_lines stderr "limn: cannot preserve the ACL of $fixture: Invalid argument"
    assert_file_lines "$fixture" outdated
    assert_directory_entries golden go-A1.txt
}

@test "a fixture keeps its mode on a file system without extended attributes" {
    mkdir golden
    skip_unless_succeeds unshare --mount mount -t ramfs none golden
    run_expecting_status 0 unshare --mount sh -ec "mount -t ramfs none golden
        echo outdated >$fixture; chmod 640 $fixture; limn --write=golden go A1; stat -c %a $fixture"
    assert_file_lines stdout '1 written, 0 unchanged' 640
    assert_file_empty stderr
}

# --- During the write

@test "the temporary file of a replacement is private until it is complete" {
    create_outdated_fixture 666
    FAULT_SIGNAL=9 run_expecting_status 137 run_with_fault signal --write=golden go A1
    assert_equal "$(stat -c %a golden/.limn-*.tmp)" 600
}

# resume_process PID_FILE: send SIGCONT, and succeed only if the process has already exited.
resume_process() {
    ! kill -CONT "$(<"$1")" 2>/dev/null
}

@test "a chmod during the write is not reverted" {
    create_outdated_fixture 666
    FAULT=signal FAULT_SIGNAL=$(kill -l STOP) limn-faulty --write=golden go A1 3>&- &
    echo $! >pid
    wait_until is_stopped pid
    chmod 640 "$fixture"
    wait_until resume_process pid
    assert_fixture_matches_reference 'go A1' "$fixture"
    assert_equal "$(stat -c %a "$fixture")" 640
}

@test "a removal during the write causes a warning that the replacement is private" {
    create_outdated_fixture 644
    FAULT=signal FAULT_SIGNAL=$(kill -l STOP) limn-faulty --write=golden go A1 2>stderr 3>&- &
    echo $! >pid
    wait_until is_stopped pid
    rm "$fixture"
    wait_until resume_process pid
    assert_glob_match "$(<stderr)" "limn: warning: $fixture: cannot preserve *removed during the write*"
    assert_equal "$(stat -c %a "$fixture")" 600
}
