#include "nat/limbs.h"

void limbs_add(limb *a, size_t length, struct limb_view b)
{
    limb carry = 0;
    for (size_t i = 0; i < b.length || (i < length && carry > 0); i++) {
        limb sum = a[i] + (i < b.length ? b.limbs[i] : 0) + carry;
        carry = sum >= LIMB_BASE;
        a[i] = sum - carry * LIMB_BASE;
    }
}

void limbs_sub(limb *a, size_t length, struct limb_view b)
{
    limb borrow = 0;
    for (size_t i = 0; i < b.length || (i < length && borrow > 0); i++) {
        limb subtrahend = (i < b.length ? b.limbs[i] : 0) + borrow;
        borrow = a[i] < subtrahend;
        a[i] = a[i] + borrow * LIMB_BASE - subtrahend;
    }
}

void limbs_add_signed(limb *a, size_t length, int64_t addend)
{
    uint64_t carry = CARRY_BIAS + (uint64_t)addend;
    for (size_t i = 0; i < length && carry != CARRY_BIAS; i++)
        a[i] = propagate_carry(&carry, a[i]);
}
