/* Tune IOVEC_COST and PERIOD_RATIO_MAX with `make curve`, and the others with `make sweep`. */
#include "render/tile.h"

#include "output/stream.h"

/* One iovec costs as much as rendering this many bytes. */
constexpr size_t IOVEC_COST = 2 * KIB;
/* Above this ratio of period to optimal tile length, drawing segment by segment is cheaper. */
constexpr size_t PERIOD_RATIO_MAX = 4;
/* A tile of this length amortizes its iovecs, and twice this length fits a reader's CPU cache. */
constexpr size_t TILE_LENGTH_TARGET = 128 * KIB;
/* From this period length, a tile contains one period: more would only waste CPU cache. */
constexpr size_t SINGLE_PERIOD_THRESHOLD = 48 * KIB;
/* Shorter ranges do not amortize the search for an aligned offset. */
constexpr size_t ALIGNED_LENGTH_MIN = 4 * KIB;

static_assert(2 * TILE_LENGTH_TARGET + CACHE_LINE_SIZE <= TILE_SIZE_MAX,
              "the longest tile must fit in TILE_SIZE_MAX");

/* Return the optimal tile length in bytes. The cost of a tile of T bytes is
 * T + IOVEC_COST * window_size / T, which is minimal where the two terms are equal. */
static size_t compute_tile_length(uint64_t window_size)
{
    size_t length = IOVEC_COST;
    while (length < TILE_LENGTH_TARGET && 2 * (uint64_t)length * length / IOVEC_COST < window_size)
        length *= 2;
    return length;
}

bool tile_is_valid(const struct pattern *pattern)
{
    return pattern->tile.generation == stream_get_generation();
}

bool should_use_tile(const struct pattern *pattern, uint64_t window_size)
{
    uint64_t period_max =
        min_u64(PERIOD_RATIO_MAX * compute_tile_length(window_size), TILE_LENGTH_TARGET);
    return !nat_is_less(nat_make_small(min_u64(period_max, window_size / 2)), pattern->period);
}

/* Render a tile of at least `length_min` bytes for `pattern`. Doubling the length makes a tile of
 * 64 periods or more a whole number of cache lines. */
static void render_tile(struct pattern *pattern, size_t length_min, size_t phase,
                        uint64_t window_size)
{
    size_t length = (size_t)pattern->period.small;
    while (length < length_min)
        length *= 2;
    size_t padding = (size_t)((stream_get_offset() - phase) % CACHE_LINE_SIZE);
    char *bytes = stream_alloc_tile(padding + length, window_size) + padding;
    pattern_render(pattern, 0, bytes, length);
    pattern->tile = (struct tile){{bytes, length}, stream_get_generation()};
}

/* The kernel copies an iovec fastest if its address is congruent to the stream offset modulo
 * CACHE_LINE_SIZE. A tile of many periods contains `phase` at many offsets: return one that is so
 * aligned, or else `phase`. */
static size_t find_aligned_offset(const struct pattern *pattern, size_t phase)
{
    size_t period = (size_t)pattern->period.small;
    if (CACHE_LINE_SIZE * period > pattern->tile.bytes.length)
        return phase;
    uint64_t skew = (uintptr_t)pattern->tile.bytes.bytes - stream_get_offset();
    for (size_t offset = phase; offset < CACHE_LINE_SIZE * period; offset += period)
        if ((skew + offset) % CACHE_LINE_SIZE == 0)
            return offset;
    return phase;
}

void tile_append_refs(struct pattern *pattern, size_t phase, uint64_t length, uint64_t window_size)
{
    size_t period = (size_t)pattern->period.small;
    size_t length_min = period < SINGLE_PERIOD_THRESHOLD
                            ? min_size(compute_tile_length(window_size), phase + length)
                            : period;
    if (!tile_is_valid(pattern) || pattern->tile.bytes.length < length_min)
        render_tile(pattern, length_min, phase, window_size);
    if (length >= ALIGNED_LENGTH_MIN)
        phase = find_aligned_offset(pattern, phase);
    for (; length > 0 && !stream_is_stopped(); phase = 0) {
        string_view tile_range = sv_remove_prefix(pattern->tile.bytes, phase);
        tile_range.length = min_size(tile_range.length, length);
        stream_append_ref(tile_range);
        length -= tile_range.length;
    }
}
