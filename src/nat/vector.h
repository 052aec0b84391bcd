/* Vectors for the *_kernel.h files. Before including one, define LANE_COUNT, the number of doubles
 * in a vector, and KERNEL_TARGET, the attribute that selects the instruction set. */
#ifndef LIMN_VECTOR_H
#define LIMN_VECTOR_H

#include "nat/kernels.h"

#define KERNEL [[KERNEL_TARGET]] static
#define INLINE_KERNEL [[gnu::always_inline, KERNEL_TARGET]] static inline

/* Round a * factor, which is under 2^51 in magnitude, to the nearest integer: its sum with the
 * constant has no fraction bits. This is a macro so that it accepts vectors of any width. */
#define ROUND_PRODUCT(a, factor) (((a) * (factor) + 0x1.8p52) - 0x1.8p52)

typedef double double_vector [[gnu::vector_size(LANE_COUNT * sizeof(double))]];
typedef int32_t int32_vector [[gnu::vector_size(LANE_COUNT * sizeof(int32_t))]];

/* Indices for __builtin_shufflevector. UNPACK_LOW and UNPACK_HIGH transpose each pair of lanes of
 * two vectors, which is fast because no lane leaves its 128-bit half. After UNPACK_ORDER on each
 * input, they interleave two vectors; before it, they deinterleave. */
#if LANE_COUNT == 4
#define UNPACK_LOW 0, 4, 2, 6
#define UNPACK_HIGH 1, 5, 3, 7
#define UNPACK_ORDER 0, 2, 1, 3
#define SWAP_PAIRS 1, 0, 3, 2
#define REPEAT_PAIR 0, 1, 0, 1
#else
#define UNPACK_LOW 0, 2
#define UNPACK_HIGH 1, 3
#define UNPACK_ORDER 0, 1
#define SWAP_PAIRS 1, 0
#define REPEAT_PAIR 0, 1
#endif

/* Return the vector of `type` at `address`, which need not be aligned. */
#define LOAD_VECTOR(type, address) (*(type *)memcpy(&(type){}, address, sizeof(type)))

#endif
