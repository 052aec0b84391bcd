/* Multiplication of limb arrays, by the method that suits their lengths. */
#ifndef LIMN_MUL_H
#define LIMN_MUL_H

#include "nat/limbs.h"

/* Compute sum += sign * a * b modulo B^sum_length. */
void limbs_addmul(limb *sum, size_t sum_length, struct limb_view a, struct limb_view b,
                  enum sign sign);

#endif
