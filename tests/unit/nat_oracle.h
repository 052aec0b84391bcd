/* Checks of limn's arithmetic against the schoolbook arithmetic of tools/decimal.c. */
#ifndef NAT_ORACLE_H
#define NAT_ORACLE_H

#include "nat/digits.h"
#include "nat/gcd.h"
#include "tools/decimal.h"
#include "tools/tool.h"

static inline decimal convert_to_decimal(nat a)
{
    return decimal_parse(nat_format_decimal(a).bytes);
}

/* Return whether `actual` has the value `expected`, in its normalized representation. */
static inline bool matches_decimal(nat actual, decimal expected)
{
    bool is_normalized = nat_is_small(actual) == (expected.length <= 18) &&
                         nat_format_decimal(actual).length == max_size(expected.length, 1);
    return is_normalized && decimal_compare(convert_to_decimal(actual), expected) == 0;
}

/* Check nat_gcd and nat_gcdext, for 0 < a <= b. */
static inline void require_gcd_matches_oracle(nat a, nat b)
{
    decimal x = convert_to_decimal(a);
    decimal y = convert_to_decimal(b);
    decimal gcd = decimal_gcd(x, y);
    REQUIRE(matches_decimal(nat_gcd(a, b), gcd));
    struct gcdext_result actual = nat_gcdext(a, b);
    REQUIRE(matches_decimal(actual.gcd, gcd));

    decimal cofactor = convert_to_decimal(actual.cofactor);
    decimal a_multiple = decimal_mul(cofactor, x);
    decimal b_multiple =
        actual.is_negative ? decimal_add(a_multiple, gcd) : decimal_sub(a_multiple, gcd);
    REQUIRE(cofactor.length > 0 && decimal_mod(b_multiple, y).length == 0);
    /* The pair lies in the left half of the line, or is the whole line. */
    decimal lcm = decimal_mul(decimal_div(x, gcd), y);
    REQUIRE(decimal_compare(decimal_add(a_multiple, b_multiple), lcm) <= 0);
}

static inline void require_arithmetic_matches_oracle(const char *a_digits, const char *b_digits)
{
    nat a;
    nat b;
    REQUIRE(nat_parse(sv_wrap_cstr(a_digits), &a) && nat_parse(sv_wrap_cstr(b_digits), &b));
    decimal x = decimal_parse(a_digits);
    decimal y = decimal_parse(b_digits);
    REQUIRE(matches_decimal(a, x) && matches_decimal(b, y));
    REQUIRE(nat_is_less(a, b) == (decimal_compare(x, y) < 0));
    REQUIRE(matches_decimal(nat_add(a, b), decimal_add(x, y)));
    REQUIRE(matches_decimal(nat_mul(a, b), decimal_mul(x, y)));
    if (!nat_is_less(a, b))
        REQUIRE(matches_decimal(nat_sub(a, b), decimal_sub(x, y)));
    if (nat_is_zero(b))
        return;
    struct divmod_result division = nat_divmod(a, b);
    REQUIRE(matches_decimal(division.quotient, decimal_div(x, y)));
    REQUIRE(matches_decimal(division.remainder, decimal_mod(x, y)));
    if (!nat_is_less(a, b))
        require_gcd_matches_oracle(b, a);
}

#endif
