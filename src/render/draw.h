/* Appends patterns to the stream. A short range is copied, a long one is appended by reference to a
 * tile, and a pattern whose period is too long for a tile is drawn segment by segment. */
#ifndef LIMN_DRAW_H
#define LIMN_DRAW_H

#include "render/pattern.h"

/* Append `length` bytes of `pattern`, starting at `phase`, which must be less than its period. The
 * bytes are part of a window of `window_size` bytes. */
void draw_pattern_range(struct pattern *pattern, nat phase, uint64_t length, uint64_t window_size);

/* Append a whole window of `length` bytes, as draw_pattern_range does. */
static inline void draw_pattern(struct pattern *pattern, nat phase, uint64_t length)
{
    draw_pattern_range(pattern, phase, length, length);
}

#endif
