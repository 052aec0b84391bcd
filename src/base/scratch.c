#include "base/scratch.h"

#include "base/common.h"
#include "base/error.h"

#include <stdlib.h>

struct scratch_block {
    struct scratch_block *previous;
    size_t size;
    max_align_t data[];
};

struct scratch_block *scratch_top;

/* malloc and free take a fifth of the time of a job with 30-digit operands, so small blocks come
 * from a pool of slots. AddressSanitizer and fault injection see only malloc blocks. */
#if __has_feature(address_sanitizer) || defined LIMN_NO_SCRATCH_POOL
constexpr bool HAS_SLOTS = false;
#else
constexpr bool HAS_SLOTS = true;
#endif
constexpr size_t SLOT_COUNT = 32;
constexpr size_t SLOT_SIZE = 512;

alignas(struct scratch_block) static char slots[SLOT_COUNT][SLOT_SIZE];
static size_t used_slot_count;
static struct scratch_block *free_slots; /* linked by `previous` */

static struct scratch_block *allocate_block(size_t size)
{
    if (!HAS_SLOTS || size > SLOT_SIZE)
        return malloc(size);
    if (!free_slots)
        return used_slot_count < SLOT_COUNT ? slots[used_slot_count++] : malloc(size);
    struct scratch_block *block = free_slots;
    free_slots = block->previous;
    return block;
}

static void free_block(struct scratch_block *block)
{
    if ((uintptr_t)block - (uintptr_t)slots < sizeof slots) {
        block->previous = free_slots;
        free_slots = block;
    } else {
        free(block);
    }
}

void *scratch_alloc(size_t size)
{
    struct scratch_block *block = allocate_block(sizeof *block + size);
    if (!block)
        die("out of memory");
    block->previous = scratch_top;
    block->size = size;
    scratch_top = block;
    return block->data;
}

void scratch_release_slow(scratch_mark mark, const void *retained)
{
    for (struct scratch_block **link = &scratch_top; *link != mark;) {
        struct scratch_block *block = *link;
        if ((uintptr_t)retained - (uintptr_t)block->data < block->size) {
            link = &block->previous;
        } else {
            *link = block->previous;
            free_block(block);
        }
    }
}
