/* Lehmer's method: the leading bits of the remainders determine a run of steps, which one pass over
 * the limbs then applies. It takes quadratic time. */
#ifndef LIMN_LEHMER_H
#define LIMN_LEHMER_H

#include "nat/reduction.h"

/* Take steps until the remainders have at most `target_length` limbs, or the next quotient is too
 * large for a word matrix. `target_length` is at least 2, exceeds the floor, and is less than the
 * remainders' length. Return whether any step was taken. */
bool lehmer_reduce(struct reduction *reduction, size_t target_length);

#endif
