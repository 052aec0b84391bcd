#include "nat/kernels.h"

const struct kernels *active_kernels;

void select_kernels(void)
{
    const struct kernels *avx2_kernels = find_avx2_kernels();
    active_kernels = avx2_kernels ? avx2_kernels : &generic_kernels;
}
