/* fft_test: measure the rounding error of the FFT on the limbs that give the largest coefficients,
 * at every transform length, and check the accuracy of the roots that its bound assumes. Print the
 * largest error, or nothing if this build has no FFT. */
#include "nat/fft.h"
#include "nat/fft_roots.h"
#include "unit/kernel_variants.h"
#include "unit/limb_oracle.h"

/* The bound that fft_kernel.h derives for FFT_LENGTH_MAX. It is proportional to the length. */
constexpr double ERROR_BOUND = 0.328125;

/* These split into the low parts -50,000 and 49,999, and the largest high parts. */
constexpr limb NEGATIVE_EXTREME = 999'950'001;
constexpr limb POSITIVE_EXTREME = 999'949'999;

enum limb_pattern { ALL_NEGATIVE, ALL_POSITIVE, ALTERNATING, RANDOM_SIGNS, LIMB_PATTERN_COUNT };

static struct limb_view generate_extreme_limbs(enum limb_pattern pattern, size_t length)
{
    limb *limbs = scratch_alloc(length * sizeof *limbs);
    for (size_t i = 0; i < length; i++) {
        bool is_positive = pattern == ALL_POSITIVE || (pattern == ALTERNATING && i % 2 == 0) ||
                           (pattern == RANDOM_SIGNS && generate_size(0, 1));
        limbs[i] = is_positive ? POSITIVE_EXTREME : NEGATIVE_EXTREME;
    }
    return (struct limb_view){limbs, length};
}

static double max_double(double a, double b)
{
    return a > b ? a : b;
}

/* Return the largest distance of a coefficient from an integer. The coefficients at odd indices
 * have a weight of sqrt(10). */
static double measure_product_error(const struct fft_workspace *workspace)
{
    double max_error = 0;
    for (size_t i = 0; i < 2 * workspace->length; i++) {
        double coefficient = workspace->product[i] * (i % 2 == 0 ? 1 : 0.316227766016837933200);
        double magnitude = max_double(coefficient, -coefficient);
        double error = magnitude - (double)(int64_t)(magnitude + 0.5);
        max_error = max_double(max_error, max_double(error, -error));
    }
    return max_error;
}

/* Add or subtract two products that fill the transform, and return the rounding error. The nearest
 * integers are the exact coefficients, as the sum is correct. */
static double check_matrix_row(size_t fft_length, enum limb_pattern pattern, enum sign sign)
{
    scratch_mark mark = scratch_get_mark();
    struct fft_workspace workspace = fft_alloc_workspace(fft_length, FFT_ORDER_MAX);
    size_t sum_length = fft_length + 1;
    limb *expected = generate_limbs(sum_length);
    limb *actual = copy_limbs(expected, sum_length);
    struct limb_view factor = generate_extreme_limbs(pattern, fft_length / 2);
    struct limb_view operand = generate_extreme_limbs(pattern, fft_length / 2);
    for (size_t i = 0; i < FFT_ORDER_MAX; i++) {
        fft_set_factor(&workspace, i, factor);
        fft_set_operand(&workspace, i, operand, SIGN_PLUS);
        addmul_naive(expected, sum_length, factor, operand, sign);
    }
    fft_multiply_row(&workspace, 0);
    fft_add_product(&workspace, actual, sum_length, fft_length, sign);
    REQUIRE(are_limbs_equal(actual, expected, sum_length));

    double error = measure_product_error(&workspace);
    REQUIRE(error <= ERROR_BOUND * (double)fft_length / FFT_LENGTH_MAX);
    scratch_release(mark);
    return error;
}

#ifdef __SIZEOF_INT128__

/* A complex number in fixed point, which is 256 times as precise as a double near 1. valgrind
 * computes a long double as a double, so that type is not precise enough. */
constexpr int FRACTION_BIT_COUNT = 61;
constexpr int64_t FIXED_ONE = INT64_C(1) << FRACTION_BIT_COUNT;
struct fixed_complex {
    __extension__ __int128 re, im;
};

static struct fixed_complex convert_to_fixed(struct complex_number a)
{
    return (struct fixed_complex){(int64_t)(a.re * (double)FIXED_ONE),
                                  (int64_t)(a.im * (double)FIXED_ONE)};
}

static struct fixed_complex multiply_fixed(struct fixed_complex a, struct fixed_complex b)
{
    return (struct fixed_complex){(a.re * b.re - a.im * b.im) >> FRACTION_BIT_COUNT,
                                  (a.re * b.im + a.im * b.re) >> FRACTION_BIT_COUNT};
}

/* Return the square root of `square` that is near `root`, by a Newton step. Both have modulus 1. */
static struct fixed_complex refine_square_root(struct fixed_complex root,
                                               struct fixed_complex square)
{
    struct fixed_complex quotient =
        multiply_fixed(square, (struct fixed_complex){root.re, -root.im});
    __extension__ __int128 norm = (root.re * root.re + root.im * root.im) >> FRACTION_BIT_COUNT;
    return (struct fixed_complex){(root.re + quotient.re * FIXED_ONE / norm) / 2,
                                  (root.im + quotient.im * FIXED_ONE / norm) / 2};
}

static bool is_within_root_error(struct complex_number actual, struct fixed_complex expected)
{
    constexpr int64_t ROOT_ERROR_MAX = 5 * (FIXED_ONE >> 53);
    struct fixed_complex error = convert_to_fixed(actual);
    error.re -= expected.re;
    error.im -= expected.im;
    return error.re * error.re + error.im * error.im <= ROOT_ERROR_MAX * ROOT_ERROR_MAX;
}

static void test_root_accuracy(void)
{
    static struct fixed_complex expected[FFT_LENGTH_MAX] = {[1] = {0, FIXED_ONE}};
    const struct fft_node *nodes = fft_get_nodes(FFT_LENGTH_MAX);
    for (size_t i = 2; i < FFT_LENGTH_MAX; i++) {
        expected[i] = refine_square_root(convert_to_fixed(nodes[i].root), expected[i / 2]);
        REQUIRE(is_within_root_error(nodes[i].root, expected[i]));
        struct fixed_complex expected_cube = multiply_fixed(expected[i], expected[i / 2]);
        REQUIRE(i % 4 != 0 || is_within_root_error(nodes[i].cube, expected_cube));
    }
}

#endif

int main(void)
{
#ifdef __SIZEOF_INT128__
    test_root_accuracy();
#endif
    static const enum kernel_variant variants[] = {GENERIC_TUNED, AVX2_TUNED};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        if (!activate_kernel_variant(variants[i]) || !get_kernels()->multiply_row)
            continue;
        double max_error = 0;
        for (size_t length = FFT_LENGTH_MIN; length <= FFT_LENGTH_MAX; length *= 2) {
            for (enum limb_pattern pattern = 0; pattern < LIMB_PATTERN_COUNT; pattern++)
                max_error = max_double(max_error, check_matrix_row(length, pattern, SIGN_PLUS));
            /* This pattern has the largest carries, so it checks their negative limit too. */
            (void)check_matrix_row(length, ALL_POSITIVE, SIGN_MINUS);
        }
        REQUIRE(max_error > 0);
        (void)printf("%s: %.4f\n", variants[i] == AVX2_TUNED ? "avx2" : "generic", max_error);
    }
    return 0;
}
