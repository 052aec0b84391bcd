/* Scratch memory: a stack allocator for temporaries. Get a mark, allocate, then release to the
 * mark. Big numbers and formatted text are allocated here, so they can be passed by value. */
#ifndef LIMN_SCRATCH_H
#define LIMN_SCRATCH_H

#include <stddef.h>

typedef const struct scratch_block *scratch_mark;

extern struct scratch_block *scratch_top; /* private to the inline functions */

/* Return `size` uninitialized bytes. Exit with status 2 if the allocation fails. */
void *scratch_alloc(size_t size);

/* Return a mark for the current top of the stack. */
static inline scratch_mark scratch_get_mark(void)
{
    return scratch_top;
}

/* The slow path of scratch_release_except. */
void scratch_release_slow(scratch_mark mark, const void *retained);

/* Free every block allocated since `mark`, except the one that `retained` points into. */
static inline void scratch_release_except(scratch_mark mark, const void *retained)
{
    if (scratch_top != mark)
        scratch_release_slow(mark, retained);
}

/* Free every block allocated since `mark`. */
static inline void scratch_release(scratch_mark mark)
{
    scratch_release_except(mark, nullptr);
}

#endif
