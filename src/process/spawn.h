/* Process creation, with a string as stdin and a new pipe as stdout. */
#ifndef LIMN_SPAWN_H
#define LIMN_SPAWN_H

#include <sys/types.h>

struct command {
    const char *const *argv; /* ends with nullptr; argv[0] is searched for in PATH */
    const char *stdin_text;  /* the whole of its stdin, or nullptr to inherit the caller's */
    bool is_foreground;      /* stay in the caller's process group, which can read the terminal */
};

struct process {
    pid_t pid;     /* 0 if the spawn failed */
    int stdout_fd; /* the read end of its stdout pipe */
};

/* Spawn `command` and initialize `process`. The caller must have all signals blocked. The child
 * receives SIGKILL when the caller dies. It starts with no signal blocked, except that a foreground
 * child has SIGTSTP blocked. So the caller is responsible for stopping either kind on Ctrl-Z.
 *
 * Return 0 on success, or an errno value. If only the write to its stdin failed, the child is
 * running and `process->pid` is nonzero. */
[[nodiscard]]
int spawn_process(struct process *process, struct command command);

#endif
