/* Recognition of what spreadsheets and CSV writers add to a job file. tokenizer.c uses it to find
 * the ends of comments and numbers, and job.c to diagnose invalid fields. */
#ifndef LIMN_SPREADSHEET_H
#define LIMN_SPREADSHEET_H

#include "base/string_view.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
constexpr unsigned char BYTE_ORDER_MARK_FIRST_BYTE = 0xEF;

/* Return `row` without leading byte-order marks. Concatenating files can leave some on any row. */
static inline string_view strip_byte_order_marks(string_view row)
{
    while (sv_skip_prefix_icase(&row, BYTE_ORDER_MARK))
        continue;
    return row;
}

/* Return whether `field` is one of the common English formula errors, such as #N/A. */
bool is_english_formula_error(string_view field);

/* Return whether `field` has the syntax of a formula error in any language, English included, or
 * may be one in another encoding: '#' and invalid UTF-8, with no whitespace and none of a to z. */
bool matches_formula_error(string_view field);

/* A prefilter for matches_formula_error that decodes no UTF-8. If it returns false, so does that.
 */
bool can_match_formula_error(string_view field);

/* Return whether a separator between `prefix` and `suffix` could group digits, as in 12 345. */
bool is_digit_group_boundary(string_view prefix, string_view suffix);

/* The slow path of strip_zero_fraction. */
string_view strip_zero_fraction_slow(string_view field);

/* Return `field` without .0 or .00 if that follows an integer of at most 15 significant digits.
 * Return any other `field` unchanged. */
static inline string_view strip_zero_fraction(string_view field)
{
    const char *end = field.bytes + field.length;
    bool has_decimal_point = field.length >= 3 && (end[-2] == '.' || end[-3] == '.');
    return has_decimal_point ? strip_zero_fraction_slow(field) : field;
}

/* If a spreadsheet appears to have corrupted the invalid `field`, return an "expected ..." clause
 * that says how to fix it. Otherwise return nullptr. */
const char *diagnose_spreadsheet_value(string_view field);

#endif
