/* A line on stderr that can be overwritten and erased. One thread may update it while another
 * prints. */
#ifndef LIMN_STATUS_LINE_H
#define LIMN_STATUS_LINE_H

#include "base/common.h"

/* The size of a buffer for the longest status line and its NUL. */
constexpr size_t STATUS_LINE_SIZE = 160;

/* Return the length of the longest line that fits the terminal, which is below STATUS_LINE_SIZE. */
size_t status_line_get_width(void);

/* Display the ASCII string `line`, truncated to the terminal's width. Do nothing if the terminal is
 * paused, another thread is writing to it, or this process is in the background. */
void status_line_show(const char *line);

/* Erase the status line, under the same conditions as status_line_show. */
void status_line_erase(void);

/* Erase the status line, and suppress it while io_write_line writes `label` and `line` to `fd`.
 * Return true on success. On failure, return false and set errno. */
[[nodiscard]]
bool status_line_print(int fd, const char *label, const char *line);

/* Erase the status line permanently, in a process that is about to exit. Async-signal-safe. */
void status_line_disable(void);

#endif
