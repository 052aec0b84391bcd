#include "process/descendants.h"

#include "base/string_view.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr size_t CHILD_LIST_CAPACITY = 4 * KIB;

/* Read the start of the list of children, in which a space follows each PID, into `buffer`. */
static string_view read_child_list(char buffer[CHILD_LIST_CAPACITY])
{
    int fd = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return (string_view){buffer, 0};
    ssize_t read_size = read(fd, buffer, CHILD_LIST_CAPACITY);
    (void)close(fd);
    return (string_view){buffer, read_size > 0 ? (size_t)read_size : 0};
}

/* Remove the first PID from `list`, and return it. Return 0 if no complete PID remains. */
static pid_t consume_pid(string_view *list)
{
    pid_t pid = 0;
    while (list->length > 0) {
        char byte = list->bytes[0];
        *list = sv_remove_prefix(*list, 1);
        if (!ascii_is_digit(byte))
            return pid;
        pid = pid * 10 + (byte - '0');
    }
    return 0;
}

/* Send SIGKILL to `pid` and to the group that it leads, and return true on success. /proc may
 * number processes for another PID namespace, so first confirm that `pid` is a child. No other
 * process can reap a child, so its PID cannot be reused after that check. */
static bool kill_child(pid_t pid)
{
    if (waitid(P_PID, (id_t)pid, &(siginfo_t){}, WEXITED | WNOHANG | WNOWAIT) != 0)
        return false;
    (void)kill(-pid, SIGKILL);
    return kill(pid, SIGKILL) == 0;
}

/* Kill and reap the listed children. Return true if there were any. Kill them all before the first
 * wait, so that none can fork in the meantime. */
static bool kill_children(pid_t excluded_pid)
{
    char buffer[CHILD_LIST_CAPACITY];
    pid_t killed_pids[CHILD_LIST_CAPACITY / (sizeof "1 " - 1)];
    size_t killed_count = 0;
    string_view list = read_child_list(buffer);
    for (pid_t pid; (pid = consume_pid(&list)) != 0;)
        if (pid != excluded_pid && kill_child(pid))
            killed_pids[killed_count++] = pid;
    for (size_t i = 0; i < killed_count; i++)
        (void)waitpid(killed_pids[i], nullptr, 0);
    return killed_count > 0;
}

/* The kernel reparents the children of a process before that process can be reaped. So each pass
 * finds the next generation, and only a child is ever signalled by its PID. */
void kill_descendants(pid_t excluded_pid)
{
    while (kill_children(excluded_pid))
        continue;
}
