#define _GNU_SOURCE
#include "process/exec.h"

#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int EXIT_STATUS_EXEC_FAILED = 127;

bool set_parent_death_signal(pid_t parent_pid)
{
    /* Ignore failure: a sandbox may deny prctl, and only cleanup after SIGKILL depends on it. */
    (void)prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL);
    errno = ESRCH;
    return getppid() == parent_pid;
}

/* --- The child. It shares the parent's memory until its exec, so it makes only system calls. */

/* A handler must not run in the child, where it would act on the parent's data. */
static void reset_signal_handlers(void)
{
    for (int signal_number = 1; signal_number < NSIG; signal_number++) {
        struct sigaction action;
        if (sigaction(signal_number, nullptr, &action) == 0 && action.sa_handler != SIG_DFL &&
            (action.sa_handler != SIG_IGN || signal_number == SIGPIPE))
            (void)signal(signal_number, SIG_DFL);
    }
}

/* If Ctrl-Z stopped the child before its exec, the parent would wait in vfork forever. Ctrl-Z
 * cannot reach the new group, and ignoring SIGTSTP for a moment discards one that is already
 * pending.
 *
 * The kernel stops a background group when it accesses the terminal. With SIGTTIN and SIGTTOU
 * ignored, its writes succeed and its reads fail with EIO instead. */
static bool enter_background_group(void)
{
    if (setpgid(0, 0) != 0)
        return false;
    (void)signal(SIGTSTP, signal(SIGTSTP, SIG_IGN));
    (void)signal(SIGTTIN, SIG_IGN);
    (void)signal(SIGTTOU, SIG_IGN);
    return true;
}

/* Ctrl-Z can reach a foreground child at any time, so that child keeps SIGTSTP blocked. */
static void unblock_signals(bool is_foreground)
{
    sigset_t blocked_signals = make_sigset(SIGTSTP);
    if (!is_foreground)
        (void)sigemptyset(&blocked_signals);
    (void)sigprocmask(SIG_SETMASK, &blocked_signals, nullptr);
}

/* dup2 leaves FD_CLOEXEC set if its arguments are equal. */
static bool redirect_fd(int fd, int target_fd)
{
    return fd == target_fd ? fcntl(fd, F_SETFD, 0) == 0 || errno == EBADF
                           : dup2(fd, target_fd) == target_fd;
}

/* On failure, store errno in `*exec_errno` and exit. Inlining this function would let it overwrite
 * the parent's stack frame. */
[[noreturn, gnu::noinline]]
static void run_child(const struct exec_request *request, pid_t parent_pid,
                      volatile int *exec_errno)
{
    reset_signal_handlers();
    if (set_parent_death_signal(parent_pid) &&
        (request->is_foreground || enter_background_group()) &&
        redirect_fd(request->stdin_fd, STDIN_FILENO) &&
        redirect_fd(request->stdout_fd, STDOUT_FILENO)) {
        unblock_signals(request->is_foreground);
        (void)execv(request->path, (char *const *)request->argv);
    }
    *exec_errno = errno;
    _exit(EXIT_STATUS_EXEC_FAILED);
}

/* --- The parent */

pid_t exec_in_child(const struct exec_request *request)
{
    volatile int exec_errno = 0;
    pid_t parent_pid = getpid();
    /* NOLINTBEGIN(*vfork,*Vfork,*unsafe-functions,cert-msc*): fork would copy the page tables. */
    pid_t pid = vfork();
    if (pid == 0)
        run_child(request, parent_pid, &exec_errno);
    /* NOLINTEND(*vfork,*Vfork,*unsafe-functions,cert-msc*) */
    if (exec_errno == 0)
        return pid;
    (void)waitpid(pid, nullptr, 0);
    errno = exec_errno;
    return -1;
}
