/* verify JOBS <RECORDS
 * Check every byte of limn's output for the canonical shelf and bezout jobs in the file JOBS.
 * Unlike the naive reference, this handles operands of 1,000 digits, and gigabytes per second. Exit
 * with status 0 if RECORDS match, 1 if they differ or there is no job, and 2 on another kind. */
#include "tools/decimal.h"
#include "tools/tool.h"

#include <inttypes.h>

constexpr size_t BLOCK_SIZE = 128 * 1024;

/* Offsets and sizes are clamped to this value, which exceeds the size of any input. */
constexpr uint64_t OFFSET_MAX = UINT64_C(1) << 62;

static uint64_t job_number, verified_bytes;
static char expected[BLOCK_SIZE];

/* Read `size` bytes from stdin. Report a difference from `expected`, and exit with status 1. */
static void verify_block(size_t size)
{
    static char actual[BLOCK_SIZE];
    size_t actual_size = fread(actual, 1, size, stdin);
    if (actual_size == size && memcmp(actual, expected, size) == 0) {
        verified_bytes += size;
        return;
    }
    size_t offset = 0;
    while (offset < actual_size && actual[offset] == expected[offset])
        offset++;
    (void)printf("job %" PRIu64 ": %s byte at offset %" PRIu64 " of the stream\n", job_number,
                 offset < actual_size ? "incorrect" : "missing", verified_bytes + offset);
    exit(1);
}

struct job {
    decimal a, b, skip;
    uint64_t count;
};

static uint64_t compute_window_size(const struct job *job, decimal picture_size)
{
    return decimal_clamp(decimal_sub(picture_size, job->skip), job->count);
}

/* --- bezout */

/* Return the r below `modulus` for which r * a = 1 (mod modulus). */
static decimal compute_modular_inverse(decimal a, decimal modulus)
{
    decimal remainders[2] = {modulus, decimal_mod(a, modulus)};
    decimal cofactors[2] = {decimal_make_u64(0), decimal_make_u64(1)};
    while (remainders[1].length > 0) {
        decimal quotient = decimal_div(remainders[0], remainders[1]);
        decimal product = decimal_mod(decimal_mul(quotient, cofactors[1]), modulus);
        decimal cofactor =
            decimal_mod(decimal_sub(decimal_add(cofactors[0], modulus), product), modulus);
        decimal remainder = decimal_mod(remainders[0], remainders[1]);
        remainders[0] = remainders[1];
        remainders[1] = remainder;
        cofactors[0] = cofactors[1];
        cofactors[1] = cofactor;
    }
    return cofactors[0];
}

/* Return the offset of the leftmost pair. One pair ends at the multiple of A that is `gcd` greater
 * than a multiple of B, and the other is its mirror image. */
static decimal compute_pair_offset(const struct job *job, decimal gcd, decimal lcm)
{
    if (decimal_compare(gcd, job->a) == 0 || decimal_compare(gcd, job->b) == 0)
        return decimal_make_u64(0);
    decimal inverse = compute_modular_inverse(decimal_div(job->a, gcd), decimal_div(job->b, gcd));
    decimal end_offset = decimal_mul(job->a, inverse);
    decimal pair_offset = decimal_sub(end_offset, gcd);
    decimal mirror_offset = decimal_sub(lcm, end_offset);
    return decimal_compare(pair_offset, mirror_offset) < 0 ? pair_offset : mirror_offset;
}

/* `byte` at `next_offset` from the start of the window, and then every `stride` bytes. */
struct mark_sequence {
    char byte;
    uint64_t next_offset, stride;
};

static struct mark_sequence make_periodic_marks(decimal period, decimal skip)
{
    decimal first_offset = decimal_mod(decimal_sub(period, decimal_mod(skip, period)), period);
    return (struct mark_sequence){'o', decimal_clamp(first_offset, OFFSET_MAX),
                                  decimal_clamp(period, OFFSET_MAX)};
}

static struct mark_sequence make_pair_mark(decimal offset, decimal skip)
{
    struct mark_sequence mark = {'O', OFFSET_MAX, OFFSET_MAX};
    if (decimal_compare(offset, skip) >= 0)
        mark.next_offset = decimal_clamp(decimal_sub(offset, skip), OFFSET_MAX);
    return mark;
}

/* Store in `expected` the `marks` in the `size` bytes at `block_offset`. Return the later marks. */
static struct mark_sequence render_marks(struct mark_sequence marks, uint64_t block_offset,
                                         size_t size)
{
    for (; marks.next_offset < block_offset + size; marks.next_offset += marks.stride)
        expected[marks.next_offset - block_offset] = marks.byte;
    return marks;
}

static void verify_bezout(const struct job *job)
{
    decimal gcd = decimal_gcd(job->a, job->b);
    decimal lcm = decimal_mul(decimal_div(job->a, gcd), job->b);
    decimal pair_offset = compute_pair_offset(job, gcd, lcm);
    struct mark_sequence sequences[] = {
        make_periodic_marks(job->a, job->skip),
        make_periodic_marks(job->b, job->skip),
        make_pair_mark(pair_offset, job->skip),
        make_pair_mark(decimal_add(pair_offset, gcd), job->skip),
    };
    uint64_t window_size = compute_window_size(job, decimal_add(lcm, decimal_make_u64(1)));
    for (uint64_t block_offset = 0; block_offset < window_size; block_offset += BLOCK_SIZE) {
        size_t size = (size_t)tool_min(BLOCK_SIZE, window_size - block_offset);
        memset(expected, '.', size);
        for (size_t i = 0; i < sizeof sequences / sizeof *sequences; i++)
            sequences[i] = render_marks(sequences[i], block_offset, size);
        verify_block(size);
    }
}

/* --- shelf */

struct line_layout {
    uint64_t top_books_end_column; /* the column after the last book of the top box */
    uint64_t right_border_column;
};

/* Return the column after `book_count` books, minus `shift`, which is a multiple of 3. */
static uint64_t compute_end_column(decimal book_count, decimal shift)
{
    decimal column = decimal_add(decimal_mul(decimal_make_u64(3), book_count), decimal_make_u64(1));
    return decimal_clamp(decimal_sub(column, shift), OFFSET_MAX);
}

static struct line_layout make_line_layout(decimal top_book_count, decimal width, decimal shift)
{
    return (struct line_layout){compute_end_column(top_book_count, shift),
                                compute_end_column(width, shift)};
}

static char compute_shelf_byte(struct line_layout layout, uint64_t line, uint64_t column)
{
    if (column == 0 || column >= layout.right_border_column)
        return column > layout.right_border_column ? '\n' : '|';
    if (line % 5 == 0 || line % 5 == 4)
        return '-';
    return (line < 5 && column >= layout.top_books_end_column ? "   " : "||X")[column % 3];
}

static void verify_shelf(const struct job *job)
{
    decimal one = decimal_make_u64(1);
    decimal three = decimal_make_u64(3);
    decimal five = decimal_make_u64(5);
    decimal line_size = decimal_mul(three, decimal_add(job->a, one));
    decimal lower_box_count = decimal_div(decimal_sub(job->b, one), job->a);
    decimal top_book_count = decimal_sub(job->b, decimal_mul(lower_box_count, job->a));
    decimal line_count = decimal_mul(five, decimal_add(lower_box_count, one));
    uint64_t window_size =
        compute_window_size(job, decimal_sub(decimal_mul(line_count, line_size), one));

    /* A line depends only on its index in its box, and on whether that is the top box. */
    decimal first_line = decimal_div(job->skip, line_size);
    uint64_t line = decimal_clamp(decimal_mod(first_line, five), 5);
    line += decimal_clamp(first_line, 5) == 5 ? 5 : 0;

    /* Shift the first line left, so that the window starts within its first six columns. */
    decimal first_column = decimal_mod(job->skip, line_size);
    decimal shift = decimal_sub(first_column, decimal_add(three, decimal_mod(first_column, three)));
    uint64_t column = decimal_clamp(decimal_sub(first_column, shift), OFFSET_MAX);
    struct line_layout layout = make_line_layout(top_book_count, job->a, shift);
    struct line_layout unshifted = make_line_layout(top_book_count, job->a, decimal_make_u64(0));

    for (uint64_t block_offset = 0; block_offset < window_size; block_offset += BLOCK_SIZE) {
        size_t size = (size_t)tool_min(BLOCK_SIZE, window_size - block_offset);
        for (size_t i = 0; i < size; i++) {
            expected[i] = compute_shelf_byte(layout, line, column++);
            if (expected[i] == '\n') {
                line++;
                column = 0;
                layout = unshifted;
            }
        }
        verify_block(size);
    }
}

/* --- Records */

/* Verify the picture of the job in `line`, and the delimiter after it. */
static void verify_record(const char *line)
{
    const char *first_space = strchr(line, ' ');
    const char *second_space = first_space ? strchr(first_space + 1, ' ') : nullptr;
    const char *skip = strstr(line, "skip=");
    const char *count = strstr(line, "count=");
    bool is_bezout = starts_with(line, "bezout ");
    if (!second_space || (!is_bezout && !starts_with(line, "shelf "))) {
        (void)fprintf(stderr, "verify: unsupported kind in job: %s", line);
        exit(2);
    }
    struct job job = {
        .a = decimal_parse(first_space + 1),
        .b = decimal_parse(second_space + 1),
        .skip = decimal_parse(skip ? skip + strlen("skip=") : "0"),
        .count = count ? tool_min(parse_u64(count + strlen("count=")), OFFSET_MAX) : OFFSET_MAX,
    };
    if (is_bezout)
        verify_bezout(&job);
    else
        verify_shelf(&job);
    memset(expected, '\n', 2);
    verify_block(2);
}

int main(int argc, char **argv)
{
    static char line[4 * DECIMAL_DIGIT_COUNT_MAX];
    FILE *job_file = argc == 2 ? fopen(argv[1], "r") : nullptr;
    REQUIRE(job_file != nullptr);
    while (fgets(line, sizeof line, job_file)) {
        job_number++;
        verify_record(line);
    }
    (void)fclose(job_file);
    bool has_extra_bytes = getchar() != EOF;
    (void)printf("%" PRIu64 " bytes verified%s\n", verified_bytes,
                 has_extra_bytes ? ", followed by unexpected bytes" : "");
    return has_extra_bytes || job_number == 0;
}
