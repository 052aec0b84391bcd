/* Stein's binary gcd. It has a shorter dependency chain than division, but gives no cofactor. */
#ifndef LIMN_BINARY_GCD_H
#define LIMN_BINARY_GCD_H

#include "nat/nat.h"

/* The widest integer that the target computes with directly, and the limbs that always fit it. */
#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide_word;
#else
typedef uint64_t wide_word;
#endif
constexpr size_t BINARY_GCD_LENGTH_MAX = sizeof(wide_word) / sizeof(limb);

/* Return whether `a` leaves the sign bit of a wide_word clear. It can have one more, small limb. */
static inline bool can_use_binary_gcd(nat a)
{
    /* 2^127 / B^4 or 2^63 / B^2, rounded down. */
    constexpr limb EXTRA_LIMB_LIMIT = sizeof(wide_word) == 16 ? 170 : 9;
    size_t length = nat_get_limb_count(a);
    return length <= BINARY_GCD_LENGTH_MAX ||
           (length == BINARY_GCD_LENGTH_MAX + 1 &&
            nat_get_bignum(a)->limbs[length - 1] < EXTRA_LIMB_LIMIT);
}

/* Return gcd(a, b), where both are positive and satisfy can_use_binary_gcd. */
nat compute_binary_gcd(nat a, nat b);

#endif
