/* Signal sets and default actions. All functions are async-signal-safe. */
#ifndef LIMN_SIGNALS_H
#define LIMN_SIGNALS_H

#include <signal.h>
#include <unistd.h>

constexpr int SIGNAL_EXIT_STATUS_BASE = 128; /* the shell's convention */

/* Return the set that contains only `signal_number`. */
static inline sigset_t make_sigset(int signal_number)
{
    sigset_t set;
    (void)sigemptyset(&set);
    (void)sigaddset(&set, signal_number);
    return set;
}

/* Take the default action of the blocked `signal_number`, so that the parent sees which signal
 * stopped or terminated this process. After a stop, return on SIGCONT, with the disposition and the
 * mask unchanged. In PID 1, return immediately. */
static inline void raise_with_default_action(int signal_number)
{
    struct sigaction saved_action = {};
    sigset_t signal_set = make_sigset(signal_number);
    (void)sigaction(signal_number, &(struct sigaction){.sa_handler = SIG_DFL}, &saved_action);
    (void)raise(signal_number);
    (void)pthread_sigmask(SIG_UNBLOCK, &signal_set, nullptr);
    (void)pthread_sigmask(SIG_BLOCK, &signal_set, nullptr);
    (void)sigaction(signal_number, &saved_action, nullptr);
}

/* Terminate this process with the blocked `signal_number`. The kernel discards a signal that PID 1
 * sends to itself, so that process exits with the status that a shell would report. */
[[noreturn]]
static inline void terminate_with_signal(int signal_number)
{
    raise_with_default_action(signal_number);
    _exit(SIGNAL_EXIT_STATUS_BASE + signal_number);
}

#endif
