#include "tools/decimal.h"

#include "tools/tool.h"

#include <inttypes.h>
#include <string.h>

/* Set `a->length` to `length` minus the count of leading zeros. */
static void normalize_length(decimal *a, size_t length)
{
    while (length > 0 && a->digit[length - 1] == 0)
        length--;
    a->length = length;
}

decimal decimal_parse(const char *digits)
{
    decimal a = {};
    size_t length = strspn(digits, "0123456789");
    REQUIRE(length > 0 && length < DECIMAL_DIGIT_COUNT_MAX);
    for (size_t i = 0; i < length; i++)
        a.digit[i] = (unsigned char)(digits[length - 1 - i] - '0');
    normalize_length(&a, length);
    return a;
}

decimal decimal_make_u64(uint64_t value)
{
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, value);
    return decimal_parse(digits);
}

uint64_t decimal_clamp(decimal a, uint64_t limit)
{
    if (decimal_compare(a, decimal_make_u64(limit)) > 0)
        return limit;
    uint64_t value = 0;
    for (size_t i = a.length; i-- > 0;)
        value = value * 10 + a.digit[i];
    return value;
}

/* Compare `a` with b * 10^shift, ignoring the lowest `shift` digits of `a`. */
static int compare_shifted(const decimal *a, const decimal *b, size_t shift)
{
    if (a->length != b->length + shift)
        return a->length < b->length + shift ? -1 : 1;
    for (size_t i = b->length; i-- > 0;)
        if (a->digit[i + shift] != b->digit[i])
            return a->digit[i + shift] - b->digit[i];
    return 0;
}

/* Add multiplier * b * 10^shift to `a`. `multiplier` is from -1 to 9, and the sum must not be
 * negative. */
static void add_shifted_multiple(decimal *a, const decimal *b, int multiplier, size_t shift)
{
    int carry = 0;
    size_t i = shift;
    for (; i < b->length + shift || carry != 0; i++) {
        REQUIRE(i < DECIMAL_DIGIT_COUNT_MAX);
        int sum = a->digit[i] + multiplier * b->digit[i - shift] + carry + 10;
        a->digit[i] = (unsigned char)(sum % 10);
        carry = sum / 10 - 1;
    }
    normalize_length(a, i > a->length ? i : a->length);
}

int decimal_compare(decimal a, decimal b)
{
    return compare_shifted(&a, &b, 0);
}

decimal decimal_add(decimal a, decimal b)
{
    add_shifted_multiple(&a, &b, 1, 0);
    return a;
}

decimal decimal_sub(decimal a, decimal b)
{
    if (compare_shifted(&a, &b, 0) < 0)
        return decimal_make_u64(0);
    add_shifted_multiple(&a, &b, -1, 0);
    return a;
}

decimal decimal_mul(decimal a, decimal b)
{
    decimal product = {};
    for (size_t i = 0; i < a.length; i++)
        add_shifted_multiple(&product, &b, a.digit[i], i);
    return product;
}

/* Return a / b, and replace `a` with the remainder. */
static decimal divide_in_place(decimal *a, const decimal *b)
{
    REQUIRE(b->length > 0);
    decimal quotient = {};
    size_t length = a->length;
    for (size_t shift = length; shift-- > 0;)
        for (; compare_shifted(a, b, shift) >= 0; quotient.digit[shift]++)
            add_shifted_multiple(a, b, -1, shift);
    normalize_length(&quotient, length);
    return quotient;
}

decimal decimal_div(decimal a, decimal b)
{
    return divide_in_place(&a, &b);
}

decimal decimal_mod(decimal a, decimal b)
{
    (void)divide_in_place(&a, &b);
    return a;
}

decimal decimal_gcd(decimal a, decimal b)
{
    while (b.length > 0) {
        decimal remainder = decimal_mod(a, b);
        a = b;
        b = remainder;
    }
    return a;
}
