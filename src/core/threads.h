// OpenMP where the compiler has it, and plain loops where it does not.
#ifndef CORE_THREADS_H
#define CORE_THREADS_H

#include <stddef.h>

#ifdef _OPENMP
#include <omp.h>
#define OPENMP_TEXT(...) #__VA_ARGS__
#define OPENMP(...) _Pragma(OPENMP_TEXT(omp __VA_ARGS__))
#else
#define OPENMP(...)
#endif

// `wanted` is 0 for all cores.
static inline int thread_limit(int wanted) {
#ifdef _OPENMP
    return wanted > 0 ? wanted : omp_get_max_threads();
#else
    (void)wanted;
    return 1;
#endif
}

// How many threads are worth waking for this many points.
static inline int thread_count(int wanted, size_t points) {
    size_t useful = points / 4096;
    size_t allowed = (size_t)thread_limit(wanted);
    return useful < 2 ? 1 : (int)(useful < allowed ? useful : allowed);
}

// Calls work(context, first, end) on consecutive blocks that together cover [0, count).
typedef void block_work(const void *context, size_t first, size_t end);
void icp_for_blocks(size_t count, size_t block_size, int threads, block_work *work,
                    const void *context);

#endif
