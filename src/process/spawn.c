#define _GNU_SOURCE
#include "process/spawn.h"

#include "process/exec.h"
#include "process/executable.h"

#include "base/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Each function in this file returns 0 on success, or an errno value. */

enum { READ_END, WRITE_END };

static int spawn_with_fds(pid_t *pid, struct command command, int stdin_fd, int stdout_fd)
{
    scratch_mark mark = scratch_get_mark();
    struct exec_request request = {
        .path = find_executable(command.argv[0]),
        .argv = command.argv,
        .stdin_fd = stdin_fd,
        .stdout_fd = stdout_fd,
        .is_foreground = command.is_foreground,
    };
    *pid = request.path ? exec_in_child(&request) : -1;
    int error = *pid < 0 ? errno : 0;
    scratch_release(mark);
    return error;
}

static int spawn_with_stdout_pipe(struct process *process, struct command command, int stdin_fd)
{
    int stdout_pipe[2];
    if (pipe2(stdout_pipe, O_CLOEXEC) != 0)
        return errno;
    pid_t pid;
    int error = spawn_with_fds(&pid, command, stdin_fd, stdout_pipe[WRITE_END]);
    (void)close(stdout_pipe[WRITE_END]);
    if (error == 0)
        *process = (struct process){pid, stdout_pipe[READ_END]};
    else
        (void)close(stdout_pipe[READ_END]);
    return error;
}

/* The child may read its stdin late or never, and a write of over PIPE_BUF bytes could block. So a
 * longer `text` is written by a forked process, which joins the child's `process_group`. */
static int write_child_stdin(pid_t process_group, const int stdin_pipe[2], const char *text)
{
    size_t length = strlen(text);
    if (length <= PIPE_BUF)
        return write(stdin_pipe[WRITE_END], text, length) < 0 ? errno : 0;
    pid_t writer_pid = fork();
    if (writer_pid < 0)
        return errno;
    if (writer_pid == 0) {
        (void)close(stdin_pipe[READ_END]);
        _exit(dprintf(stdin_pipe[WRITE_END], "%s", text) < 0);
    }
    (void)setpgid(writer_pid, process_group);
    return 0;
}

int spawn_process(struct process *process, struct command command)
{
    *process = (struct process){};
    if (!command.stdin_text)
        return spawn_with_stdout_pipe(process, command, STDIN_FILENO);
    int stdin_pipe[2];
    if (pipe2(stdin_pipe, O_CLOEXEC) != 0)
        return errno;
    int error = spawn_with_stdout_pipe(process, command, stdin_pipe[READ_END]);
    if (error == 0)
        error = write_child_stdin(process->pid, stdin_pipe, command.stdin_text);
    (void)close(stdin_pipe[READ_END]);
    (void)close(stdin_pipe[WRITE_END]);
    return error;
}
