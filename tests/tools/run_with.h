/* The modes of run-with, and the functions that they share. `command` is an argv for execvp. */
#ifndef RUN_WITH_H
#define RUN_WITH_H

#include <stddef.h>
#include <sys/types.h>

constexpr int SMALL_PAGE_SIZE = 4096;
constexpr int MIB = 1024 * 1024;

/* A mode runs `command`, and returns the PID of the child for main to wait for. A mode that
 * executes `command` in this process, or that reaps the child itself, does not return. */
typedef pid_t mode_function(char **command);

/* --- run_with_pipe.c */

/* stdout is a pipe of 4 KiB, or of 1 MiB. */
mode_function run_with_small_pipe, run_with_large_pipe;

/* stdout is a non-blocking pipe that is usually full. */
mode_function run_with_slow_reader;

/* Splice the pages of stdout into other pipes, and read them only much later. This exposes a
 * command that modifies memory after passing it to vmsplice. */
mode_function run_with_deferred_reader;

/* Read 2 MiB of stdout, wait until the pipe stops filling, and close it. */
mode_function run_with_stalled_reader;

/* Send SIGSTOP and SIGCONT repeatedly while reading stdout. */
mode_function run_with_stop_and_continue;

/* stdout is the read end of a pipe that contains "untouched". Print what remains in it at exit. */
mode_function run_with_read_end_stdout;

/* stdin is a non-blocking pipe that receives each byte only after the previous one is read. */
mode_function run_with_bytewise_stdin;

/* Discard stdout, and print the final capacity of its pipe in bytes. */
mode_function measure_pipe_size;

/* Discard stdout, and print its size in bytes and the peak RSS in KiB. Exit with status 0 if
 * `command` did, and otherwise with 1. */
mode_function measure_peak_rss;

/* --- run_with_pty.c. The pseudoterminal is $COLUMNS wide, or 80. */

/* stderr is a pseudoterminal, whose output is copied to the stderr of run-with. */
mode_function run_with_pty_stderr;

/* stderr is a pseudoterminal. After its first output, stop it permanently with Ctrl-S, and send the
 * signal whose number is $SIGNAL. `command` must then terminate within 60 seconds. */
mode_function run_with_paused_pty_stderr;

/* stdin is the controlling terminal, and receives the stdin of run-with followed by Ctrl-D. */
mode_function run_with_pty_stdin;

/* --- run_with_attributes.c */

/* Disable transparent huge pages. */
mode_function exec_without_huge_pages;

/* Exit with status 1, without running `command`, unless this process can obtain a huge page. */
mode_function exec_if_huge_pages_available;

/* Unblock every signal and reset its disposition, whatever the tests inherited. */
mode_function exec_with_default_signals;

/* Make mincore kill `command`, as systemd's usual seccomp filter for a service does. Exit with
 * status 1 if seccomp is unavailable. */
mode_function exec_with_seccomp_filter;

/* --- run_with_child.c */

/* Execute `command` in this process. Exit with status 127 on failure. */
[[noreturn]]
void exec_command(char **command);

/* Start `command` with `fd` as its descriptor `target_fd`, close `fd`, and return the PID. */
pid_t spawn_child(char **command, int fd, int target_fd);

/* Like spawn_child, but in a new session whose controlling terminal is `terminal_fd`. */
pid_t spawn_session_leader(char **command, int terminal_fd, int target_fd);

/* Copy one read of at most `size` bytes, up to MIB, from `fd` to stdout. Return false at the end of
 * the input or on an error. */
bool relay_chunk(int fd, size_t size);

/* Copy `fd` to stdout until the end of the input or an error. */
void relay_until_eof(int fd);

#endif
