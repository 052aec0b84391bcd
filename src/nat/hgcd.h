/* The half-gcd: reduction of long remainders in O(n log^2 n) time, up to the longest FFT. */
#ifndef LIMN_HGCD_H
#define LIMN_HGCD_H

#include "nat/reduction.h"

/* Take steps until the remainders have at most `target_length` limbs, or the floor allows no more.
 * `target_length` is at least 2, and exceeds the floor. If `reduction` has two cofactor pairs, they
 * must start as the columns of the identity matrix. Return whether any step was taken. */
bool hgcd_reduce(struct reduction *reduction, size_t target_length);

#endif
