/* tune KERNELS THRESHOLD VALUE...
 * Time the arithmetic of --info on the first 1,000 pairs of integers on stdin, with each VALUE of a
 * THRESHOLD in struct kernels. A VALUE must be within the limits that kernels.h states. KERNELS is
 * avx2 or generic. Each VALUE alternates with the current one in one process. Print its speedup:
 * the median over the rounds of the ratio of their CPU times. */
#include "base/error.h"
#include "base/quote.h"
#include "nat/digits.h"
#include "nat/gcd.h"
#include "nat/kernels.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

constexpr size_t ROUND_COUNT = 41;
constexpr size_t PAIR_COUNT_MAX = 1000;
constexpr char USAGE[] = "usage: tune avx2|generic THRESHOLD VALUE... <PAIRS";

static struct kernels kernels;
static struct pair {
    nat smaller, larger;
} pairs[PAIR_COUNT_MAX];
static size_t pair_count;

#define THRESHOLD(name) {#name, &kernels.name}

static size_t *find_threshold(const char *name)
{
    static const struct {
        const char *name;
        size_t *value;
    } thresholds[] = {
        THRESHOLD(mul_fft_threshold),     THRESHOLD(matrix_fft_threshold),
        THRESHOLD(hgcd_threshold),        THRESHOLD(hgcd_block_length_min),
        THRESHOLD(hgcd_block_length_max), THRESHOLD(divrem_block_threshold),
    };
    for (size_t i = 0; i < COUNT_OF(thresholds); i++)
        if (strcmp(name, thresholds[i].name) == 0)
            return thresholds[i].value;
    die(USAGE);
}

/* Return the value of `digits`, which may be nullptr. `name` describes it in the error message. */
static nat parse_positive_integer(const char *name, const char *digits)
{
    nat value;
    string_view text = sv_wrap_cstr(digits ? digits : "");
    if (!nat_parse(text, &value) || nat_is_zero(value))
        die(scratch_printf("invalid %s %s: expected a positive integer", name,
                           quote_truncated(text)));
    return value;
}

static void read_pairs(void)
{
    char *line = nullptr;
    size_t capacity = 0;
    while (pair_count < PAIR_COUNT_MAX && getline(&line, &capacity, stdin) > 0) {
        nat a = parse_positive_integer("operand", strtok(line, " \n"));
        nat b = parse_positive_integer("operand", strtok(nullptr, " \n"));
        pairs[pair_count++] = nat_is_less(a, b) ? (struct pair){a, b} : (struct pair){b, a};
    }
    free(line);
    if (pair_count == 0)
        die("empty input: expected lines of two positive integers");
}

static double time_pairs(void)
{
    scratch_mark mark = scratch_get_mark();
    clock_t start = clock();
    for (const struct pair *pair = pairs; pair < pairs + pair_count; pair++) {
        struct gcdext_result result = nat_gcdext(pair->smaller, pair->larger);
        (void)nat_mul(nat_divmod(pair->smaller, result.gcd).quotient, pair->larger);
        (void)nat_divmod(nat_mul(result.cofactor, pair->smaller), pair->larger);
        scratch_release(mark);
    }
    return (double)(clock() - start);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double measure_speedup(size_t *threshold, size_t value)
{
    size_t current_value = *threshold;
    double ratios[ROUND_COUNT];
    for (size_t round = 0; round < ROUND_COUNT; round++) {
        double current_time = time_pairs();
        *threshold = value;
        ratios[round] = current_time / time_pairs();
        *threshold = current_value;
    }
    qsort(ratios, ROUND_COUNT, sizeof *ratios, compare_doubles);
    return ratios[ROUND_COUNT / 2];
}

int main(int argc, char **argv)
{
    set_program_name("tune");
    if (argc < 4)
        die(USAGE);
    bool is_generic = strcmp(argv[1], "generic") == 0;
    if (!is_generic && (strcmp(argv[1], "avx2") != 0 || !find_avx2_kernels()))
        die(USAGE);
    kernels = is_generic ? generic_kernels : *find_avx2_kernels();
    active_kernels = &kernels;
    size_t *threshold = find_threshold(argv[2]);
    read_pairs();
    for (int i = 3; i < argc; i++) {
        size_t value = (size_t)nat_clamp(parse_positive_integer("VALUE", argv[i]), UINT32_MAX);
        (void)printf("%s: %.2f\n", argv[i], measure_speedup(threshold, value));
    }
    return 0;
}
