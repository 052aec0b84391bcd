/* Seeded limb arrays, and a naive product to check nat/ against at lengths that are too slow for
 * tools/decimal.c. */
#ifndef LIMB_ORACLE_H
#define LIMB_ORACLE_H

#include "base/scratch.h"
#include "nat/limbs.h"
#include "tools/tool.h"

static uint64_t random_state = 1;

static inline size_t generate_size(size_t min, size_t max)
{
    return (size_t)generate_in_range(&random_state, min, max);
}

/* Return `length` limbs in scratch memory, with a capacity of one more. Carries and quotient
 * estimates fail at zeros, nines and their neighbours, so some arrays have runs of those. */
static inline limb *generate_limbs(size_t length)
{
    static const limb edge_limbs[] = {
        0, 0, 1, LIMB_BASE / 2, LIMB_BASE / 2 + 1, LIMB_BASE - 2, LIMB_BASE - 1, LIMB_BASE - 1};
    size_t edge_quarters = generate_size(0, 4);
    size_t max_run_length = generate_size(0, 1) ? 1 : length;
    limb *limbs = scratch_alloc((length + 1) * sizeof *limbs);
    for (size_t i = 0; i < length;) {
        bool is_edge = generate_size(0, 3) < edge_quarters;
        limb edge = edge_limbs[generate_size(0, COUNT_OF(edge_limbs) - 1)];
        for (size_t end = min_size(length, i + generate_size(1, max_run_length)); i < end; i++)
            limbs[i] = is_edge ? edge : (limb)generate_size(0, LIMB_BASE - 1);
    }
    return limbs;
}

static inline limb *copy_limbs(const limb *limbs, size_t length)
{
    return memcpy(scratch_alloc((length + 1) * sizeof *limbs), limbs, length * sizeof *limbs);
}

/* Compute sum += sign * a * b modulo B^sum_length, a row at a time. */
static inline void addmul_naive(limb *sum, size_t sum_length, struct limb_view a,
                                struct limb_view b, enum sign sign)
{
    for (size_t row = 0; row < a.length; row++) {
        int64_t carry = 0;
        for (size_t j = 0; row + j < sum_length && (j < b.length || carry != 0); j++) {
            int64_t product = j < b.length ? (int64_t)a.limbs[row] * b.limbs[j] : 0;
            int64_t total = sum[row + j] + sign * product + carry;
            carry = total / LIMB_BASE - (total % LIMB_BASE < 0);
            sum[row + j] = (limb)(total - carry * LIMB_BASE);
        }
    }
}

static inline bool are_limbs_equal(const limb *a, const limb *b, size_t length)
{
    return memcmp(a, b, length * sizeof *a) == 0;
}

#endif
