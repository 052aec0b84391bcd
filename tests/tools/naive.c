#include "tools/naive.h"

#include "tools/tool.h"

static char compute_shelf_byte(uint64_t width, uint64_t book_count, uint64_t offset)
{
    uint64_t line = offset / (3 * width + 3);
    uint64_t column = offset % (3 * width + 3);
    if (column == 3 * width + 2)
        return '\n';
    if (column == 0 || column == 3 * width + 1)
        return '|';
    if (line % 5 == 0 || line % 5 == 4)
        return '-';
    uint64_t lower_box_count = (book_count + width - 1) / width - 1 - line / 5;
    bool has_book = lower_box_count * width + (column - 1) / 3 < book_count;
    return (has_book ? "|X|" : "   ")[(column - 1) % 3];
}

static bool is_star_line(uint64_t line)
{
    return line == 4 || line == 10 || line == 16;
}

static char compute_go_byte(uint64_t stone_column, uint64_t stone_row, uint64_t offset)
{
    uint64_t column = offset % 20 + 1;
    uint64_t row = 19 - offset / 20;
    if (column == 20)
        return '\n';
    if (column == stone_column && row == stone_row)
        return 'O';
    return is_star_line(column) && is_star_line(row) ? '*' : '.';
}

static bool is_mark(const struct naive_picture *picture, uint64_t offset)
{
    return offset % picture->a == 0 || offset % picture->b == 0;
}

char naive_compute_byte(const struct naive_picture *picture, uint64_t offset)
{
    if (picture->kind == NAIVE_SHELF)
        return compute_shelf_byte(picture->a, picture->b, offset);
    if (picture->kind == NAIVE_GO)
        return compute_go_byte(picture->a, picture->b, offset);
    if (offset == picture->pair_offset || offset == picture->pair_offset + picture->gcd)
        return 'O';
    return is_mark(picture, offset) ? 'o' : '.';
}

static uint64_t compute_gcd(uint64_t a, uint64_t b)
{
    return b == 0 ? a : compute_gcd(b, a % b);
}

/* Return the offset of the first mark that has another mark gcd bytes after it. */
static uint64_t find_pair_offset(const struct naive_picture *picture)
{
    uint64_t offset = 0;
    while (!is_mark(picture, offset + picture->gcd))
        offset += tool_min(picture->a - offset % picture->a, picture->b - offset % picture->b);
    return offset;
}

static enum naive_kind parse_kind(const char *job)
{
    if (starts_with(job, "shelf "))
        return NAIVE_SHELF;
    if (starts_with(job, "go "))
        return NAIVE_GO;
    if (starts_with(job, "bezout "))
        return NAIVE_BEZOUT;
    (void)fprintf(stderr, "naive: unsupported kind in job: %s", job);
    exit(2);
}

/* Set the operands of `picture` from the text `operands`, and return its size in bytes. */
static uint64_t parse_operands(struct naive_picture *picture, const char *operands)
{
    if (picture->kind == NAIVE_GO) {
        picture->a = (uint64_t)(operands[0] - 'A') + (operands[0] < 'I');
        picture->b = parse_u64(operands + 1);
        return 19 * 20 - 1;
    }
    picture->a = parse_u64(operands);
    REQUIRE(strchr(operands, ' ') != nullptr);
    picture->b = parse_u64(strchr(operands, ' '));
    REQUIRE(picture->a > 0 && picture->b > 0);
    if (picture->kind == NAIVE_SHELF)
        return (picture->b + picture->a - 1) / picture->a * 5 * (3 * picture->a + 3) - 1;
    picture->gcd = compute_gcd(picture->a, picture->b);
    picture->pair_offset = find_pair_offset(picture);
    return picture->a / picture->gcd * picture->b + 1;
}

/* Return the integer that follows `key` in `job`, or `default_value` if `key` is absent. */
static uint64_t parse_window_field(const char *job, const char *key, uint64_t default_value)
{
    const char *field = strstr(job, key);
    return field ? parse_u64(field + strlen(key)) : default_value;
}

struct naive_picture naive_parse(const char *job)
{
    struct naive_picture picture = {.kind = parse_kind(job)};
    uint64_t size = parse_operands(&picture, strchr(job, ' ') + 1);
    uint64_t skip = parse_window_field(job, "skip=", 0);
    REQUIRE(skip < size);
    picture.start_offset = skip;
    picture.end_offset =
        skip + tool_min(size - skip, parse_window_field(job, "count=", UINT64_MAX));
    return picture;
}
