/* A refill can move the unread bytes, so this file uses offsets from `reader->start`. */
#include "parse/row_reader.h"

#include "base/io.h"
#include "kinds/kind.h"
#include "parse/cell.h"
#include "parse/no_break_space.h"
#include "parse/spreadsheet.h"
#include "parse/tokenizer.h"

#include <errno.h>
#include <inttypes.h>

constexpr size_t READ_SIZE = 64 * KIB;

#define LINE_TERMINATORS "\r\n"
#define QUOTE "\""

/* Sized for the longest row, one more read, and a NUL sentinel that ends every scan. */
static char buffer[ROW_SIZE_MAX + READ_SIZE + 1];

struct row_reader row_reader_init_fd(int fd, void (*pre_wait_hook)(void))
{
    buffer[0] = '\0';
    return (struct row_reader){
        .fd = fd, .pre_wait_hook = pre_wait_hook, .start = buffer, .end = buffer};
}

struct row_reader row_reader_init_string(string_view input_string)
{
    struct row_reader reader = row_reader_init_fd(-1, nullptr);
    reader.input_string = input_string;
    return reader;
}

/* Read at most READ_SIZE bytes to `reader->end`. Return their count, or -1 with errno set. */
static ssize_t read_input(struct row_reader *reader)
{
    if (reader->fd >= 0) {
        if (!io_can_read(reader->fd))
            reader->pre_wait_hook();
        return io_read(reader->fd, reader->end, READ_SIZE);
    }
    size_t length = min_size(reader->input_string.length, READ_SIZE);
    memcpy(reader->end, reader->input_string.bytes, length);
    reader->input_string = sv_remove_prefix(reader->input_string, length);
    return (ssize_t)length;
}

/* Append input to the unread bytes. Return false at end of file, on a read error, or if more than
 * ROW_SIZE_MAX bytes are already unread. */
[[gnu::noinline]]
static bool refill_buffer(struct row_reader *reader)
{
    size_t unread_size = (size_t)(reader->end - reader->start);
    if (reader->is_at_eof || reader->read_errno || unread_size > ROW_SIZE_MAX)
        return false;
    if (reader->start != buffer)
        memmove(buffer, reader->start, unread_size);
    reader->start = buffer;
    reader->end = buffer + unread_size;
    ssize_t read_size = read_input(reader);
    reader->read_errno = read_size < 0 ? errno : 0;
    reader->is_at_eof = read_size == 0;
    reader->end += read_size > 0 ? read_size : 0;
    *reader->end = '\0';
    return read_size > 0;
}

/* Return the byte at `offset`, or NUL if refill_buffer cannot supply it. */
static inline char peek_byte(struct row_reader *reader, size_t offset)
{
    if (reader->start + offset == reader->end)
        (void)refill_buffer(reader);
    return reader->start[offset];
}

/* Return the first offset from `offset` at which peek_byte gives a byte of `byte_set`, or NUL. */
static inline size_t find_any_of(struct row_reader *reader, size_t offset, const char *byte_set)
{
    do
        offset += strcspn(reader->start + offset, byte_set);
    while (reader->start + offset == reader->end && refill_buffer(reader));
    return offset;
}

static string_view get_substring(const struct row_reader *reader, size_t start_offset,
                                 size_t end_offset)
{
    return (string_view){reader->start + start_offset, end_offset - start_offset};
}

/* Return whether a space or a no-break space is at `offset`, where the buffer has an input byte. */
static bool is_space_at(struct row_reader *reader, size_t offset)
{
    if (reader->start[offset] == ' ')
        return true;
    (void)peek_byte(reader, offset + 1); /* Buffer the second byte. */
    return is_no_break_space(reader->start + offset);
}

static inline bool is_line_terminator(char byte)
{
    return byte == '\r' || byte == '\n';
}

/* Remove the first line from `input` and return it. Its terminator stays in `input`. */
static string_view consume_line(string_view *input)
{
    string_view line = {input->bytes, 0};
    while (line.length < input->length && !is_line_terminator(line.bytes[line.length]))
        line.length++;
    *input = sv_remove_prefix(*input, line.length);
    return line;
}

static bool is_single_line(string_view input)
{
    (void)consume_line(&input);
    return input.length == 0;
}

bool has_leading_kind(string_view row)
{
    struct tokenizer tokenizer;
    return find_kind(tokenizer_init(&tokenizer, row)) != nullptr;
}

/* Return the offset of the quote that closes the one at `opening_offset`, or else of a NUL. */
static size_t find_closing_quote(struct row_reader *reader, size_t opening_offset)
{
    for (size_t offset = opening_offset + 1;;) {
        const char *closing_quote =
            cell_find_closing_quote(sv_make_range(reader->start + offset, reader->end));
        offset = (size_t)(closing_quote - reader->start);
        /* A quote in the last buffered byte may be the first of a doubled quote. */
        const char *lookahead = *closing_quote == '"' ? closing_quote + 1 : closing_quote;
        if (lookahead < reader->end || !refill_buffer(reader))
            return offset;
    }
}

/* Return the offset after the cell that opens at `opening_offset`, or 0 if that quote is unmatched.
 * The cell must be followed by a cell boundary or, if it is on a single line, by a space.
 *
 * Failed searches take linear time in total. A search skips only doubled quotes, and a cell that
 * opens with a doubled quote closes immediately, so no byte is in two long searches. */
static size_t find_cell_end(struct row_reader *reader, size_t opening_offset)
{
    size_t closing_offset = find_closing_quote(reader, opening_offset);
    if (closing_offset >= ROW_SIZE_MAX || reader->start[closing_offset] != '"')
        return 0;
    size_t end_offset = closing_offset + 1;
    if (is_cell_boundary(reader->start[end_offset]))
        return end_offset;
    string_view cell = get_substring(reader, opening_offset, end_offset);
    return is_single_line(cell) && is_space_at(reader, end_offset) ? end_offset : 0;
}

/* Add the lines that start inside `cell` to `reader->line_count`. If `is_in_comment` and one of
 * them starts with a kind, set `reader->error_message`. */
static void count_cell_lines(struct row_reader *reader, string_view cell, bool is_in_comment)
{
    uint64_t opening_line_number = reader->line_count;
    bool has_job = false;
    (void)consume_line(&cell);
    while (cell.length > 0) {
        if (!sv_skip_prefix_icase(&cell, "\r\n"))
            cell = sv_remove_prefix(cell, 1);
        reader->line_count++;
        string_view line = consume_line(&cell);
        if (is_in_comment && has_leading_kind(line))
            has_job = true;
    }
    if (has_job && !reader->error_message)
        reader->error_message = scratch_printf(
            "a quote in the comment on line %" PRIu64 " closes on line %" PRIu64
            " and encloses a job (remove the quote, or quote the whole comment, including the #)",
            opening_line_number, reader->line_count);
}

/* Return the length of a row whose first quote is at `quote_offset`. An unmatched quote ends the
 * row at the end of its line. */
[[gnu::noinline]]
static size_t find_quoted_row_end(struct row_reader *reader, size_t quote_offset)
{
    size_t row_start_offset =
        quote_offset - strip_byte_order_marks(get_substring(reader, 0, quote_offset)).length;
    bool is_in_comment = false; /* only a '#' outside quotes counts */
    size_t scan_offset = 0;
    while (reader->start[quote_offset] == '"') {
        if (sv_contains(get_substring(reader, scan_offset, quote_offset), '#'))
            is_in_comment = true;
        scan_offset = quote_offset + 1;
        if (quote_offset == row_start_offset || is_cell_boundary(reader->start[quote_offset - 1])) {
            scan_offset = find_cell_end(reader, quote_offset);
            if (scan_offset == 0)
                return find_any_of(reader, quote_offset, LINE_TERMINATORS);
            count_cell_lines(reader, get_substring(reader, quote_offset, scan_offset),
                             is_in_comment);
        }
        quote_offset = find_any_of(reader, scan_offset, LINE_TERMINATORS QUOTE);
    }
    return quote_offset;
}

/* Discard a row of which `length` bytes have been scanned, until at most ROW_SIZE_MAX bytes remain.
 * Set `reader->error_message`, and return the remaining length. */
[[gnu::cold, gnu::noinline]]
static size_t discard_long_row(struct row_reader *reader, size_t length)
{
    reader->error_message =
        scratch_printf("line too long: expected at most %zu bytes", ROW_SIZE_MAX);
    while (length > ROW_SIZE_MAX) {
        reader->start += length;
        length = find_any_of(reader, 0, LINE_TERMINATORS);
    }
    return length;
}

/* Consume the byte that terminates the row, if there is one, and return the row's result. */
static inline enum row_result consume_row_terminator(struct row_reader *reader)
{
    if (reader->start < reader->end) {
        char terminator = *reader->start++;
        reader->is_after_cr = terminator == '\r';
        if (terminator == '\0') {
            reader->error_message = "unexpected NUL byte: expected UTF-8 text (convert UTF-16 with "
                                    "iconv -f UTF-16 -t UTF-8); skipping the rest of the input";
            return ROW_FATAL;
        }
    }
    return reader->error_message ? ROW_INVALID : ROW_READ;
}

enum row_result row_read(struct row_reader *reader, string_view *row)
{
    /* The previous row was returned at its CR, to avoid blocking on a possible LF. */
    if (reader->is_after_cr && peek_byte(reader, 0) == '\n')
        reader->start++;
    size_t length = find_any_of(reader, 0, LINE_TERMINATORS QUOTE);
    if (reader->start == reader->end)
        return reader->read_errno ? ROW_READ_ERROR : ROW_EOF;
    reader->line_number = ++reader->line_count;
    reader->error_message = nullptr;
    if (reader->start[length] == '"')
        length = find_quoted_row_end(reader, length);
    if (length > ROW_SIZE_MAX)
        length = discard_long_row(reader, length);
    if (reader->read_errno)
        return ROW_READ_ERROR;
    *row = (string_view){reader->start, length};
    reader->start += length;
    return consume_row_terminator(reader);
}
