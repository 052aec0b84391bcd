/* vfork and exec. posix_spawn can neither make a child die with its parent, nor discard a signal
 * that the child receives before it leaves the parent's process group. */
#ifndef LIMN_EXEC_H
#define LIMN_EXEC_H

#include <sys/types.h>

struct exec_request {
    const char *path;
    const char *const *argv;
    int stdin_fd, stdout_fd;
    bool is_foreground; /* stay in the caller's process group */
};

/* Execute `request` in a child that receives SIGKILL when the caller dies. The caller must have all
 * signals blocked. Return the child's PID. On failure, return -1 and set errno. */
[[nodiscard]]
pid_t exec_in_child(const struct exec_request *request);

/* Request SIGKILL for this process when its parent dies. Return false and set errno if the parent,
 * whose PID was `parent_pid`, has died already. */
[[nodiscard]]
bool set_parent_death_signal(pid_t parent_pid);

#endif
