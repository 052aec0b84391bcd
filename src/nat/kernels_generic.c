/* The kernels for the compiler's baseline instruction set. */
#include "nat/kernels.h"

#include "nat/mul_basecase.h"

#define LANE_COUNT 2
#define KERNEL_TARGET

#include "nat/transform_kernel.h"

#ifdef HAS_VECTOR_KERNELS

#include "nat/fft_kernel.h"

const struct kernels generic_kernels = {
    /* jobgen 1 7 '{d 1000 1000} {d 1000 1000}' | tune generic mul_fft_threshold 32 48 64 96 128 */
    .mul_fft_threshold = 96,
    /* jobgen 1 1 '{d 10000 10000} {d 10000 10000}' | tune generic matrix_fft_threshold 16 32 48 */
    .matrix_fft_threshold = 32,
    /* jobgen 1 3 '{d 1500 3000} {d 1500 3000}' | tune generic hgcd_threshold 130 170 220 300 */
    .hgcd_threshold = 220,
    /* jobgen 1 20 '{d 300 1000} {d 300 1000}' | tune generic divrem_block_threshold 8 12 20 48 */
    .divrem_block_threshold = 20,
    /* jobgen 1 1 '{d 30000 30000} {d 30000 30000}' | tune generic hgcd_block_length_min 30 56 62 */
    .hgcd_block_length_min = 62,
    /* jobgen 1 1 '{d 99999 99999} {d 99999 99999}' | tune generic hgcd_block_length_max 512 1024 */
    .hgcd_block_length_max = FFT_LENGTH_MAX / 2,
    .fft_length_max = FFT_LENGTH_MAX,
    .transform_limbs = transform_balanced_limbs,
    .set_factor = set_factor,
    .set_operand = set_operand,
    .multiply_row = multiply_row,
    .add_product = add_product,
};

#else

/* Without the FFT, recursion saves nothing, and one block of schoolbook products is fastest. The
 * commands above measure these thresholds too, in a build with -m32. */
const struct kernels generic_kernels = {
    .mul_fft_threshold = SIZE_MAX,
    .matrix_fft_threshold = SIZE_MAX,
    .hgcd_threshold = 128,
    .divrem_block_threshold = 20,
    .hgcd_block_length_min = MUL_BLOCK_LENGTH,
    .hgcd_block_length_max = MUL_BLOCK_LENGTH,
    .fft_length_max = 2 * MUL_BLOCK_LENGTH,
    .transform_limbs = transform_balanced_limbs,
};

#endif
