/* The process's single output stream: a queue of iovecs that is written to a sink in batches. Short
 * byte ranges are copied into the output buffer, where adjacent copies share one iovec. Long ones
 * are appended by reference to a tile, which is rendered once and queued many times. */
#ifndef LIMN_STREAM_H
#define LIMN_STREAM_H

#include "base/io.h"
#include "base/string_view.h"
#include "output/buffer.h"

/* The stream's destination: a descriptor (write_sink.h), or a comparison (compare_sink.h). */
struct sink {
    /* Consume a prefix of `iovecs`, and return its size in bytes, or 0 to stop the stream. If
     * `is_immutable`, the bytes never change, even after the call returns. */
    size_t (*write)(struct sink *sink, struct iov_array iovecs, bool is_immutable);
    size_t batch_size;    /* preferred bytes per write from a reusable buffer; a power of 2 */
    bool supports_splice; /* whether it writes immutable bytes faster than others */
};

/* Flush the stream, and redirect it to `sink`. Return the previous sink, which the caller must
 * restore with another call, or nullptr on the first call. */
struct sink *stream_set_sink(struct sink *sink);

/* Write all appended bytes to the sink. */
void stream_flush(void);

/* The output size that amortizes a write-once buffer. A few small jobs never incur its cost. */
constexpr uint64_t WRITE_ONCE_THRESHOLD = 1 * MIB;

/* The slow path of stream_hint_size. */
void stream_hint_size_slow(uint64_t window_size);

/* Declare that the next window has `window_size` bytes, so that the buffer type is selected before
 * the drawing method that depends on it. Short windows have no effect. */
static inline void stream_hint_size(uint64_t window_size)
{
    if (window_size >= WRITE_ONCE_THRESHOLD)
        stream_hint_size_slow(window_size);
}

/* Return whether the sink has stopped accepting bytes, so that drawing can end early. */
bool stream_is_stopped(void);

/* Return the total number of bytes appended. */
uint64_t stream_get_offset(void);

struct write_stats {
    uint64_t written_size; /* bytes that all sinks have consumed */
    bool is_writing;       /* whether a sink's `write` is in progress */
};

/* Return the current statistics. Thread-safe. */
struct write_stats stream_get_write_stats(void);

/* --- Appending by copy */

struct byte_span {
    char *bytes;
    size_t length;
};

/* Private to the inline functions below. */
extern struct stream_cursor {
    char *next, *end;
} stream_cursor;
void stream_ensure_capacity(void);
void stream_append_slow(string_view bytes);

/* Append from 1 to `length_max` uninitialized bytes, and return them. The caller must fill them
 * before its next call to the stream. */
static inline struct byte_span stream_reserve(uint64_t length_max)
{
    if (stream_cursor.next == stream_cursor.end)
        stream_ensure_capacity();
    char *next = stream_cursor.next;
    size_t length = min_size((size_t)(stream_cursor.end - next), length_max);
    stream_cursor.next += length;
    return (struct byte_span){next, length};
}

/* Append a copy of `bytes`. */
static inline void stream_append(string_view bytes)
{
    char *next = stream_cursor.next;
    if (bytes.length > (size_t)(stream_cursor.end - next)) {
        stream_append_slow(bytes);
        return;
    }
    stream_cursor.next += bytes.length;
    memcpy(next, bytes.bytes, bytes.length);
}

/* --- Appending by reference */

/* Return the minimum length, in bytes, at which a reference is cheaper than a copy. */
size_t stream_get_min_ref_length(void);

/* Return `length` bytes, at most TILE_SIZE_MAX, for a tile in a window of `window_size` bytes. The
 * caller must fill the tile immediately, and may reference it until the generation changes. */
char *stream_alloc_tile(size_t length, uint64_t window_size);

/* Return the output buffer's generation, which changes whenever its tiles are invalidated. */
uint64_t stream_get_generation(void);

/* Append `tile_range`, a part of a valid tile, by reference. Never changes the generation. */
void stream_append_ref(string_view tile_range);

#endif
