// Order statistics and seeded random numbers.
#ifndef CORE_STATISTICS_H
#define CORE_STATISTICS_H

#include "core/icplab.h"

// The value that would stand at `rank` after sorting. Reorders the values; takes linear time.
double icp_select(double *values, size_t count, size_t rank);

// The value that the given share of the values do not exceed, or 0 if there are none. Reorders.
double icp_quantile(double *values, size_t count, double share);

// The same numbers on every platform: integer steps and exactly rounded arithmetic, no libm.
typedef struct {
    uint64_t state;
} random_stream;

// Steele, Lea and Flood's SplitMix64.
static inline uint64_t random_bits(random_stream *stream) {
    uint64_t bits = stream->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

// In [0, count), for a count under 2^32.
static inline size_t random_index(random_stream *stream, size_t count) {
    return (size_t)(((random_bits(stream) >> 32) * count) >> 32);
}

static inline double random_between(random_stream *stream, double low, double high) {
    return low + (high - low) * ((double)(random_bits(stream) >> 11) * 0x1p-53);
}

// Mean 0 and deviation 1. A sum of twelve uniform numbers needs no logarithm, whose last bit
// differs between platforms.
static inline double random_gaussian(random_stream *stream) {
    double sum = 0;
    for (int i = 0; i < 12; i++) {
        sum += random_between(stream, -0.5, 0.5);
    }
    return sum;
}

// The index of sample number `i` out of `samples`, one from each equal stretch of `count` items.
// Its place in the stretch is random, so that it cannot fall in step with a scanner's rings.
static inline size_t sample_index(size_t i, size_t samples, size_t count) {
    size_t first = (size_t)((uint64_t)i * count / samples);
    size_t next = (size_t)((uint64_t)(i + 1) * count / samples);
    return first + random_index(&(random_stream){i}, next - first);
}

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

#endif
