/* Multiplication by a floating-point FFT. fft_kernel.h has the method and its error bound.
 *
 * A workspace multiplies a square matrix of factors, of order 1 or 2, by a column of operands. Each
 * is transformed once, however many products it takes part in. */
#ifndef LIMN_FFT_H
#define LIMN_FFT_H

#include "nat/kernels.h"

/* Return whether the FFT is faster than schoolbook multiplication for factors of these lengths. A
 * long factor amortizes the transform of a short one. */
static inline bool should_use_fft(size_t a_length, size_t b_length)
{
    size_t threshold = get_kernels()->mul_fft_threshold;
    return min_size(a_length, b_length) >= threshold / 2 && (a_length + b_length) / 2 >= threshold;
}

/* Return the transform length that multiplies a factor by the chunks of an operand most cheaply.
 * It exceeds `factor_length`, which is at most half of the kernels' fft_length_max. */
size_t fft_select_length(size_t factor_length, size_t operand_length);

/* Return a workspace in scratch memory, for products of at most `length` limbs. `length` comes from
 * fft_select_length. */
struct fft_workspace fft_alloc_workspace(size_t length, size_t order);

/* Set the matrix entry at `index`, in row-major order. This clobbers the product. */
static inline void fft_set_factor(struct fft_workspace *workspace, size_t index,
                                  struct limb_view factor)
{
    get_kernels()->set_factor(workspace, index, factor);
}

/* Set the operand at `index` to sign * operand. */
static inline void fft_set_operand(struct fft_workspace *workspace, size_t index,
                                   struct limb_view operand, enum sign sign)
{
    get_kernels()->set_operand(workspace, index, operand, sign);
}

/* Set the product to the dot product of the matrix's `row` and the operands. */
static inline void fft_multiply_row(struct fft_workspace *workspace, size_t row)
{
    get_kernels()->multiply_row(workspace, row);
}

/* Compute sum += sign * product modulo B^sum_length. `product_length` is the greatest sum of the
 * lengths of a factor and its operand. */
static inline void fft_add_product(const struct fft_workspace *workspace, limb *sum,
                                   size_t sum_length, size_t product_length, enum sign sign)
{
    assert(product_length <= workspace->length);
    get_kernels()->add_product(workspace, sum, sum_length, product_length, sign);
}

#endif
