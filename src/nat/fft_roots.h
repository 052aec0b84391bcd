/* The roots of unity of the FFT, as a binary heap. Node 1 has the root i. The children of node n,
 * 2n and 2n + 1, have the two square roots of its root. */
#ifndef LIMN_FFT_ROOTS_H
#define LIMN_FFT_ROOTS_H

#include "base/common.h"

struct complex_number {
    double re, im;
};

struct fft_node {
    struct complex_number root;
    struct complex_number cube; /* of the root, where the index is a multiple of 4 */
};

/* Return the table, with the nodes below `node_count` computed. `node_count` is at most
 * FFT_LENGTH_MAX. Each value is within 5 * 2^-53 of the exact one. */
const struct fft_node *fft_get_nodes(size_t node_count);

#endif
