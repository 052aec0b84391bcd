/* Wrappers of the calls on directories and of those that determine free space. */
#include "tools/faults_internal.h"

#include "tools/tool.h"

#include <errno.h>
#include <stdarg.h>

int faulty_scandir(const char *path, struct dirent ***entries, int (*filter)(const struct dirent *),
                   int (*compare)(const struct dirent **, const struct dirent **))
{
    return should_inject_fault("scandir", ENOMEM) ? -1 : scandir(path, entries, filter, compare);
}

int faulty_openat(int directory_fd, const char *name, int flags, ...)
{
    if (!(flags & O_CREAT))
        return openat(directory_fd, name, flags);
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = va_arg(arguments, mode_t);
    va_end(arguments);
    if (should_inject_fault("symlink-race", 0))
        REQUIRE(symlinkat("../target", directory_fd, name) == 0);
    return should_inject_fault("create", EACCES) ? -1 : openat(directory_fd, name, flags, mode);
}

int faulty_renameat(int old_directory_fd, const char *old_name, int new_directory_fd,
                    const char *new_name)
{
    if (should_inject_fault("rename", EACCES))
        return -1;
    return renameat(old_directory_fd, old_name, new_directory_fd, new_name);
}

int faulty_fstatvfs(int fd, struct statvfs *stats)
{
    if (should_inject_fault("statvfs", ENOSYS) || fstatvfs(fd, stats) != 0)
        return -1;
    if (should_inject_fault("no-blocks", 0))
        stats->f_blocks = stats->f_bavail = 0;
    if (should_inject_fault("no-block-size", 0))
        stats->f_frsize = 0;
    if (should_inject_fault("free-space-overflow", 0)) {
        stats->f_frsize = 4096;
        stats->f_bavail = (fsblkcnt_t)1 << 52;
    }
    if (should_inject_fault("low-free-space", 0)) {
        stats->f_frsize = 512;
        stats->f_bavail = 2;
        stats->f_bfree = 2 + 131072;
    }
    return 0;
}

uid_t faulty_geteuid(void)
{
    return getenv("FAULT_ROOT") ? 0 : 1000;
}
