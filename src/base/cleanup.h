/* Cleanup handlers that run at exit and on fatal signals. */
#ifndef LIMN_CLEANUP_H
#define LIMN_CLEANUP_H

/* Register `handler` to run at exit, and before termination by a signal that can be caught. At most
 * two handlers may be registered. `handler` must never block, and may call only the functions that
 * signal-safety(7) lists. */
void cleanup_register(void (*handler)(void));

/* If this process has PID 1, as in a container, make a fatal signal exit with status 128 plus its
 * number. The kernel discards a signal to PID 1 that has the default action; see pid_namespaces(7).
 * Call at startup: cleanup_register has the same effect, but only from its first call. */
void catch_fatal_signals_if_pid_1(void);

#endif
