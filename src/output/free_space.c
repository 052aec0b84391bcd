#include "output/free_space.h"

#include "base/error.h"
#include "base/quote.h"
#include "nat/digits.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdckdint.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Return the number of bytes after the file offset of `fd` that already have blocks allocated, as
 * after `1<>file`. */
static uint64_t get_overwritable_size(int fd)
{
    constexpr uint64_t STAT_BLOCK_SIZE = 512;
    struct stat status;
    off_t offset = lseek(fd, 0, SEEK_CUR);
    if (fcntl(fd, F_GETFL) & O_APPEND || fstat(fd, &status) != 0 || offset >= status.st_size)
        return 0;
    return min_u64((uint64_t)(status.st_size - offset),
                   (uint64_t)status.st_blocks * STAT_BLOCK_SIZE);
}

/* Fill `file_system` for `fd`, and return whether its block counts are reliable. 32-bit counts, as
 * on macOS, may have wrapped, and some file systems report none. */
static bool read_block_counts(int fd, struct statvfs *file_system)
{
    if (sizeof file_system->f_bfree < sizeof(uint64_t))
        return false;
    return fstatvfs(fd, file_system) == 0 && file_system->f_blocks > 0 && file_system->f_frsize > 0;
}

void require_free_space_slow(const struct write_sink *writer, nat output_size)
{
    struct statvfs file_system;
    if (!S_ISREG(writer->file_mode) || !read_block_counts(writer->fd, &file_system))
        return;
    /* Root may also use the reserved blocks. */
    uint64_t free_block_count = geteuid() == 0 ? file_system.f_bfree : file_system.f_bavail;
    uint64_t free_bytes;
    if (ckd_mul(&free_bytes, free_block_count, file_system.f_frsize) ||
        ckd_add(&free_bytes, free_bytes, get_overwritable_size(writer->fd)))
        free_bytes = UINT64_MAX;
    free_bytes = min_u64(free_bytes, NAT_SMALL_MAX);
    if (nat_is_less(nat_make_small(free_bytes), output_size))
        die(scratch_printf("cannot write %s: the picture has %s bytes, and only %" PRIu64
                           " are free (limit the output with count=N)",
                           escape_string(writer->name), nat_format_decimal(output_size).bytes,
                           free_bytes));
}
