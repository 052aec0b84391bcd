/* Included ahead of each source file of limn-faulty, to route libc calls through the wrappers in
 * faults_*.c. The environment controls them.
 *
 * FAULT=NAME selects a fault, and FAULT_AFTER=N lets the first N eligible calls succeed. The first
 * injection creates the file `fault_injected`, so that a test can assert that it happened.
 *
 *     malloc, scandir      the call fails with ENOMEM
 *     mmap                 mmap and MADV_DONTNEED fail with ENOMEM
 *     noop-madvise         MADV_DONTNEED succeeds but has no effect, as under some emulators
 *     interrupt            two of three reads and writes fail, with EINTR or EAGAIN
 *     short-io             reads and writes transfer only part of the bytes
 *     read                 read fails with EIO
 *     disk-full            writev fails with ENOSPC, except on stderr
 *     vmsplice, statvfs    the call fails with ENOSYS
 *     pipe-resize          F_SETPIPE_SZ fails with EPERM
 *     close                closing a writable descriptor fails with EDQUOT
 *     create, rename       creating or renaming a file fails with EACCES
 *     symlink-race         a symlink to ../target takes a file's name just before its creation
 *     no-blocks            fstatvfs reports 0 blocks
 *     no-block-size        fstatvfs reports a block size of 0
 *     low-free-space       1 KiB is available, and 64 MiB more to root
 *     free-space-overflow  2^64 bytes are available
 *     signal               writev raises the signal whose number is FAULT_SIGNAL
 *     stall                one writev, not to stderr, blocks until a signal; SIGUSR1 resumes it
 *     thread               pthread_create fails with EAGAIN
 *     accelerated-clock    the clock advances by 0.25 s at each write of output, and only then
 *     slow-input           input never polls as ready, and each read advances the clock by an hour
 *
 * These variables take effect if they are set, whatever FAULT is:
 *
 *     FAULT_ROOT           geteuid returns 0 instead of 1000
 *     FAULT_LATE_PAUSE     stderr always polls as ready, as if it were paused just after each poll
 *     FAULT_NO_POLL        stderr polls as POLLNVAL, like /dev/tty on macOS
 *
 * With COUNTS=FILE, a process that calls exit writes five integers to FILE: the bytes written, the
 * bytes spliced, the bytes of distinct memory that were spliced, the huge pages discarded, and how
 * many of those pages were first pinned in a private pipe. */
#ifndef FAULTS_H
#define FAULTS_H

#define LIMN_NO_SCRATCH_POOL /* so that every allocation can fail */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

void *faulty_malloc(size_t size);
int faulty_scandir(const char *path, struct dirent ***entries, int (*filter)(const struct dirent *),
                   int (*compare)(const struct dirent **, const struct dirent **));
void *faulty_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset);
int faulty_madvise(void *address, size_t size, int advice);
int faulty_getrusage(int who, struct rusage *usage);
int faulty_poll(struct pollfd *fds, nfds_t count, int timeout_ms);
ssize_t faulty_read(int fd, void *buffer, size_t size);
ssize_t faulty_writev(int fd, const struct iovec *iov, int count);
ssize_t faulty_vmsplice(int fd, const struct iovec *iov, size_t count, unsigned flags);
int faulty_fcntl(int fd, int command, ...);
int faulty_close(int fd);
int faulty_openat(int directory_fd, const char *name, int flags, ...);
int faulty_renameat(int old_directory_fd, const char *old_name, int new_directory_fd,
                    const char *new_name);
int faulty_fstatvfs(int fd, struct statvfs *stats);
int faulty_clock_gettime(clockid_t clock, struct timespec *now);
uid_t faulty_geteuid(void);
int faulty_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start_routine)(void *), void *argument);
int faulty_pthread_join(pthread_t thread, void **result);
int faulty_pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                  const struct timespec *deadline);

#ifndef USE_REAL_CALLS /* defined for the wrappers themselves */
#define malloc(...) faulty_malloc(__VA_ARGS__)
#define scandir(...) faulty_scandir(__VA_ARGS__)
#define mmap(...) faulty_mmap(__VA_ARGS__)
#define madvise(...) faulty_madvise(__VA_ARGS__)
#define getrusage(...) faulty_getrusage(__VA_ARGS__)
#define poll(...) faulty_poll(__VA_ARGS__)
#define read(...) faulty_read(__VA_ARGS__)
#define writev faulty_writev
#define vmsplice(...) faulty_vmsplice(__VA_ARGS__)
#define fcntl(...) faulty_fcntl(__VA_ARGS__)
#define close(...) faulty_close(__VA_ARGS__)
#define openat(...) faulty_openat(__VA_ARGS__)
#define renameat(...) faulty_renameat(__VA_ARGS__)
#define fstatvfs(...) faulty_fstatvfs(__VA_ARGS__)
#define clock_gettime(...) faulty_clock_gettime(__VA_ARGS__)
#define geteuid() faulty_geteuid()
#define pthread_create(...) faulty_pthread_create(__VA_ARGS__)
#define pthread_join(...) faulty_pthread_join(__VA_ARGS__)
#define pthread_cond_timedwait(...) faulty_pthread_cond_timedwait(__VA_ARGS__)
#endif

#endif
