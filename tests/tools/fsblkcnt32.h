/* Included ahead of src/output/free_space.c in limn-fsblkcnt32. It simulates 32-bit block counts,
 * as on macOS, on a file system so large that its counts have wrapped around. */
#ifndef FSBLKCNT32_H
#define FSBLKCNT32_H

#include <stdint.h>
#include <sys/statvfs.h>

struct statvfs32 {
    unsigned long f_frsize;
    uint32_t f_blocks, f_bfree, f_bavail;
};

#define statvfs statvfs32
#define fstatvfs(fd, stats) ((void)(fd), *(stats) = (struct statvfs32){4096, 9, 2, 2}, 0)

#endif
