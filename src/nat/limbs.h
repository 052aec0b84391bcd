/* Linear-time arithmetic on arrays of base-10^9 digits, least significant first. A decimal base
 * makes parsing and printing linear, and 64 bits hold a sum of 18 products of two limbs.
 *
 * Throughout nat/, a length counts limbs, and B stands for LIMB_BASE. An input may have leading
 * zeros, and must not overlap an output, unless its contract says otherwise. */
#ifndef LIMN_LIMBS_H
#define LIMN_LIMBS_H

#include "base/common.h"

#include <string.h>

typedef uint32_t limb;

constexpr size_t LIMB_DIGIT_COUNT = 9;
constexpr limb LIMB_BASE = 1'000'000'000;

struct limb_view {
    const limb *limbs;
    size_t length;
};

enum sign { SIGN_MINUS = -1, SIGN_PLUS = 1 };

/* Return the length of `a` without its leading zeros. */
static inline size_t limbs_normalize(const limb *a, size_t length)
{
    while (length > 0 && a[length - 1] == 0)
        length--;
    return length;
}

static inline struct limb_view make_normalized_view(const limb *a, size_t length)
{
    return (struct limb_view){a, limbs_normalize(a, length)};
}

/* Return the limbs of `a` from index `start` on, but at most `max_length` of them. */
static inline struct limb_view slice_limbs(struct limb_view a, size_t start, size_t max_length)
{
    return (struct limb_view){a.limbs + start, min_size(a.length - start, max_length)};
}

static inline void limbs_clear(limb *a, size_t length)
{
    memset(a, 0, length * sizeof *a);
}

/* Return a < b, where both have `length` limbs, and length > 0. */
static inline bool limbs_is_less(const limb *a, const limb *b, size_t length)
{
    size_t i = length - 1;
    while (i > 0 && a[i] == b[i])
        i--;
    return a[i] < b[i];
}

/* Compute a += b modulo B^length, for length >= b.length. */
void limbs_add(limb *a, size_t length, struct limb_view b);

/* Compute a -= b modulo B^length, for length >= b.length. */
void limbs_sub(limb *a, size_t length, struct limb_view b);

/* Compute a += addend modulo B^length, for -B * B < addend < B * B. */
void limbs_add_signed(limb *a, size_t length, int64_t addend);

/* Return value / B. */
static inline uint64_t divide_by_base(uint64_t value)
{
#ifdef __SIZEOF_INT128__
    return value / LIMB_BASE;
#else
    /* On a 32-bit target that can be a library call. B = 2^9 * 5^9, and RECIPROCAL * 5^9 exceeds
     * 2^75 by under 2^20, so the product's top bits are exact for a 55-bit multiplicand. */
    constexpr uint64_t RECIPROCAL = 0x44'B82F'A09B'5A53;
    uint64_t low = (uint32_t)(value >> 9);
    uint64_t high = value >> 41;
    uint64_t middle =
        (low * (uint32_t)RECIPROCAL >> 32) + low * (RECIPROCAL >> 32) + high * (uint32_t)RECIPROCAL;
    return (high * (RECIPROCAL >> 32) + (middle >> 32)) >> 11;
#endif
}

/* A carry that may be negative is stored plus this bias. Every sum is then positive, and unsigned
 * division is faster than signed. */
constexpr uint64_t CARRY_BIAS = LIMB_BASE;

/* Return the low limb of `value` plus the biased `*carry`, and leave the next carry there.
 * `value` is at least -B * (B - 1). */
static inline limb propagate_carry(uint64_t *carry, int64_t value)
{
    uint64_t sum = (uint64_t)(value + (int64_t)CARRY_BIAS * (LIMB_BASE - 1)) + *carry;
    *carry = divide_by_base(sum);
    return (limb)(sum - *carry * LIMB_BASE);
}

#endif
