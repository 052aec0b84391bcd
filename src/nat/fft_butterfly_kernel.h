/* The radix-4 passes of the FFT that fft_kernel.h describes. */
#ifndef LIMN_FFT_BUTTERFLY_KERNEL_H
#define LIMN_FFT_BUTTERFLY_KERNEL_H

#include "nat/fft_roots.h"
#include "nat/vector.h"

struct complex_vector {
    double_vector re, im;
};

/* Subtracting a vector of zeros copies a scalar to every lane, and is exact even for -0. */
INLINE_KERNEL struct complex_vector broadcast_root(struct complex_number root)
{
    return (struct complex_vector){root.re - (double_vector){}, root.im - (double_vector){}};
}

INLINE_KERNEL struct complex_vector add_complex(struct complex_vector a, struct complex_vector b)
{
    return (struct complex_vector){a.re + b.re, a.im + b.im};
}

INLINE_KERNEL struct complex_vector subtract_complex(struct complex_vector a,
                                                     struct complex_vector b)
{
    return (struct complex_vector){a.re - b.re, a.im - b.im};
}

INLINE_KERNEL struct complex_vector multiply_by_i(struct complex_vector a)
{
    return (struct complex_vector){-a.im, a.re};
}

INLINE_KERNEL struct complex_vector multiply_complex(struct complex_vector a,
                                                     struct complex_vector b)
{
    return (struct complex_vector){a.re * b.re - a.im * b.im, a.im * b.re + a.re * b.im};
}

/* Return a / root, where `root` has the modulus 1. */
INLINE_KERNEL struct complex_vector divide_by_root(struct complex_vector a,
                                                   struct complex_vector root)
{
    return (struct complex_vector){a.re * root.re + a.im * root.im,
                                   a.im * root.re - a.re * root.im};
}

/* The powers of w, a fourth root of a node's root. */
struct twiddles {
    struct complex_vector w, square, cube;
};

INLINE_KERNEL struct twiddles load_twiddles(const struct fft_node *nodes, size_t index)
{
    return (struct twiddles){
        .w = broadcast_root(nodes[4 * index].root),
        .square = broadcast_root(nodes[2 * index].root),
        .cube = broadcast_root(nodes[4 * index].cube),
    };
}

/* Evaluate the cubic whose coefficients are `stride` apart at w, -w, iw and -iw. */
INLINE_KERNEL void apply_forward_butterfly(struct complex_vector *v, size_t stride,
                                           struct twiddles twiddles)
{
    struct complex_vector term_1 = multiply_complex(v[stride], twiddles.w);
    struct complex_vector term_2 = multiply_complex(v[2 * stride], twiddles.square);
    struct complex_vector term_3 = multiply_complex(v[3 * stride], twiddles.cube);
    struct complex_vector even_sum = add_complex(v[0], term_2);
    struct complex_vector even_difference = subtract_complex(v[0], term_2);
    struct complex_vector odd_sum = add_complex(term_1, term_3);
    struct complex_vector odd_difference = multiply_by_i(subtract_complex(term_1, term_3));
    v[0] = add_complex(even_sum, odd_sum);
    v[stride] = subtract_complex(even_sum, odd_sum);
    v[2 * stride] = add_complex(even_difference, odd_difference);
    v[3 * stride] = subtract_complex(even_difference, odd_difference);
}

/* Invert apply_forward_butterfly, except for a factor of 4. */
INLINE_KERNEL void apply_inverse_butterfly(struct complex_vector *v, size_t stride,
                                           struct twiddles twiddles)
{
    struct complex_vector even_sum = add_complex(v[0], v[stride]);
    struct complex_vector odd_sum = subtract_complex(v[0], v[stride]);
    struct complex_vector even_difference = add_complex(v[2 * stride], v[3 * stride]);
    struct complex_vector odd_difference =
        multiply_by_i(subtract_complex(v[3 * stride], v[2 * stride]));
    v[0] = add_complex(even_sum, even_difference);
    v[stride] = divide_by_root(add_complex(odd_sum, odd_difference), twiddles.w);
    v[2 * stride] = divide_by_root(subtract_complex(even_sum, even_difference), twiddles.square);
    v[3 * stride] = divide_by_root(subtract_complex(odd_sum, odd_difference), twiddles.cube);
}

/* Return the number of nodes in the first radix-4 pass. A tree of odd depth starts with radix 2. */
INLINE_KERNEL size_t count_first_pass_nodes(size_t leaf_count)
{
    return __builtin_ctzg(leaf_count) % 2 == 0 ? 1 : 2;
}

/* Replace a polynomial with its remainders at the `leaf_count` leaves, a power of two. */
KERNEL void transform_forward(struct complex_vector *v, size_t leaf_count)
{
    const struct fft_node *nodes = fft_get_nodes(2 * leaf_count);
    size_t node_count = count_first_pass_nodes(leaf_count);
    if (node_count == 2) {
        struct complex_vector root = broadcast_root(nodes[2].root);
        for (size_t i = 0, j = leaf_count / 2; j < leaf_count; i++, j++) {
            struct complex_vector term = multiply_complex(v[j], root);
            v[j] = subtract_complex(v[i], term);
            v[i] = add_complex(v[i], term);
        }
    }
    for (size_t stride = leaf_count / node_count / 4; stride > 0; stride /= 4, node_count *= 4) {
        for (size_t node = 0; node < node_count; node++) {
            struct twiddles twiddles = load_twiddles(nodes, node_count + node);
            for (size_t i = 0; i < stride; i++)
                apply_forward_butterfly(v + 4 * stride * node + i, stride, twiddles);
        }
    }
}

/* Invert transform_forward, except for a factor of `leaf_count`. */
KERNEL void transform_inverse(struct complex_vector *v, size_t leaf_count)
{
    const struct fft_node *nodes = fft_get_nodes(2 * leaf_count);
    for (size_t stride = 1, node_count = leaf_count / 4; node_count > 0;
         stride *= 4, node_count /= 4) {
        for (size_t node = 0; node < node_count; node++) {
            struct twiddles twiddles = load_twiddles(nodes, node_count + node);
            for (size_t i = 0; i < stride; i++)
                apply_inverse_butterfly(v + 4 * stride * node + i, stride, twiddles);
        }
    }
    if (count_first_pass_nodes(leaf_count) == 2) {
        struct complex_vector root = broadcast_root(nodes[2].root);
        for (size_t i = 0, j = leaf_count / 2; j < leaf_count; i++, j++) {
            struct complex_vector difference = subtract_complex(v[i], v[j]);
            v[i] = add_complex(v[i], v[j]);
            v[j] = divide_by_root(difference, root);
        }
    }
}

#endif
