/* The operand type for positive integers. */
#include "kinds/kind.h"

#define EXPECTED_INTEGER "expected a positive integer such as 1500, found "

[[gnu::cold, gnu::noinline]]
static const char *diagnose_non_digit(string_view field)
{
    if (sv_contains(field, '"'))
        return EXPECTED_INTEGER "an unmatched or misplaced double quote";
    if (sv_contains(field, ',') || sv_contains(field, ';') || sv_contains(field, ' ') ||
        sv_contains(field, '\t'))
        return EXPECTED_INTEGER
            "a separator (use one type of separator per row, and do not group digits)";
    return sv_skip_prefix_icase(&field, "-") ? EXPECTED_INTEGER "a minus sign"
                                             : EXPECTED_INTEGER "a non-digit character";
}

static const char *parse_positive_integer(string_view field, nat *operand)
{
    if (!nat_parse(sv_remove_prefix(field, field.bytes[0] == '+'), operand))
        return diagnose_non_digit(field);
    return nat_is_zero(*operand) ? EXPECTED_INTEGER "zero" : nullptr;
}

const struct operand_type positive_integer_type = {parse_positive_integer, nat_write_decimal};
