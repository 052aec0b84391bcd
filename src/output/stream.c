/* To tune a constant here, compare the output of `make curve` before and after changing it. */
#include "output/stream.h"

#include <assert.h>
#include <pthread.h>

constexpr int IOVEC_COUNT_MAX = 512;
/* Smaller batches wake a pipe's reader too often, and larger ones leave it idle. A huge page uses
 * twice this size, because its longer iovecs occupy fewer of the pipe's buffers. */
constexpr size_t WRITE_ONCE_BATCH_SIZE = 256 * KIB;
/* Shorter flushes use writev. Each spliced iovec occupies one of a pipe's few buffers, however
 * short it is, and a coprocess may send many requests before it reads a response. */
constexpr uint64_t SPLICE_SIZE_MIN = 16 * KIB;
/* Copying is cheapest into a huge page, so there a reference must be longer to be faster. */
constexpr size_t REF_LENGTH_MIN = 1 * KIB;
constexpr size_t HUGE_PAGE_REF_LENGTH_MIN = 6 * KIB;

struct stream_cursor stream_cursor;

static struct {
    struct sink *sink;
    bool is_stopped;
    struct output_buffer buffer;
    char *pending_start;   /* the copied bytes from here to the cursor have no iovec yet */
    uint64_t queued_bytes; /* total for the current sink, including bytes already written */
    uint64_t base_offset;  /* bytes written to earlier sinks */
    uint64_t huge_page_retry_offset; /* the `queued_bytes` at which to request a huge page */
    int iovec_count;
    struct iovec iovecs[IOVEC_COUNT_MAX];
} stream;

/* A mutex, because 64-bit atomics need a library on some CPUs. Only the main thread modifies
 * `write_stats`, so it reads them without locking. */
static pthread_mutex_t write_stats_lock = PTHREAD_MUTEX_INITIALIZER;
static struct write_stats write_stats;

static void set_write_stats(struct write_stats stats)
{
    (void)pthread_mutex_lock(&write_stats_lock);
    write_stats = stats;
    (void)pthread_mutex_unlock(&write_stats_lock);
}

/* Return the number of bytes to the end of the batch. Batches end at multiples of their size, which
 * lets a file system cache them in large pages, and keeps a reader's buffer aligned with the
 * stream. */
static size_t get_batch_remaining_size(void)
{
    size_t write_once_size =
        stream.buffer.is_huge_page ? 2 * WRITE_ONCE_BATCH_SIZE : WRITE_ONCE_BATCH_SIZE;
    size_t batch_size = stream.buffer.is_write_once ? write_once_size : stream.sink->batch_size;
    return batch_size - (size_t)(stream.queued_bytes & (batch_size - 1));
}

/* Move the cursor to the first address at or after `next` that is congruent to the stream offset
 * modulo CACHE_LINE_SIZE. */
static void set_cursor(char *next)
{
    size_t capacity = (size_t)(stream.buffer.copy_limit - next);
    size_t padding = min_size(capacity, (stream_get_offset() - (uintptr_t)next) % CACHE_LINE_SIZE);
    stream_cursor.next = stream.pending_start = next + padding;
    stream_cursor.end =
        stream_cursor.next + min_size(capacity - padding, get_batch_remaining_size());
}

static void enqueue_iovec(const char *bytes, size_t length)
{
    stream.iovecs[stream.iovec_count++] = make_iovec(bytes, length);
    stream.queued_bytes += length;
}

static void enqueue_pending_bytes(void)
{
    if (stream_cursor.next != stream.pending_start)
        enqueue_iovec(stream.pending_start, (size_t)(stream_cursor.next - stream.pending_start));
    stream.pending_start = stream_cursor.next;
}

/* Write all of `iovecs` to the sink, unless it stops first. */
static void write_to_sink(struct iov_array iovecs, bool is_immutable)
{
    uint64_t written_size = write_stats.written_size;
    while (iovecs.count > 0 && !stream.is_stopped) {
        set_write_stats((struct write_stats){written_size, .is_writing = true});
        size_t consumed_size = stream.sink->write(stream.sink, iovecs, is_immutable);
        stream.is_stopped = consumed_size == 0;
        written_size += consumed_size;
        iov_advance(&iovecs, consumed_size);
    }
    set_write_stats((struct write_stats){written_size, .is_writing = false});
}

void stream_flush(void)
{
    enqueue_pending_bytes();
    /* Empty the queue first: a write error prints a message, which reenters this function. */
    struct iov_array iovecs = {stream.iovecs, stream.iovec_count};
    stream.iovec_count = 0;
    uint64_t flush_size = stream_get_offset() - write_stats.written_size;
    write_to_sink(iovecs, stream.buffer.is_write_once && flush_size >= SPLICE_SIZE_MIN);
    set_cursor(stream.buffer.is_write_once ? stream_cursor.next : stream.buffer.start);
}

/* The known properties of the upcoming output. */
struct size_hint {
    uint64_t guaranteed_size; /* a lower bound, in bytes */
    uint64_t ref_window_size; /* of a window that is about to be appended by reference, or 0 */
};

/* Select the buffer type for the output that `hint` describes. A window of WRITE_ONCE_THRESHOLD
 * bytes or more that is appended by reference amortizes the faults of 4 KiB pages. Other output is
 * faster than writev only from a huge page, which is requested once the output is guaranteed to
 * reach `huge_page_retry_offset`. */
static enum buffer_type select_buffer_type(struct size_hint hint)
{
    if (!stream.sink->supports_splice)
        return BUFFER_REUSABLE;
    if (hint.ref_window_size >= WRITE_ONCE_THRESHOLD)
        return BUFFER_WRITE_ONCE;
    bool should_retry = stream.queued_bytes + hint.guaranteed_size >= stream.huge_page_retry_offset;
    return stream.buffer.is_write_once || should_retry ? BUFFER_WRITE_ONCE_IF_HUGE
                                                       : BUFFER_REUSABLE;
}

static bool should_switch_to_write_once(struct size_hint hint)
{
    return !stream.buffer.is_write_once && select_buffer_type(hint) != BUFFER_REUSABLE;
}

static void flush_and_reset_buffer(enum buffer_type requested_type)
{
    if (stream.iovec_count > 0 || stream_cursor.next != stream.pending_start)
        stream_flush();
    buffer_reset(&stream.buffer, requested_type);
    /* If no region is available, a retry for each tile would only invalidate the other tiles. */
    if (requested_type == BUFFER_WRITE_ONCE && !stream.buffer.is_write_once)
        stream.sink->supports_splice = false;
    /* Back off exponentially while huge pages are unavailable. */
    if (requested_type != BUFFER_REUSABLE && !stream.buffer.is_huge_page)
        stream.huge_page_retry_offset = 2 * stream.queued_bytes + WRITE_ONCE_THRESHOLD;
    set_cursor(stream.buffer.start);
}

struct sink *stream_set_sink(struct sink *sink)
{
    struct sink *previous_sink = stream.sink;
    if (previous_sink)
        stream_flush();
    stream.sink = sink;
    stream.is_stopped = false;
    stream.base_offset = write_stats.written_size;
    stream.queued_bytes = 0;
    stream.huge_page_retry_offset = WRITE_ONCE_THRESHOLD;
    flush_and_reset_buffer(BUFFER_REUSABLE);
    return previous_sink;
}

bool stream_is_stopped(void)
{
    return stream.is_stopped;
}

uint64_t stream_get_offset(void)
{
    return stream.base_offset + stream.queued_bytes +
           (uint64_t)(stream_cursor.next - stream.pending_start);
}

struct write_stats stream_get_write_stats(void)
{
    (void)pthread_mutex_lock(&write_stats_lock);
    struct write_stats stats = write_stats;
    (void)pthread_mutex_unlock(&write_stats_lock);
    return stats;
}

void stream_hint_size_slow(uint64_t window_size)
{
    struct size_hint hint = {.guaranteed_size = window_size};
    if (should_switch_to_write_once(hint))
        flush_and_reset_buffer(select_buffer_type(hint));
}

void stream_ensure_capacity(void)
{
    struct size_hint empty_hint = {};
    stream_flush();
    if (stream_cursor.next == stream_cursor.end || should_switch_to_write_once(empty_hint))
        flush_and_reset_buffer(select_buffer_type(empty_hint));
}

void stream_append_slow(string_view bytes)
{
    while (bytes.length > 0) {
        struct byte_span reserved = stream_reserve(bytes.length);
        memcpy(reserved.bytes, bytes.bytes, reserved.length);
        bytes = sv_remove_prefix(bytes, reserved.length);
    }
}

size_t stream_get_min_ref_length(void)
{
    return stream.buffer.is_huge_page ? HUGE_PAGE_REF_LENGTH_MIN : REF_LENGTH_MIN;
}

char *stream_alloc_tile(size_t length, uint64_t window_size)
{
    assert(length <= TILE_SIZE_MAX);
    struct size_hint hint = {.ref_window_size = window_size};
    if (should_switch_to_write_once(hint) ||
        !buffer_can_fit_tile(&stream.buffer, stream_cursor.next, length))
        flush_and_reset_buffer(select_buffer_type(hint));
    char *tile = buffer_alloc_tile(&stream.buffer, length);
    if (stream_cursor.end > stream.buffer.copy_limit)
        stream_cursor.end = stream.buffer.copy_limit;
    return tile;
}

uint64_t stream_get_generation(void)
{
    return stream.buffer.generation;
}

void stream_append_ref(string_view tile_range)
{
    /* The cursor may be at the end of a batch that stream_reserve has not yet flushed. */
    if (stream_cursor.next == stream_cursor.end && stream_cursor.next != stream.pending_start)
        stream_flush();
    enqueue_pending_bytes();
    while (tile_range.length > 0) {
        size_t batch_remaining_size = get_batch_remaining_size();
        size_t length = min_size(tile_range.length, batch_remaining_size);
        enqueue_iovec(tile_range.bytes, length);
        tile_range = sv_remove_prefix(tile_range, length);
        if (length == batch_remaining_size || stream.iovec_count + 2 > IOVEC_COUNT_MAX)
            stream_flush();
    }
    set_cursor(stream_cursor.next);
}
