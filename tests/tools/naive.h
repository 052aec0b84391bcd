/* The naive reference: each byte of a picture, computed directly from the picture's definition.
 * The size of the picture must fit in 64 bits. */
#ifndef NAIVE_H
#define NAIVE_H

#include <stdint.h>

enum naive_kind { NAIVE_SHELF, NAIVE_GO, NAIVE_BEZOUT };

struct naive_picture {
    enum naive_kind kind;
    uint64_t a, b;             /* the operands; for go, the column and the row, counted from 1 */
    uint64_t gcd, pair_offset; /* for bezout only */
    uint64_t start_offset, end_offset; /* the window, which excludes `end_offset` */
};

/* Return the picture of `job`, which must be canonical. Exit with status 2 on an unknown kind. */
struct naive_picture naive_parse(const char *job);

/* Return the byte at `offset` from the start of the whole `picture`, not of its window. */
char naive_compute_byte(const struct naive_picture *picture, uint64_t offset);

#endif
