/* Periodic byte patterns, with which kinds describe their pictures. A pattern repeats indefinitely,
 * and its period is either constant text or a list of segments. A segment is a prefix of another
 * pattern. A phase is an offset into a period. */
#ifndef LIMN_PATTERN_H
#define LIMN_PATTERN_H

#include "nat/nat.h"

struct segment {
    struct pattern *pattern;
    nat length;
};

/* Whole periods, rendered in the output buffer to be appended by reference. Private to tile.c. */
struct tile {
    string_view bytes;
    uint64_t generation;
};

struct pattern {
    nat period;
    string_view sample; /* one or more whole periods, or empty if there are segments */
    /* Used if `sample` is empty. Their total length is at least `period`; the excess is ignored. */
    const struct segment *segments, *segments_end;
    struct tile tile;
};

#define REPEAT_4(literal) literal literal literal literal
#define REPEAT_64(literal) REPEAT_4(REPEAT_4(REPEAT_4(literal)))

/* An initializer for a pattern that repeats the string `literal`. */
#define LITERAL_PATTERN(literal)                                       \
    {                                                                  \
        .period = {.small = sizeof(literal) - 1},                      \
        .sample = {REPEAT_64(literal), sizeof REPEAT_64(literal) - 1}, \
    }

/* An initializer for a pattern that repeats the segments in `array` with a period of `length`. */
#define SEGMENTED_PATTERN(array, length) \
    {.period = (length), .segments = (array), .segments_end = (array) + COUNT_OF(array)}

/* Write `length` bytes of `pattern` to `output`, starting at `phase`. The period must be a small
 * nat. */
void pattern_render(const struct pattern *pattern, uint64_t phase, char *output, size_t length);

#endif
