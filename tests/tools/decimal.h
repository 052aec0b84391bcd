/* Schoolbook arithmetic on one decimal digit at a time: slow, simple, and independent of src/nat.
 * A result of more than DECIMAL_DIGIT_COUNT_MAX digits, or a division by 0, aborts. */
#ifndef DECIMAL_H
#define DECIMAL_H

#include <stddef.h>
#include <stdint.h>

constexpr size_t DECIMAL_DIGIT_COUNT_MAX = 4200;

typedef struct {
    size_t length;                                /* the digit count, without leading zeros */
    unsigned char digit[DECIMAL_DIGIT_COUNT_MAX]; /* lowest first; 0 from index `length` on */
} decimal;

/* Return the integer at the start of `digits`. Abort if there is none. */
decimal decimal_parse(const char *digits);
decimal decimal_make_u64(uint64_t value);

/* Return min(a, limit). */
uint64_t decimal_clamp(decimal a, uint64_t limit);

/* Return a negative value if a < b, 0 if a = b, and a positive value if a > b. */
int decimal_compare(decimal a, decimal b);

decimal decimal_add(decimal a, decimal b);
decimal decimal_sub(decimal a, decimal b); /* saturates at 0 */
decimal decimal_mul(decimal a, decimal b);
decimal decimal_div(decimal a, decimal b);
decimal decimal_mod(decimal a, decimal b);
decimal decimal_gcd(decimal a, decimal b);

#endif
