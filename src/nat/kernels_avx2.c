/* The kernels for an x86-64 CPU with AVX2 and FMA. */
#include "nat/kernels.h"

#ifdef HAS_AVX2_KERNELS

#define LANE_COUNT 4
#define KERNEL_TARGET gnu::target("avx2,fma")

#include "nat/fft_kernel.h"
#include "nat/transform_kernel.h"

/* Each command measures the value below it. `make build/jobgen build/tune` builds its programs. */
static const struct kernels avx2_kernels = {
    /* jobgen 1 7 '{d 1000 1000} {d 1000 1000}' | tune avx2 mul_fft_threshold 32 48 64 96 128 */
    .mul_fft_threshold = 64,
    /* jobgen 1 1 '{d 10000 10000} {d 10000 10000}' | tune avx2 matrix_fft_threshold 8 16 32 48 */
    .matrix_fft_threshold = 16,
    /* jobgen 1 3 '{d 1500 3000} {d 1500 3000}' | tune avx2 hgcd_threshold 130 170 220 300 */
    .hgcd_threshold = 220,
    /* jobgen 1 20 '{d 300 1000} {d 300 1000}' | tune avx2 divrem_block_threshold 8 12 20 48 */
    .divrem_block_threshold = 20,
    /* jobgen 1 1 '{d 30000 30000} {d 30000 30000}' | tune avx2 hgcd_block_length_min 30 56 62 */
    .hgcd_block_length_min = 62,
    /* jobgen 1 1 '{d 99999 99999} {d 99999 99999}' | tune avx2 hgcd_block_length_max 512 1024 */
    .hgcd_block_length_max = FFT_LENGTH_MAX / 2,
    .fft_length_max = FFT_LENGTH_MAX,
    .transform_limbs = transform_balanced_limbs,
    .set_factor = set_factor,
    .set_operand = set_operand,
    .multiply_row = multiply_row,
    .add_product = add_product,
};

const struct kernels *find_avx2_kernels(void)
{
    bool is_supported = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    return is_supported ? &avx2_kernels : nullptr;
}

#else

const struct kernels *find_avx2_kernels(void)
{
    return nullptr;
}

#endif
