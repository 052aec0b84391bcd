/* The libFuzzer target. Its input is a job file. It checks that nothing crashes, and that:
 *   - the tokenizer's fast paths match its slow path;
 *   - the canonical form of a valid job is a valid job with the same canonical form;
 *   - the start of each window matches the naive reference, whatever the span size;
 *   - arithmetic on the first two integers of each row matches schoolbook arithmetic. The size of
 *     the input selects the kernels, whose lowered thresholds reach the FFT and the half-gcd. */
#include "base/scratch.h"
#include "fixture/name.h"
#include "parse/header.h"
#include "parse/row_reader.h"
#include "unit/capture.h"
#include "unit/fast_path_oracle.h"
#include "unit/kernel_variants.h"
#include "unit/nat_oracle.h"

constexpr uint64_t WINDOW_SIZE_MAX = 300;
constexpr uint64_t SHORT_SPAN_SIZE = 37;
constexpr uint64_t NAIVE_OPERAND_MAX = 100'000;
constexpr size_t SCHOOLBOOK_DIGIT_COUNT_MAX = 450;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static string_view copy_to_scratch(string_view source)
{
    return sv_wrap_cstr(scratch_printf("%.*s", (int)source.length, source.bytes));
}

static bool can_use_reference(const struct job *job)
{
    for (size_t i = 0; kind_has_operand(job->kind, i); i++)
        if (nat_is_less(nat_make_small(NAIVE_OPERAND_MAX), job->operands[i]))
            return false;
    return nat_is_small(job->count);
}

static void check_window(struct plan plan, string_view canonical)
{
    nat full_length = plan.length;
    plan.length = nat_make_small(nat_clamp(full_length, WINDOW_SIZE_MAX));
    string_view actual = capture_window(&plan, WINDOW_SIZE_MAX);
    REQUIRE(actual.length == plan.length.small);
    if (can_use_reference(plan.job))
        REQUIRE(require_reference_prefix(canonical.bytes, actual) == full_length.small);

    string_view expected = copy_to_scratch(actual);
    actual = capture_window(&plan, SHORT_SPAN_SIZE);
    REQUIRE(actual.length == expected.length &&
            memcmp(actual.bytes, expected.bytes, expected.length) == 0);
}

static void check_job(string_view row)
{
    struct job job;
    struct plan plan;
    if (!parse_and_plan_job(row, &job, &plan))
        return;
    string_view canonical = format_canonical_job(&plan);
    REQUIRE(is_fixture_name(format_fixture_name(canonical)));
    check_window(plan, canonical);
    REQUIRE(parse_and_plan_job(canonical, &job, &plan));
    REQUIRE(strcmp(format_canonical_job(&plan).bytes, canonical.bytes) == 0);
}

/* Advance `*cursor` past the next run of digits. Return a truncated copy of it, or "" if none. */
static const char *consume_digits(const char **cursor)
{
    const char *start = *cursor + strcspn(*cursor, "0123456789");
    size_t length = strspn(start, "0123456789");
    *cursor = start + length;
    return copy_to_scratch((string_view){start, min_size(SCHOOLBOOK_DIGIT_COUNT_MAX, length)})
        .bytes;
}

static void check_arithmetic(string_view row)
{
    const char *cursor = row.bytes;
    const char *a = consume_digits(&cursor);
    const char *b = consume_digits(&cursor);
    if (*b != '\0')
        require_arithmetic_matches_oracle(a, b);
}

static void check_row(string_view row)
{
    require_fast_path_matches_slow_path(row);
    (void)header_validate(row);
    check_job(row);
    check_arithmetic(row);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    (void)activate_kernel_variant(size % KERNEL_VARIANT_COUNT);
    scratch_mark mark = scratch_get_mark();
    struct row_reader reader = row_reader_init_string((string_view){(const char *)data, size});
    string_view row;
    for (enum row_result result; (result = row_read(&reader, &row)) != ROW_EOF;) {
        if (result == ROW_READ)
            check_row(copy_to_scratch(row)); /* so that ASan detects a read past the NUL */
        scratch_release(mark);
    }
    return 0;
}
