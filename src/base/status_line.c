#include "base/status_line.h"

#include "base/io.h"
#include "base/signals.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

constexpr size_t DEFAULT_COLUMN_COUNT = 80;
constexpr size_t FRAME_SIZE_MAX = STATUS_LINE_SIZE + 1;

static pthread_mutex_t terminal_lock = PTHREAD_MUTEX_INITIALIZER;

/* Atomic, because a signal handler cannot take the lock. */
static atomic_uint displayed_length; /* 0 if no status line is visible */
static atomic_bool is_disabled;

size_t status_line_get_width(void)
{
    struct winsize size = {};
    bool has_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    /* A line that fills the last column may wrap. */
    return min_size(STATUS_LINE_SIZE, has_width ? size.ws_col : DEFAULT_COLUMN_COUNT) - 1;
}

/* Fill `frame` with the bytes that replace the status line with the first `length` bytes of `line`.
 * Return their count, or 0 if there is nothing to write. Spaces overwrite up to `width_max` columns
 * of the previous line, so the terminal need not support any escape sequence. */
static size_t format_frame(char frame[FRAME_SIZE_MAX], const char *line, size_t length,
                           size_t width_max)
{
    size_t width = min_size(width_max, atomic_exchange(&displayed_length, (unsigned)length));
    width = length > width ? length : width;
    if (width == 0)
        return 0;
    pid_t foreground_group = tcgetpgrp(STDERR_FILENO);
    if (foreground_group > 0 && foreground_group != getpgrp()) {
        displayed_length = 0; /* The shell has overwritten the line. */
        return 0;
    }
    memset(frame + 1, ' ', width);
    memcpy(frame + 1, line, length);
    frame[0] = frame[1 + width] = '\r';
    return width + 2;
}

static bool should_overwrite(const char *line)
{
    return !is_disabled && (*line != '\0' || displayed_length > 0);
}

static void overwrite_line(const char *line)
{
    char frame[FRAME_SIZE_MAX];
    size_t width_max = status_line_get_width();
    size_t frame_size = format_frame(frame, line, strnlen(line, width_max), width_max);
    struct iovec iovec = make_iovec(frame, frame_size);
    if (frame_size > 0)
        (void)io_writev_all(STDERR_FILENO, (struct iov_array){&iovec, 1});
}

/* Use trylock, because the thread that holds the lock may be blocked on the terminal. */
void status_line_show(const char *line)
{
    if (pthread_mutex_trylock(&terminal_lock) != 0)
        return;
    if (should_overwrite(line) && io_can_write(STDERR_FILENO))
        overwrite_line(line);
    (void)pthread_mutex_unlock(&terminal_lock);
}

void status_line_erase(void)
{
    status_line_show("");
}

bool status_line_print(int fd, const char *label, const char *line)
{
    (void)pthread_mutex_lock(&terminal_lock);
    if (should_overwrite(""))
        overwrite_line("");
    bool is_written = io_write_line(fd, label, line);
    (void)pthread_mutex_unlock(&terminal_lock);
    return is_written;
}

/* SIGALRM only has to interrupt a blocked write. */
static void handle_alarm(int)
{
}

/* Setting O_NONBLOCK would affect every process on the terminal. Poll instead, and let an alarm
 * interrupt the write if the terminal is paused between the poll and the write. */
void status_line_disable(void)
{
    is_disabled = true;
    char frame[FRAME_SIZE_MAX];
    size_t frame_size = format_frame(frame, "", 0, STATUS_LINE_SIZE - 1);
    if (frame_size == 0 || !io_can_write(STDERR_FILENO))
        return;
    sigset_t alarm_set = make_sigset(SIGALRM);
    (void)sigaction(SIGALRM, &(struct sigaction){.sa_handler = handle_alarm}, nullptr);
    (void)pthread_sigmask(SIG_UNBLOCK, &alarm_set, nullptr);
    (void)alarm(1);
    (void)!write(STDERR_FILENO, frame, frame_size);
}
