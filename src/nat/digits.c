#include "nat/digits.h"

/* Return 8 bytes with the first in the low bits. This compiles to one load. */
static inline uint64_t load_little_endian(const char bytes[8])
{
    uint64_t word = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        word |= (uint64_t)(unsigned char)bytes[i] << (8 * i);
    return word;
}

/* Parse LIMB_DIGIT_COUNT digits into `*value`. Return false if one is not a digit. The last eight
 * are lanes of a word, which combine into pairs, then fours, then one number. */
static inline bool parse_limb(const char digits[LIMB_DIGIT_COUNT], limb *value)
{
    constexpr uint64_t EACH_BYTE = 0x0101'0101'0101'0101;
    uint64_t lanes = load_little_endian(digits + 1) ^ ('0' * EACH_BYTE);
    bool has_lane_above_9 = ((lanes + (0x7F - 9) * EACH_BYTE) | lanes) & (0x80 * EACH_BYTE);
    lanes = (lanes * 10 + (lanes >> 8)) & 0x00FF'00FF'00FF'00FF;
    lanes = (lanes * 100 + (lanes >> 16)) & 0x0000'FFFF'0000'FFFF;
    *value = (limb)(digits[0] - '0') * 100'000'000 + (limb)lanes * 10'000 + (limb)(lanes >> 32);
    return ascii_is_digit(digits[0]) && !has_lane_above_9;
}

/* Parse `digits` into the `length` limbs that they fill. Return false if one is not a digit. */
static inline bool parse_limbs(string_view digits, limb *limbs, size_t length)
{
    for (size_t i = 0; i < length - 1; i++) {
        digits.length -= LIMB_DIGIT_COUNT;
        if (!parse_limb(digits.bytes + digits.length, &limbs[i]))
            return false;
    }
    nat top_limb;
    if (!nat_parse_short(digits, &top_limb))
        return false;
    limbs[length - 1] = (limb)top_limb.small;
    return true;
}

bool nat_parse_long(string_view digits, nat *number)
{
    size_t length = divide_rounding_up(digits.length, LIMB_DIGIT_COUNT);
    if (length == NAT_SMALL_LIMB_COUNT) {
        limb limbs[NAT_SMALL_LIMB_COUNT];
        if (!parse_limbs(digits, limbs, length))
            return false;
        *number = nat_make_small((uint64_t)limbs[1] * LIMB_BASE + limbs[0]);
        return true;
    }
    struct bignum *bignum = bignum_alloc(length);
    if (!parse_limbs(digits, bignum->limbs, length))
        return false;
    *number = nat_wrap_bignum(bignum);
    return true;
}

/* clang-format off */
#define APPEND_DIGIT(p) p "0" p "1" p "2" p "3" p "4" p "5" p "6" p "7" p "8" p "9"
#define APPEND_2_DIGITS(p) \
    APPEND_DIGIT(p "0") APPEND_DIGIT(p "1") APPEND_DIGIT(p "2") APPEND_DIGIT(p "3") \
    APPEND_DIGIT(p "4") APPEND_DIGIT(p "5") APPEND_DIGIT(p "6") APPEND_DIGIT(p "7") \
    APPEND_DIGIT(p "8") APPEND_DIGIT(p "9")

/* "000001002...999" */
static const char digit_triples[] =
    APPEND_2_DIGITS("0") APPEND_2_DIGITS("1") APPEND_2_DIGITS("2") APPEND_2_DIGITS("3")
    APPEND_2_DIGITS("4") APPEND_2_DIGITS("5") APPEND_2_DIGITS("6") APPEND_2_DIGITS("7")
    APPEND_2_DIGITS("8") APPEND_2_DIGITS("9");
/* clang-format on */

/* Write `value` with its leading zeros. A 4-byte copy is faster than a 3-byte one, so use it where
 * the next copy overwrites the extra byte. */
static inline char *write_limb(char *destination, limb value)
{
    limb thousands = value / 1000;
    limb millions = value / 1'000'000;
    memcpy(destination, digit_triples + 3 * millions, 4);
    memcpy(destination + 3, digit_triples + 3 * (thousands - 1000 * millions), 4);
    memcpy(destination + 6, digit_triples + 3 * (value - 1000 * thousands), 3);
    return destination + LIMB_DIGIT_COUNT;
}

static char *write_small(char *destination, uint64_t value)
{
    if (value >= 1000) {
        destination = write_small(destination, value / 1000);
        memcpy(destination, digit_triples + 3 * (value % 1000), 3);
        return destination + 3;
    }
    const char *digits = digit_triples + 3 * value;
    *destination = digits[0];
    destination += value >= 100;
    *destination = digits[1];
    destination += value >= 10;
    *destination = digits[2];
    return destination + 1;
}

char *nat_write_decimal(char *destination, nat a)
{
    if (nat_is_small(a))
        return write_small(destination, a.small);
    size_t i = nat_get_limb_count(a) - 1;
    for (destination = write_small(destination, nat_get_bignum(a)->limbs[i]); i-- > 0;)
        destination = write_limb(destination, nat_get_bignum(a)->limbs[i]);
    return destination;
}

string_view nat_format_decimal(nat a)
{
    char *digits = scratch_alloc(nat_get_max_digit_count(a) + 1);
    char *end = nat_write_decimal(digits, a);
    *end = '\0';
    return sv_make_range(digits, end);
}
