#include "nat/limb_pair.h"

#include "base/scratch.h"

struct limb_pair pair_alloc(size_t capacity)
{
    limb *limbs = scratch_alloc(2 * capacity * sizeof *limbs);
    limbs_clear(limbs, 2 * capacity);
    return (struct limb_pair){.x = limbs, .y = limbs + capacity, .capacity = capacity};
}
