#include "parse/tokenizer.h"

#include "parse/cell.h"
#include "parse/no_break_space.h"
#include "parse/spreadsheet.h"

#include <limits.h>

/* Each class is one bit, so that a mask can select the bytes that end a field. */
enum byte_class : unsigned char {
    CLASS_ORDINARY = 0,
    CLASS_SPACE = 1,
    CLASS_TAB = 2,
    CLASS_COMMA = 4,
    CLASS_SEMICOLON = 8,
    CLASS_SPECIAL = 16,
    CLASS_END = 32,
    MASK_WHITESPACE = CLASS_SPACE | CLASS_TAB,
    MASK_PUNCTUATION = CLASS_COMMA | CLASS_SEMICOLON,
};

/* The byte after a row is never CLASS_ORDINARY, so skip_ordinary_bytes needs no bounds check. */
static const enum byte_class byte_classes[UCHAR_MAX + 1] = {
    [' '] = CLASS_SPACE,
    ['\r'] = CLASS_SPACE,
    ['\n'] = CLASS_SPACE,
    ['\t'] = CLASS_TAB,
    [','] = CLASS_COMMA,
    [';'] = CLASS_SEMICOLON,
    ['\0'] = CLASS_END,
    ['"'] = CLASS_SPECIAL,
    ['#'] = CLASS_SPECIAL,
    [NO_BREAK_SPACE_FIRST_BYTE] = CLASS_SPECIAL,
    [BYTE_ORDER_MARK_FIRST_BYTE] = CLASS_SPECIAL,
};

static inline unsigned get_byte_class(char byte)
{
    return byte_classes[(unsigned char)byte];
}

static inline const char *skip_ordinary_bytes(const char *cursor)
{
    while (get_byte_class(*cursor) == CLASS_ORDINARY)
        cursor++;
    return cursor;
}

static inline const char *skip_character(const char *cursor)
{
    return cursor + (is_no_break_space(cursor) ? NO_BREAK_SPACE_SIZE : 1);
}

static inline unsigned peek_class(const struct tokenizer *tokenizer)
{
    if (tokenizer->cursor == tokenizer->end)
        return CLASS_END;
    return is_no_break_space(tokenizer->cursor) ? CLASS_SPACE : get_byte_class(*tokenizer->cursor);
}

/* Return the classes that separate cells. A tab is the only whitespace that can. */
static inline unsigned get_cell_separator_mask(const struct tokenizer *tokenizer)
{
    return tokenizer->separator_mask & ~(unsigned)CLASS_SPACE;
}

/* Skip the characters whose class is in `class_mask`. Return how many were cell separators. */
static inline size_t skip_classes(struct tokenizer *tokenizer, unsigned class_mask)
{
    size_t separator_count = 0;
    for (unsigned class; (class = peek_class(tokenizer)) & class_mask;) {
        tokenizer->cursor = skip_character(tokenizer->cursor);
        separator_count += (class & get_cell_separator_mask(tokenizer)) != 0;
        if (class == CLASS_TAB)
            tokenizer->can_space_group =
                sv_contains(sv_make_range(tokenizer->cursor, tokenizer->end), '\t');
    }
    return separator_count;
}

/* Return whether the space at the cursor groups digits of the field at `field_start`. */
static inline bool is_group_separator(const struct tokenizer *tokenizer, const char *field_start)
{
    const char *cursor = tokenizer->cursor;
    bool can_group = is_no_break_space(cursor) ? tokenizer->can_no_break_space_group
                                               : *cursor == ' ' && tokenizer->can_space_group;
    return can_group &&
           is_digit_group_boundary(sv_make_range(field_start, cursor),
                                   sv_make_range(skip_character(cursor), tokenizer->end));
}

static inline bool is_comment_start(const struct tokenizer *tokenizer, const char *cursor)
{
    return *cursor == '#' && !tokenizer->is_hash_literal;
}

static inline void consume_comment(struct tokenizer *tokenizer, const char *comment)
{
    tokenizer->comment = comment;
    tokenizer->cursor = tokenizer->end;
}

/* Read up to a comment or a character whose class is in `stop_mask`. Return the bytes without
 * trailing whitespace and, in a whitespace-separated row, without trailing commas. */
static inline string_view scan_until(struct tokenizer *tokenizer, unsigned stop_mask)
{
    const char *start = tokenizer->cursor;
    const char *end = start;
    for (unsigned class; (class = peek_class(tokenizer)) != CLASS_END;) {
        if (class & stop_mask && !(class == CLASS_SPACE && is_group_separator(tokenizer, start)))
            break;
        if (class & MASK_WHITESPACE) {
            (void)skip_classes(tokenizer, class);
            if (is_comment_start(tokenizer, tokenizer->cursor))
                consume_comment(tokenizer, tokenizer->cursor);
            continue;
        }
        end = tokenizer->cursor = skip_ordinary_bytes(tokenizer->cursor + 1);
    }
    while (stop_mask == MASK_WHITESPACE && end > start && end[-1] == ',')
        end--;
    return sv_make_range(start, end);
}

/* Read a field that starts with a quote:
 *
 *     input        result
 *     " 4 "        4           whitespace inside the quotes is trimmed
 *     "9 # nine"   9           a comment extends to the end of the row
 *     "# a title   # a title   a comment that is the whole field needs no closing quote
 *     "4"5         "4"5        text after the closing quote is invalid, so the quotes stay
 *     "9 # nine    "9 # nine   an unmatched quote is invalid too
 */
static string_view scan_quoted_field(struct tokenizer *tokenizer)
{
    const char *opening_quote = tokenizer->cursor;
    const char *closing_quote =
        cell_find_closing_quote(sv_make_range(opening_quote + 1, tokenizer->end));
    struct tokenizer content = {.cursor = opening_quote + 1,
                                .end = closing_quote,
                                .is_hash_literal = tokenizer->is_hash_literal};
    (void)skip_classes(&content, MASK_WHITESPACE);
    string_view field = scan_until(&content, 0);

    bool is_closed = closing_quote < tokenizer->end;
    tokenizer->cursor = is_closed ? closing_quote + 1 : tokenizer->end;
    if (content.comment)
        consume_comment(tokenizer, content.comment);
    string_view trailing_text = scan_until(tokenizer, tokenizer->separator_mask);
    if (is_closed && trailing_text.length == 0)
        return field;
    if (tokenizer->is_hash_literal) { /* An unmatched quote must not hide later cells. */
        tokenizer->cursor = opening_quote;
        return scan_until(tokenizer, tokenizer->separator_mask);
    }
    return *field.bytes == '#' ? field : sv_make_range(opening_quote, tokenizer->cursor);
}

static string_view scan_field(struct tokenizer *tokenizer)
{
    return *tokenizer->cursor == '"' ? scan_quoted_field(tokenizer)
                                     : scan_until(tokenizer, tokenizer->separator_mask);
}

bool tokenizer_is_at_cell_end(struct tokenizer tokenizer)
{
    return skip_classes(&tokenizer, tokenizer.separator_mask | MASK_WHITESPACE) > 0;
}

struct tokenizer tokenizer_make_cell_reader(const struct tokenizer *tokenizer, const char *start)
{
    return (struct tokenizer){
        .cursor = start,
        .end = tokenizer->end,
        .separator_mask = get_cell_separator_mask(tokenizer),
        .is_hash_literal = true,
    };
}

bool tokenizer_has_separator_after_comment(const struct tokenizer *tokenizer)
{
    static const char separator_bytes[] = {
        [CLASS_TAB] = '\t', [CLASS_COMMA] = ',', [CLASS_SEMICOLON] = ';'};
    unsigned separator_class = get_cell_separator_mask(tokenizer);
    assert(separator_class == CLASS_TAB || separator_class == CLASS_COMMA ||
           separator_class == CLASS_SEMICOLON);
    return sv_contains(sv_make_range(tokenizer->comment, tokenizer->end),
                       separator_bytes[separator_class]);
}

struct tokenizer tokenizer_skip_comment_cell(const struct tokenizer *tokenizer)
{
    struct tokenizer cell_reader =
        tokenizer_make_cell_reader(tokenizer, tokenizer->commented_field);
    (void)scan_field(&cell_reader);
    return cell_reader;
}

/* The relation of a field to the cells of its row. */
struct field_context {
    const char *start; /* of the field, or of its opening quote */
    bool is_cell_start, is_after_cell;
};

/* Return whether `field`, which starts with '#', is a formula error rather than a comment. An error
 * that is not in the English list must be a whole cell, and not the row's only cell. */
static bool is_formula_error_field(const struct tokenizer *tokenizer, string_view field,
                                   struct field_context context)
{
    if (!can_match_formula_error(field))
        return false;
    if (is_english_formula_error(field))
        return true;
    if (!context.is_cell_start || (!context.is_after_cell && !tokenizer_is_at_cell_end(*tokenizer)))
        return false;
    struct tokenizer cell_reader = tokenizer_make_cell_reader(tokenizer, context.start);
    bool is_whole_cell = scan_field(&cell_reader).length == field.length;
    return is_whole_cell && matches_formula_error(field);
}

[[gnu::noinline]]
static string_view read_field_slow(struct tokenizer *tokenizer, bool is_first_field)
{
    size_t separator_count = 0; /* since the last nonempty field */
    while (tokenizer->cursor < tokenizer->end) {
        size_t skipped_separator_count =
            skip_classes(tokenizer, tokenizer->separator_mask | MASK_WHITESPACE);
        separator_count += skipped_separator_count;
        struct field_context context = {
            .start = tokenizer->cursor,
            .is_cell_start = is_first_field || skipped_separator_count > 0,
            .is_after_cell = separator_count > 0,
        };
        string_view field = scan_field(tokenizer);
        if (is_comment_start(tokenizer, field.bytes) &&
            !is_formula_error_field(tokenizer, field, context)) {
            consume_comment(tokenizer, field.bytes);
            field.length = 0;
        }
        if (tokenizer->comment)
            tokenizer->commented_field = context.start;
        if (separator_count > 1 && tokenizer->separator_mask & MASK_PUNCTUATION)
            tokenizer->field_after_empty_cell = field.bytes;
        if (field.length > 0)
            return field;
    }
    return (string_view){tokenizer->end, 0};
}

string_view tokenizer_read_field(struct tokenizer *tokenizer)
{
    const char *cursor = tokenizer->cursor;
    if (cursor == tokenizer->end)
        return (string_view){cursor, 0};
    if (*cursor != tokenizer->fast_path_separator || tokenizer->can_space_group)
        return read_field_slow(tokenizer, false);
    const char *start = cursor + 1;
    const char *end = skip_ordinary_bytes(start);
    if (end == start)
        return read_field_slow(tokenizer, false);
    if (end == tokenizer->end || *end == tokenizer->fast_path_separator) {
        tokenizer->cursor = end;
    } else if (tokenizer->separator_mask & MASK_PUNCTUATION && end[0] == ' ' && end[1] == '#') {
        tokenizer->commented_field = start;
        consume_comment(tokenizer, end + 1);
    } else {
        return read_field_slow(tokenizer, false);
    }
    return sv_make_range(start, end);
}

/* Return the row's separator mask, given the `class` of the character after its first field. */
static inline unsigned select_separator_mask(unsigned class)
{
    return class & MASK_PUNCTUATION ? class : MASK_WHITESPACE;
}

[[gnu::noinline]]
string_view tokenizer_init_slow(struct tokenizer *tokenizer, string_view row)
{
    *tokenizer = (struct tokenizer){.cursor = strip_byte_order_marks(row).bytes,
                                    .end = row.bytes + row.length,
                                    .separator_mask = MASK_WHITESPACE | MASK_PUNCTUATION};
    (void)skip_classes(tokenizer, MASK_WHITESPACE); /* A leading tab does not end a cell. */
    string_view first_field = read_field_slow(tokenizer, true);

    tokenizer->can_no_break_space_group = !is_no_break_space(tokenizer->cursor);
    tokenizer->can_space_group = false; /* The cell with the kind is text, not a number. */
    struct tokenizer lookahead = *tokenizer;
    (void)skip_classes(&lookahead, MASK_WHITESPACE);
    tokenizer->separator_mask = select_separator_mask(peek_class(&lookahead));
    return first_field;
}

/* Most rows are ordinary bytes with a single separator between fields, and an optional comment. The
 * fast path, here and in tokenizer_read_field, handles only those. */
string_view tokenizer_init(struct tokenizer *tokenizer, string_view row)
{
    const char *separator = skip_ordinary_bytes(row.bytes);
    const char *end = row.bytes + row.length;
    unsigned class = get_byte_class(*separator) & (MASK_WHITESPACE | MASK_PUNCTUATION);
    if (separator == row.bytes || separator == end || !class ||
        get_byte_class(separator[1]) != CLASS_ORDINARY)
        return tokenizer_init_slow(tokenizer, row);
    *tokenizer = (struct tokenizer){
        .cursor = separator,
        .end = end,
        .separator_mask = select_separator_mask(class),
        .fast_path_separator = *separator,
        .can_no_break_space_group = true,
    };
    return sv_make_range(row.bytes, separator);
}
