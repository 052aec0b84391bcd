/* Rendering proceeds from left to right, so a step may write past its own `end`, up to `limit`: the
 * next step overwrites the excess. */
#include "render/pattern.h"

/* A memcpy of this constant size is inlined, with no branch on the length. */
constexpr size_t SHORT_COPY_SIZE = 32;

static void render_from_start(const struct pattern *pattern, char *output, char *end,
                              const char *limit);

/* Fill [output, end) with repetitions of [start, output). */
static inline void repeat_prefix(const char *start, char *output, const char *end)
{
    while (output < end) {
        size_t length = min_size((size_t)(output - start), (size_t)(end - output));
        memcpy(output, start, length);
        output += length;
    }
}

/* Fill [output, end) with the segments of `pattern`, starting at `segment`. */
static inline void render_segments([[maybe_unused]] const struct pattern *pattern,
                                   const struct segment *segment, char *output, const char *end,
                                   const char *limit)
{
    for (; output < end; segment++) {
        assert(segment < pattern->segments_end);
        size_t length = min_size((size_t)(end - output), segment->length.small);
        string_view sample = segment->pattern->sample;
        size_t capacity = (size_t)(limit - output);
        if (length <= SHORT_COPY_SIZE && sample.length >= SHORT_COPY_SIZE &&
            capacity >= SHORT_COPY_SIZE)
            memcpy(output, sample.bytes, SHORT_COPY_SIZE);
        else if (length <= sample.length)
            memcpy(output, sample.bytes, length);
        else
            render_from_start(segment->pattern, output, output + length, limit);
        output += length;
    }
}

/* Return the number of bytes of `pattern` that can be rendered without repetition. */
static inline uint64_t get_stored_length(const struct pattern *pattern)
{
    return pattern->segments ? pattern->period.small : pattern->sample.length;
}

static void render_from_start(const struct pattern *pattern, char *output, char *end,
                              const char *limit)
{
    size_t prefix_length = min_size((size_t)(end - output), get_stored_length(pattern));
    if (pattern->segments)
        render_segments(pattern, pattern->segments, output, output + prefix_length, limit);
    else
        memcpy(output, pattern->sample.bytes, prefix_length);
    repeat_prefix(output, output + prefix_length, end);
}

/* Render `pattern` into `output`, from `phase` to its stored length, but not past `limit`. Return
 * the end of the rendered bytes. */
[[gnu::noinline]]
static char *render_from_phase(const struct pattern *pattern, uint64_t phase, char *output,
                               char *limit)
{
    char *end = output + min_size((size_t)(limit - output), get_stored_length(pattern) - phase);
    if (!pattern->segments) {
        memcpy(output, pattern->sample.bytes + phase, (size_t)(end - output));
        return end;
    }
    const struct segment *segment = pattern->segments;
    while (phase >= segment->length.small) {
        phase -= segment->length.small;
        segment++;
        assert(segment < pattern->segments_end);
    }
    size_t first_length = min_size((size_t)(end - output), segment->length.small - phase);
    pattern_render(segment->pattern, phase % segment->pattern->period.small, output, first_length);
    render_segments(pattern, segment + 1, output + first_length, end, limit);
    return end;
}

void pattern_render(const struct pattern *pattern, uint64_t phase, char *output, size_t length)
{
    char *end = output + length;
    if (!pattern->segments && pattern->period.small == 1)
        memset(output, pattern->sample.bytes[0], length);
    else
        render_from_start(
            pattern, phase > 0 ? render_from_phase(pattern, phase, output, end) : output, end, end);
}
