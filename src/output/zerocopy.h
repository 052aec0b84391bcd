/* Zero-copy output to a pipe with vmsplice. Every Linux-only call on the output path is behind this
 * header. On other systems, or with -DLIMN_PORTABLE, no region is available, zerocopy_writev is
 * writev, and the other functions do nothing. */
#ifndef LIMN_ZEROCOPY_H
#define LIMN_ZEROCOPY_H

#include "base/io.h"

constexpr size_t BASE_PAGE_SIZE = 4 * KIB;
constexpr size_t HUGE_PAGE_SIZE = 2 * MIB;
constexpr size_t ZEROCOPY_REGION_SIZE = HUGE_PAGE_SIZE - BASE_PAGE_SIZE;

struct zerocopy_region {
    char *bytes; /* ZEROCOPY_REGION_SIZE bytes, or nullptr if no region is available */
    bool is_huge_page;
};

/* Return a region of newly mapped pages, which are safe to splice, and invalidate the previous
 * region. The kernel retains those of its pages that a pipe still references. */
struct zerocopy_region zerocopy_replace_region(void);

/* Close the two descriptors that zerocopy_replace_region may have opened. Call this before opening
 * an input, which may need a free descriptor, or may name one of the two, as /dev/fd/3 does. */
void zerocopy_close_descriptors(void);

/* Try to grow the pipe `fd` to at least `capacity` bytes. Each capacity is requested only once per
 * process, so `fd` must always be the same pipe. */
void zerocopy_grow_pipe(int fd, int capacity);

/* Splice `iovecs`, whose bytes must never change afterwards, into the pipe `fd`. Return as writev
 * does. `fd` must be open for writing: on the read end, vmsplice would read into `iovecs`. */
[[nodiscard]]
ssize_t zerocopy_writev(int fd, const struct iovec *iovecs, int iovec_count);

#endif
