/* Conversion and multiplication of the balanced_pair of kernels.h, on which Lehmer's method works.
 */
#ifndef LIMN_BALANCED_PAIR_H
#define LIMN_BALANCED_PAIR_H

#include "nat/kernels.h"
#include "nat/limb_pair.h"

/* Return a copy of `pair` in scratch memory, which can hold the same values. */
struct balanced_pair convert_to_balanced(const struct limb_pair *pair);

/* Set `pair` to `balanced`, which is not negative, and fits it. */
void convert_from_balanced(struct limb_pair *pair, const struct balanced_pair *balanced);

[[gnu::always_inline]]
static inline limb_lanes get_balanced_limbs(const struct balanced_pair *pair, size_t index)
{
    return pair->remainders[index] + pair->carries[index];
}

/* Multiply `pair` by `matrix`. The results are not negative, and not both 0. */
static inline void transform_pair(struct balanced_pair *pair, const struct word_matrix *matrix)
{
    get_kernels()->transform_limbs(pair, matrix);
    size_t top = pair->length;
    while (get_balanced_limbs(pair, top)[0] == 0 && get_balanced_limbs(pair, top)[1] == 0)
        top--;
    pair->length = top + 1;
}

#endif
