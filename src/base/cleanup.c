#include "base/cleanup.h"

#include "base/common.h"
#include "base/signals.h"

#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static void (*volatile handlers[2])(void);
static volatile sig_atomic_t handler_count;

static void handle_fatal_signal(int signal_number)
{
    for (int i = 0; i < handler_count; i++)
        handlers[i]();
    terminate_with_signal(signal_number);
}

/* Catch `signal_number` only if it has the default action: under nohup, SIGHUP stays ignored. */
static void catch_signal_if_default(int signal_number)
{
    struct sigaction action;
    if (sigaction(signal_number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    action.sa_handler = handle_fatal_signal;
    (void)sigfillset(&action.sa_mask); /* so that no other signal interrupts the handlers */
    (void)sigaction(signal_number, &action, nullptr);
}

static void catch_fatal_signals(void)
{
    static const int signals[] = {SIGABRT, SIGALRM, SIGBUS,    SIGFPE,  SIGHUP, SIGILL,  SIGINT,
                                  SIGPIPE, SIGPROF, SIGQUIT,   SIGSEGV, SIGSYS, SIGTERM, SIGTRAP,
                                  SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        catch_signal_if_default(signals[i]);
#ifdef SIGPOLL
    catch_signal_if_default(SIGPOLL);
#endif
#ifdef SIGPWR
    catch_signal_if_default(SIGPWR);
#endif
#ifdef SIGSTKFLT
    catch_signal_if_default(SIGSTKFLT);
#endif
#ifdef SIGRTMIN
    for (int signal_number = SIGRTMIN; signal_number <= SIGRTMAX; signal_number++)
        catch_signal_if_default(signal_number);
#endif
}

void catch_fatal_signals_if_pid_1(void)
{
    if (getpid() == 1)
        catch_fatal_signals();
}

void cleanup_register(void (*handler)(void))
{
    assert((size_t)handler_count < COUNT_OF(handlers));
    handlers[handler_count] = handler;
    handler_count++;
    catch_fatal_signals();
    (void)atexit(handler); /* Cannot fail: C guarantees at least 32 registrations. */
}
