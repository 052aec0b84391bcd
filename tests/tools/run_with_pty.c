/* The modes of run-with that connect the command to a pseudoterminal. */
#define _GNU_SOURCE
#include "tools/run_with.h"

#include "tools/tool.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

constexpr char CTRL_D = '\004';
constexpr char CTRL_S = '\023';

struct pty {
    int master_fd, slave_fd;
};

static struct pty open_pty(void)
{
    constexpr int OPEN_FLAGS = O_RDWR | O_NOCTTY | O_CLOEXEC;
    int master_fd = posix_openpt(OPEN_FLAGS);
    REQUIRE(master_fd >= 0 && grantpt(master_fd) == 0 && unlockpt(master_fd) == 0);
    const char *columns = getenv("COLUMNS");
    struct winsize size = {.ws_col = (unsigned short)(columns ? parse_u64(columns) : 80)};
    REQUIRE(ioctl(master_fd, TIOCSWINSZ, &size) == 0);
    return (struct pty){master_fd, open(ptsname(master_fd), OPEN_FLAGS)};
}

static void send_input_byte(struct pty pty, char byte)
{
    REQUIRE(write(pty.master_fd, &byte, 1) == 1);
}

pid_t run_with_pty_stderr(char **command)
{
    struct pty pty = open_pty();
    pid_t child_pid = spawn_child(command, pty.slave_fd, STDERR_FILENO);
    REQUIRE(dup2(STDERR_FILENO, STDOUT_FILENO) >= 0);
    relay_until_eof(pty.master_fd);
    return child_pid;
}

pid_t run_with_paused_pty_stderr(char **command)
{
    constexpr unsigned TIMEOUT_SECONDS = 60;
    struct pty pty = open_pty();
    pid_t child_pid = spawn_child(command, fcntl(pty.slave_fd, F_DUPFD_CLOEXEC, 0), STDERR_FILENO);
    REQUIRE(relay_chunk(pty.master_fd, SMALL_PAGE_SIZE));
    send_input_byte(pty, CTRL_S);
    while (poll(&(struct pollfd){.fd = pty.slave_fd, .events = POLLOUT}, 1, 0) == 1)
        (void)usleep(1000);
    (void)usleep(500'000); /* Let the next progress refresh find the terminal stopped. */
    const char *signal_number = getenv("SIGNAL");
    REQUIRE(signal_number && kill(child_pid, (int)parse_u64(signal_number)) == 0);
    (void)alarm(TIMEOUT_SECONDS);
    return child_pid;
}

pid_t run_with_pty_stdin(char **command)
{
    struct pty pty = open_pty();
    pid_t child_pid = spawn_session_leader(command, pty.slave_fd, STDIN_FILENO);
    for (char byte; read(STDIN_FILENO, &byte, 1) == 1;)
        send_input_byte(pty, byte);
    send_input_byte(pty, CTRL_D);
    return child_pid;
}
