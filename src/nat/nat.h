/* Natural numbers of any length, as immutable one-word values.
 *
 * A small number, up to NAT_SMALL_MAX, is stored in the word, and the inline functions below handle
 * it in a few instructions. The word of a big number encodes the address of its limbs, which are in
 * scratch memory. */
#ifndef LIMN_NAT_H
#define LIMN_NAT_H

#include "base/scratch.h"
#include "base/string_view.h"
#include "nat/limbs.h"

constexpr size_t NAT_SMALL_LIMB_COUNT = 2;
constexpr uint64_t NAT_SMALL_MAX = (uint64_t)LIMB_BASE * LIMB_BASE - 1;

/* The word of a big number is this tag plus a quarter of its address. That word, and its sum with
 * any other word, exceeds every small number. */
constexpr uint64_t NAT_BIG_TAG = UINT64_C(1) << 62;

typedef struct {
    uint64_t small; /* the value if it is small; otherwise at least NAT_BIG_TAG */
} nat;

struct bignum {
    size_t length; /* in a nat: above NAT_SMALL_LIMB_COUNT, with no leading zero limb */
    limb limbs[];
};

struct divmod_result {
    nat quotient, remainder;
};

/* Allocate `length` uninitialized limbs. Fill them, and then call nat_wrap_bignum. */
struct bignum *bignum_alloc(size_t length);

/* Normalize `bignum` and return it as a nat, without copying its limbs. */
nat nat_wrap_bignum(struct bignum *bignum);

/* Return the value of the `length` limbs at `limbs`, copied into scratch memory if it is big. */
nat nat_copy_from_limbs(const limb *limbs, size_t length);

/* Copy the limbs of `a` to `limbs`, and pad them with zeros to `length`. */
void nat_copy_to_limbs(nat a, limb *limbs, size_t length);

/* The slow paths of the inline functions below. */
bool nat_is_less_slow(nat a, nat b);
nat nat_add_slow(nat a, nat b);
nat nat_sub_slow(nat a, nat b);
nat nat_mul_slow(nat a, nat b);
struct divmod_result nat_divmod_slow(nat a, nat b);

static inline nat nat_make_small(uint64_t value)
{
    assert(value <= NAT_SMALL_MAX);
    return (nat){value};
}

static inline bool nat_is_small(nat a)
{
    return a.small < NAT_BIG_TAG;
}

static inline bool nat_is_zero(nat a)
{
    return a.small == 0;
}

/* Return the limbs of `a`, which must be big. */
static inline const struct bignum *nat_get_bignum(nat a)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return (const struct bignum *)(uintptr_t)(a.small << 2);
}

/* Return a number of limbs that can hold `a`. It is exact if `a` is big. */
static inline size_t nat_get_limb_count(nat a)
{
    return nat_is_small(a) ? NAT_SMALL_LIMB_COUNT : nat_get_bignum(a)->length;
}

/* Return min(a, limit), for limit <= NAT_SMALL_MAX. */
static inline uint64_t nat_clamp(nat a, uint64_t limit)
{
    return min_u64(a.small, limit);
}

/* Free all that was allocated since `mark` except `result`, and return `result`. A number can
 * exceed 100 KiB, so a long calculation that kept its temporaries would break the memory bound. */
static inline nat nat_release_temporaries(nat result, scratch_mark mark)
{
    scratch_release_except(mark, nat_is_small(result) ? nullptr : nat_get_bignum(result));
    return result;
}

/* Return a < b. */
static inline bool nat_is_less(nat a, nat b)
{
    return (a.small & b.small) < NAT_BIG_TAG ? a.small < b.small : nat_is_less_slow(a, b);
}

/* Return a + b. */
static inline nat nat_add(nat a, nat b)
{
    uint64_t sum = a.small + b.small;
    return sum <= NAT_SMALL_MAX ? nat_make_small(sum) : nat_add_slow(a, b);
}

/* Return a - b, for a >= b. */
static inline nat nat_sub(nat a, nat b)
{
    return nat_is_small(a) ? nat_make_small(a.small - b.small) : nat_sub_slow(a, b);
}

/* Return a * b. */
static inline nat nat_mul(nat a, nat b)
{
    return (a.small | b.small) < LIMB_BASE ? (nat){a.small * b.small} : nat_mul_slow(a, b);
}

/* Return the quotient and the remainder of a / b, for b > 0. */
static inline struct divmod_result nat_divmod(nat a, nat b)
{
    if ((a.small | b.small) >= NAT_BIG_TAG)
        return nat_divmod_slow(a, b);
    return (struct divmod_result){{a.small / b.small}, {a.small % b.small}};
}

/* Return a mod b, for b > 0. */
static inline nat nat_mod(nat a, nat b)
{
    scratch_mark mark = scratch_get_mark();
    return nat_release_temporaries(nat_divmod(a, b).remainder, mark);
}

#endif
