/* Multiplication of pairs by a 2x2 matrix of long entries. */
#ifndef LIMN_MATRIX_H
#define LIMN_MATRIX_H

#include "nat/kernels.h"
#include "nat/limb_pair.h"

/* A matrix that is ready to multiply several pairs. */
struct long_matrix {
    struct limb_view entries[4]; /* xx, xy, yx, yy */
    size_t entry_length;         /* of the longest */
    struct fft_workspace fft;    /* with a length of 0 if the entries are too short for the FFT */
};

/* Return the matrix whose columns are (xx, yx) and (xy, yy), which must outlive it. The pairs that
 * it multiplies have about `operand_length` limbs. It allocates scratch memory. */
struct long_matrix matrix_prepare(const struct limb_pair columns[2], size_t operand_length);

/* Multiply the low `operand_length` limbs of `pair` by `matrix`, and add the limbs above them
 * unchanged. xy and yx have the sign `cross_sign`. Both results are nonnegative, and have at most
 * `max_length` limbs. */
void matrix_multiply_pair(struct long_matrix *matrix, enum sign cross_sign, struct limb_pair *pair,
                          size_t operand_length, size_t max_length);

#endif
