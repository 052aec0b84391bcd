/* The vectorized inner loops, and the thresholds that depend on their speed.
 *
 * Each loop is written once, in a *_kernel.h file, for any vector width. kernels_avx2.c and
 * kernels_generic.c each compile them for one instruction set, and the CPU selects one at run time.
 * Function multiversioning would need ifunc, which musl lacks. */
#ifndef LIMN_KERNELS_H
#define LIMN_KERNELS_H

#include "nat/limbs.h"

#include <assert.h>
#include <float.h>

#if defined __FAST_MATH__ || defined __ASSOCIATIVE_MATH__
#error "limn's arithmetic needs IEEE 754 semantics: build without -ffast-math, -Ofast and the like"
#endif

/* clang has no macro for the options that make up -ffast-math, but it can turn them off. */
#ifdef __clang__
#pragma clang fp reassociate(off) reciprocal(off)
#endif

/* On i386, GCC warns that the ABI of a vector depends on MMX and SSE, and a call that returns one
 * in an MMX register would corrupt the x87 state. Every function that passes a vector is
 * always_inline. */
#pragma GCC diagnostic ignored "-Wpsabi"

/* The vector kernels need doubles in hardware, with no x87 excess precision. */
#if FLT_EVAL_METHOD == 0 && !defined __SOFTFP__ && !defined __riscv_float_abi_soft
#define HAS_VECTOR_KERNELS
#if defined __x86_64__ && !defined LIMN_PORTABLE
#define HAS_AVX2_KERNELS
#endif
#endif

/* Transform lengths count the limbs of a product. The minimum fills a vector of limbs, and the
 * error bound in fft_kernel.h sets the maximum. */
constexpr size_t FFT_LENGTH_MIN = 8;
constexpr size_t FFT_LENGTH_MAX = 4096;
constexpr size_t FFT_ORDER_MAX = 2;

/* See fft.h. A spectrum has 2 * length doubles, and a factor takes two spectra. */
struct fft_workspace {
    size_t length, order;
    double *factors, *operands, *product;
};

/* The limbs of x and y at one index, as two lanes. A balanced limb is under 0.52 B in magnitude. */
#ifdef HAS_VECTOR_KERNELS
typedef double balanced_limb, limb_product;
#else
typedef int32_t balanced_limb;
typedef int64_t limb_product;
#endif
typedef balanced_limb limb_lanes [[gnu::vector_size(2 * sizeof(balanced_limb)), gnu::aligned(8)]];

/* A limb_pair in balanced limbs, in carry-save form: the limbs at an index are the sums of the two
 * arrays there. Both arrays have BALANCED_PADDING_LENGTH entries below index 0 and above the
 * capacity, and every sum outside the `length` limbs is 0. The top limb of the larger number is
 * positive, so that number exceeds 0.47 B^(length - 1). */
struct balanced_pair {
    limb_lanes *remainders, *carries;
    size_t length;
};

/* A pass accesses one vector beyond each end. */
constexpr size_t BALANCED_PADDING_LENGTH = 2;

/* The map (x, y) -> (xx * x + xy * y, yx * x + yy * y). */
struct word_matrix {
    limb_lanes diagonal;     /* xx, yy */
    limb_lanes antidiagonal; /* xy, yx */
};

/* With entries up to this, a row's two products of balanced limbs sum to under 2^53. */
constexpr uint64_t WORD_MATRIX_ENTRY_MAX = 1 << 23;

/* A threshold is the least length at which a method is used, or SIZE_MAX if it never is. */
struct kernels {
    size_t mul_fft_threshold;      /* of the mean of two factors' lengths */
    size_t matrix_fft_threshold;   /* of a matrix's entries, and of its operands */
    size_t hgcd_threshold;         /* of the remainders and the cofactors together */
    size_t divrem_block_threshold; /* of the divisor; at least 5 */
    size_t hgcd_block_length_min;  /* a block has this length times a power of two */
    size_t hgcd_block_length_max;  /* at most half of fft_length_max */
    size_t fft_length_max;         /* a power of two, at most FFT_LENGTH_MAX */

    /* Multiply the limbs of `pair` by `matrix`. The result has at most one more limb. */
    void (*transform_limbs)(const struct balanced_pair *pair, const struct word_matrix *matrix);

    /* The functions of the same names in fft.h. */
    void (*set_factor)(struct fft_workspace *workspace, size_t index, struct limb_view factor);
    void (*set_operand)(struct fft_workspace *workspace, size_t index, struct limb_view operand,
                        enum sign sign);
    void (*multiply_row)(struct fft_workspace *workspace, size_t row);
    void (*add_product)(const struct fft_workspace *workspace, limb *sum, size_t sum_length,
                        size_t product_length, enum sign sign);
};

extern const struct kernels generic_kernels;

/* Return the AVX2 kernels, or nullptr if this build or this CPU has none. */
const struct kernels *find_avx2_kernels(void);

/* The kernels in use, or nullptr until get_kernels is called. Tests substitute their own. */
extern const struct kernels *active_kernels;

/* Set active_kernels to the fastest kernels that the CPU supports. */
void select_kernels(void);

static inline const struct kernels *get_kernels(void)
{
    if (!active_kernels)
        select_kernels();
    return active_kernels;
}

#endif
