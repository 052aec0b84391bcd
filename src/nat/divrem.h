/* Division of limb arrays. */
#ifndef LIMN_DIVREM_H
#define LIMN_DIVREM_H

#include "nat/limbs.h"

/* Divide the `length` limbs of `a` by `divisor`, which has no leading zero and is no longer than
 * `a`. Store length - divisor.length + 1 limbs in `quotient`. Leave the remainder in the low
 * divisor.length limbs of `a`, and clobber the others. `a` has a capacity of length + 1 limbs. */
void limbs_divrem(limb *quotient, limb *a, size_t length, struct limb_view divisor);

#endif
