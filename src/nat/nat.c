#include "nat/nat.h"

#include "nat/divrem.h"
#include "nat/mul.h"

#include <stdckdint.h>

static_assert(UINTPTR_MAX <= UINT64_MAX && alignof(struct bignum) >= 4, "an address fits a nat");

struct bignum *bignum_alloc(size_t length)
{
    struct bignum *bignum = scratch_alloc(sizeof *bignum + length * sizeof *bignum->limbs);
    bignum->length = length;
    return bignum;
}

static nat make_small_from_limbs(const limb *limbs, size_t length)
{
    uint64_t value = 0;
    while (length > 0)
        value = value * LIMB_BASE + limbs[--length];
    return nat_make_small(value);
}

nat nat_wrap_bignum(struct bignum *bignum)
{
    bignum->length = limbs_normalize(bignum->limbs, bignum->length);
    if (bignum->length <= NAT_SMALL_LIMB_COUNT)
        return make_small_from_limbs(bignum->limbs, bignum->length);
    return (nat){NAT_BIG_TAG + ((uintptr_t)bignum >> 2)};
}

nat nat_copy_from_limbs(const limb *limbs, size_t length)
{
    length = limbs_normalize(limbs, length);
    if (length <= NAT_SMALL_LIMB_COUNT)
        return make_small_from_limbs(limbs, length);
    struct bignum *bignum = bignum_alloc(length);
    memcpy(bignum->limbs, limbs, length * sizeof *limbs);
    return nat_wrap_bignum(bignum);
}

/* Return the limbs of the nat `a`. Those of a small number last until the enclosing block ends. */
#define GET_LIMB_VIEW(a) make_limb_view(a, (limb[NAT_SMALL_LIMB_COUNT]){})

static inline struct limb_view make_limb_view(nat a, limb buffer[NAT_SMALL_LIMB_COUNT])
{
    if (!nat_is_small(a))
        return (struct limb_view){nat_get_bignum(a)->limbs, nat_get_bignum(a)->length};
    buffer[0] = (limb)(a.small % LIMB_BASE);
    buffer[1] = (limb)(a.small / LIMB_BASE);
    return make_normalized_view(buffer, NAT_SMALL_LIMB_COUNT);
}

void nat_copy_to_limbs(nat a, limb *limbs, size_t length)
{
    struct limb_view view = GET_LIMB_VIEW(a);
    assert(view.length <= length);
    memcpy(limbs, view.limbs, view.length * sizeof *limbs);
    for (size_t i = view.length; i < length; i++)
        limbs[i] = 0;
}

static struct bignum *copy_to_bignum(nat a, size_t length)
{
    struct bignum *copy = bignum_alloc(length);
    nat_copy_to_limbs(a, copy->limbs, length);
    return copy;
}

/* Return a < b, where both are big. */
bool nat_is_less_slow(nat a, nat b)
{
    const struct bignum *x = nat_get_bignum(a);
    const struct bignum *y = nat_get_bignum(b);
    if (x->length != y->length)
        return x->length < y->length;
    return limbs_is_less(x->limbs, y->limbs, x->length);
}

nat nat_add_slow(nat a, nat b)
{
    if (nat_is_zero(b))
        return a;
    struct limb_view addend = GET_LIMB_VIEW(b);
    nat longer = nat_get_limb_count(a) < addend.length ? b : a;
    struct bignum *sum = copy_to_bignum(a, nat_get_limb_count(longer) + 1);
    limbs_add(sum->limbs, sum->length, addend);
    return nat_wrap_bignum(sum);
}

nat nat_sub_slow(nat a, nat b)
{
    assert(!nat_is_less(a, b));
    if (nat_is_zero(b))
        return a;
    struct bignum *difference = copy_to_bignum(a, nat_get_limb_count(a));
    limbs_sub(difference->limbs, difference->length, GET_LIMB_VIEW(b));
    return nat_wrap_bignum(difference);
}

nat nat_mul_slow(nat a, nat b)
{
    if (b.small == 1)
        return a;
    uint64_t word;
    if (!ckd_mul(&word, a.small, b.small) && word <= NAT_SMALL_MAX)
        return nat_make_small(word);
    struct limb_view x = GET_LIMB_VIEW(a);
    struct limb_view y = GET_LIMB_VIEW(b);
    struct bignum *product = bignum_alloc(x.length + y.length);
    limbs_clear(product->limbs, product->length);
    limbs_addmul(product->limbs, product->length, x, y, SIGN_PLUS);
    return nat_wrap_bignum(product);
}

struct divmod_result nat_divmod_slow(nat a, nat b)
{
    assert(!nat_is_zero(b));
    if (b.small == 1)
        return (struct divmod_result){a, nat_make_small(0)};
    if (nat_is_less(a, b))
        return (struct divmod_result){nat_make_small(0), a};
    struct limb_view divisor = GET_LIMB_VIEW(b);
    size_t length = nat_get_limb_count(a);
    struct bignum *quotient = bignum_alloc(length - divisor.length + 1);
    struct bignum *remainder = copy_to_bignum(a, length + 1);
    limbs_divrem(quotient->limbs, remainder->limbs, length, divisor);
    remainder->length = divisor.length;
    return (struct divmod_result){nat_wrap_bignum(quotient), nat_wrap_bignum(remainder)};
}
