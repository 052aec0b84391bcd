/* A child process whose stdout the caller reads, with an optional timeout.
 *
 * Unless `command.is_foreground` is set, the child leads a new process group. That group is killed
 * by subprocess_finish, on timeout, and when this program exits or is terminated by a catchable
 * signal. SIGKILL to this program kills only the child itself. When the terminal suspends this
 * program, the group and the timer are suspended too.
 *
 * A background process is a descendant that may outlive the child and hold its stdout open. Once
 * the child has failed, or has exited and its output is marked complete, a grace period of 1 second
 * replaces the rest of the timeout. A child with no timeout has no grace period. */
#ifndef LIMN_SUBPROCESS_H
#define LIMN_SUBPROCESS_H

#include "process/spawn.h"

#include <signal.h>

constexpr size_t SUBPROCESS_COUNT_MAX = 3;

struct subprocess {
    struct process process;
    volatile sig_atomic_t is_output_complete, is_in_grace_period, timed_out;
    volatile sig_atomic_t has_exited_in_time; /* with status 0, when the timeout expired */
    volatile sig_atomic_t is_draining;        /* the timeout or the grace period has expired */
    volatile sig_atomic_t drain_size;         /* the bytes left to read, if `is_draining` */
    int wait_status;                          /* from wait4; valid after subprocess_finish */
    long peak_rss_kib;                        /* valid after subprocess_finish */
};

/* The number of times that the terminal has suspended this program and its children. */
extern volatile sig_atomic_t subprocess_suspension_count;

/* Register the async-signal-safe `hook` to run at exit and on a fatal signal, after the children
 * have been sent SIGKILL. It runs only if a child has been started. */
void subprocess_set_exit_hook(void (*hook)(void));

/* Spawn `command` with its stdout on a pipe, and initialize `child`. After `timeout_seconds`, send
 * SIGKILL to its process group; 0 disables the timeout. Set `child->timed_out` if the child was
 * still running then, or if a background process held its stdout open and its output is incomplete.
 *
 * At most SUBPROCESS_COUNT_MAX children may run concurrently, and only one may have a timeout.
 * Signal handlers access `child`, so it must remain valid until subprocess_finish returns.
 *
 * Return true on success. On failure, return false and set errno. */
[[nodiscard]]
bool subprocess_start(struct subprocess *child, struct command command, double timeout_seconds);

/* Start `/bin/sh -c script` as subprocess_start does. Exit with status 2 on failure. */
void subprocess_start_shell(struct subprocess *child, const char *script, double timeout_seconds);

/* Read up to `size` bytes of the stdout of `child` into `buffer`, with one call of read. Return the
 * byte count, which is 0 at EOF, or once the timeout or grace period has expired and the pipe is
 * drained. Exit with status 2 on a read error. */
size_t subprocess_read(struct subprocess *child, char *buffer, size_t size);

/* Record that `child` has written all the expected output, so its exit starts the grace period. */
void subprocess_mark_output_complete(struct subprocess *child);

/* Wait for `child`, kill its process group, and close its stdout pipe. If `kill_first` is set, kill
 * `child` before the wait. Other children that have exited are reaped and have their groups killed
 * too, but their output remains readable.
 *
 * Return true if `child` exited with status 0, if it timed out, or if `kill_first` is set. */
[[nodiscard]]
bool subprocess_finish(struct subprocess *child, bool kill_first);

/* Return the PID of `child`, or 0 if it has been reaped, after which the PID may be reused. */
pid_t subprocess_get_unreaped_pid(const struct subprocess *child);

/* Return the status of a finished `child` as a shell's $? does: its exit status, or 128 plus the
 * number of the signal that terminated it. */
int subprocess_get_shell_status(const struct subprocess *child);

#endif
