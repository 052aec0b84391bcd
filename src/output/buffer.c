#include "output/buffer.h"

#include "output/zerocopy.h"

/* Small enough to stay in the CPU cache. To tune it, time a batch of jobs into a file. */
constexpr size_t COPY_CAPACITY = 256 * KIB;
/* Includes the two tiles that a wide shelf alternates between. Static data must stay under 2 MiB,
 * or the kernel might back it with a huge page that counts against the memory bound. */
constexpr size_t REUSABLE_BUFFER_SIZE = COPY_CAPACITY + 2 * TILE_SIZE_MAX;

alignas(BASE_PAGE_SIZE) static char reusable_memory[REUSABLE_BUFFER_SIZE];

void buffer_reset(struct output_buffer *buffer, enum buffer_type requested_type)
{
    struct zerocopy_region region = {};
    if (requested_type != BUFFER_REUSABLE)
        region = zerocopy_replace_region();
    buffer->is_huge_page = region.is_huge_page;
    buffer->is_write_once =
        requested_type == BUFFER_WRITE_ONCE ? region.bytes != nullptr : region.is_huge_page;
    buffer->start = buffer->is_write_once ? region.bytes : reusable_memory;
    buffer->tiles_start =
        buffer->start + (buffer->is_write_once ? ZEROCOPY_REGION_SIZE : REUSABLE_BUFFER_SIZE);
    buffer->copy_limit = buffer->is_huge_page ? buffer->tiles_start : buffer->start + COPY_CAPACITY;
    buffer->generation++;
}

/* A pipe's capacity is a number of pages, so each tile starts on a page boundary. */
static size_t round_up_to_page(size_t length)
{
    return (length + BASE_PAGE_SIZE - 1) / BASE_PAGE_SIZE * BASE_PAGE_SIZE;
}

bool buffer_can_fit_tile(const struct output_buffer *buffer, const char *copy_end, size_t length)
{
    const char *free_start = buffer->is_huge_page ? copy_end : buffer->copy_limit;
    return round_up_to_page(length) <= (size_t)(buffer->tiles_start - free_start);
}

char *buffer_alloc_tile(struct output_buffer *buffer, size_t length)
{
    buffer->tiles_start -= round_up_to_page(length);
    if (buffer->is_huge_page)
        buffer->copy_limit = buffer->tiles_start;
    return buffer->tiles_start;
}
