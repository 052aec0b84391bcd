/* Separation of a program's own descendants from the children that it inherited through exec.
 *
 * A subreaper cannot tell whose orphan it has adopted. So if a process has other children, or is
 * PID 1, which adopts any orphan of its namespace, the program must continue in a new process. */
#ifndef LIMN_ISOLATION_H
#define LIMN_ISOLATION_H

/* Return in a process that has no children and is not PID 1. If that requires a fork, the original
 * process forwards signals to the new one, stops when that stops, and exits as that does. Call this
 * before starting any subprocess. Exit with status 2 on failure. */
void isolate_from_inherited_children(void);

#endif
