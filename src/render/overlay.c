#include "render/overlay.h"

#include "render/draw.h"

/* Render the background into the output buffer, and apply the overlays. Return the number of bytes
 * appended, which is at most `length_max`. */
static inline uint64_t append_run_by_copy(const struct overlaid_pattern *pattern,
                                          uint64_t length_max)
{
    struct byte_span reserved = stream_reserve(length_max);
    pattern_render(pattern->background, pattern->phase, reserved.bytes, reserved.length);
    for (struct overlay *cursor = pattern->overlays, *end = cursor + pattern->overlay_count;
         cursor < end; cursor++) {
        struct overlay overlay = *cursor;
        for (; overlay.next_offset < reserved.length; overlay.next_offset += overlay.stride)
            reserved.bytes[overlay.next_offset] = overlay.byte;
        cursor->next_offset = overlay.next_offset - reserved.length;
    }
    return reserved.length;
}

/* Append the longest run that is one contiguous range of the background, or else one overlay byte.
 * Return the number of bytes appended, which is at most `length_max`. */
[[gnu::noinline]]
static uint64_t append_run_by_ref(const struct overlaid_pattern *pattern, uint64_t length_max,
                                  uint64_t window_size)
{
    const struct overlay *leading_overlay = nullptr;
    uint64_t length = length_max;
    struct overlay *end = pattern->overlays + pattern->overlay_count;
    for (struct overlay *overlay = pattern->overlays; overlay < end; overlay++) {
        if (overlay->next_offset == 0) {
            leading_overlay = overlay;
            overlay->next_offset = overlay->stride;
        }
        length = min_u64(length, overlay->next_offset);
    }
    if (!leading_overlay) {
        draw_pattern_range(pattern->background, nat_make_small(pattern->phase), length,
                           window_size);
    } else if (leading_overlay->matches_background_prefix) {
        if (pattern->phase > 0)
            length = min_u64(length, pattern->background->period.small - pattern->phase);
        draw_pattern_range(pattern->background, nat_make_small(0), length, window_size);
    } else {
        length = 1;
        stream_append((string_view){&leading_overlay->byte, 1});
    }
    for (struct overlay *overlay = pattern->overlays; overlay < end; overlay++)
        overlay->next_offset -= length;
    return length;
}

void draw_with_overlays(struct overlaid_pattern *pattern, uint64_t window_size)
{
    assert(pattern->phase < pattern->background->period.small);
    bool is_by_ref = should_overlay_by_ref(pattern->overlays->stride, window_size);
    for (uint64_t remaining_length = window_size;;) {
        uint64_t run_length = is_by_ref ? append_run_by_ref(pattern, remaining_length, window_size)
                                        : append_run_by_copy(pattern, remaining_length);
        remaining_length -= run_length;
        if (remaining_length == 0 || stream_is_stopped())
            return;
        pattern->phase = (pattern->phase + run_length) % pattern->background->period.small;
    }
}
