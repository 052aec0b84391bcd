#include "judge/checker.h"

/* The skip_* and consume_* functions advance the actual output. */

/* The leading whitespace of the picture's first line in the actual output. */
struct indent {
    uint64_t length;
    bool has_overflowed; /* a byte after `bytes` differs from the last stored byte */
    char bytes[INDENT_CAPACITY];
};

static bool is_inline_whitespace(int byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static char get_indent_byte(const struct indent *indent, uint64_t offset)
{
    return indent->bytes[min_size(INDENT_CAPACITY - 1, offset)];
}

static void clear_indent(struct indent *indent)
{
    indent->length = 0;
    indent->has_overflowed = false;
}

static void append_indent_byte(struct indent *indent, char byte)
{
    if (indent->length < INDENT_CAPACITY)
        indent->bytes[indent->length] = byte;
    else if (byte != get_indent_byte(indent, indent->length))
        indent->has_overflowed = true;
    indent->length++;
}

/* Return a verdict on the next byte of the actual output. */
static struct verdict make_verdict(struct comparison *comparison, enum verdict_code code,
                                   int expected)
{
    int actual = peek_actual(comparison);
    struct text_position position = get_actual_position(comparison);
    return (struct verdict){code, position, position.line, expected, actual};
}

/* Skip spaces, tabs and CRs. Return the next byte, or EOF. */
static int skip_inline_whitespace(struct comparison *comparison)
{
    while (is_inline_whitespace(peek_actual(comparison)))
        comparison->actual.cursor++;
    return peek_actual(comparison);
}

/* Consume the spaces and tabs that start a line, and store them in `indent`. */
static void consume_indent(struct comparison *comparison, struct indent *indent)
{
    clear_indent(indent);
    while (peek_actual(comparison) == ' ' || peek_actual(comparison) == '\t')
        append_indent_byte(indent, *comparison->actual.cursor++);
}

/* Skip whitespace-only lines, and store the leading whitespace of the next line in `indent`. Return
 * false if that whitespace contains a CR, which is valid only at the end of a line. */
static bool skip_leading_whitespace(struct comparison *comparison, struct indent *indent)
{
    for (;;) {
        consume_indent(comparison, indent);
        bool has_cr = peek_actual(comparison) == '\r';
        int next_byte = skip_inline_whitespace(comparison);
        if (next_byte != '\n')
            return next_byte == EOF || !has_cr;
        comparison->actual.cursor++;
    }
}

/* Skip the longest prefix of `indent` that matches. Return its length. */
static uint64_t skip_indent(struct comparison *comparison, const struct indent *indent)
{
    uint64_t offset = 0;
    for (; offset < indent->length && peek_actual(comparison) == get_indent_byte(indent, offset);
         offset++)
        comparison->actual.cursor++;
    return offset;
}

/* Skip matching bytes in both outputs, up to the next newline. If `indent` is empty, the outputs
 * may be identical, so continue across newlines. */
static void skip_matching_text(struct comparison *comparison, const struct indent *indent)
{
    const char *start = comparison->expected.cursor;
    size_t buffered_size = get_common_buffered_size(comparison);
    const char *newline = indent->length > 0 ? memchr(start, '\n', buffered_size) : nullptr;
    (void)skip_common_prefix(comparison, newline ? (size_t)(newline - start) : buffered_size);
}

/* Skip the whitespace that `mode` allows before an LF. Return the next byte, or EOF. */
static int skip_trailing_whitespace(struct comparison *comparison, enum compare_mode mode)
{
    if (mode == COMPARE_IGNORE_WHITESPACE)
        return skip_inline_whitespace(comparison);
    if (peek_actual(comparison) == '\r')
        comparison->actual.cursor++;
    return peek_actual(comparison);
}

/* Check the actual output that follows the last byte of the picture. */
static struct verdict check_trailing_output(struct comparison *comparison, enum compare_mode mode)
{
    subprocess_mark_output_complete(&comparison->actual.child);
    if (mode == COMPARE_IGNORE_WHITESPACE) {
        while (skip_inline_whitespace(comparison) == '\n')
            comparison->actual.cursor++;
    } else if (peek_actual(comparison) == '\r' || peek_actual(comparison) == '\n') {
        if (skip_trailing_whitespace(comparison, mode) != '\n')
            return make_verdict(comparison, VERDICT_BYTE_MISMATCH, '\n');
        comparison->actual.cursor++;
    }
    bool is_at_eof = peek_actual(comparison) == EOF;
    return make_verdict(comparison, is_at_eof ? VERDICT_ACCEPTED : VERDICT_BYTE_MISMATCH, EOF);
}

/* Check the actual output from the first byte of the picture to EOF. */
static struct verdict check_lines(struct comparison *comparison, enum compare_mode mode,
                                  const struct indent *indent)
{
    for (int expected; (expected = peek_expected(comparison)) != EOF;) {
        int actual =
            expected == '\n' ? skip_trailing_whitespace(comparison, mode) : peek_actual(comparison);
        if (actual != expected)
            return make_verdict(comparison, VERDICT_BYTE_MISMATCH, expected);
        if (expected != '\n') {
            skip_matching_text(comparison, indent);
            continue;
        }
        comparison->expected.cursor++;
        comparison->actual.cursor++;
        if (indent->has_overflowed)
            return make_verdict(comparison, VERDICT_INDENT_OVERFLOW, EOF);
        uint64_t matched_length = skip_indent(comparison, indent);
        if (matched_length < indent->length)
            return make_verdict(comparison, VERDICT_INDENT_MISMATCH,
                                get_indent_byte(indent, matched_length));
    }
    uint64_t last_line = get_actual_position(comparison).line;
    struct verdict verdict = check_trailing_output(comparison, mode);
    verdict.expected_line = last_line;
    return verdict;
}

/* Return the verdict on the CR that skip_leading_whitespace rejected, which follows `indent`. */
static struct verdict make_leading_cr_verdict(struct comparison *comparison,
                                              const struct indent *indent)
{
    struct text_position position = get_actual_position(comparison);
    uint64_t distance_from_cr = position.column - 1 - indent->length;
    position.offset -= distance_from_cr;
    position.column -= distance_from_cr;
    return (struct verdict){VERDICT_BYTE_MISMATCH, position, 1, peek_expected(comparison), '\r'};
}

struct verdict check_output(struct comparison *comparison, enum compare_mode mode)
{
    static struct indent indent;
    clear_indent(&indent);
    if (mode == COMPARE_IGNORE_WHITESPACE && !skip_leading_whitespace(comparison, &indent))
        return make_leading_cr_verdict(comparison, &indent);
    uint64_t skipped_line_count = get_actual_position(comparison).line - 1;
    struct verdict verdict = check_lines(comparison, mode, &indent);
    verdict.expected_line -= skipped_line_count;
    return verdict;
}
