/* Termination of the descendants of a child subreaper, in any process group or session. */
#ifndef LIMN_DESCENDANTS_H
#define LIMN_DESCENDANTS_H

#include <sys/types.h>

/* Kill and reap each child of this process, and each orphan that it adopts as a result, except the
 * child `excluded_pid`, unless that is 0. Skip a process that this one may not signal.
 *
 * The caller must be single-threaded, and must have called isolate_from_inherited_children. Do
 * nothing if /proc does not list the children: that needs CONFIG_PROC_CHILDREN, and a /proc of the
 * caller's PID namespace. Async-signal-safe, and blocks only while killed processes exit. */
void kill_descendants(pid_t excluded_pid);

#endif
