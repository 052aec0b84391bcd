#include "render/draw.h"

#include "output/stream.h"
#include "render/tile.h"

static void draw_by_copy(const struct pattern *pattern, uint64_t phase, uint64_t length)
{
    for (;;) {
        struct byte_span reserved = stream_reserve(length);
        pattern_render(pattern, phase, reserved.bytes, reserved.length);
        length -= reserved.length;
        if (length == 0)
            return;
        phase = (phase + reserved.length) % pattern->period.small;
    }
}

/* Draw `length` bytes from `offset`, all within one period. Only this step needs big numbers. */
static void draw_period_segments(const struct pattern *pattern, nat offset, uint64_t length,
                                 uint64_t window_size)
{
    scratch_mark mark = scratch_get_mark();
    for (const struct segment *segment = pattern->segments; length > 0; segment++) {
        assert(segment < pattern->segments_end);
        if (!nat_is_less(offset, segment->length)) {
            offset = nat_release_temporaries(nat_sub(offset, segment->length), mark);
            continue;
        }
        uint64_t chunk_length = nat_clamp(nat_sub(segment->length, offset), length);
        draw_pattern_range(segment->pattern,
                           nat_release_temporaries(nat_mod(offset, segment->pattern->period), mark),
                           chunk_length, window_size);
        length -= chunk_length;
        offset = nat_make_small(0);
    }
    scratch_release(mark);
}

[[gnu::noinline]]
static void draw_by_segments(const struct pattern *pattern, nat phase, uint64_t length,
                             uint64_t window_size)
{
    for (; length > 0 && !stream_is_stopped(); phase = nat_make_small(0)) {
        scratch_mark mark = scratch_get_mark();
        uint64_t chunk_length = nat_clamp(nat_sub(pattern->period, phase), length);
        scratch_release(mark);
        draw_period_segments(pattern, phase, chunk_length, window_size);
        length -= chunk_length;
    }
}

void draw_pattern_range(struct pattern *pattern, nat phase, uint64_t length, uint64_t window_size)
{
    assert(nat_is_less(phase, pattern->period));
    bool is_short = window_size < REF_WINDOW_MIN ||
                    (length < stream_get_min_ref_length() && !tile_is_valid(pattern));
    if (is_short && nat_is_small(pattern->period))
        draw_by_copy(pattern, phase.small, length);
    else if (!pattern->segments || should_use_tile(pattern, window_size))
        tile_append_refs(pattern, (size_t)phase.small, length, window_size);
    else
        draw_by_segments(pattern, phase, length, window_size);
}
