/* A background pattern with single bytes overlaid at regular strides. Here `length` is 19:
 *
 *     .o...o...o...o...o.     the background "o...", from phase 3
 *        x      x      x      an overlay of 'x' with `next_offset` 3 and `stride` 7
 *     .o.x.o...ox..o...x.
 */
#ifndef LIMN_OVERLAY_H
#define LIMN_OVERLAY_H

#include "output/stream.h"
#include "render/tile.h"

struct overlay {
    char byte;
    /* Whether `byte`, followed by the rest of the background's period, equals a prefix of the
     * background. If so, both can be appended as one reference. */
    bool matches_background_prefix;
    uint64_t next_offset; /* the offset of the next occurrence, from the next byte to be drawn */
    uint64_t stride;      /* the distance between occurrences, in bytes */
};

struct overlaid_pattern {
    struct pattern *background; /* its period must be a small nat */
    uint64_t phase;             /* less than the background's period */
    struct overlay *overlays;   /* by ascending stride; later ones overwrite earlier ones */
    size_t overlay_count;       /* of `overlays`; at least 1 */
};

/* Return an overlay of `byte` that occurs only at `offset` in the picture, for the window of
 * `length` bytes that starts at `window_offset`. */
static inline struct overlay make_single_overlay(char byte, nat offset, nat window_offset,
                                                 uint64_t length)
{
    uint64_t next_offset = nat_is_less(offset, window_offset)
                               ? length
                               : nat_clamp(nat_sub(offset, window_offset), length);
    return (struct overlay){.byte = byte, .next_offset = next_offset, .stride = NAT_SMALL_MAX};
}

/* Return whether to append a window of `length` bytes by reference, if its shortest stride is
 * `stride`. Each stride takes two iovecs. */
static inline bool should_overlay_by_ref(uint64_t stride, uint64_t length)
{
    return length >= REF_WINDOW_MIN && stride >= 2 * stream_get_min_ref_length();
}

/* Append a window of `window_size` bytes of `pattern`. Modifies its phase and each overlay's
 * `next_offset`. */
void draw_with_overlays(struct overlaid_pattern *pattern, uint64_t window_size);

#endif
