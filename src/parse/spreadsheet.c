#include "parse/spreadsheet.h"

#include "base/utf8.h"
#include "parse/no_break_space.h"

constexpr size_t GROUP_DIGIT_COUNT = 3;
/* Spreadsheets store numbers as doubles, which preserve only this many decimal digits. */
constexpr size_t EXACT_DIGIT_COUNT_MAX = 15;

static bool is_in_list(string_view field, const char *const words[], size_t word_count)
{
    for (size_t i = 0; i < word_count; i++)
        if (sv_equals(field, words[i]))
            return true;
    return false;
}

bool is_english_formula_error(string_view field)
{
    static const char *const errors[] = {"#N/A",  "#REF!",  "#VALUE!", "#DIV/0!", "#NAME?",
                                         "#NUM!", "#NULL!", "#SPILL!", "#CALC!",  "#ERROR!"};
    return is_in_list(field, errors, COUNT_OF(errors));
}

/* Return whether `field` is a translation of #N/A that has no punctuation to distinguish it from a
 * comment such as #TODO. */
static bool is_unpunctuated_formula_error(string_view field)
{
    static const char *const errors[] = {
        "#NV",
        "#YOK",
        "#HI\u00C1NYZIK",
        "#NEN\u00CD_K_DISPOZICI",
        "#NEDOSTUPN\u00C9",
        "#NEDOSTUPN\u00DD",
    };
    return is_in_list(field, errors, COUNT_OF(errors));
}

enum cell_class { CELL_HAS_WHITESPACE_OR_LOWERCASE, CELL_ASCII, CELL_NON_ASCII };

/* Return the first class that applies to `field`. Only a to z count as lowercase. */
static enum cell_class classify_cell(string_view field)
{
    enum cell_class class = CELL_ASCII;
    for (size_t i = 0; i < field.length; i++) {
        char byte = field.bytes[i];
        if (byte > ' ' && byte < 'a')
            continue; /* Fast path: uppercase letters, digits and most punctuation. */
        bool is_whitespace = byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n' ||
                             (i + 1 < field.length && is_no_break_space(&field.bytes[i]));
        if ((byte >= 'a' && byte <= 'z') || is_whitespace)
            return CELL_HAS_WHITESPACE_OR_LOWERCASE;
        if (!is_ascii_byte(byte))
            class = CELL_NON_ASCII;
    }
    return class;
}

static bool has_formula_error_syntax(string_view field)
{
    char last_byte = field.bytes[field.length - 1];
    return !ascii_is_digit(field.bytes[1]) &&
           (last_byte == '!' || last_byte == '?' || sv_contains(field, '/') ||
            is_unpunctuated_formula_error(field));
}

bool can_match_formula_error(string_view field)
{
    if (field.length < 2 || field.bytes[0] != '#')
        return false;
    enum cell_class class = classify_cell(field);
    return class == CELL_ASCII ? has_formula_error_syntax(field) : class == CELL_NON_ASCII;
}

/* In a legacy encoding such as Windows-1250, an error cannot be compared with the list. */
bool matches_formula_error(string_view field)
{
    return can_match_formula_error(field) &&
           (has_formula_error_syntax(field) || !utf8_is_valid(field));
}

/* Remove the leading digits from `input`, and return their count. */
static size_t skip_digits(string_view *input)
{
    size_t digit_count = 0;
    while (digit_count < input->length && ascii_is_digit(input->bytes[digit_count]))
        digit_count++;
    *input = sv_remove_prefix(*input, digit_count);
    return digit_count;
}

bool is_digit_group_boundary(string_view prefix, string_view suffix)
{
    size_t prefix_digit_count = 0;
    while (prefix_digit_count < prefix.length &&
           ascii_is_digit(prefix.bytes[prefix.length - 1 - prefix_digit_count]))
        prefix_digit_count++;
    return prefix_digit_count >= 1 && prefix_digit_count <= GROUP_DIGIT_COUNT &&
           skip_digits(&suffix) == GROUP_DIGIT_COUNT;
}

/* Return whether `field` is digits followed by .0 or .00, and set `digit_count` to the number of
 * significant digits. Exclude .000, because 1.000 means one thousand in many locales. */
static bool has_zero_fraction(string_view field, size_t *digit_count)
{
    (void)sv_skip_prefix_icase(&field, "+");
    while (sv_skip_prefix_icase(&field, "0"))
        continue;
    *digit_count = skip_digits(&field);
    return sv_equals_icase(field, ".0") || sv_equals_icase(field, ".00");
}

string_view strip_zero_fraction_slow(string_view field)
{
    size_t digit_count = 0;
    if (!has_zero_fraction(field, &digit_count) || digit_count > EXACT_DIGIT_COUNT_MAX)
        return field;
    const char *decimal_point = memchr(field.bytes, '.', field.length);
    return decimal_point == field.bytes ? field : sv_make_range(field.bytes, decimal_point);
}

/* Return whether `field` has the syntax of 1.23457E+18. */
static bool is_scientific_notation(string_view field)
{
    if (skip_digits(&field) == 0)
        return false;
    if (sv_skip_prefix_icase(&field, ".") || sv_skip_prefix_icase(&field, ","))
        (void)skip_digits(&field);
    return sv_skip_prefix_icase(&field, "e+") && skip_digits(&field) > 0 && field.length == 0;
}

static bool has_digit_groups(string_view field, const char *group_separator)
{
    for (size_t i = 0; i < field.length; i++) {
        string_view suffix = sv_remove_prefix(field, i);
        if (sv_skip_prefix_icase(&suffix, group_separator) &&
            is_digit_group_boundary((string_view){field.bytes, i}, suffix))
            return true;
    }
    return false;
}

#define FORMULA_ERROR_HINT "fix the cell; for a comment, put a space after the #"
#define PRECISION_HINT " (in a spreadsheet, format the cell as text)"

const char *diagnose_spreadsheet_value(string_view field)
{
    /* Space, no-break space, narrow no-break space, thin space, and two apostrophes. */
    static const char *const group_separators[] = {" ", NO_BREAK_SPACE, "\u202F", "\u2009",
                                                   "'", "\u2019"};
    size_t digit_count = 0;
    if (matches_formula_error(field))
        return utf8_is_valid(field)
                   ? "expected a value, found a formula error (" FORMULA_ERROR_HINT ")"
                   : "expected a value, found invalid UTF-8 that may be a formula error (save the "
                     "file as UTF-8, or " FORMULA_ERROR_HINT ")";
    if (is_scientific_notation(field))
        return "expected every digit, found an exponent, so digits may be lost" PRECISION_HINT;
    if (has_zero_fraction(field, &digit_count) && digit_count > EXACT_DIGIT_COUNT_MAX)
        return "expected every digit, found a decimal that may be rounded" PRECISION_HINT;
    for (size_t i = 0; i < COUNT_OF(group_separators); i++)
        if (has_digit_groups(field, group_separators[i]))
            return "expected an integer such as 1500, found grouped digits";
    if (has_digit_groups(field, "."))
        return "expected an integer such as 1500, found grouped digits or a fraction";
    return nullptr;
}
