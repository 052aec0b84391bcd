/* Each set of arithmetic kernels, with its tuned thresholds and with the lowest ones. Under those,
 * numbers of a few limbs reach the FFT, its splitting, and every level of each recursion. */
#ifndef KERNEL_VARIANTS_H
#define KERNEL_VARIANTS_H

#include "nat/kernels.h"

enum kernel_variant {
    GENERIC_TUNED,
    GENERIC_LOWERED,
    AVX2_TUNED,
    AVX2_LOWERED,
    KERNEL_VARIANT_COUNT
};

static inline void lower_thresholds(struct kernels *kernels)
{
    if (kernels->mul_fft_threshold != SIZE_MAX) {
        kernels->mul_fft_threshold = 2;
        kernels->matrix_fft_threshold = 1;
    }
    kernels->hgcd_threshold = 8;
    kernels->hgcd_block_length_min = 3;
    kernels->hgcd_block_length_max = 16;
    kernels->divrem_block_threshold = 5;
    kernels->fft_length_max = 32;
}

/* Make nat/ use `variant`. Return false if this build or this CPU lacks it. */
static inline bool activate_kernel_variant(enum kernel_variant variant)
{
    static struct kernels variant_kernels;
    const struct kernels *original = variant >= AVX2_TUNED ? find_avx2_kernels() : &generic_kernels;
    if (!original)
        return false;
    variant_kernels = *original;
    if (variant == GENERIC_LOWERED || variant == AVX2_LOWERED)
        lower_thresholds(&variant_kernels);
    active_kernels = &variant_kernels;
    return true;
}

#endif
