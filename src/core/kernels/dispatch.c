#include "core/kernels/kernels.h"

#include <stdlib.h>
#include <string.h>

const kernel_table *icp_choose_kernels(void) {
#ifdef ICP_X86_KERNELS
    const char *named = getenv("ICPLAB_INSTRUCTIONS");
    const char *widest = named ? named : "";
    if (strcmp(widest, icp_kernels_baseline.name) != 0 && __builtin_cpu_supports("avx2")) {
        bool avx512 = strcmp(widest, icp_kernels_avx2.name) != 0 &&
                      __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
        return avx512 ? &icp_kernels_avx512 : &icp_kernels_avx2;
    }
#endif
    return &icp_kernels_baseline;
}

const char *icp_instruction_set(void) {
    return icp_choose_kernels()->name;
}
