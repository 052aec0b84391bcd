/* The inner loop of Lehmer's method: a pair of numbers times a matrix of words.
 *
 * Each column is an integer under 2 * 2^23 * 0.52 B < 2^53, and so is exact in a double. Dividing
 * it by B leaves a remainder of at most 0.51 B in magnitude, and a quotient under 0.01 B, which is
 * the carry into the next limb. Their sum is a balanced limb again, so no carry propagates further.
 * The next pass adds them as it loads them, which saves a shuffle across lanes. */
#ifndef LIMN_TRANSFORM_KERNEL_H
#define LIMN_TRANSFORM_KERNEL_H

#include "nat/vector.h"

/* The limb_lanes of this many indices fill a vector. */
constexpr size_t VECTOR_LIMB_COUNT = LANE_COUNT / 2;
static_assert(VECTOR_LIMB_COUNT <= BALANCED_PADDING_LENGTH);

typedef balanced_limb balanced_vector [[gnu::vector_size(LANE_COUNT * sizeof(balanced_limb))]];
typedef limb_product column_vector [[gnu::vector_size(LANE_COUNT * sizeof(limb_product))]];

/* For doubles, these two change nothing. */
#define WIDEN(vector) __builtin_convertvector(vector, column_vector)
#define NARROW(vector) __builtin_convertvector(vector, balanced_vector)

/* Return columns / B, within 0.51. */
INLINE_KERNEL balanced_vector estimate_quotients(column_vector columns)
{
#ifdef HAS_VECTOR_KERNELS
    return ROUND_PRODUCT(columns, 1.0 / LIMB_BASE);
#else
    /* A 64-bit division is a library call on such targets. Both factors are under 2^31, and
     * truncating each causes an error under 0.005. */
    constexpr int64_t SCALED_RECIPROCAL = (INT64_C(1) << 60) / LIMB_BASE;
    return NARROW((WIDEN(NARROW(columns >> 22)) * SCALED_RECIPROCAL + (INT64_C(1) << 37)) >> 38);
#endif
}

INLINE_KERNEL column_vector compute_columns(const limb_lanes *remainders, const limb_lanes *carries,
                                            struct word_matrix m)
{
    balanced_vector limbs =
        LOAD_VECTOR(balanced_vector, remainders) + LOAD_VECTOR(balanced_vector, carries);
    balanced_vector swapped = __builtin_shufflevector(limbs, limbs, SWAP_PAIRS);
    balanced_vector diagonal = __builtin_shufflevector(m.diagonal, m.diagonal, REPEAT_PAIR);
    balanced_vector antidiagonal =
        __builtin_shufflevector(m.antidiagonal, m.antidiagonal, REPEAT_PAIR);
    return WIDEN(limbs) * WIDEN(diagonal) + WIDEN(swapped) * WIDEN(antidiagonal);
}

/* Going from the top down, a carry is read before it is overwritten. Computing the columns an
 * iteration early shortens the dependency chains that the CPU must overlap. */
KERNEL void transform_balanced_limbs(const struct balanced_pair *pair,
                                     const struct word_matrix *matrix)
{
    struct word_matrix local_matrix = *matrix;
    size_t vector_count = divide_rounding_up(pair->length, VECTOR_LIMB_COUNT);
    limb_lanes *remainders = pair->remainders + vector_count * VECTOR_LIMB_COUNT;
    limb_lanes *carries = pair->carries + vector_count * VECTOR_LIMB_COUNT;
    *remainders = (limb_lanes){}; /* It cancelled the carry that is about to be replaced. */
    remainders -= VECTOR_LIMB_COUNT;
    carries -= VECTOR_LIMB_COUNT;
    column_vector columns = compute_columns(remainders, carries, local_matrix);
#pragma GCC unroll 2
    for (; vector_count > 0; vector_count--) {
        column_vector next_columns = compute_columns(remainders - VECTOR_LIMB_COUNT,
                                                     carries - VECTOR_LIMB_COUNT, local_matrix);
        balanced_vector quotients = estimate_quotients(columns);
        balanced_vector new_remainders =
            NARROW(columns - WIDEN(quotients) * (limb_product)LIMB_BASE);
        memcpy(remainders, &new_remainders, sizeof new_remainders);
        memcpy(carries + 1, &quotients, sizeof quotients);
        columns = next_columns;
        remainders -= VECTOR_LIMB_COUNT;
        carries -= VECTOR_LIMB_COUNT;
    }
}

#endif
