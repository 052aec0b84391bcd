#include "nat/lehmer.h"

#include "base/scratch.h"
#include "nat/balanced_pair.h"
#include "nat/euclid.h"

static double combine_limbs(double high, double middle, double low)
{
    return (high * LIMB_BASE + middle) * LIMB_BASE + low;
}

/* Set `*matrix` to the magnitudes of the steps that the top three limbs of the remainders, with the
 * values `x` and `y`, determine. Return whether there are any.
 *
 * The larger is scaled to 2^50. Each word is then within 2 of its exact value: 1 for its
 * truncation, and 1/8 for each of five roundings and for the omitted limbs. The floor of 2^27 keeps
 * the entries at most 2^23, so that error changes a result by at most 2^25. Both remainders thus
 * stay above 2^-24 * 0.47 B^(length - 1) > B^(length - 2). They keep length - 1 limbs, which is at
 * least the target length, and so exceeds the reduction's floor. */
static inline bool find_word_matrix(double x, double y, struct word_matrix *matrix)
{
    constexpr uint64_t WORD_MAX = UINT64_C(1) << 50;
    constexpr int64_t WORD_FLOOR = WORD_MAX / WORD_MATRIX_ENTRY_MAX;
    double scale = (double)WORD_MAX / (x > y ? x : y);
    int64_t x_word = (int64_t)(x * scale);
    int64_t y_word = (int64_t)(y * scale);
    if (x_word < WORD_FLOOR || y_word < WORD_FLOOR)
        return false;
    /* Both entries of a row fit one cofactor, which halves the work. */
    struct euclid_rows rows =
        reduce_words((struct euclid_row){(uint64_t)x_word, {1}},
                     (struct euclid_row){(uint64_t)y_word, {UINT64_C(1) << 32}}, WORD_FLOOR);
    int32_t xy = (int32_t)(rows.x.cofactors[0] >> 32);
    int32_t yx = (int32_t)rows.y.cofactors[0];
    matrix->diagonal =
        (limb_lanes){(int32_t)rows.x.cofactors[0], (int32_t)(rows.y.cofactors[0] >> 32)};
    matrix->antidiagonal = (limb_lanes){xy, yx};
    return xy > 0 || yx > 0;
}

static bool find_first_matrix(const struct limb_pair *remainders, struct word_matrix *matrix)
{
    const limb *x = remainders->x + remainders->length - 3;
    const limb *y = remainders->y + remainders->length - 3;
    return find_word_matrix(combine_limbs(x[2], x[1], x[0]), combine_limbs(y[2], y[1], y[0]),
                            matrix);
}

static bool find_next_matrix(const struct balanced_pair *remainders, struct word_matrix *matrix)
{
    limb_lanes high = get_balanced_limbs(remainders, remainders->length - 1);
    limb_lanes middle = get_balanced_limbs(remainders, remainders->length - 2);
    limb_lanes low = get_balanced_limbs(remainders, remainders->length - 3);
    return find_word_matrix(combine_limbs(high[0], middle[0], low[0]),
                            combine_limbs(high[1], middle[1], low[1]), matrix);
}

bool lehmer_reduce(struct reduction *reduction, size_t target_length)
{
    struct word_matrix matrix;
    if (!find_first_matrix(&reduction->remainders, &matrix))
        return false;

    scratch_mark mark = scratch_get_mark();
    struct balanced_pair remainders = convert_to_balanced(&reduction->remainders);
    struct balanced_pair cofactors[REDUCTION_COFACTOR_COUNT_MAX];
    size_t cofactor_count = reduction->cofactor_count;
    for (size_t i = 0; i < cofactor_count; i++)
        cofactors[i] = convert_to_balanced(&reduction->cofactors[i]);
    do {
        transform_pair(&remainders, &(struct word_matrix){matrix.diagonal, -matrix.antidiagonal});
        for (size_t i = 0; i < cofactor_count; i++)
            transform_pair(&cofactors[i], &matrix);
    } while (remainders.length > target_length && find_next_matrix(&remainders, &matrix));

    convert_from_balanced(&reduction->remainders, &remainders);
    for (size_t i = 0; i < cofactor_count; i++)
        convert_from_balanced(&reduction->cofactors[i], &cofactors[i]);
    scratch_release(mark);
    return true;
}
