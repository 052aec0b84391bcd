/* Two numbers that the gcd algorithms update in place. */
#ifndef LIMN_LIMB_PAIR_H
#define LIMN_LIMB_PAIR_H

#include "nat/limbs.h"

/* Both are zero-padded to `capacity`, which exceeds `length`, the length of the larger. */
struct limb_pair {
    limb *x, *y;
    size_t length, capacity;
};

/* Return a pair of zeros in scratch memory. */
struct limb_pair pair_alloc(size_t capacity);

/* Set pair->length, given that it is at most `max_length`. */
static inline void pair_normalize(struct limb_pair *pair, size_t max_length)
{
    while (max_length > 0 && (pair->x[max_length - 1] | pair->y[max_length - 1]) == 0)
        max_length--;
    pair->length = max_length;
}

#endif
