#!/usr/bin/env bats
# Long arithmetic. The unit tests run the AVX2 and the generic kernels, each with its tuned thresholds
# and with the lowest ones.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

# assert_file_identities_hold JOB_FILE
assert_file_identities_hold() {
    skip_unless_file_size_limit 8
    # The values of job, gcd, lcm, x and y. get_info_fields is slow on lines of a megabyte.
    limn --info "$1" | cut -d '"' -f 4,24,28,36,40 | tr '"' ' ' | cut -d ' ' -f 2- >fields
    run -0 identity_test <fields
    assert_equal "$output" "$(wc -l <"$1")"
}

# assert_identities_hold JOB_COUNT TEMPLATE
assert_identities_hold() {
    jobgen 1 "$@" >input.jobs
    assert_file_identities_hold input.jobs
}

# compile_kernels FLAG...
compile_kernels() {
    # shellcheck disable=SC2086 # CC may have arguments
    ${CC:-cc} -std=c23 -I "$project_root/src" -fsyntax-only "$@" "$project_root/src/nat/kernels_generic.c"
}

@test "natural numbers match schoolbook arithmetic" {
    nat_test 150
}

@test "products and quotients of limbs match the naive product at every threshold" {
    limbs_test 410
}

@test "the gcd and the cofactor of a quotient chain have their expected values" {
    gcd_test 100
}

@test "the FFT's rounding errors are within their derived bounds" {
    run -0 fft_test
    [[ $output ]] || skip 'this target has no FFT'
    assert_regex_match "$output" '^generic: 0\.0'
}

@test "identity_test rejects an incorrect cofactor, gcd or lcm" {
    local fields
    run -0 identity_test <<<'38 30 2 570 4 -5'
    for fields in '2 570 4 -6' '2 570 -11 14' '2 570 19 -24' '4 285 -7 9' '2 571 4 -5'; do
        run -134 identity_test <<<"38 30 $fields"
    done
}

@test "the identities hold for random operands at the line limit" {
    assert_identities_hold 2 'bezout {d 131000 131068} {d 131000 131068}'
}

@test "the identities hold for random operands of every magnitude" {
    local digit_count
    for digit_count in 30 300 1000 3000 9000 27000; do
        assert_identities_hold 10 "bezout {d $((digit_count / 3)) $digit_count} {d $((digit_count / 3)) $digit_count}"
    done
}

@test "the identities hold for very unequal lengths at the line limit" {
    assert_identities_hold 1 'bezout {d 240000 240000} {d 22000 22000}'
    assert_identities_hold 1 'bezout {d 30 30} {d 262000 262000}'
}

@test "the identities hold for a large common factor at the line limit" {
    assert_identities_hold 1 'bezout {g 65000 131000}'
    assert_identities_hold 1 'bezout {g 130000 131000}'
}

@test "the identities hold for chains of small, large and mixed quotients at the line limit" {
    local bit_range
    for bit_range in '1 1' '20 20' '40 40' '5000 5000' '1 5000'; do
        assert_identities_hold 1 "bezout {q $bit_range 131000}"
    done
}

@test "the identities hold for runs of nines and zeros at the line limit" {
    local nines zeros
    nines=$(repeat_char 131000 9) zeros=$(repeat_char 130000 0)
    printf 'bezout %s %s\n' "$nines" "$nines" "$nines" "${nines:10007}" "1${zeros}1" "${nines:1001}" \
        "1$zeros" "${nines:70001}" >input.jobs
    assert_file_identities_hold input.jobs
}

@test "a build with -ffast-math is rejected" {
    run -0 compile_kernels
    run ! compile_kernels -ffast-math
    assert_glob_match "$output" '*needs IEEE 754 semantics*'
}
