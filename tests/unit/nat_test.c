/* nat_test ROUNDS: check the natural numbers against schoolbook arithmetic, with every variant of
 * the kernels. */
#include "unit/kernel_variants.h"
#include "unit/limb_oracle.h"
#include "unit/nat_oracle.h"

static nat generate_nat(size_t max_length)
{
    size_t length = generate_size(1, max_length);
    return nat_copy_from_limbs(generate_limbs(length), length);
}

static void check_both_orders(nat a, nat b)
{
    require_arithmetic_matches_oracle(nat_format_decimal(a).bytes, nat_format_decimal(b).bytes);
    require_arithmetic_matches_oracle(nat_format_decimal(b).bytes, nat_format_decimal(a).bytes);
}

static void test_boundary_values(void)
{
    static const char *const values[] = {
        "0",
        "1",
        "000000000000000000000002",
        "999999999",
        "1000000000",
        "2147483648",
        "4294967296",
        "500000001000000000",
        "999999999999999999",
        "1000000000000000000",
        "1000000000000000001",
        "2000000000000000000",
        "9223372036854775808",
        "18446744073709551615",
        "18446744073709551616",
        "55340232221128654851",  /* 3 * (2^64 + 1) */
        "92233720368547758083",  /* 5 * 2^64 + 3, so that a difference has 64 trailing zeros */
        "147573952589676412934", /* the sum of those two */
        "999999999999999999999999999",
        "999999999999999999999999999999999999",
        "1000000000000000000000000000000000000",
        "169999999999999999999999999999999999999", /* around the limit of the binary gcd */
        "170141183460469231731687303715884105731",
        "170500000000000000000000000000000000005", /* x - (y mod x) would set the sign bit */
        "170500000000000000000000000000000000010",
        "8999999999999999999", /* the same limit without a 128-bit type */
        "9300000000000000005",
        "9300000000000000010",
    };
    for (size_t i = 0; i < COUNT_OF(values); i++)
        for (size_t j = 0; j < COUNT_OF(values); j++)
            require_arithmetic_matches_oracle(values[i], values[j]);
}

/* Every column of the product has its maximum value. */
static void test_all_nines(void)
{
    char nines[60 * LIMB_DIGIT_COUNT + 1] = {};
    memset(nines, '9', sizeof nines - 1);
    require_arithmetic_matches_oracle(nines, nines);
    require_arithmetic_matches_oracle(nines, nines + 200);
}

static void test_random_operands(void)
{
    nat a = generate_nat(24);
    nat b = generate_nat(12);
    nat factor = generate_nat(6);
    check_both_orders(a, b);
    check_both_orders(generate_nat(3), generate_nat(3));
    check_both_orders(nat_mul(a, factor), nat_mul(b, factor));
    check_both_orders(a, nat_add(a, factor));
    /* Remainders of 0 and b - 1 are the hardest for the estimate of a quotient. */
    check_both_orders(nat_mul(factor, b), b);
    if (!nat_is_zero(b))
        check_both_orders(nat_add(nat_mul(factor, b), nat_sub(b, nat_make_small(1))), b);
}

static void test_parse_rejects_each_non_digit_at_each_index(size_t length)
{
    char digits[4 * LIMB_DIGIT_COUNT];
    for (size_t index = 0; index < length; index++) {
        for (int byte = 0; byte <= UINT8_MAX; byte++) {
            scratch_mark mark = scratch_get_mark();
            memset(digits, '9', sizeof digits);
            digits[index] = (char)byte;
            bool is_parsed = nat_parse((string_view){digits, length}, &(nat){});
            REQUIRE(is_parsed == (byte >= '0' && byte <= '9'));
            scratch_release(mark);
        }
    }
}

static void test_interior_pointer_retains_its_block(void)
{
    scratch_mark mark = scratch_get_mark();
    const char *interior = scratch_printf("retained") + 2;
    scratch_mark retained_mark = scratch_get_mark();
    (void)scratch_printf("freed");
    scratch_release_except(mark, interior);
    REQUIRE(scratch_get_mark() == retained_mark);
    (void)scratch_printf("overwrites the freed block");
    REQUIRE(strcmp(interior, "tained") == 0);
}

static void test_small_values_allocate_nothing(void)
{
    scratch_mark mark = scratch_get_mark();
    nat third;
    REQUIRE(nat_parse(sv_wrap_cstr("333333333333333333"), &third));
    nat max = nat_mul(third, nat_make_small(3));
    REQUIRE(nat_add(nat_sub(max, third), third).small == NAT_SMALL_MAX);
    REQUIRE(nat_gcdext(nat_divmod(third, nat_make_small(3)).quotient, max).cofactor.small == 1);
    REQUIRE(nat_gcd(third, max).small == third.small);
    REQUIRE(scratch_get_mark() == mark);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    scratch_mark start = scratch_get_mark();
    test_small_values_allocate_nothing();
    test_interior_pointer_retains_its_block();
    for (size_t length = 2; length < 4 * LIMB_DIGIT_COUNT; length += LIMB_DIGIT_COUNT)
        test_parse_rejects_each_non_digit_at_each_index(length);
    for (enum kernel_variant variant = 0; variant < KERNEL_VARIANT_COUNT; variant++) {
        if (!activate_kernel_variant(variant))
            continue;
        test_boundary_values();
        test_all_nines();
        for (uint64_t round = parse_u64(argv[1]); round > 0; round--) {
            test_random_operands();
            scratch_release(start);
        }
    }
    scratch_release(start);
    return 0;
}
