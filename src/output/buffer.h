/* The stream's output buffer. Copied bytes fill it from the start, and tiles from the end:
 *
 *     start            copy_limit       tiles_start
 *     | copies -> ...  |         ... <- | tile | tile |
 *
 * A reusable buffer is overwritten after each flush. A write-once buffer is never overwritten, so a
 * pipe may keep references to its pages. */
#ifndef LIMN_BUFFER_H
#define LIMN_BUFFER_H

#include "base/common.h"

constexpr size_t TILE_SIZE_MAX = 260 * KIB;

enum buffer_type { BUFFER_REUSABLE, BUFFER_WRITE_ONCE_IF_HUGE, BUFFER_WRITE_ONCE };

struct output_buffer {
    char *start, *copy_limit, *tiles_start;
    bool is_write_once;
    bool is_huge_page;   /* if so, its page faults are cheap enough for bytes that are used once */
    uint64_t generation; /* the number of resets, each of which invalidates all tiles */
};

/* Empty `buffer`, whose contents must have been flushed, and start a new generation. Fall back to
 * BUFFER_REUSABLE if the memory for `requested_type` is unavailable. */
void buffer_reset(struct output_buffer *buffer, enum buffer_type requested_type);

/* Return whether a tile of `length` bytes fits in `buffer`, whose copied bytes end at `copy_end`.
 * After a reset, TILE_SIZE_MAX bytes always fit. */
bool buffer_can_fit_tile(const struct output_buffer *buffer, const char *copy_end, size_t length);

/* Return `length` bytes of `buffer` for a tile. buffer_can_fit_tile must be true for `length`. */
char *buffer_alloc_tile(struct output_buffer *buffer, size_t length);

#endif
