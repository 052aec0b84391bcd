/* The arithmetic with which jobgen builds operands of up to the line limit in under a second. The
 * oracle in decimal.h is too slow for that. This uses no code from limn. */
#ifndef BIGNUM_H
#define BIGNUM_H

#include "tools/tool.h"

#include <inttypes.h>

constexpr int BIGNUM_LIMB_DIGIT_COUNT = 8;
constexpr uint64_t BIGNUM_BASE = 100'000'000;

/* A limb can accumulate 1,844 products of two limbs before it overflows. */
constexpr size_t BIGNUM_ROWS_PER_CARRY = 1024;

/* A natural number. Each function that returns one allocates `limbs`, which the caller frees. */
struct bignum {
    uint64_t *limbs;   /* least significant first; each is below BIGNUM_BASE */
    size_t limb_count; /* at least 1; the top limb is 0 only in the number 0 */
};

/* Return `limb_count` zero limbs, for the caller to fill. */
static inline struct bignum bignum_allocate(size_t limb_count)
{
    uint64_t *limbs = calloc(limb_count, sizeof *limbs);
    REQUIRE(limbs != nullptr);
    return (struct bignum){limbs, limb_count};
}

/* Return `value`, which must be below BIGNUM_BASE. */
static inline struct bignum bignum_make_small(uint64_t value)
{
    struct bignum number = bignum_allocate(1);
    number.limbs[0] = value;
    return number;
}

static inline void bignum_propagate_carries(struct bignum number)
{
    for (size_t i = 0; i + 1 < number.limb_count; i++) {
        number.limbs[i + 1] += number.limbs[i] / BIGNUM_BASE;
        number.limbs[i] %= BIGNUM_BASE;
    }
}

/* Return `a` * `b` + `addend`, and free `addend`. This is fastest if `b` is the shorter factor. */
static inline struct bignum bignum_multiply_add(struct bignum a, struct bignum b,
                                                struct bignum addend)
{
    size_t limb_count = a.limb_count + b.limb_count;
    struct bignum sum =
        bignum_allocate(1 + (limb_count > addend.limb_count ? limb_count : addend.limb_count));
    memcpy(sum.limbs, addend.limbs, addend.limb_count * sizeof *sum.limbs);
    free(addend.limbs);
    for (size_t i = 0; i < b.limb_count; i++) {
        uint64_t multiplier = b.limbs[i];
        for (size_t j = 0; j < a.limb_count; j++)
            sum.limbs[i + j] += a.limbs[j] * multiplier;
        if ((i + 1) % BIGNUM_ROWS_PER_CARRY == 0)
            bignum_propagate_carries(sum);
    }
    bignum_propagate_carries(sum);
    while (sum.limb_count > 1 && sum.limbs[sum.limb_count - 1] == 0)
        sum.limb_count--;
    return sum;
}

static inline struct bignum bignum_multiply(struct bignum a, struct bignum b)
{
    return bignum_multiply_add(a, b, bignum_make_small(0));
}

static inline uint64_t bignum_count_digits(struct bignum number)
{
    uint64_t digit_count = (number.limb_count - 1) * BIGNUM_LIMB_DIGIT_COUNT + 1;
    for (uint64_t top_limb = number.limbs[number.limb_count - 1]; top_limb >= 10; top_limb /= 10)
        digit_count++;
    return digit_count;
}

static inline void bignum_print(struct bignum number)
{
    (void)printf("%" PRIu64, number.limbs[number.limb_count - 1]);
    for (size_t i = number.limb_count - 1; i-- > 0;)
        (void)printf("%0*" PRIu64, BIGNUM_LIMB_DIGIT_COUNT, number.limbs[i]);
}

#endif
