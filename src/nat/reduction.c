#include "nat/reduction.h"

#include "base/scratch.h"
#include "nat/divrem.h"
#include "nat/mul.h"

/* Add `quotient` times one cofactor to the other: to x if `is_x_reduced`, and otherwise to y. */
static void update_cofactors(struct limb_pair *cofactors, struct limb_view quotient,
                             bool is_x_reduced)
{
    limb *sum = is_x_reduced ? cofactors->x : cofactors->y;
    const limb *factor = is_x_reduced ? cofactors->y : cofactors->x;
    size_t max_length = min_size(cofactors->length + quotient.length, cofactors->capacity);
    limbs_addmul(sum, max_length, quotient, make_normalized_view(factor, cofactors->length),
                 SIGN_PLUS);
    pair_normalize(cofactors, max_length);
}

bool reduce_by_division(struct reduction *reduction)
{
    struct limb_pair *remainders = &reduction->remainders;
    size_t length = remainders->length;
    bool is_x_reduced = limbs_is_less(remainders->y, remainders->x, length);
    limb *dividend = is_x_reduced ? remainders->x : remainders->y;
    struct limb_view divisor =
        make_normalized_view(is_x_reduced ? remainders->y : remainders->x, length);

    scratch_mark mark = scratch_get_mark();
    size_t quotient_length = length - divisor.length + 1;
    limb *quotient_limbs = scratch_alloc(quotient_length * sizeof *quotient_limbs);
    limbs_divrem(quotient_limbs, dividend, length, divisor);
    limbs_clear(dividend + divisor.length, quotient_length);
    if (limbs_normalize(dividend, divisor.length) <= reduction->floor_length) {
        limbs_add(dividend, length, divisor);
        limbs_add_signed(quotient_limbs, quotient_length, -1);
    }
    pair_normalize(remainders, divisor.length + 1);

    struct limb_view quotient = make_normalized_view(quotient_limbs, quotient_length);
    for (size_t i = 0; i < reduction->cofactor_count; i++)
        update_cofactors(&reduction->cofactors[i], quotient, is_x_reduced);
    scratch_release(mark);
    return quotient.length > 0;
}
