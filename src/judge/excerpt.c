#include "judge/excerpt.h"

#include "base/io.h"
#include "base/quote.h"

#include <inttypes.h>
#include <unistd.h>

constexpr size_t PRECEDING_LINE_COUNT = 2;
constexpr size_t FOLLOWING_LINE_COUNT = 5; /* reaches the same row of a shelf's next box */

/* In terminal columns. A line is scrolled if its caret would be beyond CARET_COLUMN_MAX. */
constexpr size_t TEXT_WIDTH_MAX = 60;
constexpr size_t CARET_COLUMN_MAX = TEXT_WIDTH_MAX - 8;
constexpr size_t SCROLLED_CARET_COLUMN = TEXT_WIDTH_MAX / 2;

/* The brackets distinguish it from the dots and spaces of a picture. */
static const char OMISSION_MARKER[] = "<...>";

/* The part of each line of a snapshot that is displayed. */
struct viewport {
    const struct snapshot *snapshot;
    int line_number_width;
    size_t skipped_size; /* the bytes that are clipped from the start of each line */
};

/* A failed write to stderr cannot be reported. */
static void print_stderr_line(const char *line)
{
    (void)io_write_line(STDERR_FILENO, nullptr, line);
}

/* Escape `byte` as the report does. Pictures are ASCII, so even valid UTF-8 is escaped: that
 * exposes lookalikes such as the no-break space, and keeps the caret aligned. */
static const char *escape_byte(char byte)
{
    if (byte == '\\')
        return "\\\\";
    const char *quoted = quote_byte(byte);
    return scratch_printf("%.*s", (int)(strlen(quoted) - strlen("''")), quoted + 1);
}

/* Return the start of the longest suffix of `text` that fits in `max_width` columns when escaped.
 */
static const char *find_fitting_suffix(string_view text, size_t max_width)
{
    const char *start = text.bytes + text.length;
    for (size_t width = 0; start > text.bytes; start--) {
        width += strlen(escape_byte(start[-1]));
        if (width > max_width)
            break;
    }
    return start;
}

/* Remove from `text` the longest prefix that fits in TEXT_WIDTH_MAX columns, and return it escaped.
 */
static const char *consume_fitting_prefix(string_view *text)
{
    const char *escaped = "";
    for (; text->length > 0; *text = sv_remove_prefix(*text, 1)) {
        const char *extended = scratch_printf("%s%s", escaped, escape_byte(text->bytes[0]));
        if (strlen(extended) > TEXT_WIDTH_MAX)
            break;
        escaped = extended;
    }
    return escaped;
}

/* --- Lines */

static const char *get_text_end(string_view text)
{
    return text.bytes + text.length;
}

/* Return the part in `snapshot` of the line that contains `byte`, including its newline. */
static string_view find_line(const struct snapshot *snapshot, const char *byte)
{
    const char *start = byte;
    while (start > snapshot->text.bytes && start[-1] != '\n')
        start--;
    const char *newline = memchr(byte, '\n', (size_t)(get_text_end(snapshot->text) - byte));
    return sv_make_range(start, newline ? newline + 1 : get_text_end(snapshot->text));
}

/* Columns can be aligned only between lines whose first byte is in the snapshot. */
static bool has_line_start(const struct snapshot *snapshot, string_view line)
{
    return line.bytes > snapshot->text.bytes || snapshot->starts_at_beginning;
}

static const char *get_left_marker(const struct viewport *viewport)
{
    return viewport->skipped_size > 0 ? OMISSION_MARKER : "";
}

static void print_numbered_line(const struct viewport *viewport, uint64_t line_number,
                                string_view line)
{
    bool has_newline = line.length > 0 && get_text_end(line)[-1] == '\n';
    string_view remaining = sv_remove_prefix(line, min_size(line.length, viewport->skipped_size));
    const char *text = consume_fitting_prefix(&remaining);
    const char *right_marker = "";
    if (remaining.length > 0 || !has_newline)
        right_marker =
            remaining.length == 0 && viewport->snapshot->ends_at_eof ? "<EOF>" : OMISSION_MARKER;
    print_stderr_line(scratch_printf("  %*" PRIu64 ": %s%s%s", viewport->line_number_width,
                                     line_number, get_left_marker(viewport), text, right_marker));
}

/* Print the lines before `line`, which contains the mismatch. */
static void print_preceding_lines(const struct viewport *viewport, string_view line)
{
    const struct snapshot *snapshot = viewport->snapshot;
    string_view lines[PRECEDING_LINE_COUNT];
    size_t line_count = 0;
    while (line_count < COUNT_OF(lines) && line.bytes > snapshot->text.bytes) {
        line = find_line(snapshot, line.bytes - 1);
        if (has_line_start(snapshot, line))
            lines[line_count++] = line;
    }
    for (; line_count > 0; line_count--)
        print_numbered_line(viewport, snapshot->line_number - line_count, lines[line_count - 1]);
}

/* Print the lines after `line`, which contains the mismatch. */
static void print_following_lines(const struct viewport *viewport, string_view line)
{
    const struct snapshot *snapshot = viewport->snapshot;
    for (size_t i = 1;
         i <= FOLLOWING_LINE_COUNT && get_text_end(line) < get_text_end(snapshot->text); i++) {
        line = find_line(snapshot, get_text_end(line));
        print_numbered_line(viewport, snapshot->line_number + i, line);
    }
}

/* `prefix` is the text of the line before the mismatch. */
static void print_caret(const struct viewport *viewport, string_view prefix)
{
    string_view visible = sv_remove_prefix(prefix, viewport->skipped_size);
    size_t column = strlen(get_left_marker(viewport)) + strlen(consume_fitting_prefix(&visible));
    print_stderr_line(
        scratch_printf("  %*s  %*s^", viewport->line_number_width, "", (int)column, ""));
}

/* --- Snapshots */

/* Return the number of bytes to clip from `prefix`, so that the caret after it is visible. */
static size_t compute_skipped_size(string_view prefix)
{
    if (find_fitting_suffix(prefix, CARET_COLUMN_MAX) == prefix.bytes)
        return 0;
    return (size_t)(find_fitting_suffix(prefix, SCROLLED_CARET_COLUMN) - prefix.bytes);
}

static void print_snapshot(const char *heading, const struct snapshot *snapshot,
                           int line_number_width)
{
    string_view line = find_line(snapshot, snapshot->mismatch);
    string_view prefix = sv_make_range(line.bytes, snapshot->mismatch);
    struct viewport viewport = {snapshot, line_number_width, compute_skipped_size(prefix)};
    print_stderr_line(heading);
    print_preceding_lines(&viewport, line);
    print_numbered_line(&viewport, snapshot->line_number, line);
    print_caret(&viewport, prefix);
    if (has_line_start(snapshot, line))
        print_following_lines(&viewport, line);
}

void print_excerpt(const struct snapshot_pair *snapshots)
{
    if (!snapshots->actual.mismatch)
        return;
    /* Only the actual output can have extra lines, so it has the larger line numbers. */
    uint64_t max_line_number = snapshots->actual.line_number + FOLLOWING_LINE_COUNT;
    int line_number_width = snprintf(nullptr, 0, "%" PRIu64, max_line_number);
    print_snapshot("expected:", &snapshots->expected, line_number_width);
    print_snapshot("actual:", &snapshots->actual, line_number_width);
}
