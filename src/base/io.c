#include "base/io.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Return whether to retry the call on `fd` that just set errno. After EAGAIN, block until `event`
 * occurs. */
static bool should_retry(int fd, short event)
{
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1) >= 0)
        return true;
    return errno == EINTR;
}

void iov_advance(struct iov_array *iovecs, size_t byte_count)
{
    for (; iovecs->count > 0; iovecs->first++, iovecs->count--) {
        struct iovec *first = iovecs->first;
        if (byte_count < first->iov_len) {
            *first = make_iovec((char *)first->iov_base + byte_count, first->iov_len - byte_count);
            return;
        }
        byte_count -= first->iov_len;
    }
}

ssize_t io_writev_retry(int fd, struct iov_array iovecs, writev_function *write_function)
{
    for (;;) {
        ssize_t written_size = write_function(fd, iovecs.first, iovecs.count);
        if (written_size >= 0 || !should_retry(fd, POLLOUT))
            return written_size;
    }
}

bool io_writev_all(int fd, struct iov_array iovecs)
{
    while (iovecs.count > 0) {
        ssize_t written_size = io_writev_retry(fd, iovecs, writev);
        if (written_size < 0)
            return false;
        iov_advance(&iovecs, (size_t)written_size);
    }
    return true;
}

bool io_write_line(int fd, const char *label, const char *line)
{
    struct iovec iovecs[] = {
        make_iovec(label, label ? strlen(label) : 0),
        make_iovec(": ", label ? 2 : 0),
        make_iovec(line, strlen(line)),
        make_iovec("\n", 1),
    };
    return io_writev_all(fd, (struct iov_array){iovecs, COUNT_OF(iovecs)});
}

ssize_t io_read(int fd, char *buffer, size_t size)
{
    for (;;) {
        ssize_t read_size = read(fd, buffer, size);
        if (read_size >= 0 || !should_retry(fd, POLLIN))
            return read_size;
    }
}

/* Poll `fd` for `event` with a timeout of 0. Return its revents, or 0 if poll fails. */
static int poll_nonblocking(int fd, short event)
{
    struct pollfd request = {.fd = fd, .events = event};
    return poll(&request, 1, 0) > 0 ? request.revents : 0;
}

bool io_can_read(int fd)
{
    return poll_nonblocking(fd, POLLIN) & POLLIN;
}

/* macOS cannot poll /dev/tty, and reports POLLNVAL. Treat that as writable, or nothing would ever
 * be written there. */
bool io_can_write(int fd)
{
    return poll_nonblocking(fd, POLLOUT) & (POLLOUT | POLLNVAL);
}

bool io_is_null_device(int fd)
{
    struct stat file_status;
    struct stat null_status;
    return fstat(fd, &file_status) == 0 && S_ISCHR(file_status.st_mode) &&
           stat("/dev/null", &null_status) == 0 && file_status.st_rdev == null_status.st_rdev;
}

bool io_is_same_file(int fd, int other_fd)
{
    struct stat status;
    struct stat other_status;
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
           fstat(other_fd, &other_status) == 0 && status.st_dev == other_status.st_dev &&
           status.st_ino == other_status.st_ino;
}

bool io_reserve_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        int opposite_mode = fd == STDIN_FILENO ? O_WRONLY : O_RDONLY;
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", opposite_mode) < 0)
            return false;
    }
    return true;
}
