/* gcd_test ROUNDS: check the gcd of long numbers that are built from their Euclidean quotients, and
 * so have a known answer, with every variant of the kernels. */
#include "nat/gcd.h"
#include "unit/kernel_variants.h"
#include "unit/limb_oracle.h"

constexpr size_t LENGTH_MAX = 700;
constexpr size_t QUOTIENT_LENGTH_MAX = 170; /* 5,000 bits */
constexpr size_t CAPACITY = LENGTH_MAX + 2 * QUOTIENT_LENGTH_MAX;

/* Two consecutive terms of the recurrence next = quotient * last + previous. */
struct recurrence {
    limb *previous, *last;
};

static struct recurrence start_recurrence(struct limb_view first_term)
{
    limb *limbs =
        memset(scratch_alloc(2 * CAPACITY * sizeof *limbs), 0, 2 * CAPACITY * sizeof *limbs);
    memcpy(limbs, first_term.limbs, first_term.length * sizeof *limbs);
    return (struct recurrence){.previous = limbs + CAPACITY, .last = limbs};
}

static void advance_recurrence(struct recurrence *terms, struct limb_view quotient)
{
    addmul_naive(terms->previous, CAPACITY, quotient, make_normalized_view(terms->last, CAPACITY),
                 SIGN_PLUS);
    *terms = (struct recurrence){terms->last, terms->previous};
}

/* Return a number of at least 2, and at most `max_length` limbs. */
static struct limb_view generate_factor(size_t max_length)
{
    size_t length = generate_size(1, max_length);
    limb *limbs = generate_limbs(length);
    limbs[0] = limbs[0] < 2 ? 2 : limbs[0];
    return make_normalized_view(limbs, length);
}

struct quotient_distribution {
    size_t bit_count_max;  /* of a small quotient: 0 gives Fibonacci numbers */
    size_t large_interval; /* the mean number of quotients for each large one */
    size_t large_length_max;
};

static struct limb_view generate_quotient(struct quotient_distribution distribution)
{
    if (generate_size(1, distribution.large_interval) == 1)
        return generate_factor(distribution.large_length_max);
    limb quotient =
        (limb)generate_size(1, (size_t)1 << generate_size(0, distribution.bit_count_max));
    return (struct limb_view){copy_limbs(&quotient, 1), 1};
}

static bool matches_limbs(nat actual, const limb *expected)
{
    nat expected_nat = nat_copy_from_limbs(expected, CAPACITY);
    return !nat_is_less(actual, expected_nat) && !nat_is_less(expected_nat, actual);
}

/* Run Euclid's algorithm backward from the gcd. The last quotient is at least 2, and the others
 * give the cofactor by the same recurrence. */
static void check_quotient_chain(size_t length, struct quotient_distribution distribution)
{
    scratch_mark mark = scratch_get_mark();
    const struct limb_view one = {&(limb){1}, 1};
    struct limb_view gcd = generate_size(0, 1) ? one : generate_factor(min_size(length, 50));
    struct recurrence numbers = start_recurrence(gcd);
    struct recurrence cofactors = start_recurrence(one);
    const limb *expected_gcd = copy_limbs(numbers.last, CAPACITY);
    advance_recurrence(&numbers, generate_size(0, 1) ? (struct limb_view){&(limb){2}, 1}
                                                     : generate_factor(2));
    bool is_negative = false;
    for (; limbs_normalize(numbers.last, CAPACITY) < length; is_negative = !is_negative) {
        scratch_mark quotient_mark = scratch_get_mark();
        struct limb_view quotient = generate_quotient(distribution);
        advance_recurrence(&numbers, quotient);
        advance_recurrence(&cofactors, quotient);
        scratch_release(quotient_mark);
    }

    nat a = nat_copy_from_limbs(numbers.previous, CAPACITY);
    nat b = nat_copy_from_limbs(numbers.last, CAPACITY);
    struct gcdext_result actual = nat_gcdext(a, b);
    REQUIRE(matches_limbs(actual.gcd, expected_gcd) && matches_limbs(nat_gcd(a, b), expected_gcd));
    REQUIRE(matches_limbs(actual.cofactor, cofactors.last) && actual.is_negative == is_negative);
    scratch_release(mark);
}

static struct quotient_distribution generate_distribution(void)
{
    static const size_t bit_counts[] = {0, 3, 3, 24};
    static const size_t large_lengths[] = {1, 2, 20, QUOTIENT_LENGTH_MAX};
    return (struct quotient_distribution){
        .bit_count_max = bit_counts[generate_size(0, COUNT_OF(bit_counts) - 1)],
        .large_interval = (size_t)1 << generate_size(0, 14),
        .large_length_max = large_lengths[generate_size(0, COUNT_OF(large_lengths) - 1)],
    };
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    for (enum kernel_variant variant = 0; variant < KERNEL_VARIANT_COUNT; variant++) {
        if (!activate_kernel_variant(variant))
            continue;
        size_t threshold = get_kernels()->hgcd_threshold;
        REQUIRE(threshold < LENGTH_MAX);
        for (size_t length = threshold - 2; length <= threshold + 1; length++)
            check_quotient_chain(length, (struct quotient_distribution){3, UINT32_MAX, 1});
        for (uint64_t round = parse_u64(argv[1]); round > 0; round--) {
            check_quotient_chain(generate_size(1, 12), generate_distribution());
            check_quotient_chain(generate_size(1, 80), generate_distribution());
            if (round % 8 == 0)
                check_quotient_chain(generate_size(80, LENGTH_MAX), generate_distribution());
        }
    }
    return 0;
}
