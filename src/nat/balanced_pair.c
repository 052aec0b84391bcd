#include "nat/balanced_pair.h"

#include "base/scratch.h"

struct balanced_pair convert_to_balanced(const struct limb_pair *pair)
{
    size_t array_length =
        pair->capacity + 1 + 2 * BALANCED_PADDING_LENGTH; /* Balancing adds a limb. */
    size_t size = 2 * array_length * sizeof(limb_lanes);
    limb_lanes *arrays = memset(scratch_alloc(size), 0, size);
    limb_lanes *remainders = arrays + BALANCED_PADDING_LENGTH;
    int32_t x_carry = 0;
    int32_t y_carry = 0;
    for (size_t i = 0; i < pair->length; i++) {
        int32_t x = (int32_t)pair->x[i] + x_carry;
        int32_t y = (int32_t)pair->y[i] + y_carry;
        x_carry = pair->x[i] > LIMB_BASE / 2;
        y_carry = pair->y[i] > LIMB_BASE / 2;
        remainders[i] =
            (limb_lanes){x - x_carry * (int32_t)LIMB_BASE, y - y_carry * (int32_t)LIMB_BASE};
    }
    remainders[pair->length] = (limb_lanes){x_carry, y_carry};
    return (struct balanced_pair){remainders, remainders + array_length,
                                  pair->length + (size_t)(x_carry | y_carry)};
}

/* Return the limb for a `balanced` limb less `*borrow`, and leave the next borrow there. */
static limb resolve_borrow(balanced_limb balanced, limb *borrow)
{
    limb difference = (limb)(int32_t)balanced - *borrow;
    *borrow = difference >> 31;
    return difference + (-*borrow & LIMB_BASE);
}

void convert_from_balanced(struct limb_pair *pair, const struct balanced_pair *balanced)
{
    size_t length = min_size(balanced->length, pair->capacity);
    limb x_borrow = 0;
    limb y_borrow = 0;
    for (size_t i = 0; i < length; i++) {
        limb_lanes limbs = get_balanced_limbs(balanced, i);
        pair->x[i] = resolve_borrow(limbs[0], &x_borrow);
        pair->y[i] = resolve_borrow(limbs[1], &y_borrow);
    }
    for (size_t i = length; i < pair->length; i++)
        pair->x[i] = pair->y[i] = 0;
    pair_normalize(pair, length);
}
