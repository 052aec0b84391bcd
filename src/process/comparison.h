/* Streaming comparison of the stdout of two subprocesses: the expected output and the actual
 * output. Each is read one buffer at a time. Only the actual output has its position tracked. */
#ifndef LIMN_COMPARISON_H
#define LIMN_COMPARISON_H

#include "process/subprocess.h"

#include "base/position.h"

#include <stdio.h>

constexpr size_t OUTPUT_READER_CAPACITY = 128 * KIB;
/* Each refill copies this much, so keep it small relative to the capacity. */
constexpr size_t OUTPUT_HISTORY_CAPACITY = 8 * KIB;

struct output_reader {
    struct subprocess child;
    const char *cursor, *end; /* the bytes of `storage` that are not yet consumed */
    size_t history_size;      /* the bytes of earlier reads that precede the buffer */
    bool is_at_eof;
    /* The history, and then the buffer. */
    alignas(CACHE_LINE_SIZE) char storage[OUTPUT_HISTORY_CAPACITY + OUTPUT_READER_CAPACITY];
};

struct comparison {
    struct output_reader expected, actual;
    struct text_position buffer_position; /* of the first byte of the actual buffer */
};

/* Reset both readers of `comparison` to offset 0. The caller starts and finishes the children. */
void comparison_init(struct comparison *comparison);

/* Slow paths of peek_expected and peek_actual: refill the empty buffer, and return its first byte
 * or EOF. */
int refill_expected(struct comparison *comparison);
int refill_actual(struct comparison *comparison);

/* Return the next byte as an unsigned char, or EOF, without consuming it. To consume that byte,
 * increment the reader's `cursor`. */
static inline int peek_expected(struct comparison *comparison)
{
    const struct output_reader *reader = &comparison->expected;
    return reader->cursor < reader->end ? (unsigned char)*reader->cursor
                                        : refill_expected(comparison);
}

static inline int peek_actual(struct comparison *comparison)
{
    const struct output_reader *reader = &comparison->actual;
    return reader->cursor < reader->end ? (unsigned char)*reader->cursor
                                        : refill_actual(comparison);
}

/* Return the number of bytes that both readers can consume without a refill. */
static inline size_t get_common_buffered_size(const struct comparison *comparison)
{
    return min_size((size_t)(comparison->expected.end - comparison->expected.cursor),
                    (size_t)(comparison->actual.end - comparison->actual.cursor));
}

/* Consume the common prefix of the two buffers, up to `max_size` bytes. Return its size. */
size_t skip_common_prefix(struct comparison *comparison, uint64_t max_size);

/* Return the position of the next byte of the actual output. This counts the newlines in the
 * consumed part of the buffer, so do not call it in an inner loop. */
struct text_position get_actual_position(const struct comparison *comparison);

/* Return the most recently consumed bytes of `reader`. They end at its cursor, and are the whole
 * output up to there if they are fewer than OUTPUT_HISTORY_CAPACITY. */
string_view get_consumed_output(const struct output_reader *reader);

/* Return `byte` in quotes, or `eof_text` if `byte` is EOF. */
const char *format_byte_or_eof(int byte, const char *eof_text);

#endif
