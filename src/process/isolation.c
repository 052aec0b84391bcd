#include "process/isolation.h"

#include "process/exec.h"

#include "base/error.h"
#include "base/quote.h"
#include "base/signals.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool has_children(void)
{
    return waitid(P_ALL, 0, &(siginfo_t){}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Stop or exit as the worker did. */
static void propagate_wait_status(int wait_status)
{
    if (WIFSTOPPED(wait_status)) {
        raise_with_default_action(WSTOPSIG(wait_status));
    } else if (WIFSIGNALED(wait_status)) {
        (void)setrlimit(RLIMIT_CORE, &(struct rlimit){}); /* Keep the worker's core file. */
        terminate_with_signal(WTERMSIG(wait_status));
    } else {
        _exit(WEXITSTATUS(wait_status));
    }
}

/* Reap every child that has exited, as PID 1 must. */
static void handle_child_events(pid_t worker_pid)
{
    int wait_status;
    for (pid_t pid; (pid = waitpid(-1, &wait_status, WNOHANG | WUNTRACED)) > 0;)
        if (pid == worker_pid)
            propagate_wait_status(wait_status);
}

[[noreturn]]
static void run_proxy(pid_t worker_pid, const sigset_t *blocked_signals)
{
    for (;;) {
        int signal_number = sigwaitinfo(blocked_signals, nullptr);
        if (signal_number == SIGCHLD)
            handle_child_events(worker_pid);
        else if (signal_number > 0)
            (void)kill(worker_pid, signal_number);
    }
}

void isolate_from_inherited_children(void)
{
    pid_t original_pid = getpid();
    if (original_pid != 1 && !has_children())
        return;
    sigset_t all_signals;
    sigset_t saved_mask;
    (void)sigfillset(&all_signals);
    (void)sigprocmask(SIG_BLOCK, &all_signals, &saved_mask);
    (void)signal(SIGCHLD, SIG_DFL); /* If it were ignored, the worker's status would be lost. */
    pid_t worker_pid = fork();
    if (worker_pid > 0)
        run_proxy(worker_pid, &all_signals);
    if (worker_pid < 0 || !set_parent_death_signal(original_pid))
        die(format_errno_message("cannot create a child process"));
    (void)sigprocmask(SIG_SETMASK, &saved_mask, nullptr);
}
