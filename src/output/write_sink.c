#include "output/write_sink.h"

#include "base/error.h"
#include "base/quote.h"
#include "output/zerocopy.h"

#include <fcntl.h>
#include <sys/stat.h>

/* A pipe's writer and reader alternate. Smaller batches wake the reader too often, and larger ones
 * leave it idle. This and PIPE_CAPACITY_FOR_WRITEV matter without huge pages, so tune them with
 * `make curve SMALL_PAGES=1`. */
constexpr size_t PIPE_BATCH_SIZE = 32 * KIB;
/* A file system can cache this much in one large page. See the file rows of `make bench`. */
constexpr size_t FILE_BATCH_SIZE = 1 * MIB;
/* A socket or a terminal may be slow, and progress advances only when a write returns. */
constexpr size_t DEFAULT_BATCH_SIZE = 128 * KIB;
/* Pipe capacity counts against the user's quota, so grow it only for output that amortizes it. */
constexpr uint64_t PIPE_GROWTH_THRESHOLD = 1 * MIB;
constexpr int PIPE_CAPACITY_FOR_WRITEV = 256 * KIB;
constexpr int PIPE_CAPACITY_FOR_SPLICE = 1 * MIB; /* the default limit for an unprivileged user */

[[noreturn]]
void die_write_error(const char *name)
{
    die(scratch_printf("cannot write %s", format_errno_message(name)));
}

static size_t write_iovecs(struct sink *sink, struct iov_array iovecs, bool is_immutable)
{
    struct write_sink *writer = (struct write_sink *)sink;
    if (is_immutable && sink->supports_splice) {
        zerocopy_grow_pipe(writer->fd, PIPE_CAPACITY_FOR_SPLICE);
        ssize_t spliced_size = io_writev_retry(writer->fd, iovecs, zerocopy_writev);
        if (spliced_size > 0)
            return (size_t)spliced_size;
        /* Fall back to writev permanently. If the error is not specific to vmsplice, it recurs. */
        sink->supports_splice = false;
    }
    if (S_ISFIFO(writer->file_mode) && stream_get_offset() >= PIPE_GROWTH_THRESHOLD)
        zerocopy_grow_pipe(writer->fd, PIPE_CAPACITY_FOR_WRITEV);
    ssize_t written_size = 0;
    while (written_size == 0)
        written_size = io_writev_retry(writer->fd, iovecs, writev);
    if (written_size < 0)
        die_write_error(writer->name);
    return (size_t)written_size;
}

static size_t select_batch_size(mode_t file_mode)
{
    if (S_ISFIFO(file_mode))
        return PIPE_BATCH_SIZE;
    return S_ISREG(file_mode) ? FILE_BATCH_SIZE : DEFAULT_BATCH_SIZE;
}

struct write_sink write_sink_init(int fd, const char *name)
{
    struct stat status;
    mode_t file_mode = fstat(fd, &status) == 0 ? status.st_mode : 0;
    struct sink sink = {
        .write = write_iovecs,
        .batch_size = select_batch_size(file_mode),
        .supports_splice = S_ISFIFO(file_mode) && (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY,
    };
    return (struct write_sink){.sink = sink, .fd = fd, .file_mode = file_mode, .name = name};
}
