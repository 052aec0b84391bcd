/* limbs_test ROUNDS: check limbs_addmul and limbs_divrem against the naive product, with every
 * variant of the kernels. */
#include "nat/divrem.h"
#include "nat/mul.h"
#include "unit/kernel_variants.h"
#include "unit/limb_oracle.h"

/* The sum may be too short for the product, or so long that a carry propagates past it. */
static void check_addmul(size_t a_length, size_t b_length)
{
    scratch_mark mark = scratch_get_mark();
    struct limb_view a = {generate_limbs(a_length), a_length};
    struct limb_view b = {generate_limbs(b_length), b_length};
    size_t product_length = a_length + b_length;
    size_t sum_length = generate_size(0, 3) > 0 ? product_length + generate_size(0, 20)
                                                : generate_size(0, product_length);
    enum sign sign = generate_size(0, 1) ? SIGN_PLUS : SIGN_MINUS;
    limb *expected = generate_limbs(sum_length);
    limb *actual = copy_limbs(expected, sum_length);
    actual[sum_length] = expected[sum_length] = 7; /* past the end, so it must not change */
    addmul_naive(expected, sum_length, a, b, sign);
    limbs_addmul(actual, sum_length, a, b, sign);
    REQUIRE(are_limbs_equal(actual, expected, sum_length + 1));
    scratch_release(mark);
}

/* Remainders of 0 and divisor - 1 are the hardest for the estimate of a quotient. */
static limb *generate_remainder(struct limb_view divisor)
{
    limb *remainder = copy_limbs(divisor.limbs, divisor.length);
    const struct limb_view one = {&(limb){1}, 1};
    switch (generate_size(0, 2)) {
    case 0:
        return memset(remainder, 0, divisor.length * sizeof *remainder);
    case 1:
        addmul_naive(remainder, divisor.length, one, one, SIGN_MINUS);
        return remainder;
    default:
        remainder = generate_limbs(divisor.length);
        remainder[divisor.length - 1] %= divisor.limbs[divisor.length - 1];
        return remainder;
    }
}

static void check_divrem(size_t quotient_length, size_t divisor_length)
{
    scratch_mark mark = scratch_get_mark();
    limb *divisor_limbs = generate_limbs(divisor_length);
    divisor_limbs[divisor_length - 1] += divisor_limbs[divisor_length - 1] == 0;
    struct limb_view divisor = {divisor_limbs, divisor_length};
    limb *expected_quotient = generate_limbs(quotient_length);
    expected_quotient[quotient_length] = 0;
    const limb *expected_remainder = generate_remainder(divisor);

    size_t length = quotient_length + divisor_length;
    limb *dividend = generate_limbs(length);
    memcpy(dividend, expected_remainder, divisor_length * sizeof *dividend);
    memset(dividend + divisor_length, 0, quotient_length * sizeof *dividend);
    addmul_naive(dividend, length, (struct limb_view){expected_quotient, quotient_length}, divisor,
                 SIGN_PLUS);
    limb *actual_quotient = generate_limbs(quotient_length);
    limbs_divrem(actual_quotient, dividend, length, divisor);
    REQUIRE(are_limbs_equal(actual_quotient, expected_quotient, quotient_length + 1));
    REQUIRE(are_limbs_equal(dividend, expected_remainder, divisor_length));
    scratch_release(mark);
}

static void check_lengths(size_t a_length, size_t b_length)
{
    check_addmul(a_length, b_length);
    check_divrem(a_length, max_size(b_length, 1));
}

static void test_lengths_around(size_t length)
{
    for (size_t a_length = length - 1; a_length <= length + 1; a_length++) {
        check_lengths(a_length, length);
        check_lengths(generate_size(1, min_size(length, 200)), a_length);
    }
}

/* Half of a transform's length is where balanced factors move to the next one. */
static void test_thresholds(size_t max_length)
{
    const struct kernels *kernels = get_kernels();
    const size_t thresholds[] = {kernels->mul_fft_threshold / 2, kernels->mul_fft_threshold,
                                 kernels->divrem_block_threshold};
    for (size_t i = 0; i < COUNT_OF(thresholds); i++)
        if (thresholds[i] <= max_length)
            test_lengths_around(thresholds[i]);
    for (size_t length = 2; length <= min_size(max_length, kernels->fft_length_max); length *= 2)
        test_lengths_around(length);
}

/* An inexact reciprocal fails first just below a large multiple of B. */
static void test_divide_by_base(void)
{
    REQUIRE(divide_by_base(UINT64_MAX) == UINT64_MAX / LIMB_BASE);
    for (size_t round = 0; round < 10'000; round++) {
        uint64_t quotient = generate_in_range(&random_state, 1, UINT64_MAX / LIMB_BASE);
        REQUIRE(divide_by_base(quotient * LIMB_BASE) == quotient);
        REQUIRE(divide_by_base(quotient * LIMB_BASE - 1) == quotient - 1);
    }
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    size_t round_count = (size_t)parse_u64(argv[1]);
    test_divide_by_base();
    for (enum kernel_variant variant = 0; variant < KERNEL_VARIANT_COUNT; variant++) {
        if (!activate_kernel_variant(variant))
            continue;
        test_thresholds(10 * round_count);
        for (size_t round = 0; round < round_count; round++) {
            check_lengths(generate_size(0, 8), generate_size(0, 40));
            check_lengths(generate_size(0, 40), generate_size(0, 40));
            check_lengths(generate_size(0, 200), generate_size(0, 300));
        }
    }
    return 0;
}
