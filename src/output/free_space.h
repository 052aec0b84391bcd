/* Rejects a large picture that exceeds the free space of its file system. */
#ifndef LIMN_FREE_SPACE_H
#define LIMN_FREE_SPACE_H

#include "nat/nat.h"
#include "output/write_sink.h"

/* The slow path of require_free_space. */
void require_free_space_slow(const struct write_sink *writer, nat output_size);

/* Exit with status 2 if `writer` is a regular file whose file system has fewer than `output_size`
 * bytes free. Skip the check for small outputs, and if the free space is unknown. */
static inline void require_free_space(const struct write_sink *writer, nat output_size)
{
    constexpr uint64_t CHECKED_SIZE_MIN = 64 * MIB;
    if (!nat_is_less(output_size, nat_make_small(CHECKED_SIZE_MIN)))
        require_free_space_slow(writer, output_size);
}

#endif
