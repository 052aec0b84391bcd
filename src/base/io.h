/* Reads and writes that handle short counts, EINTR and EAGAIN. Each sets errno on failure. */
#ifndef LIMN_IO_H
#define LIMN_IO_H

#include "base/common.h"

#include <sys/types.h>
#include <sys/uio.h>

/* A view of `count` consecutive iovecs, in output order. */
struct iov_array {
    struct iovec *first;
    int count;
};

/* The type of writev, and of functions with the same contract. */
typedef ssize_t writev_function(int fd, const struct iovec *iovecs, int iovec_count);

static inline struct iovec make_iovec(const char *bytes, size_t length)
{
    return (struct iovec){.iov_base = (void *)bytes, .iov_len = length};
}

/* Remove the first `byte_count` bytes from `iovecs`. Modifies a partly consumed iovec in place. */
void iov_advance(struct iov_array *iovecs, size_t byte_count);

/* Write a prefix of `iovecs` to `fd` with `write_function`, retrying on EINTR and EAGAIN. Return
 * the number of bytes written, or -1 on failure. */
[[nodiscard]]
ssize_t io_writev_retry(int fd, struct iov_array iovecs, writev_function *write_function);

/* Write all of `iovecs` to `fd`. May modify the array's elements. Return true on success. */
[[nodiscard]]
bool io_writev_all(int fd, struct iov_array iovecs);

/* Write "LABEL: LINE" and a newline to `fd` in one call, so that concurrent writers do not split
 * them. If `label` is nullptr, write only `line` and the newline. Return true on success. */
[[nodiscard]]
bool io_write_line(int fd, const char *label, const char *line);

/* Read from 1 to `size` bytes from `fd` into `buffer`. Return the number of bytes read, 0 at end of
 * file, or -1 on failure. */
[[nodiscard]]
ssize_t io_read(int fd, char *buffer, size_t size);

/* Return whether a read from `fd` can start without blocking. */
bool io_can_read(int fd);

/* Return whether a write to `fd` can start without blocking. */
bool io_can_write(int fd);

/* Return whether `fd` refers to /dev/null. */
bool io_is_null_device(int fd);

/* Return whether `fd` and `other_fd` refer to the same regular file. */
bool io_is_same_file(int fd, int other_fd);

/* If stdin, stdout or stderr is closed, open a descriptor there on which I/O still fails with
 * EBADF. Otherwise a fixture could be opened as descriptor 2, and receive the error messages.
 * Return true on success. */
[[nodiscard]]
bool io_reserve_standard_descriptors(void);

#endif
