// Compiled once per instruction set; the Makefile says which.
#include "core/kernels/map_search.h"
#include "core/kernels/nearest.h"
#include "core/kernels/patches.h"
#include "core/kernels/split.h"
#include "core/kernels/sums.h"

// A plain loop, which the compiler turns into vector code.
static bool find_keys(const icp_vector *restrict points, size_t count, double size,
                      icp_vector origin, uint64_t *restrict keys) {
    int64_t wide = 0;
    for (size_t i = 0; i < count; i++) {
        icp_vector offset = subtract(cell_of(points[i], size), origin);
        keys[i] = key_of(offset);
        wide |= beyond_keys(offset) ? 1 : 0;
    }
    return wide != 0;
}

#define KERNELS                                                                                    \
    split_points, sum_terms, sample_residuals, find_nearest, fit_patches, find_partners, find_keys
#if defined(KERNELS_avx512)
const kernel_table icp_kernels_avx512 = {"avx512", KERNELS};
#elif defined(KERNELS_avx2)
const kernel_table icp_kernels_avx2 = {"avx2", KERNELS};
#else
const kernel_table icp_kernels_baseline = {"baseline", KERNELS};
#endif
