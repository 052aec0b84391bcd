/* Conversion of natural numbers to and from decimal digits. */
#ifndef LIMN_DIGITS_H
#define LIMN_DIGITS_H

#include "nat/nat.h"

static inline size_t nat_get_max_digit_count(nat a)
{
    return nat_get_limb_count(a) * LIMB_DIGIT_COUNT;
}

/* Write the digits of `a` to `destination`, which has a capacity of nat_get_max_digit_count(a)
 * bytes. Return the end of the digits. */
char *nat_write_decimal(char *destination, nat a);

/* Return the digits of `a`, NUL-terminated, in scratch memory. */
string_view nat_format_decimal(nat a);

/* The two cases of nat_parse: one limb, and more. */
[[nodiscard]]
static inline bool nat_parse_short(string_view digits, nat *number)
{
    uint64_t value = 0;
    for (size_t i = 0; i < digits.length; i++) {
        if (!ascii_is_digit(digits.bytes[i]))
            return false;
        value = value * 10 + (uint64_t)(digits.bytes[i] - '0');
    }
    *number = (nat){value};
    return digits.length > 0;
}

[[nodiscard]]
bool nat_parse_long(string_view digits, nat *number);

/* Parse `digits` into `*number`. Return false if it is empty or contains a non-digit. */
[[nodiscard]]
static inline bool nat_parse(string_view digits, nat *number)
{
    bool is_short = digits.length <= LIMB_DIGIT_COUNT;
    return is_short ? nat_parse_short(digits, number) : nat_parse_long(digits, number);
}

#endif
