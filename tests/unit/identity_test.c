/* identity_test: read lines of "A B GCD LCM X Y" from stdin, and check the identities that define
 * the last four. Products are compared modulo several primes, so this works at any length, and
 * is independent of limn's multiplication. Print the number of lines. */
#include "nat/digits.h"
#include "tools/tool.h"

enum field_index { A, B, GCD, LCM, X, Y, FIELD_COUNT };

static const uint64_t primes[] = {4'294'967'291, 4'294'967'279, 2'147'483'647, 998'244'353};

static uint64_t compute_residue(const char *number, uint64_t prime)
{
    bool is_negative = *number == '-';
    uint64_t residue = 0;
    for (const char *digit = number + is_negative; *digit != '\0'; digit++)
        residue = (residue * 10 + (uint64_t)(*digit - '0')) % prime;
    return is_negative ? (prime - residue) % prime : residue;
}

static uint64_t multiply_residues(const char *a, const char *b, uint64_t prime)
{
    return compute_residue(a, prime) * compute_residue(b, prime) % prime;
}

static nat parse_magnitude(const char *number)
{
    nat magnitude;
    REQUIRE(nat_parse(sv_wrap_cstr(number + (*number == '-')), &magnitude));
    return magnitude;
}

/* Require that `gcd` divides `operand`, and that the other operand's `cofactor` is at most half of
 * the quotient, or else is 1. */
static void check_operand(const char *operand, const char *gcd, const char *cofactor)
{
    nat quotient = nat_divmod(parse_magnitude(operand), parse_magnitude(gcd)).quotient;
    const char *quotient_digits = nat_format_decimal(quotient).bytes;
    for (size_t i = 0; i < COUNT_OF(primes); i++)
        REQUIRE(multiply_residues(quotient_digits, gcd, primes[i]) ==
                compute_residue(operand, primes[i]));
    nat magnitude = parse_magnitude(cofactor);
    REQUIRE(magnitude.small == 1 || !nat_is_less(quotient, nat_add(magnitude, magnitude)));
}

static void check_identities(char *const fields[FIELD_COUNT])
{
    check_operand(fields[A], fields[GCD], fields[Y]);
    check_operand(fields[B], fields[GCD], fields[X]);
    for (size_t i = 0; i < COUNT_OF(primes); i++) {
        uint64_t prime = primes[i];
        uint64_t combination = multiply_residues(fields[X], fields[A], prime) +
                               multiply_residues(fields[Y], fields[B], prime);
        REQUIRE(combination % prime == compute_residue(fields[GCD], prime));
        REQUIRE(multiply_residues(fields[GCD], fields[LCM], prime) ==
                multiply_residues(fields[A], fields[B], prime));
    }
}

int main(void)
{
    scratch_mark mark = scratch_get_mark();
    char *line = nullptr;
    size_t line_count = 0;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0; line_count++) {
        char *fields[FIELD_COUNT];
        for (size_t i = 0; i < FIELD_COUNT; i++) {
            fields[i] = strtok(i == 0 ? line : nullptr, " \n");
            REQUIRE(fields[i] != nullptr);
        }
        check_identities(fields);
        scratch_release(mark);
    }
    free(line);
    return printf("%zu\n", line_count) < 0;
}
