/* Appending by reference: a pattern is rendered once into a tile, whose ranges are then queued many
 * times. `window_size` is the total number of bytes being drawn, which determines how large a tile
 * can be amortized. */
#ifndef LIMN_TILE_H
#define LIMN_TILE_H

#include "render/pattern.h"

/* Shorter windows are always copied. Tune it with `make curve`. */
constexpr uint64_t REF_WINDOW_MIN = 16 * KIB;

/* Return whether `pattern` has a tile in the output buffer's current generation. */
bool tile_is_valid(const struct pattern *pattern);

/* Return whether the period of `pattern` is short enough for `window_size` to amortize a tile. */
bool should_use_tile(const struct pattern *pattern, uint64_t window_size);

/* Append `length` bytes of `pattern` by reference, starting at `phase`, and render its tile first
 * if necessary. The pattern must be constant text, or satisfy should_use_tile. */
void tile_append_refs(struct pattern *pattern, size_t phase, uint64_t length, uint64_t window_size);

#endif
