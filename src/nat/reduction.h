/* The state of a gcd computation, and its division step.
 *
 * A step subtracts a multiple of one remainder from the other, and adds the same multiple of its
 * cofactor to the other's. The remainders stay positive and are never swapped, so any sequence of
 * steps is a matrix with the determinant 1 and entries of known sign:
 *
 *     remainders:  x' = xx * x - xy * y     y' = yy * y - yx * x
 *     cofactors:   x' = xx * x + xy * y     y' = yy * y + yx * x
 *
 * Inverting it shows that no entry exceeds max(x, y) / min(x', y'). */
#ifndef LIMN_REDUCTION_H
#define LIMN_REDUCTION_H

#include "nat/limb_pair.h"

constexpr size_t REDUCTION_COFACTOR_COUNT_MAX = 2;

struct reduction {
    struct limb_pair remainders;
    size_t floor_length; /* the floor: both remainders are, and stay, longer than this */
    struct limb_pair *cofactors;
    size_t cofactor_count;
};

/* Take one step, with the largest multiple that the floor allows. Return false if that is 0. */
bool reduce_by_division(struct reduction *reduction);

#endif
