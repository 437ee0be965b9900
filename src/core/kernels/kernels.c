// Compiled once per instruction set; the Makefile says which.
#include "core/kernels/map_search.h"
#include "core/kernels/nearest.h"
#include "core/kernels/patches.h"
#include "core/kernels/split.h"
#include "core/kernels/sums.h"

// Plain loops, which the compiler turns into vector code.
static void find_cells(const icp_vector *restrict points, size_t count, double size,
                       cell_batch *restrict found) {
    for (size_t i = 0; i < count; i++) {
        found->cells[i] = cell_of(points[i], size);
        found->hashes[i] = hash_point(found->cells[i]);
    }
    found->differs[0] = 1;
    for (size_t i = 1; i < count; i++) {
        found->differs[i] = !same_point(found->cells[i], found->cells[i - 1]);
    }
}

#define KERNELS                                                                                    \
    split_points, sum_terms, sample_residuals, find_nearest, fit_patches, find_partners, find_cells
#if defined(KERNELS_avx512)
const kernel_table icp_kernels_avx512 = {"avx512", KERNELS};
#elif defined(KERNELS_avx2)
const kernel_table icp_kernels_avx2 = {"avx2", KERNELS};
#else
const kernel_table icp_kernels_baseline = {"baseline", KERNELS};
#endif
