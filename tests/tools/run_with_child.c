/* Starting the command of run-with, and relaying its output. */
#include "tools/run_with.h"

#include "tools/tool.h"

#include <sys/ioctl.h>
#include <unistd.h>

void exec_command(char **command)
{
    execvp(command[0], command);
    _exit(127);
}

static pid_t fork_and_exec(char **command, int fd, int target_fd, bool is_session_leader)
{
    REQUIRE(fd >= 0);
    pid_t child_pid = fork();
    REQUIRE(child_pid >= 0);
    if (child_pid == 0) {
        REQUIRE(dup2(fd, target_fd) == target_fd);
        if (is_session_leader)
            REQUIRE(setsid() >= 0 && ioctl(target_fd, TIOCSCTTY, 0) == 0);
        exec_command(command);
    }
    if (fd != target_fd)
        (void)close(fd);
    return child_pid;
}

pid_t spawn_child(char **command, int fd, int target_fd)
{
    return fork_and_exec(command, fd, target_fd, false);
}

pid_t spawn_session_leader(char **command, int terminal_fd, int target_fd)
{
    return fork_and_exec(command, terminal_fd, target_fd, true);
}

bool relay_chunk(int fd, size_t size)
{
    static char buffer[MIB];
    ssize_t read_size = read(fd, buffer, size);
    return read_size > 0 && fwrite(buffer, (size_t)read_size, 1, stdout) == 1;
}

void relay_until_eof(int fd)
{
    while (relay_chunk(fd, MIB))
        continue;
}
