#define _GNU_SOURCE
#include "process/subprocess.h"

#include "process/timer.h"

#include "base/cleanup.h"
#include "base/common.h"
#include "base/error.h"
#include "base/quote.h"
#include "base/signals.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr time_t GRACE_PERIOD_SECONDS = 1;

/* Shared with the signal handlers. These children are not yet reaped, so no PID can be reused. */
static struct subprocess *volatile active_children[SUBPROCESS_COUNT_MAX];
static struct subprocess *volatile child_with_timeout;
static void (*exit_hook)(void);

volatile sig_atomic_t subprocess_suspension_count;

/* Pass nullptr as `old_child` to add an entry, or as `new_child` to remove one. */
static void replace_active_child(const struct subprocess *old_child, struct subprocess *new_child)
{
    size_t index = 0;
    while (active_children[index] != old_child) {
        index++;
        assert(index < COUNT_OF(active_children));
    }
    active_children[index] = new_child;
}

static struct subprocess *find_child_by_pid(pid_t pid)
{
    for (size_t i = 0; i < COUNT_OF(active_children); i++)
        if (active_children[i] && active_children[i]->process.pid == pid)
            return active_children[i];
    return nullptr;
}

static bool is_active(const struct subprocess *child)
{
    return find_child_by_pid(child->process.pid) == child;
}

static void signal_process_group(const struct subprocess *child, int signal_number)
{
    (void)kill(child->process.pid, signal_number); /* The child may be in another group. */
    (void)kill(-child->process.pid, signal_number);
}

static void signal_active_children(int signal_number)
{
    for (size_t i = 0; i < COUNT_OF(active_children); i++)
        if (active_children[i])
            signal_process_group(active_children[i], signal_number);
}

/* The hook may reap the children, after which no handler may use their PIDs. */
static void kill_active_children(void)
{
    signal_active_children(SIGKILL);
    child_with_timeout = nullptr;
    for (size_t i = 0; i < COUNT_OF(active_children); i++)
        active_children[i] = nullptr;
    if (exit_hook)
        exit_hook();
}

/* Call waitid without reaping the process. In the result, si_pid is 0 if none has exited. */
static siginfo_t peek_exit_status(idtype_t id_type, pid_t pid, int options)
{
    siginfo_t exit_info = {};
    (void)waitid(id_type, (id_t)pid, &exit_info, WEXITED | WNOWAIT | options);
    return exit_info;
}

/* --- Timeout and grace period */

static void start_grace_period_if_exited(struct subprocess *child)
{
    siginfo_t exit_info = peek_exit_status(P_PID, child->process.pid, WNOHANG);
    bool should_start =
        exit_info.si_pid != 0 && (exit_info.si_status != 0 || child->is_output_complete);
    if (should_start && !child->is_in_grace_period) {
        child->is_in_grace_period = true;
        (void)exchange_timer((struct timeval){.tv_sec = GRACE_PERIOD_SECONDS});
    }
}

/* Kill the group of `child`, and limit later reads to the bytes that are now in the pipe. A
 * background process that has left the group may hold the pipe open, or write to it, forever. */
static void kill_and_drain(struct subprocess *child)
{
    signal_process_group(child, SIGKILL);
    int unread_size = 0;
    (void)ioctl(child->process.stdout_fd, FIONREAD, &unread_size);
    (void)fcntl(child->process.stdout_fd, F_SETFL, O_NONBLOCK);
    child->drain_size = unread_size;
    child->is_draining = true;
}

static bool has_stdout_writer(const struct subprocess *child)
{
    struct pollfd request = {.fd = child->process.stdout_fd};
    return poll(&request, 1, 0) == 0; /* Only POLLHUP can be reported. */
}

/* The timer keeps running while SIGSTOP stops this process, so `child` may have exited long ago,
 * with its SIGCHLD still pending and its output unread. */
static void handle_timer_expiry(struct subprocess *child)
{
    if (!child->is_in_grace_period) {
        start_grace_period_if_exited(child);
        if (child->is_in_grace_period)
            return;
        child->has_exited_in_time =
            peek_exit_status(P_PID, child->process.pid, WNOHANG).si_pid != 0;
        child->timed_out = !child->has_exited_in_time || has_stdout_writer(child);
    }
    kill_and_drain(child);
}

/* --- Signal handlers */

static void handle_sigchld(int)
{
    int saved_errno = errno;
    if (child_with_timeout)
        start_grace_period_if_exited(child_with_timeout);
    errno = saved_errno;
}

static void handle_sigalrm(int)
{
    int saved_errno = errno;
    if (child_with_timeout && !child_with_timeout->is_draining)
        handle_timer_expiry(child_with_timeout);
    errno = saved_errno;
}

static void handle_stop_signal(int signal_number)
{
    int saved_errno = errno;
    struct timeval remaining_time = exchange_timer((struct timeval){});
    signal_active_children(SIGSTOP);
    raise_with_default_action(signal_number);
    signal_active_children(SIGCONT);
    subprocess_suspension_count++;
    (void)exchange_timer(remaining_time);
    errno = saved_errno;
}

/* Block all signals while `handler` runs, so that no handler interrupts another. */
static void install_handler(int signal_number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    (void)sigfillset(&action.sa_mask);
    (void)sigaction(signal_number, &action, nullptr);
}

static void install_handler_unless_ignored(int signal_number, void (*handler)(int))
{
    struct sigaction old_action;
    if (sigaction(signal_number, nullptr, &old_action) == 0 && old_action.sa_handler != SIG_IGN)
        install_handler(signal_number, handler);
}

static void init_supervision_once(void)
{
    static bool is_initialized;
    if (is_initialized)
        return;
    is_initialized = true;
    install_handler(SIGCHLD, handle_sigchld);
    install_handler(SIGALRM, handle_sigalrm);
    install_handler_unless_ignored(SIGTSTP, handle_stop_signal);
    install_handler_unless_ignored(SIGTTIN, handle_stop_signal);
    install_handler_unless_ignored(SIGTTOU, handle_stop_signal);
    /* A script's `&` starts this program with SIGINT ignored, but Ctrl-C must kill every child. */
    install_handler(SIGINT, SIG_DFL);
    cleanup_register(kill_active_children);
    /* Adopt orphaned descendants, so that they can be reaped. */
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL);
}

/* --- Lifecycle */

void subprocess_set_exit_hook(void (*hook)(void))
{
    exit_hook = hook;
}

bool subprocess_start(struct subprocess *child, struct command command, double timeout_seconds)
{
    init_supervision_once();
    /* Block signals until `child` is registered for their handlers. */
    sigset_t all_signals;
    (void)sigfillset(&all_signals);
    (void)sigprocmask(SIG_BLOCK, &all_signals, nullptr);
    *child = (struct subprocess){};
    int error = spawn_process(&child->process, command);
    if (child->process.pid != 0)
        replace_active_child(nullptr, child);
    if (error == 0 && timeout_seconds > 0) {
        child_with_timeout = child;
        (void)exchange_timer(make_duration(timeout_seconds));
    }
    (void)sigprocmask(SIG_UNBLOCK, &all_signals, nullptr);
    errno = error;
    return error == 0;
}

void subprocess_start_shell(struct subprocess *child, const char *script, double timeout_seconds)
{
    const char *const argv[] = {"/bin/sh", "-c", script, nullptr};
    if (!subprocess_start(child, (struct command){.argv = argv}, timeout_seconds))
        die(scratch_printf("cannot execute %s", format_errno_message(argv[0])));
}

size_t subprocess_read(struct subprocess *child, char *buffer, size_t size)
{
    bool was_draining = child->is_draining;
    if (was_draining)
        size = min_size(size, (uint64_t)child->drain_size);
    ssize_t read_size = read(child->process.stdout_fd, buffer, size);
    if (read_size < 0 && errno != EAGAIN)
        die(format_errno_message("cannot read the stdout of a child process"));
    if (was_draining && read_size > 0)
        child->drain_size -= (int)read_size;
    return read_size > 0 ? (size_t)read_size : 0;
}

void subprocess_mark_output_complete(struct subprocess *child)
{
    child->is_output_complete = true;
    if (child->has_exited_in_time)
        child->timed_out = false;
    /* SIGCHLD may have been handled already. */
    if (child_with_timeout == child)
        start_grace_period_if_exited(child);
}

/* Reap `child`, which must have exited, and kill and reap the rest of its process group. */
static void reap_process_group(struct subprocess *child)
{
    signal_process_group(child, SIGKILL);
    if (child_with_timeout == child) {
        child_with_timeout = nullptr;
        (void)exchange_timer((struct timeval){});
    }
    replace_active_child(child, nullptr);

    struct rusage usage;
    if (wait4(child->process.pid, &child->wait_status, 0, &usage) < 0)
        die(format_errno_message("cannot wait for a child process"));
    child->peak_rss_kib = usage.ru_maxrss;
    /* Do not wait for members that this process has no permission to kill. */
    while (kill(-child->process.pid, 0) == 0 && waitpid(-child->process.pid, nullptr, 0) > 0)
        continue;
}

/* Reap every zombie, including adopted orphans that left their process group. An active child that
 * has exited must be reaped too, or waitid would keep returning it instead of the orphans. */
static void reap_zombies(void)
{
    for (pid_t pid; (pid = peek_exit_status(P_ALL, 0, WNOHANG).si_pid) != 0;) {
        struct subprocess *child = find_child_by_pid(pid);
        if (child)
            reap_process_group(child);
        else
            (void)waitpid(pid, nullptr, 0);
    }
}

bool subprocess_finish(struct subprocess *child, bool kill_first)
{
    if (is_active(child)) {
        if (kill_first)
            signal_process_group(child, SIGKILL);
        (void)peek_exit_status(P_PID, child->process.pid, 0);
        reap_process_group(child);
    }
    reap_zombies();
    (void)close(child->process.stdout_fd);
    return kill_first || child->timed_out || child->wait_status == 0;
}

pid_t subprocess_get_unreaped_pid(const struct subprocess *child)
{
    return is_active(child) ? child->process.pid : 0;
}

int subprocess_get_shell_status(const struct subprocess *child)
{
    int wait_status = child->wait_status;
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status)
                                  : SIGNAL_EXIT_STATUS_BASE + WTERMSIG(wait_status);
}
