/* jobgen SEED COUNT TEMPLATE...
 * Print COUNT pseudorandom lines, each a random TEMPLATE with these placeholders expanded:
 *
 *     {u LOW HIGH}         a uniform integer from LOW to HIGH inclusive
 *     {l LOW HIGH}         a log-uniform integer: each order of magnitude is about equally likely
 *     {d LOW HIGH}         an integer of LOW to HIGH digits
 *     {n LOW HIGH}         the previous {u} or {l}, plus a uniform integer from LOW to HIGH
 *     {p}                  a point on the Go board
 *     {g FACTOR DIGITS}    two integers of DIGITS or DIGITS - 1 digits, with a common factor of
 *                          FACTOR digits
 *     {q LOW HIGH DIGITS}  two coprime integers, the larger first, whose Euclidean quotients each
 *                          have a log-uniform LOW to HIGH bits, except that the last is 1 greater.
 *                          The larger has at most DIGITS digits, and falls short of that by at most
 *                          the digits of one quotient plus 1. {q 1 1 N} gives Fibonacci numbers.
 */
#include "tools/bignum.h"
#include "tools/tool.h"

#include <inttypes.h>

/* Quotients are multiplied together up to this length, then applied to the long pair at once. */
constexpr uint64_t MATRIX_DIGIT_COUNT_MAX = 200;

/* The largest power of two that fits in a limb is 2^26. */
constexpr uint64_t LIMB_BIT_COUNT = 26;

struct range {
    uint64_t low, high;
};

struct pair {
    struct bignum a, b;
};

static uint64_t random_state;

static uint64_t generate_uniform(uint64_t low, uint64_t high)
{
    return generate_in_range(&random_state, low, high);
}

static uint64_t generate_log_uniform(struct range range)
{
    REQUIRE(range.low > 0);
    uint64_t shift_max = 0;
    while (range.high >> shift_max > 2 * range.low)
        shift_max++;
    uint64_t upper_bound = range.high >> generate_uniform(0, shift_max);
    return generate_uniform(upper_bound / 2 > range.low ? upper_bound / 2 : range.low, upper_bound);
}

/* --- Pairs of operands */

static struct bignum generate_with_digit_count(uint64_t digit_count)
{
    size_t top_index = (size_t)(digit_count - 1) / BIGNUM_LIMB_DIGIT_COUNT;
    struct bignum number = bignum_allocate(top_index + 1);
    for (size_t i = 0; i < top_index; i++)
        number.limbs[i] = generate_uniform(0, BIGNUM_BASE - 1);
    uint64_t top_limb_min = 1;
    for (uint64_t i = 0; i < (digit_count - 1) % BIGNUM_LIMB_DIGIT_COUNT; i++)
        top_limb_min *= 10;
    number.limbs[top_index] = generate_uniform(top_limb_min, 10 * top_limb_min - 1);
    return number;
}

static struct bignum generate_with_bit_count(uint64_t bit_count)
{
    struct bignum number = bignum_make_small(1);
    for (uint64_t i = 1; i < bit_count; i += LIMB_BIT_COUNT) {
        uint64_t scale = UINT64_C(1) << tool_min(bit_count - i, LIMB_BIT_COUNT);
        struct bignum high_bits = number;
        struct bignum low_bits = bignum_make_small(generate_uniform(0, scale - 1));
        number = bignum_multiply_add(high_bits, (struct bignum){&scale, 1}, low_bits);
        free(high_bits.limbs);
    }
    return number;
}

static struct pair make_pair(uint64_t a, uint64_t b)
{
    return (struct pair){bignum_make_small(a), bignum_make_small(b)};
}

static void free_pair(struct pair pair)
{
    free(pair.a.limbs);
    free(pair.b.limbs);
}

static void print_and_free_pair(struct pair pair)
{
    bignum_print(pair.a);
    (void)putchar(' ');
    bignum_print(pair.b);
    free_pair(pair);
}

static struct pair generate_common_factor_pair(uint64_t factor_digit_count, uint64_t digit_count)
{
    REQUIRE(0 < factor_digit_count && factor_digit_count < digit_count);
    struct bignum factor = generate_with_digit_count(factor_digit_count);
    struct pair cofactors;
    cofactors.a = generate_with_digit_count(digit_count - factor_digit_count);
    cofactors.b = generate_with_digit_count(digit_count - factor_digit_count);
    struct pair pair = {bignum_multiply(factor, cofactors.a), bignum_multiply(factor, cofactors.b)};
    free(factor.limbs);
    free_pair(cofactors);
    return pair;
}

/* Undo one step of Euclid's algorithm: replace (a, b) with (a * `quotient` + b, a). */
static void prepend_quotient(struct pair *pair, struct bignum quotient)
{
    *pair = (struct pair){bignum_multiply_add(pair->a, quotient, pair->b), pair->a};
}

/* Multiply `pair` by the 2x2 matrix that has these `columns`. */
static void apply_matrix(struct pair *pair, const struct pair columns[static 2])
{
    struct pair product = {
        bignum_multiply_add(pair->a, columns[0].a, bignum_multiply(pair->b, columns[1].a)),
        bignum_multiply_add(pair->a, columns[0].b, bignum_multiply(pair->b, columns[1].b)),
    };
    free_pair(*pair);
    *pair = product;
}

/* Prepend one matrix of random quotients, with `bit_counts` bits each, to `pair`. Return false if
 * it ended at a quotient that could take `pair` over `digit_count_max` digits. */
static bool prepend_quotients(struct pair *pair, struct range bit_counts, uint64_t digit_count_max)
{
    struct pair columns[2] = {make_pair(1, 0), make_pair(0, 1)};
    bool has_capacity = true;
    while (has_capacity && bignum_count_digits(columns[0].a) < MATRIX_DIGIT_COUNT_MAX) {
        struct bignum quotient = generate_with_bit_count(generate_log_uniform(bit_counts));
        /* The new pair->a is at most twice the product of these three, which adds a digit. */
        uint64_t product_digit_count = bignum_count_digits(pair->a) +
                                       bignum_count_digits(columns[0].a) +
                                       bignum_count_digits(quotient);
        has_capacity = product_digit_count < digit_count_max;
        if (has_capacity) {
            prepend_quotient(&columns[0], quotient);
            prepend_quotient(&columns[1], quotient);
        }
        free(quotient.limbs);
    }
    apply_matrix(pair, columns);
    free_pair(columns[0]);
    free_pair(columns[1]);
    return has_capacity;
}

static struct pair generate_quotient_pair(struct range bit_counts, uint64_t digit_count_max)
{
    struct pair pair = make_pair(1, 1);
    while (prepend_quotients(&pair, bit_counts, digit_count_max))
        continue;
    return pair;
}

/* --- Templates */

static void print_random_digits(uint64_t digit_count)
{
    for (uint64_t i = 0; i < digit_count; i++)
        (void)putchar('0' + (int)generate_uniform(i == 0 ? 1 : 0, 9));
}

static void print_random_point(void)
{
    char column_letter = "ABCDEFGHJKLMNOPQRST"[generate_uniform(0, 18)];
    (void)printf("%c%" PRIu64, column_letter, generate_uniform(1, 19));
}

/* Expand the placeholder whose `letter` is u, l, d or n. */
static void print_random_integer(char letter, struct range range)
{
    static uint64_t previous_value;
    uint64_t value =
        letter == 'l' ? generate_log_uniform(range) : generate_uniform(range.low, range.high);
    if (letter == 'd') {
        print_random_digits(value);
    } else if (letter == 'n') {
        (void)printf("%" PRIu64, previous_value + value);
    } else {
        (void)printf("%" PRIu64, value);
        previous_value = value;
    }
}

/* `placeholder` points to the letter after the opening brace. */
static void expand_placeholder(const char *placeholder)
{
    char letter = *placeholder;
    char *cursor = nullptr;
    struct range range = {.low = strtoull(placeholder + 1, &cursor, 10)};
    range.high = strtoull(cursor, &cursor, 10);
    REQUIRE(strchr("uldnpgq", letter) && range.low <= range.high);
    if (letter == 'p')
        print_random_point();
    else if (letter == 'g')
        print_and_free_pair(generate_common_factor_pair(range.low, range.high));
    else if (letter == 'q')
        print_and_free_pair(generate_quotient_pair(range, parse_u64(cursor)));
    else
        print_random_integer(letter, range);
}

static void expand_template(const char *template)
{
    for (const char *cursor = template; *cursor != '\0'; cursor++) {
        if (*cursor != '{') {
            (void)putchar(*cursor);
            continue;
        }
        const char *closing_brace = strchr(cursor, '}');
        REQUIRE(closing_brace != nullptr);
        expand_placeholder(cursor + 1);
        cursor = closing_brace;
    }
    (void)putchar('\n');
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 3);
    random_state = parse_u64(argv[1]);
    uint64_t line_count = parse_u64(argv[2]);
    for (uint64_t i = 0; i < line_count; i++)
        expand_template(argv[generate_uniform(3, (uint64_t)argc - 1)]);
    return fclose(stdout) != 0;
}
