/* A sink that writes to a file descriptor. A write error exits with status 2. */
#ifndef LIMN_WRITE_SINK_H
#define LIMN_WRITE_SINK_H

#include "output/stream.h"

struct write_sink {
    struct sink sink;
    int fd;
    mode_t file_mode; /* st_mode, for S_ISREG and similar macros; 0 if fstat failed */
    const char *name; /* for error messages */
};

/* Return a sink for `fd`, which the caller continues to own. `name` must outlive the sink. */
struct write_sink write_sink_init(int fd, const char *name);

/* Print "cannot write NAME: REASON", where REASON is strerror(errno), and exit with status 2. */
[[noreturn]]
void die_write_error(const char *name);

#endif
