/* Schoolbook multiplication, in quadratic time. */
#ifndef LIMN_MUL_BASECASE_H
#define LIMN_MUL_BASECASE_H

#include "nat/limbs.h"

/* The number of limb products that a uint64_t can sum, with 2 * 10^18 left for a carry. */
constexpr size_t MUL_BLOCK_LENGTH = 16;

/* Implement limbs_addmul for shorter.length <= longer.length. */
void limbs_addmul_basecase(limb *sum, size_t sum_length, struct limb_view shorter,
                           struct limb_view longer, enum sign sign);

#endif
