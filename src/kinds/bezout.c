/* bezout A B: the integers 0 to lcm(A, B), with a mark at each multiple of A or B. The leftmost two
 * marks that are gcd(A, B) apart are the pair, in uppercase. `bezout 4 6`:
 *
 *     o...o...o...o     the marks of the smaller operand
 *     o     o     o     the marks of the larger operand
 *         O O           the pair
 *     o...O.O.o...o
 *
 * src/README.md derives the offset of the pair from the cofactor of the extended Euclidean
 * algorithm. */
#include "kinds/kind.h"

#include "render/overlay.h"

enum operand_index { A, B };

static enum operand_index get_min_operand_index(const struct geometry *geometry)
{
    return nat_is_less(geometry->operands[B], geometry->operands[A]) ? B : A;
}

static enum operand_index get_max_operand_index(const struct geometry *geometry)
{
    return get_min_operand_index(geometry) == A ? B : A;
}

static void compute_bezout_geometry(struct geometry *geometry, bool is_complete)
{
    nat min_operand = geometry->operands[get_min_operand_index(geometry)];
    nat max_operand = geometry->operands[get_max_operand_index(geometry)];
    struct gcdext_result gcdext =
        is_complete ? nat_gcdext(min_operand, max_operand)
                    : (struct gcdext_result){.gcd = nat_gcd(min_operand, max_operand)};
    nat lcm = nat_mul(nat_divmod(min_operand, gcdext.gcd).quotient, max_operand);
    geometry->column_count = nat_add(lcm, nat_make_small(1));
    geometry->line_count = nat_make_small(1);
    if (!is_complete)
        return;

    nat min_operand_mark_offset = nat_mul(gcdext.cofactor, min_operand); /* a mark of the pair */
    geometry->anchor =
        nat_sub(min_operand_mark_offset, gcdext.is_negative ? nat_make_small(0) : gcdext.gcd);
    geometry->gcdext = gcdext;
}

static size_t get_bezout_info_fields(const struct geometry *geometry,
                                     struct info_field fields[INFO_FIELD_COUNT_MAX])
{
    enum operand_index min_index = get_min_operand_index(geometry);
    enum operand_index max_index = get_max_operand_index(geometry);
    nat gcd = geometry->gcdext.gcd;
    nat pair_offset = geometry->anchor;
    bool is_min_operand_left = geometry->gcdext.is_negative;
    nat max_operand_mark_offset = is_min_operand_left ? nat_add(pair_offset, gcd) : pair_offset;
    nat max_cofactor = nat_divmod(max_operand_mark_offset, geometry->operands[max_index]).quotient;

    enum { GCD, LCM, PAIR, COFACTORS };
    static const char *const keys[] = {[A] = "x", [B] = "y"};
    fields[GCD] = (struct info_field){"gcd", gcd, false};
    fields[LCM] =
        (struct info_field){"lcm", nat_sub(geometry->column_count, nat_make_small(1)), false};
    fields[PAIR] = (struct info_field){"pair", pair_offset, false};
    fields[COFACTORS + min_index] =
        (struct info_field){keys[min_index], geometry->gcdext.cofactor, is_min_operand_left};
    fields[COFACTORS + max_index] =
        (struct info_field){keys[max_index], max_cofactor, !is_min_operand_left};
    return COFACTORS + COUNT_OF(keys);
}

/* Return the overlay for the multiples of `operand` in the window of `length` bytes at `offset`.
 * The stride and the first offset are clamped to just past the window, so drawing needs no
 * multiple-precision arithmetic. */
static inline struct overlay make_multiples_overlay(nat operand, nat offset, uint64_t length)
{
    nat phase = nat_is_zero(offset) ? offset : nat_mod(offset, operand);
    return (struct overlay){
        .byte = 'o',
        .matches_background_prefix = true,
        .next_offset = nat_is_zero(phase) ? 0 : nat_clamp(nat_sub(operand, phase), length),
        .stride = nat_clamp(operand, length + 1),
    };
}

/* Overlaying both operands on a background of dots is fastest if the smaller operand's marks are
 * far apart or few. Otherwise, and when appending by reference, its marks are part of the
 * background. */
static inline bool should_overlay_both_operands(uint64_t min_stride, uint64_t max_stride,
                                                uint64_t length)
{
    constexpr uint64_t SPARSE_STRIDE_MIN = 64;
    constexpr uint64_t SPARSE_MARK_COUNT_MAX = 64;
    bool is_sparse =
        min_stride >= SPARSE_STRIDE_MIN || length <= SPARSE_MARK_COUNT_MAX * min_stride;
    return is_sparse && !should_overlay_by_ref(max_stride, length);
}

static void draw_bezout(const struct geometry *geometry, nat offset, uint64_t length)
{
    enum { MIN_OPERAND_MARKS, MAX_OPERAND_MARKS, PAIR_LEFT, PAIR_RIGHT, OVERLAY_COUNT };
    static struct pattern mark = LITERAL_PATTERN("o");
    static struct pattern dot = LITERAL_PATTERN(".");
    struct overlay overlays[OVERLAY_COUNT] = {
        [MIN_OPERAND_MARKS] = make_multiples_overlay(
            geometry->operands[get_min_operand_index(geometry)], offset, length),
        [MAX_OPERAND_MARKS] = make_multiples_overlay(
            geometry->operands[get_max_operand_index(geometry)], offset, length),
        [PAIR_LEFT] = make_single_overlay('O', geometry->anchor, offset, length),
        [PAIR_RIGHT] = make_single_overlay('O', nat_add(geometry->anchor, geometry->gcdext.gcd),
                                           offset, length),
    };
    uint64_t stride = overlays[MIN_OPERAND_MARKS].stride;
    if (should_overlay_both_operands(stride, overlays[MAX_OPERAND_MARKS].stride, length)) {
        draw_with_overlays(&(struct overlaid_pattern){&dot, 0, overlays, OVERLAY_COUNT}, length);
        return;
    }
    const struct segment segments[] = {{&mark, nat_make_small(1)},
                                       {&dot, nat_make_small(stride - 1)}};
    struct pattern background = SEGMENTED_PATTERN(segments, nat_make_small(stride));
    uint64_t phase = overlays[MIN_OPERAND_MARKS].next_offset > 0
                         ? stride - overlays[MIN_OPERAND_MARKS].next_offset
                         : 0;
    draw_with_overlays(&(struct overlaid_pattern){&background, phase, &overlays[MAX_OPERAND_MARKS],
                                                  OVERLAY_COUNT - MAX_OPERAND_MARKS},
                       length);
}

const struct kind bezout_kind = {
    .name = "bezout",
    /* e-acute in lowercase, in uppercase, and as a letter with a combining accent */
    .aliases = {"b\xC3\xA9zout", "b\xC3\x89zout", "be\xCC\x81zout"},
    .operand_names = {"A", "B"},
    .operand_type = &positive_integer_type,
    .anchor_name = "pair",
    .summary = "multiples of A and B up to the lcm; the Os are gcd apart",
    .compute_geometry = compute_bezout_geometry,
    .draw = draw_bezout,
    .get_info_fields = get_bezout_info_fields,
};
