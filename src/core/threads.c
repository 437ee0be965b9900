#include "core/threads.h"

#include "core/statistics.h"

void icp_for_blocks(size_t count, size_t block_size, int threads, block_work *work,
                    const void *context) {
    if (threads > 1) { // even a team of one costs as much as matching a small cloud
        OPENMP(parallel for schedule(dynamic) num_threads(threads))
        for (size_t first = 0; first < count; first += block_size) {
            work(context, first, smaller(first + block_size, count));
        }
        return;
    }
    for (size_t first = 0; first < count; first += block_size) {
        work(context, first, smaller(first + block_size, count));
    }
}
