/* The vector loops of the FFT multiplication.
 *
 * Coefficients. A limb is split as low + 10^5 * high, with |low| <= 50,000 and 0 <= high <= 10,000.
 * With t = sqrt(B), that is low + (sqrt(10) * high) * t, so a number is a real polynomial in t with
 * two coefficients a limb. In a product, the even coefficients are integers, and the odd ones are
 * integers times sqrt(10).
 *
 * Transform. A product of N limbs has under 2N real coefficients, so it is determined by its
 * remainder modulo t^N - i, whose real and imaginary parts are its two halves. This right-angle
 * convolution needs no zero padding. Each node of the tree in fft_roots.h splits a remainder modulo
 * t^2n - r into those modulo t^n - sqrt(r) and t^n + sqrt(r). The splitting stops at M leaves of
 * LANE_COUNT coefficients, which are multiplied directly, so no butterfly crosses lanes.
 *
 * Rounding error. Let u = 2^-53, and |a| be the Euclidean norm of a's coefficients. An addition
 * has a relative error of at most u, and a root 5u. A complex product has (1 + sqrt(2)) u,
 * whichever of its real products the compiler contracts to FMA.
 *  1. On each path, a radix-4 pass has two additions and one product by a root: under 9.42u. As
 *     N <= 4096 and LANE_COUNT >= 2, M <= 2^11, so there are at most five such passes and one of
 *     radix 2, with one addition: under 56u. The weight sqrt(10) makes that 58u.
 *  2. Each pass is a multiple of a unitary map, so a forward transform has the norm sqrt(M) |a|,
 *     and an error of norm at most 58u times that.
 *  3. A coefficient of a leaf's product is a dot product, and an output coefficient is the mean
 *     of those over the leaves, each times a root. By Cauchy-Schwarz, the magnitudes of all its
 *     terms sum to at most |a| |b|, and each forward transform adds at most 58u |a| |b| of error.
 *  4. A term then passes through the leaf's root (7.42u), a sum of at most 16 real products in
 *     each component (16 sqrt(2) u), and the inverse transform and the weight (58u). With step 3,
 *     that is under 205u.
 *  5. A limb adds at most 50,000^2 + 10 * 10,000^2 = 3.5 * 10^9 to |a|^2. The two lengths sum to at
 *     most N, so their geometric mean is at most N / 2, and |a| |b| < 7.2 * 10^12.
 * A matrix row sums two products, so its error is under 2 * 7.2 * 10^12 * 205u < 0.33, and rounding
 * to nearest gives the exact coefficients. */
#ifndef LIMN_FFT_KERNEL_H
#define LIMN_FFT_KERNEL_H

#include "nat/fft_butterfly_kernel.h"

static_assert(FFT_LENGTH_MAX <= 4096 && FFT_ORDER_MAX <= 2, "the rounding error is under 0.5");

constexpr double LOW_BASE = 1e5;
constexpr double HIGH_BASE = LIMB_BASE / LOW_BASE;
constexpr double SQRT_10 = 3.16227766016837933200;
constexpr double INVERSE_SQRT_10 = 0.316227766016837933200;

/* A leaf of a factor, after its product with the leaf's root. A window of LANE_COUNT lanes is then
 * the leaf times a power of t, so that one unaligned load replaces a shuffle. */
struct factor_leaf {
    double re[2 * LANE_COUNT], im[2 * LANE_COUNT];
};

/* Return the address of the coefficients of limb `index` and the following ones in its vector. */
INLINE_KERNEL double_vector *locate_coefficients(struct complex_vector *spectrum, size_t fft_length,
                                                 size_t index)
{
    size_t leaf_index = (2 * index & (fft_length - 1)) / LANE_COUNT;
    return 2 * index < fft_length ? &spectrum[leaf_index].re : &spectrum[leaf_index].im;
}

/* Return LANE_COUNT limbs from `index` on, padded with zeros, in UNPACK_ORDER. */
INLINE_KERNEL double_vector load_limbs(struct limb_view a, size_t index)
{
    int32_vector limbs = {};
    if (index + LANE_COUNT <= a.length)
        limbs = LOAD_VECTOR(int32_vector, a.limbs + index);
    else
        for (size_t lane = 0; index + lane < a.length; lane++)
            limbs[lane] = (int32_t)a.limbs[index + lane];
    return __builtin_convertvector(__builtin_shufflevector(limbs, limbs, UNPACK_ORDER),
                                   double_vector);
}

/* Set `spectrum` to the transform of scale * a. `scale` is a power of two or its negative. */
KERNEL void compute_spectrum(struct complex_vector *spectrum, size_t fft_length, struct limb_view a,
                             double scale)
{
    assert(a.length <= fft_length);
    memset(spectrum, 0, fft_length / LANE_COUNT * sizeof *spectrum);
    for (size_t i = 0; i < a.length; i += LANE_COUNT) {
        double_vector limbs = load_limbs(a, i);
        double_vector high = ROUND_PRODUCT(limbs, 1 / LOW_BASE);
        double_vector even = (limbs - high * LOW_BASE) * scale;
        double_vector odd = high * (SQRT_10 * scale);
        *locate_coefficients(spectrum, fft_length, i) =
            __builtin_shufflevector(even, odd, UNPACK_LOW);
        *locate_coefficients(spectrum, fft_length, i + LANE_COUNT / 2) =
            __builtin_shufflevector(even, odd, UNPACK_HIGH);
    }
    transform_forward(spectrum, fft_length / LANE_COUNT);
}

/* The inverse transform multiplies by the leaf count, so the factor is divided by it. */
KERNEL void set_factor(struct fft_workspace *workspace, size_t index, struct limb_view factor)
{
    size_t leaf_count = workspace->length / LANE_COUNT;
    struct complex_vector *spectrum = (void *)workspace->product;
    compute_spectrum(spectrum, workspace->length, factor, 1 / (double)leaf_count);

    const struct fft_node *nodes = fft_get_nodes(2 * leaf_count) + leaf_count;
    struct factor_leaf *leaves = (struct factor_leaf *)workspace->factors + index * leaf_count;
    for (size_t i = 0; i < leaf_count; i++) {
        struct complex_vector wrapped =
            multiply_complex(spectrum[i], broadcast_root(nodes[i].root));
        memcpy(leaves[i].re, &wrapped.re, sizeof wrapped.re);
        memcpy(leaves[i].re + LANE_COUNT, &spectrum[i].re, sizeof wrapped.re);
        memcpy(leaves[i].im, &wrapped.im, sizeof wrapped.im);
        memcpy(leaves[i].im + LANE_COUNT, &spectrum[i].im, sizeof wrapped.im);
    }
}

KERNEL void set_operand(struct fft_workspace *workspace, size_t index, struct limb_view operand,
                        enum sign sign)
{
    struct complex_vector *spectra = (void *)workspace->operands;
    compute_spectrum(spectra + index * workspace->length / LANE_COUNT, workspace->length, operand,
                     sign);
}

/* The four real parts of a complex product. Separate sums shorten the dependency chains. */
struct partial_sums {
    double_vector re_re, im_im, re_im, im_re;
};

/* Add factor * operand, modulo the polynomial of their leaf, to `sums`. */
INLINE_KERNEL void addmul_leaf(struct partial_sums *sums, const struct factor_leaf *factor,
                               const struct complex_vector *operand)
{
#pragma GCC unroll 4
    for (size_t power = 0; power < LANE_COUNT; power++) {
        double_vector re = LOAD_VECTOR(double_vector, factor->re + LANE_COUNT - power);
        double_vector im = LOAD_VECTOR(double_vector, factor->im + LANE_COUNT - power);
        sums->re_re += re * operand->re[power];
        sums->im_im += im * operand->im[power];
        sums->re_im += re * operand->im[power];
        sums->im_re += im * operand->re[power];
    }
}

KERNEL void multiply_row(struct fft_workspace *workspace, size_t row)
{
    size_t leaf_count = workspace->length / LANE_COUNT;
    size_t order = workspace->order;
    const struct factor_leaf *factors = (void *)workspace->factors;
    const struct complex_vector *operands = (void *)workspace->operands;
    struct complex_vector *product = (void *)workspace->product;
    factors += row * order * leaf_count;
    for (size_t i = 0; i < leaf_count; i++) {
        struct partial_sums sums = {};
        addmul_leaf(&sums, &factors[i], &operands[i]);
        if (order == 2)
            addmul_leaf(&sums, &factors[leaf_count + i], &operands[leaf_count + i]);
        product[i] = (struct complex_vector){sums.re_re - sums.im_im, sums.re_im + sums.im_re};
    }
    transform_inverse(product, leaf_count);
}

struct product_columns {
    int32_vector remainders, quotients;
};

INLINE_KERNEL int32_vector convert_unpacked_to_int32(double_vector unpacked)
{
    int32_vector integers = __builtin_convertvector(unpacked, int32_vector);
    return __builtin_shufflevector(integers, integers, UNPACK_ORDER);
}

/* Round LANE_COUNT columns of the product, from limb `index` on, and divide them by B.
 *
 * An even coefficient is under 1.5 * 10^13, and an odd one under 4.1 * 10^12 without its weight, so
 * the remainder is computed exactly. It is about B / 2 at most, and a quotient is under 0.42 B. */
INLINE_KERNEL struct product_columns split_product_columns(const struct fft_workspace *workspace,
                                                           size_t index, double sign)
{
    struct complex_vector *product = (void *)workspace->product;
    double_vector first = *locate_coefficients(product, workspace->length, index);
    double_vector second = *locate_coefficients(product, workspace->length, index + LANE_COUNT / 2);
    double_vector low = ROUND_PRODUCT(__builtin_shufflevector(first, second, UNPACK_LOW), sign);
    double_vector high =
        ROUND_PRODUCT(__builtin_shufflevector(first, second, UNPACK_HIGH), sign * INVERSE_SQRT_10);
    double_vector quotients = ROUND_PRODUCT(high * LOW_BASE + low, 1.0 / LIMB_BASE);
    double_vector remainders = (high - quotients * HIGH_BASE) * LOW_BASE + low;
    return (struct product_columns){convert_unpacked_to_int32(remainders),
                                    convert_unpacked_to_int32(quotients)};
}

/* A limb, a remainder and a quotient sum to a value in (-B, 2B), which carries -1, 0 or 1. */
KERNEL void add_product(const struct fft_workspace *workspace, limb *sum, size_t sum_length,
                        size_t product_length, enum sign sign)
{
    constexpr size_t BATCH_LENGTH = 64;
    size_t length = min_size(product_length, sum_length);
    int32_t carry = 0;
    for (size_t start = 0; start < length; start += BATCH_LENGTH) {
        size_t batch_length = min_size(length - start, BATCH_LENGTH);
        int32_t remainders[BATCH_LENGTH];
        int32_t quotients[BATCH_LENGTH];
        for (size_t i = 0; i < batch_length; i += LANE_COUNT) {
            struct product_columns columns = split_product_columns(workspace, start + i, sign);
            memcpy(remainders + i, &columns.remainders, sizeof columns.remainders);
            memcpy(quotients + i, &columns.quotients, sizeof columns.quotients);
        }
        for (size_t i = 0; i < batch_length; i++) {
            int32_t total = (int32_t)sum[start + i] + remainders[i] + carry;
            int32_t overflow = (total >= (int32_t)LIMB_BASE) - (total < 0);
            sum[start + i] = (limb)(total - overflow * (int32_t)LIMB_BASE);
            carry = quotients[i] + overflow;
        }
    }
    limbs_add_signed(sum + length, sum_length - length, carry);
}

#endif
