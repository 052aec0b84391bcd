/* shelf WIDTH BOOKS: a stack of boxes. Each has an edge, three identical rows and an edge, and only
 * the top one can be partly filled. `shelf 2 3`:
 *
 *     |------|
 *     ||X|   |    three times
 *     |------|
 *     |------|
 *     ||X||X||    three times
 *     |------|
 */
#include "kinds/kind.h"

#include "render/draw.h"

enum operand_index { WIDTH, BOOKS };
constexpr uint64_t BOOK_COLUMN_COUNT = 3;
constexpr uint64_t BOX_ROW_COUNT = 3;
constexpr uint64_t BOX_LINE_COUNT = BOX_ROW_COUNT + 2;

/* A line starts with the first byte of `wall`, and ends with both bytes. */
static struct pattern wall = LITERAL_PATTERN("|\n");
static struct pattern dash = LITERAL_PATTERN("-");
static struct pattern book = LITERAL_PATTERN("|X|");
static struct pattern space = LITERAL_PATTERN(" ");

static inline nat nat_mul_u64(nat value, uint64_t factor)
{
    return nat_mul(value, nat_make_small(factor));
}

/* BOOKS - 1 = WIDTH * (box count - 1) + (book count of the top box - 1). */
static void compute_shelf_geometry(struct geometry *geometry, bool)
{
    nat width = geometry->operands[WIDTH];
    geometry->box_division =
        nat_divmod(nat_sub(geometry->operands[BOOKS], nat_make_small(1)), width);
    geometry->column_count = nat_add(nat_mul_u64(width, BOOK_COLUMN_COUNT), nat_make_small(2));
    geometry->line_count =
        nat_mul_u64(nat_add(geometry->box_division.quotient, nat_make_small(1)), BOX_LINE_COUNT);
}

static void draw_shelf(const struct geometry *geometry, nat offset, uint64_t length)
{
    nat line_size = nat_add(geometry->column_count, nat_make_small(1));
    nat rows_size = nat_mul_u64(line_size, BOX_ROW_COUNT);
    nat box_size = nat_mul_u64(line_size, BOX_LINE_COUNT);
    nat interior_size = nat_sub(geometry->column_count, nat_make_small(2));
    nat filled_size = nat_mul_u64(nat_add(geometry->box_division.remainder, nat_make_small(1)),
                                  BOOK_COLUMN_COUNT);

    const struct segment left_wall = {&wall, nat_make_small(1)};
    const struct segment right_wall = {&wall, nat_make_small(2)};
    const struct segment edge_segments[] = {left_wall, {&dash, interior_size}, right_wall};
    const struct segment top_row_segments[] = {
        left_wall, {&book, filled_size}, {&space, nat_sub(interior_size, filled_size)}, right_wall};
    const struct segment full_row_segments[] = {left_wall, {&book, interior_size}, right_wall};
    struct pattern edge = SEGMENTED_PATTERN(edge_segments, line_size);
    struct pattern top_row = SEGMENTED_PATTERN(top_row_segments, line_size);
    struct pattern full_row = SEGMENTED_PATTERN(full_row_segments, line_size);

    /* Below the top rows, two edges and three full rows repeat to the end of the picture. */
    const struct segment lower_box_segments[] = {{&edge, nat_sub(box_size, rows_size)},
                                                 {&full_row, rows_size}};
    struct pattern lower_boxes = SEGMENTED_PATTERN(lower_box_segments, box_size);
    const struct segment segments[] = {
        {&edge, line_size}, {&top_row, rows_size}, {&lower_boxes, geometry->size}};
    struct pattern shelf = SEGMENTED_PATTERN(segments, geometry->size);
    draw_pattern(&shelf, offset, length);
}

const struct kind shelf_kind = {
    .name = "shelf",
    .operand_names = {"WIDTH", "BOOKS"},
    .column_keywords = {"width", "book"},
    .operand_type = &positive_integer_type,
    .summary = "BOOKS books in stacked boxes that hold WIDTH each",
    .compute_geometry = compute_shelf_geometry,
    .draw = draw_shelf,
};
