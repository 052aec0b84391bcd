/* ceiling [fresh]: write endlessly to stdout, a pipe, at the maximum throughput of a 1 MiB pipe.
 *
 * By default, splice one constant buffer in a huge page. With `fresh`, splice each byte only once:
 * fill a new huge page, splice it and discard it. That is the limit for non-repeating output. */
#define _GNU_SOURCE
#include "base/common.h"
#include "base/error.h"
#include "base/quote.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

constexpr size_t CONSTANT_BUFFER_SIZE = 256 * KIB;
constexpr size_t FRESH_BATCH_SIZE = 512 * KIB;
constexpr int PIPE_CAPACITY = 1 * MIB;
constexpr size_t HUGE_PAGE_SIZE = 2 * MIB;

/* Splice `size` bytes at `data` into `pipe_fd`. On failure, exit without a message: the usual cause
 * is that the reader has closed the pipe. */
static void splice_all(int pipe_fd, char *data, size_t size)
{
    for (size_t offset = 0; offset < size;) {
        ssize_t spliced_size =
            vmsplice(pipe_fd, &(struct iovec){data + offset, size - offset}, 1, 0);
        if (spliced_size <= 0)
            exit(EXIT_STATUS_FAILURE);
        offset += (size_t)spliced_size;
    }
}

[[noreturn]]
static void splice_constant_buffer(char *page)
{
    memset(page, '.', CONSTANT_BUFFER_SIZE);
    for (;;)
        splice_all(STDOUT_FILENO, page, CONSTANT_BUFFER_SIZE);
}

/* A second pipe pins each page until the next is full, so that the page is freed on this CPU and
 * is still cached when it is reallocated. limn does this too, and would otherwise be faster. */
[[noreturn]]
static void splice_fresh_pages(char *page)
{
    int pin_pipe[2];
    if (pipe2(pin_pipe, O_NONBLOCK) != 0)
        die(format_errno_message("cannot create a pipe"));
    for (;;) {
        for (char *batch = page; batch < page + HUGE_PAGE_SIZE; batch += FRESH_BATCH_SIZE)
            splice_all(STDOUT_FILENO, memset(batch, '.', FRESH_BATCH_SIZE), FRESH_BATCH_SIZE);
        (void)!read(pin_pipe[0], &(char){0}, 1);
        splice_all(pin_pipe[1], page, 1);
        if (madvise(page, HUGE_PAGE_SIZE, MADV_DONTNEED) != 0)
            die(format_errno_message("cannot discard a huge page"));
    }
}

int main(int argc, char **argv)
{
    set_program_name("ceiling");
    bool uses_fresh_pages = argc == 2 && strcmp(argv[1], "fresh") == 0;
    if (argc != 1 && !uses_fresh_pages)
        die("usage: ceiling [fresh]");
    char *page = aligned_alloc(HUGE_PAGE_SIZE, HUGE_PAGE_SIZE);
    if (!page)
        die(format_errno_message("cannot allocate a huge page of 2 MiB"));
    (void)madvise(page, HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    if (fcntl(STDOUT_FILENO, F_SETPIPE_SZ, PIPE_CAPACITY) < 0)
        die(format_errno_message("cannot set the pipe capacity of stdout to 1 MiB"));
    if (uses_fresh_pages)
        splice_fresh_pages(page);
    splice_constant_buffer(page);
}
