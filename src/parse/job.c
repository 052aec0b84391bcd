/* Each parse_* and check_* function that returns a string returns an error message, or nullptr. */
#include "parse/job.h"

#include "base/quote.h"
#include "parse/header.h"
#include "parse/spreadsheet.h"

/* Return a message suffix for two export errors that make a correct `kind_name` unrecognizable: a
 * whole job in one cell, and an incorrect encoding. Return "" if neither applies. */
static const char *select_kind_hint(string_view kind_name)
{
    const char *space = memchr(kind_name.bytes, ' ', kind_name.length);
    if (space && find_kind(sv_make_range(kind_name.bytes, space)))
        return "; put each field in its own cell";
    return strstr(quote_truncated(kind_name), "\\x") ? "; save the file as plain UTF-8" : "";
}

[[gnu::cold, gnu::noinline]]
static const char *format_unknown_kind_error(string_view first_field, struct tokenizer tokenizer)
{
    for (string_view field; (field = tokenizer_read_field(&tokenizer)).length > 0;)
        if (find_kind(field) || is_kind_column_name(field))
            return scratch_printf("unexpected field %s before %s: expected the kind first (export "
                                  "without an index column; start a title or comment with #)",
                                  quote_truncated(first_field), quote_truncated(field));
    const char *kind_names = kinds[0]->name;
    for (size_t i = 1; kinds[i]; i++)
        kind_names = scratch_printf("%s, %s", kind_names, kinds[i]->name);
    return scratch_printf("unknown kind %s: expected one of %s (start a title or comment with #%s)",
                          quote_truncated(first_field), kind_names, select_kind_hint(first_field));
}

[[gnu::cold, gnu::noinline]]
static const char *format_expected_syntax(const struct kind *kind)
{
    return scratch_printf("expected %s [skip=N] [count=N]", format_kind_usage(kind));
}

[[gnu::cold, gnu::noinline]]
static const char *format_syntax_error(const struct kind *kind, const char *description)
{
    return scratch_printf("%s: %s", description, format_expected_syntax(kind));
}

/* `expectation` is a clause that starts with "expected". */
[[gnu::cold, gnu::noinline]]
static const char *format_value_error(const char *parameter, string_view value,
                                      const char *expectation)
{
    return scratch_printf("invalid %s %s: %s", parameter, quote_truncated(value), expectation);
}

/* Return the diagnosis of `value` if a spreadsheet corrupted it, as that is more specific than
 * `default_expectation`. */
[[gnu::cold, gnu::noinline]]
static const char *select_expectation(string_view value, const char *default_expectation)
{
    const char *diagnosis = diagnose_spreadsheet_value(value);
    return diagnosis ? diagnosis : default_expectation;
}

[[gnu::cold, gnu::noinline]]
static const char *format_formula_error(string_view cell)
{
    return format_value_error("field", cell, diagnose_spreadsheet_value(cell));
}

[[gnu::cold, gnu::noinline]]
static const char *format_extra_field_error(const struct kind *kind, string_view field)
{
    return format_value_error("field", field,
                              select_expectation(field, format_expected_syntax(kind)));
}

#define BYTE_COUNT_SYNTAX "an unsigned integer with an optional K, M, G or T suffix"

/* Parse digits and an optional suffix for a power of 1024. Return whether `value` is valid. */
static bool parse_byte_count(string_view value, nat *byte_count)
{
    static const char suffixes[] = "kmgt";
    if (value.length == 0)
        return false;
    char last_byte = value.bytes[value.length - 1];
    const char *suffix =
        ascii_is_digit(last_byte) ? nullptr : strchr(suffixes, ascii_to_lower(last_byte));
    if (!nat_parse(suffix ? (string_view){value.bytes, value.length - 1}
                          : strip_zero_fraction(value),
                   byte_count))
        return false;
    if (suffix)
        *byte_count =
            nat_mul(*byte_count, nat_make_small((uint64_t)KIB << (10 * (suffix - suffixes))));
    return true;
}

[[gnu::cold, gnu::noinline]]
static const char *format_expected_skip(const char *anchor_name)
{
    const char *syntax = anchor_name
                             ? scratch_printf("N, end-N, %s or %s-N", anchor_name, anchor_name)
                             : "N or end-N";
    return scratch_printf("expected %s, where N is " BYTE_COUNT_SYNTAX, syntax);
}

static const char *parse_skip(string_view value, struct job *job)
{
    const char *anchor_name = job->kind->anchor_name;
    string_view unparsed = value;
    if (sv_skip_prefix_icase(&unparsed, "end"))
        job->skip_origin = ORIGIN_BEFORE_END;
    else if (anchor_name && sv_skip_prefix_icase(&unparsed, anchor_name))
        job->skip_origin = ORIGIN_BEFORE_ANCHOR;

    bool is_absolute = job->skip_origin == ORIGIN_START;
    if (!is_absolute && unparsed.length == 0)
        return nullptr;
    if ((is_absolute || sv_skip_prefix_icase(&unparsed, "-")) &&
        parse_byte_count(unparsed, &job->skip))
        return nullptr;
    return format_value_error("skip offset", value,
                              select_expectation(unparsed, format_expected_skip(anchor_name)));
}

static const char *parse_count(string_view value, struct job *job)
{
    if (!parse_byte_count(value, &job->count))
        return format_value_error("count", value,
                                  select_expectation(value, "expected " BYTE_COUNT_SYNTAX));
    if (nat_is_zero(job->count))
        return format_value_error("count", value, "expected 1 or more");
    return nullptr;
}

enum window_key { KEY_NONE, KEY_SKIP, KEY_COUNT };

/* Remove a leading "skip=" or "count=" from `field`, and return which it was. */
static inline enum window_key consume_window_key(string_view *field)
{
    if (sv_skip_prefix_icase(field, "skip="))
        return KEY_SKIP;
    return sv_skip_prefix_icase(field, "count=") ? KEY_COUNT : KEY_NONE;
}

/* A comment extends to the end of the row, so reject a later cell that it would silently hide:
 * skip=, count=, or the error value of a formula that may have computed one of them. */
[[gnu::noinline]]
static const char *check_cells_after_comment(const struct tokenizer *tokenizer)
{
    string_view comment = sv_make_range(tokenizer->comment + 1, tokenizer->end);
    if (!sv_contains(comment, '=') && !sv_contains(comment, '#'))
        return nullptr; /* Fast path: most comments need not be split into cells. */
    struct tokenizer cell_reader = tokenizer_skip_comment_cell(tokenizer);
    for (string_view cell; (cell = tokenizer_read_field(&cell_reader)).length > 0;) {
        string_view value = cell;
        if (consume_window_key(&value) != KEY_NONE)
            return scratch_printf("unexpected field %s after a comment: expected the comment last "
                                  "(it extends to the end of the row)",
                                  quote_truncated(cell));
        if (matches_formula_error(cell))
            return format_formula_error(cell);
    }
    return nullptr;
}

static const char *parse_window(struct tokenizer *tokenizer, struct job *job)
{
    bool has_skip = false;
    for (string_view field; (field = tokenizer_read_field(tokenizer)).length > 0;) {
        string_view value = field;
        enum window_key key = consume_window_key(&value);
        if (key == KEY_NONE)
            return format_extra_field_error(job->kind, field);
        bool is_skip = key == KEY_SKIP;
        if (is_skip ? has_skip : !nat_is_zero(job->count))
            return format_syntax_error(
                job->kind, scratch_printf("duplicate field %s", quote_truncated(field)));
        has_skip = has_skip || is_skip;
        const char *error_message = is_skip ? parse_skip(value, job) : parse_count(value, job);
        if (error_message)
            return error_message;
    }
    return tokenizer->comment && tokenizer_has_separator_after_comment(tokenizer)
               ? check_cells_after_comment(tokenizer)
               : nullptr;
}

static const char *parse_operand(struct tokenizer *tokenizer, size_t index, struct job *job)
{
    const struct kind *kind = job->kind;
    const char *name = kind->operand_names[index];
    string_view field = tokenizer_read_field(tokenizer);
    if (field.length == 0)
        return format_syntax_error(kind, scratch_printf("missing operand %s", name));
    const char *expectation =
        kind->operand_type->parse(strip_zero_fraction(field), &job->operands[index]);
    if (expectation && sv_contains(field, '='))
        return format_syntax_error(
            kind, scratch_printf("missing operand %s before %s", name, quote_truncated(field)));
    if (index > 0 && field.bytes == tokenizer->field_after_empty_cell)
        return format_syntax_error(kind, scratch_printf("empty cell for operand %s", name));
    return expectation ? format_value_error(name, field, select_expectation(field, expectation))
                       : nullptr;
}

static const char *parse_operands_and_window(struct tokenizer *tokenizer, struct job *job)
{
    for (size_t i = 0; kind_has_operand(job->kind, i); i++) {
        const char *error_message = parse_operand(tokenizer, i, job);
        if (error_message)
            return error_message;
    }
    job->skip_origin = ORIGIN_START;
    job->skip = job->count = nat_make_small(0);
    return parse_window(tokenizer, job);
}

[[gnu::noinline]]
static const char *check_row_without_kind(string_view first_field, struct tokenizer tokenizer)
{
    if (first_field.length == 0 || is_header_row(first_field, tokenizer))
        return nullptr;
    return matches_formula_error(first_field) ? format_formula_error(first_field)
                                              : format_unknown_kind_error(first_field, tokenizer);
}

const char *job_parse(string_view row, struct job *job)
{
    struct tokenizer tokenizer;
    string_view first_field = tokenizer_init(&tokenizer, row);
    job->kind = find_kind(first_field);
    if (!job->kind)
        return check_row_without_kind(first_field, tokenizer);
    const char *error_message = parse_operands_and_window(&tokenizer, job);
    return error_message ? scratch_printf("%s: %s", job->kind->name, error_message) : nullptr;
}
