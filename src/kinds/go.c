/* go POINT: a 19 by 19 board with one stone. Columns are lettered from the left, without I, and
 * rows are numbered from the bottom. The last four lines of `go C2`:
 *
 *     ...*.....*.....*...
 *     ...................
 *     ..O................
 *     ...................
 *
 * The operand is stored as the stone's offset in the picture. */
#include "kinds/kind.h"

#include "render/overlay.h"

constexpr unsigned BOARD_DIMENSION = 19;
constexpr unsigned LINE_SIZE = BOARD_DIMENSION + 1; /* in bytes, with the newline */

#define EMPTY_ROW "...................\n"
#define STAR_ROW "...*.....*.....*...\n"
#define THREE_EMPTY_ROWS EMPTY_ROW EMPTY_ROW EMPTY_ROW
#define FIVE_EMPTY_ROWS THREE_EMPTY_ROWS EMPTY_ROW EMPTY_ROW

static const char empty_board[] =
    THREE_EMPTY_ROWS STAR_ROW FIVE_EMPTY_ROWS STAR_ROW FIVE_EMPTY_ROWS STAR_ROW THREE_EMPTY_ROWS;
static const char column_letters[] = "ABCDEFGHJKLMNOPQRST";

static const char *parse_point(string_view field, nat *stone_offset)
{
    char letter = ascii_to_lower(field.bytes[0]);
    nat row_number;
    if (!ascii_is_letter(letter) || !nat_parse(sv_remove_prefix(field, 1), &row_number))
        return "expected a column letter directly followed by a row number, such as Q16";
    if (letter == 'i' || letter > 't')
        return "expected a column in A-H or J-T";
    uint64_t row = nat_clamp(row_number, BOARD_DIMENSION + 1);
    if (row < 1 || row > BOARD_DIMENSION)
        return "expected a row in 1-19";
    *stone_offset = nat_make_small((BOARD_DIMENSION - row) * LINE_SIZE +
                                   (uint64_t)(letter - 'a' - (letter > 'i')));
    return nullptr;
}

static char *format_point(char *destination, nat stone_offset)
{
    *destination = column_letters[stone_offset.small % LINE_SIZE];
    return nat_write_decimal(destination + 1,
                             nat_make_small(BOARD_DIMENSION - stone_offset.small / LINE_SIZE));
}

static void compute_go_geometry(struct geometry *geometry, bool)
{
    geometry->column_count = geometry->line_count = nat_make_small(BOARD_DIMENSION);
}

static void draw_go(const struct geometry *geometry, nat offset, uint64_t length)
{
    static struct pattern board = {.period = {BOARD_DIMENSION * LINE_SIZE},
                                   .sample = {empty_board, BOARD_DIMENSION * LINE_SIZE}};
    struct overlay stone = make_single_overlay('O', geometry->operands[0], offset, length);
    draw_with_overlays(&(struct overlaid_pattern){&board, offset.small, &stone, 1}, length);
}

const struct kind go_kind = {
    .name = "go",
    .operand_names = {"POINT"},
    .operand_type = &(const struct operand_type){parse_point, format_point},
    .summary = "a Go board with one stone, at A1 to T19 (no column I)",
    .compute_geometry = compute_go_geometry,
    .draw = draw_go,
};
