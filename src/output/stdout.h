/* Standard output, as the stream's default sink. Write errors exit with status 2. */
#ifndef LIMN_STDOUT_H
#define LIMN_STDOUT_H

#include "nat/nat.h"
#include "output/write_sink.h"

extern struct write_sink stdout_sink;

/* Direct the stream to stdout. It is redirected only while a fixture is drawn. */
void stdout_open(void);

/* Flush the stream, and close stdout. */
void stdout_close(void);

static inline void stdout_append_string(const char *string)
{
    stream_append(sv_wrap_cstr(string));
}

/* Append `number` to the stream in decimal. */
void stdout_append_number(nat number);

/* Flush the stream, and write the report `line` and a newline unbuffered. The line neither overlaps
 * the progress line nor adds to its byte count. */
void stdout_print_line(const char *line);

#endif
