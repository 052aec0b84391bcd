#include "output/compare_sink.h"

#include <errno.h>

static enum compare_result refill_input(struct compare_sink *comparison)
{
    ssize_t read_size =
        io_read(comparison->fd, comparison->read_buffer, sizeof comparison->read_buffer);
    if (read_size < 0) {
        comparison->read_errno = errno;
        return COMPARE_READ_ERROR;
    }
    comparison->unread = (string_view){comparison->read_buffer, (size_t)read_size};
    return read_size > 0 ? COMPARE_EQUAL : COMPARE_TOO_SHORT;
}

static enum compare_result compare_bytes(struct compare_sink *comparison, string_view expected)
{
    while (expected.length > 0) {
        comparison->expected = expected.bytes[0];
        enum compare_result result =
            comparison->unread.length > 0 ? COMPARE_EQUAL : refill_input(comparison);
        if (result != COMPARE_EQUAL)
            return result;
        if (comparison->unread.bytes[0] != comparison->expected)
            return COMPARE_MISMATCH;

        size_t length = min_size(expected.length, comparison->unread.length);
        size_t prefix_length = find_mismatch(expected.bytes, comparison->unread.bytes, length);
        comparison->matched_size += prefix_length;
        comparison->unread = sv_remove_prefix(comparison->unread, prefix_length);
        expected = sv_remove_prefix(expected, prefix_length);
    }
    return COMPARE_EQUAL;
}

static size_t compare_iovecs(struct sink *sink, struct iov_array iovecs, bool)
{
    struct compare_sink *comparison = (struct compare_sink *)sink;
    uint64_t initial_size = comparison->matched_size;
    for (int i = 0; i < iovecs.count && comparison->result == COMPARE_EQUAL; i++)
        comparison->result = compare_bytes(
            comparison, (string_view){iovecs.first[i].iov_base, iovecs.first[i].iov_len});
    return comparison->result == COMPARE_EQUAL ? (size_t)(comparison->matched_size - initial_size)
                                               : 0;
}

void compare_sink_init(struct compare_sink *comparison, int fd)
{
    comparison->sink =
        (struct sink){.write = compare_iovecs, .batch_size = sizeof comparison->read_buffer};
    comparison->fd = fd;
    comparison->result = COMPARE_EQUAL;
    comparison->matched_size = 0;
    comparison->unread = (string_view){comparison->read_buffer, 0};
}

enum compare_result compare_sink_finish(struct compare_sink *comparison, uint64_t file_size)
{
    if (comparison->result == COMPARE_EQUAL && comparison->matched_size < file_size)
        comparison->result = COMPARE_TOO_LONG;
    return comparison->result;
}
