// Several floats side by side, one per lane. Arithmetic uses the ordinary operators; the few
// operations that have none are the only intrinsics in the project.
#ifndef CORE_KERNELS_LANES_H
#define CORE_KERNELS_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define LANES 16
#define INTRINSIC(name) _mm512_##name
#elif defined(__AVX2__)
#define LANES 8
#define INTRINSIC(name) _mm256_##name
#elif defined(__SSE2__)
#define LANES 4
#define INTRINSIC(name) _mm_##name
#else
#define LANES 4
#endif

#ifdef INTRINSIC
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define ALL_LANES ((1U << LANES) - 1)

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t integers __attribute__((vector_size(4 * LANES)));

typedef long long whole_vector __attribute__((vector_size(4 * LANES)));

static inline floats all(float value) {
    return value - (floats){0};
}

static inline integers all_integers(int32_t value) {
    return value + (integers){0};
}

static inline floats load(const void *from) {
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

// A mask holds one yes or no per lane, and combines with & and |.
#if LANES == 16
typedef __mmask16 mask;

static inline mask less(floats a, floats b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

static inline mask less_integers(integers a, integers b) {
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

static inline floats choose(mask where, floats yes, floats no) {
    return _mm512_mask_blend_ps(where, no, yes);
}

static inline unsigned mask_bits(mask where) {
    return where;
}
#else
typedef integers mask;

static inline mask less(floats a, floats b) {
    return a < b;
}

static inline mask less_integers(integers a, integers b) {
    return a < b;
}

static inline floats choose(mask where, floats yes, floats no) {
    return (floats)((where & (integers)yes) | (~where & (integers)no));
}

static inline unsigned mask_bits(mask where) {
#ifdef INTRINSIC
    return (unsigned)INTRINSIC(movemask_ps)((floats)where);
#elif defined(__aarch64__)
    return (unsigned)vaddvq_s32((int32x4_t)(where & (integers){1, 2, 4, 8}));
#else
    integers bits = where & (integers){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}
#endif

static inline integers choose_integers(mask where, integers yes, integers no) {
    return (integers)choose(where, (floats)yes, (floats)no);
}

#ifdef INTRINSIC
static inline floats minimum(floats a, floats b) {
    return INTRINSIC(min_ps)(a, b);
}

static inline floats maximum(floats a, floats b) {
    return INTRINSIC(max_ps)(a, b);
}

static inline floats square_root(floats a) {
    return INTRINSIC(sqrt_ps)(a);
}
#else
// NEON's own minimum and maximum treat NaN and -0 otherwise than those of x86, which these match.
static inline floats minimum(floats a, floats b) {
    return choose(less(a, b), a, b);
}

static inline floats maximum(floats a, floats b) {
    return choose(less(b, a), a, b);
}

static inline floats square_root(floats a) {
    return (floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
#endif

static inline void store(void *to, floats value) {
    memcpy(to, &value, sizeof value);
}

// Loads `count` values, at most one per lane, and touches no memory beyond them.
static inline floats load_first(const float *from, size_t count, float filler) {
    if (count >= LANES) {
        return load(from);
    }
#if LANES == 16
    return _mm512_mask_loadu_ps(all(filler), (__mmask16)((1U << count) - 1), from);
#else
    floats value = all(filler);
    memcpy(&value, from, count * sizeof *from);
    return value;
#endif
}

static inline void store_first(float *to, floats value, size_t count) {
#if LANES == 16
    _mm512_mask_storeu_ps(to, (__mmask16)((1U << count) - 1), value);
#elif LANES == 8
    mask used = (integers){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)count;
    _mm256_maskstore_ps(to, (__m256i)used, value);
#else
    for (size_t lane = 0; lane < count; lane++) {
        memcpy(to + lane, (const float *)&value + lane, sizeof *to);
    }
#endif
}

static inline size_t count_bits(unsigned bits) {
#if LANES == 4
    return 0x4332322132212110U >> 4 * bits & 7; // plain x86-64 has no instruction for it
#else
    return (size_t)__builtin_popcount(bits);
#endif
}

// Moves the lanes whose bit is set to the front, in order.
static inline floats compress(floats a, unsigned bits) {
#if LANES == 16
    return _mm512_mask_compress_ps(a, (__mmask16)bits, a);
#else
    // For each choice among four lanes, the lanes to take: one hexadecimal digit each.
    static const uint16_t orders[] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                      0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    uint32_t order = orders[bits & 15];
#if LANES == 8
    order |= (orders[bits >> 4] + 0x4444U) << 4 * count_bits(bits & 15);
    integers lanes = all_integers((int32_t)order) >> (integers){0, 4, 8, 12, 16, 20, 24, 28};
    return _mm256_permutevar8x32_ps(a, (__m256i)lanes);
#elif defined(__aarch64__)
    integers lanes = all_integers((int32_t)order) >> (integers){0, 4, 8, 12} & 3;
    return (floats)vqtbl1q_u8((uint8x16_t)a, (uint8x16_t)(lanes * 0x04040404 + 0x03020100));
#else
    return (floats){a[order & 3], a[order >> 4 & 3], a[order >> 8 & 3], a[order >> 12]};
#endif
#endif
}

static inline float smallest_lane(floats a) {
#if LANES == 16
    return _mm512_reduce_min_ps(a);
#else
    float smallest = a[0];
    for (int lane = 1; lane < LANES; lane++) {
        smallest = a[lane] < smallest ? a[lane] : smallest;
    }
    return smallest;
#endif
}

static inline float largest_lane(floats a) {
    return -smallest_lane(-a);
}

// Distances are never negative, so they sort like their bits. Comparing them as integers leaves
// the floating-point units free for the arithmetic.
static inline mask is_nearer(floats a, floats b) {
    return less_integers((integers)a, (integers)b);
}

#if LANES > 4
static inline floats nearer(floats a, floats b) {
    return (floats)INTRINSIC(min_epi32)((whole_vector)a, (whole_vector)b);
}

static inline floats farther(floats a, floats b) {
    return (floats)INTRINSIC(max_epi32)((whole_vector)a, (whole_vector)b);
}
#else
#define nearer minimum
#define farther maximum
#endif

// One point per lane.
typedef struct {
    floats x, y, z;
} packet;

static inline floats packet_dot(packet a, packet b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

#endif
