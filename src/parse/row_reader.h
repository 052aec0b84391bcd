/* The row reader. A row is one line, or several if a quoted cell contains line terminators. All
 * readers share one static buffer, so only one may be in use at a time. */
#ifndef LIMN_ROW_READER_H
#define LIMN_ROW_READER_H

#include "base/string_view.h"

constexpr size_t ROW_SIZE_MAX = 256 * KIB;

enum row_result {
    ROW_READ,
    ROW_INVALID,    /* see `error_message`; reading can continue with the next row */
    ROW_FATAL,      /* see `error_message`; the rest of the input is unusable */
    ROW_READ_ERROR, /* see `read_errno` */
    ROW_EOF,
};

struct row_reader {
    int fd;                      /* the input, or -1 to read `input_string` */
    string_view input_string;    /* the part that is not yet in the buffer */
    void (*pre_wait_hook)(void); /* called before a read of `fd` that would block */
    uint64_t line_number;        /* of the first line of the row last returned */
    uint64_t line_count;         /* lines read so far */
    const char *error_message;   /* for the last row, or nullptr; in scratch memory */
    char *start, *end;           /* the unread part of the buffer */
    int read_errno;              /* the errno of a failed read, or 0 */
    bool is_after_cr, is_at_eof;
};

/* Return a reader for `fd`, which calls `pre_wait_hook` before each read that would block. */
struct row_reader row_reader_init_fd(int fd, void (*pre_wait_hook)(void));

/* Return a reader for `input_string`, which must outlive it. */
struct row_reader row_reader_init_string(string_view input_string);

/* Read the next row. On ROW_READ, `row` is valid until the next call, and the byte after it is its
 * line terminator or NUL. */
[[nodiscard]]
enum row_result row_read(struct row_reader *reader, string_view *row);

/* Return whether the first field of `row` is the name of a kind. */
bool has_leading_kind(string_view row);

#endif
