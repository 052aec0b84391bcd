/* The modes of run-with that connect the command to a pipe. */
#define _GNU_SOURCE
#include "tools/run_with.h"

#include "tools/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int DEFAULT_CAPACITY = 0;

struct pipe {
    int read_fd, write_fd;
};

struct piped_child {
    pid_t pid;
    int output_fd;
};

/* Return a pipe of at least `capacity` bytes, or of DEFAULT_CAPACITY. */
static struct pipe create_pipe(int capacity)
{
    int fds[2];
    REQUIRE(pipe2(fds, O_CLOEXEC) == 0);
    REQUIRE(capacity == DEFAULT_CAPACITY || fcntl(fds[0], F_SETPIPE_SZ, capacity) >= capacity);
    return (struct pipe){fds[0], fds[1]};
}

static int get_unread_size(int pipe_fd)
{
    int size = 0;
    REQUIRE(ioctl(pipe_fd, FIONREAD, &size) == 0);
    return size;
}

/* Start `command` with its stdout on a new pipe, whose write end has the `status_flags`. */
static struct piped_child spawn_with_stdout_pipe(char **command, int capacity, int status_flags)
{
    struct pipe output = create_pipe(capacity);
    REQUIRE(fcntl(output.write_fd, F_SETFL, status_flags) == 0);
    pid_t child_pid = spawn_child(command, output.write_fd, STDOUT_FILENO);
    return (struct piped_child){child_pid, output.read_fd};
}

static pid_t run_with_pipe_capacity(char **command, int capacity)
{
    struct piped_child child = spawn_with_stdout_pipe(command, capacity, 0);
    relay_until_eof(child.output_fd);
    return child.pid;
}

pid_t run_with_small_pipe(char **command)
{
    return run_with_pipe_capacity(command, SMALL_PAGE_SIZE);
}

pid_t run_with_large_pipe(char **command)
{
    return run_with_pipe_capacity(command, MIB);
}

pid_t run_with_slow_reader(char **command)
{
    struct piped_child child = spawn_with_stdout_pipe(command, SMALL_PAGE_SIZE, O_NONBLOCK);
    for (unsigned read_index = 0; relay_chunk(child.output_fd, 3001); read_index++)
        if (read_index % 64 == 0)
            (void)usleep(500);
    return child.pid;
}

/* Splice from `source_fd` until `destination_fd` is full. Return false at the end of the input. */
static bool splice_until_full(int source_fd, int destination_fd)
{
    for (;;) {
        REQUIRE(poll(&(struct pollfd){.fd = source_fd, .events = POLLIN}, 1, -1) == 1);
        ssize_t result =
            splice(source_fd, nullptr, destination_fd, nullptr, MIB, SPLICE_F_NONBLOCK);
        REQUIRE(result >= 0 || errno == EAGAIN);
        if (result <= 0)
            return result < 0;
    }
}

pid_t run_with_deferred_reader(char **command)
{
    constexpr size_t PIPE_COUNT = 16;
    struct piped_child child = spawn_with_stdout_pipe(command, DEFAULT_CAPACITY, 0);
    struct pipe pipes[PIPE_COUNT];
    for (bool has_more_output = true; has_more_output;) {
        for (size_t i = 0; i < PIPE_COUNT; i++) {
            pipes[i] = create_pipe(MIB);
            if (has_more_output)
                has_more_output = splice_until_full(child.output_fd, pipes[i].write_fd);
            (void)close(pipes[i].write_fd);
        }
        for (size_t i = 0; i < PIPE_COUNT; i++) {
            relay_until_eof(pipes[i].read_fd);
            (void)close(pipes[i].read_fd);
        }
    }
    return child.pid;
}

pid_t run_with_stalled_reader(char **command)
{
    struct piped_child child = spawn_with_stdout_pipe(command, DEFAULT_CAPACITY, 0);
    for (int i = 0; i < 2 * MIB / SMALL_PAGE_SIZE; i++)
        REQUIRE(relay_chunk(child.output_fd, SMALL_PAGE_SIZE));
    for (int previous_size = 0, size = 0; size == 0 || size != previous_size;) {
        previous_size = size;
        (void)usleep(50'000);
        size = get_unread_size(child.output_fd);
    }
    (void)close(child.output_fd);
    return child.pid;
}

/* Wait for one of the waitid `events` of `child_pid`, without reaping it. */
static void wait_for_event(pid_t child_pid, int events)
{
    REQUIRE(waitid(P_PID, (id_t)child_pid, &(siginfo_t){}, events | WNOWAIT) == 0);
}

pid_t run_with_stop_and_continue(char **command)
{
    struct piped_child child = spawn_with_stdout_pipe(command, DEFAULT_CAPACITY, 0);
    for (unsigned read_index = 0; relay_chunk(child.output_fd, 50001); read_index++) {
        if (read_index % 8 != 0)
            continue;
        REQUIRE(kill(child.pid, SIGSTOP) == 0);
        wait_for_event(child.pid, WSTOPPED | WEXITED);
        REQUIRE(kill(child.pid, SIGCONT) == 0);
    }
    return child.pid;
}

pid_t run_with_read_end_stdout(char **command)
{
    struct pipe output = create_pipe(DEFAULT_CAPACITY);
    REQUIRE(write(output.write_fd, "untouched", 9) == 9);
    (void)close(output.write_fd);
    int duplicate_fd = fcntl(output.read_fd, F_DUPFD_CLOEXEC, 0);
    pid_t child_pid = spawn_child(command, duplicate_fd, STDOUT_FILENO);
    wait_for_event(child_pid, WEXITED);
    relay_until_eof(output.read_fd);
    return child_pid;
}

pid_t run_with_bytewise_stdin(char **command)
{
    struct pipe input = create_pipe(DEFAULT_CAPACITY);
    REQUIRE(fcntl(input.read_fd, F_SETFL, O_NONBLOCK) == 0);
    pid_t child_pid = spawn_child(command, input.read_fd, STDIN_FILENO);
    for (char byte; read(STDIN_FILENO, &byte, 1) == 1;) {
        REQUIRE(write(input.write_fd, &byte, 1) == 1);
        do
            (void)usleep(100);
        while (get_unread_size(input.write_fd) > 0);
    }
    (void)close(input.write_fd);
    return child_pid;
}

/* Read `fd` to its end, and return the byte count. */
static uintmax_t discard_until_eof(int fd)
{
    static char buffer[128 * 1024];
    uintmax_t total_size = 0;
    for (ssize_t read_size; (read_size = read(fd, buffer, sizeof buffer)) > 0;)
        total_size += (uintmax_t)read_size;
    return total_size;
}

pid_t measure_pipe_size(char **command)
{
    struct piped_child child = spawn_with_stdout_pipe(command, DEFAULT_CAPACITY, 0);
    (void)discard_until_eof(child.output_fd);
    (void)printf("%d\n", fcntl(child.output_fd, F_GETPIPE_SZ));
    return child.pid;
}

pid_t measure_peak_rss(char **command)
{
    struct piped_child child = spawn_with_stdout_pipe(command, DEFAULT_CAPACITY, 0);
    uintmax_t output_size = discard_until_eof(child.output_fd);
    struct rusage usage;
    int wait_status = 0;
    REQUIRE(wait4(child.pid, &wait_status, 0, &usage) == child.pid);
    (void)printf("%ju %ld\n", output_size, usage.ru_maxrss);
    exit(wait_status != 0);
}
