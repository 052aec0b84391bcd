#include "parse/header.h"

#include "kinds/kind.h"
#include "parse/no_break_space.h"

bool is_header_row(string_view first_field, struct tokenizer tokenizer)
{
    /* The separator is part of `first_field` only if the field is quoted. */
    bool declares_separator = sv_equals_icase(first_field, "sep=") ||
                              sv_equals_icase(first_field, "sep=;") ||
                              sv_equals_icase(first_field, "sep=,");
    return declares_separator ? tokenizer_read_field(&tokenizer).length == 0
                              : is_kind_column_name(first_field);
}

/* Return whether `column_name` is `word`, optionally followed by a comment. */
static bool equals_ignoring_comment(string_view column_name, const char *word)
{
    if (!sv_skip_prefix_icase(&column_name, word))
        return false;
    return column_name.length == 0 ||
           column_name.bytes[strspn(column_name.bytes, " \t" NO_BREAK_SPACE)] == '#';
}

/* "Width (cm)" and "shelfWidth" match WIDTH by its keyword, but "Plan B" does not match B. */
static bool matches_operand(string_view column_name, const struct kind *kind, size_t index)
{
    const char *keyword = kind->column_keywords[index];
    return keyword ? sv_contains_icase(column_name, keyword)
                   : equals_ignoring_comment(column_name, kind->operand_names[index]);
}

/* Return whether `cell`, which `tokenizer` has just read, is a comment. A column name may also
 * start with '#', so only the last cell qualifies, and only after OPERAND_COUNT_MAX names. */
static bool is_trailing_comment(string_view cell, size_t column_number, struct tokenizer tokenizer)
{
    return cell.bytes[0] == '#' && column_number > OPERAND_COUNT_MAX &&
           tokenizer_read_field(&tokenizer).length == 0;
}

/* Return the 1-based number of the first unread column that matches operand `index`, or 0. */
static size_t find_column(struct tokenizer tokenizer, const struct kind *kind, size_t index)
{
    string_view cell;
    for (size_t number = 1; (cell = tokenizer_read_field(&tokenizer)).length > 0; number++)
        if (matches_operand(cell, kind, index) && !is_trailing_comment(cell, number, tokenizer))
            return number;
    return 0;
}

/* Return whether operand `index` precedes operand `index - 1`. A first column "books" does,
 * whatever follows it, but "books per box" may be the width, and "B" may be followed by "C". */
static bool is_out_of_order(struct tokenizer tokenizer, const struct kind *kind, size_t index)
{
    size_t column_number = find_column(tokenizer, kind, index);
    if (column_number > 0 && column_number < find_column(tokenizer, kind, index - 1))
        return true;
    return kind->column_keywords[index] &&
           equals_ignoring_comment(tokenizer_read_field(&tokenizer), kind->operand_names[index]);
}

const char *header_validate(string_view row)
{
    struct tokenizer tokenizer;
    if (!is_kind_column_name(tokenizer_init(&tokenizer, row)))
        return nullptr;
    /* Read whole cells, because a column name may be "# of books". */
    if (tokenizer_is_at_cell_end(tokenizer))
        tokenizer = tokenizer_make_cell_reader(&tokenizer, tokenizer.cursor);
    for (const struct kind *const *kind = kinds; *kind; kind++)
        for (size_t i = 1; kind_has_operand(*kind, i); i++)
            if (is_out_of_order(tokenizer, *kind, i))
                return scratch_printf("invalid header: column %s precedes %s, expected the order "
                                      "%s (columns are read by position); skipping the rest of "
                                      "the input",
                                      (*kind)->operand_names[i], (*kind)->operand_names[i - 1],
                                      format_kind_usage(*kind));
    return nullptr;
}
