#include "judge/terminal.h"

#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

static int terminal_fd = -1;
static bool is_stdout_pipe;
static struct termios saved_settings;
static volatile sig_atomic_t has_saved_settings;

void terminal_open(void)
{
    struct stat metadata;
    is_stdout_pipe = fstat(STDOUT_FILENO, &metadata) == 0 && S_ISFIFO(metadata.st_mode);
    terminal_fd = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

static bool is_in_foreground(void)
{
    return tcgetpgrp(terminal_fd) == getpgrp();
}

void terminal_save(void)
{
    has_saved_settings =
        terminal_fd >= 0 && is_in_foreground() && tcgetattr(terminal_fd, &saved_settings) == 0;
}

/* A solution can make its own group the foreground group, as an interactive shell does. That group
 * is now empty, unlike one that the user's shell has put in the foreground. */
static void reclaim_foreground(void)
{
    pid_t foreground_group = tcgetpgrp(terminal_fd);
    if (foreground_group <= 1 || kill(-foreground_group, 0) == 0 || errno != ESRCH)
        return;
    sigset_t saved_mask;
    sigset_t stop_signal = make_sigset(SIGTTOU);
    (void)sigprocmask(SIG_BLOCK, &stop_signal, &saved_mask);
    (void)tcsetpgrp(terminal_fd, getpgrp());
    (void)sigprocmask(SIG_SETMASK, &saved_mask, nullptr);
}

/* A pager that reads the reports may enter or leave noncanonical mode during a job, and would stop
 * working if that were undone. */
static bool can_pager_own_settings(void)
{
    struct termios settings;
    return is_stdout_pipe && tcgetattr(terminal_fd, &settings) == 0 &&
           (settings.c_lflag & saved_settings.c_lflag & ICANON) == 0;
}

void terminal_restore(void)
{
    if (!has_saved_settings)
        return;
    reclaim_foreground();
    if (is_in_foreground() && !can_pager_own_settings())
        (void)tcsetattr(terminal_fd, TCSANOW, &saved_settings);
    has_saved_settings = false;
}
