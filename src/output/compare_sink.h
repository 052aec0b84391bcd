/* A sink that compares the stream with a file, and stops at the first difference. */
#ifndef LIMN_COMPARE_SINK_H
#define LIMN_COMPARE_SINK_H

#include "output/stream.h"

enum compare_result {
    COMPARE_EQUAL,
    COMPARE_READ_ERROR,
    COMPARE_TOO_SHORT, /* the file ends before the stream */
    COMPARE_TOO_LONG,  /* the stream ends before the file */
    COMPARE_MISMATCH
};

struct compare_sink {
    struct sink sink;
    int fd;
    enum compare_result result;
    uint64_t matched_size; /* the length of the common prefix, in bytes */
    char expected;         /* the stream's byte at `matched_size`, if the file differs there */
    int read_errno;        /* errno, for COMPARE_READ_ERROR */
    string_view unread;    /* the part of `read_buffer` that has not been matched */
    alignas(CACHE_LINE_SIZE) char read_buffer[128 * KIB];
};

/* Initialize `comparison` to read the file from `fd`, which the caller continues to own. */
void compare_sink_init(struct compare_sink *comparison, int fd);

/* Return the result of `comparison`, which is COMPARE_TOO_LONG if the stream matched only a prefix
 * of the `file_size` bytes. Flush the stream first. */
[[nodiscard]]
enum compare_result compare_sink_finish(struct compare_sink *comparison, uint64_t file_size);

#endif
