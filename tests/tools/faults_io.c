/* Wrappers of the calls on open file descriptors. */
#include "tools/faults_internal.h"

#include "tools/counts.h"
#include "tools/tool.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>

constexpr size_t SHORT_READ_SIZE_MAX = 777;
constexpr size_t SHORT_WRITE_SIZE_MAX = 9000;

static bool should_interrupt_call(void)
{
    static unsigned call_count;
    unsigned phase = ++call_count % 3;
    return phase != 0 && should_inject_fault("interrupt", phase == 1 ? EINTR : EAGAIN);
}

/* Set `*prefix` to a random prefix of `iov[0]`, and return whether to write only that. */
static bool should_shorten_write(const struct iovec *iov, struct iovec *prefix)
{
    static uint64_t random_state;
    uint64_t size_limit = generate_in_range(&random_state, 1, SHORT_WRITE_SIZE_MAX);
    *prefix = (struct iovec){iov->iov_base, (size_t)tool_min(iov->iov_len, size_limit)};
    return prefix->iov_len > 0 && should_inject_fault("short-io", 0);
}

/* Do nothing: any handler makes pause return. */
static void handle_resume_signal(int)
{
}

static void inject_stall(void)
{
    static bool has_stalled;
    if (has_stalled || !should_inject_fault("stall", 0))
        return;
    has_stalled = true;
    (void)signal(SIGUSR1, handle_resume_signal);
    (void)pause();
}

static void inject_signal(void)
{
    const char *signal_number = getenv("FAULT_SIGNAL");
    if (signal_number && should_inject_fault("signal", 0))
        (void)raise((int)parse_u64(signal_number));
}

int faulty_poll(struct pollfd *fds, nfds_t count, int timeout_ms)
{
    if (fds->fd == STDERR_FILENO && getenv("FAULT_LATE_PAUSE")) {
        fds->revents = fds->events;
        return 1;
    }
    if (fds->fd == STDERR_FILENO && getenv("FAULT_NO_POLL")) {
        fds->revents = POLLNVAL;
        return 1;
    }
    if (timeout_ms == 0 && should_inject_fault("slow-input", 0))
        return 0;
    return poll(fds, count, timeout_ms);
}

ssize_t faulty_read(int fd, void *buffer, size_t size)
{
    advance_clock_for_read();
    if (should_interrupt_call() || should_inject_fault("read", EIO))
        return -1;
    if (should_inject_fault("short-io", 0))
        size = (size_t)tool_min(size, SHORT_READ_SIZE_MAX);
    return read(fd, buffer, size);
}

ssize_t faulty_writev(int fd, const struct iovec *iov, int count)
{
    if (should_interrupt_call() ||
        (fd != STDERR_FILENO && should_inject_fault("disk-full", ENOSPC)))
        return -1;
    advance_clock_for_write(fd, iov);
    if (fd != STDERR_FILENO)
        inject_stall();
    inject_signal();
    struct iovec prefix;
    bool is_short = should_shorten_write(iov, &prefix);
    return record_writev(is_short ? writev(fd, &prefix, 1) : writev(fd, iov, count));
}

ssize_t faulty_vmsplice(int fd, const struct iovec *iov, size_t count, unsigned flags)
{
    if (should_interrupt_call() || should_inject_fault("vmsplice", ENOSYS))
        return -1;
    advance_clock_for_write(fd, iov);
    struct iovec prefix;
    bool is_short = should_shorten_write(iov, &prefix);
    ssize_t result = is_short ? vmsplice(fd, &prefix, 1, flags) : vmsplice(fd, iov, count, flags);
    return fd == STDOUT_FILENO ? record_output_splice(iov, result) : record_pin_splice(result);
}

int faulty_fcntl(int fd, int command, ...)
{
    REQUIRE(command != F_SETFL); /* Other processes share the file status flags. */
    if (command != F_SETPIPE_SZ)
        return fcntl(fd, command);
    va_list arguments;
    va_start(arguments, command);
    int pipe_size = va_arg(arguments, int);
    va_end(arguments);
    return should_inject_fault("pipe-resize", EPERM) ? -1 : fcntl(fd, command, pipe_size);
}

int faulty_close(int fd)
{
    bool is_writable = (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY;
    int result = close(fd);
    return is_writable && should_inject_fault("close", EDQUOT) ? -1 : result;
}
