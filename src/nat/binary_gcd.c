/* A step replaces two odd numbers with the smaller one and the odd part of their difference. The
 * comparison is unpredictable, so it becomes a mask: the sign of the difference. */
#include "nat/binary_gcd.h"

#include <assert.h>

static wide_word convert_to_wide_word(nat a)
{
    if (nat_is_small(a))
        return a.small;
    wide_word value = 0;
    for (size_t i = nat_get_limb_count(a); i-- > 0;)
        value = value * LIMB_BASE + nat_get_bignum(a)->limbs[i];
    return value;
}

static nat convert_from_wide_word(wide_word value)
{
    if (value <= NAT_SMALL_MAX)
        return nat_make_small((uint64_t)value);
    limb limbs[BINARY_GCD_LENGTH_MAX + 1];
    for (size_t i = 0; i < COUNT_OF(limbs); i++, value /= LIMB_BASE)
        limbs[i] = (limb)(value % LIMB_BASE);
    return nat_copy_from_limbs(limbs, COUNT_OF(limbs));
}

/* Return gcd(a, b), for odd `a` and `b` under 2^63. */
static uint64_t compute_narrow_gcd(uint64_t a, uint64_t b)
{
    while (a != b) {
        uint64_t difference = a - b;
        uint64_t sign_mask = -(difference >> 63);
        b += difference & sign_mask;
        a = ((difference ^ sign_mask) - sign_mask) >> __builtin_ctzg(difference);
    }
    return a;
}

#ifdef __SIZEOF_INT128__

/* Return gcd(a, b), for odd `a` and `b` under 2^127. A step on explicit halves is 1.5 times as fast
 * as one on a wide_word. */
static wide_word compute_odd_gcd(wide_word a, wide_word b)
{
    uint64_t a_low = (uint64_t)a;
    uint64_t b_low = (uint64_t)b;
    uint64_t a_high = (uint64_t)(a >> 64);
    uint64_t b_high = (uint64_t)(b >> 64);
    while ((a_high | b_high | (a_low | b_low) >> 63) != 0) {
        uint64_t low = a_low - b_low;
        uint64_t high = a_high - b_high - (a_low < b_low);
        uint64_t sign_mask = -(high >> 63);
        b_low ^= (a_low ^ b_low) & sign_mask;
        b_high ^= (a_high ^ b_high) & sign_mask;
        if (low == 0) {
            if (high == 0)
                return (wide_word)a_high << 64 | a_low;
            a_low = ((high ^ sign_mask) - sign_mask) >> __builtin_ctzg(high);
            a_high = 0;
            continue;
        }
        int shift = __builtin_ctzg(low);
        a_low = ((low ^ sign_mask) - sign_mask) >> shift | (high ^ sign_mask) << (64 - shift);
        a_high = (high ^ sign_mask) >> shift;
    }
    return compute_narrow_gcd(a_low, b_low);
}

#else

static wide_word compute_odd_gcd(wide_word a, wide_word b)
{
    return compute_narrow_gcd(a, b);
}

#endif

nat compute_binary_gcd(nat a, nat b)
{
    wide_word x = convert_to_wide_word(a);
    assert(x > 0);
    /* One division removes the excess length of `b`, which would take a step for every two bits. */
    wide_word y = convert_to_wide_word(b) % x;
    if (y == 0)
        return a;
    wide_word odd_gcd = compute_odd_gcd(x >> __builtin_ctzg(x), y >> __builtin_ctzg(y));
    return convert_from_wide_word(odd_gcd << __builtin_ctzg(x | y));
}
