// Normals, from the covariance of each point's nearest neighbours. No list of neighbours is ever
// made: one walk finds how far they reach, and a second sums the points within that reach.
#ifndef CORE_KERNELS_PATCHES_H
#define CORE_KERNELS_PATCHES_H

#include "core/kernels/kernels.h"
#include "core/kernels/walk.h"

enum { SUPPORT_NEIGHBORS = 5 };

typedef struct {
    floats xx, xy, xz, yy, yz, zz;
} symmetric;

static inline size_t leaf_end(const search_tree *tree, size_t leaf) {
    return leaf + LEAF_SIZE < tree->count ? leaf + LEAF_SIZE : tree->count;
}

// Each lane keeps its smallest distances in order: a new one sinks through a chain of min and max.
static ALWAYS_INLINE void find_smallest_distances(const search_tree *tree, packet query,
                                                  int neighbors, floats *smallest) {
    for (int rank = 0; rank < neighbors; rank++) {
        smallest[rank] = all(INFINITY);
    }
    record best = {all(INFINITY), all_integers(0)};
    walk pending;
    start_walk(&pending, tree, query, best, true);
    for (size_t leaf = 0; next_leaf(&pending, tree, query, best, true, &leaf);) {
        floats sinking[LEAF_SIZE];
        for (size_t i = 0; i < LEAF_SIZE; i++) {
            sinking[i] =
                leaf + i < tree->count ? distance_to_point(tree, leaf + i, query) : all(INFINITY);
        }
        for (int rank = 0; rank < neighbors; rank++) {
            floats held = smallest[rank];
            for (size_t i = 0; i < LEAF_SIZE; i++) {
                floats other = sinking[i];
                sinking[i] = farther(held, other);
                held = nearer(held, other);
            }
            smallest[rank] = held;
        }
        best.distance = smallest[neighbors - 1];
    }
}

// Sums over the neighbours' offsets from a point. Those are small, so nothing cancels far from the
// origin.
typedef struct {
    floats count;
    packet first;
    symmetric second;
} patch_moments;

static inline void add_neighbors(patch_moments *sums, packet a, mask inside) {
    const floats zero = all(0);
    a = (packet){choose(inside, a.x, zero), choose(inside, a.y, zero), choose(inside, a.z, zero)};
    symmetric m = sums->second;
    sums->count += choose(inside, all(1), zero);
    sums->first = (packet){sums->first.x + a.x, sums->first.y + a.y, sums->first.z + a.z};
    sums->second = (symmetric){m.xx + a.x * a.x, m.xy + a.x * a.y, m.xz + a.x * a.z,
                               m.yy + a.y * a.y, m.yz + a.y * a.z, m.zz + a.z * a.z};
}

static inline packet mean_of(const patch_moments *sums) {
    floats share = 1 / maximum(sums->count, all(1));
    return (packet){share * sums->first.x, share * sums->first.y, share * sums->first.z};
}

static inline symmetric covariance_of(const patch_moments *sums) {
    floats share = 1 / maximum(sums->count, all(1));
    packet mean = mean_of(sums);
    symmetric m = sums->second;
    return (symmetric){share * m.xx - mean.x * mean.x, share * m.xy - mean.x * mean.y,
                       share * m.xz - mean.x * mean.z, share * m.yy - mean.y * mean.y,
                       share * m.yz - mean.y * mean.z, share * m.zz - mean.z * mean.z};
}

// Leaves come in tree order, so the sums round alike however many lanes there are.
static inline symmetric covariance_within(const search_tree *tree, packet query, floats reach) {
    patch_moments sums = {0};
    walk pending;
    record bound = {reach, all_integers(0)};
    start_walk(&pending, tree, query, bound, false);
    for (size_t leaf = 0; next_leaf(&pending, tree, query, bound, false, &leaf);) {
        for (size_t position = leaf; position < leaf_end(tree, leaf); position++) {
            packet offset = offset_to_point(tree, position, query);
            add_neighbors(&sums, offset, is_nearer(packet_dot(offset, offset), reach));
        }
    }
    return covariance_of(&sums);
}

static inline floats trace(symmetric m) {
    return m.xx + m.yy + m.zz;
}

static inline symmetric with_trace_one(symmetric m) {
    floats factor = choose(less(all(1e-30F), trace(m)), 1 / trace(m), all(0));
    return (symmetric){factor * m.xx, factor * m.xy, factor * m.xz,
                       factor * m.yy, factor * m.yz, factor * m.zz};
}

static inline packet symmetric_apply(symmetric m, packet a) {
    return (packet){packet_dot((packet){m.xx, m.xy, m.xz}, a),
                    packet_dot((packet){m.xy, m.yy, m.yz}, a),
                    packet_dot((packet){m.xz, m.yz, m.zz}, a)};
}

// The inverse times the determinant. It has the same eigenvectors, with the smallest made largest.
static inline symmetric adjugate(symmetric m) {
    return (symmetric){m.yy * m.zz - m.yz * m.yz, m.xz * m.yz - m.xy * m.zz,
                       m.xy * m.yz - m.xz * m.yy, m.xx * m.zz - m.xz * m.xz,
                       m.xy * m.xz - m.xx * m.yz, m.xx * m.yy - m.xy * m.xy};
}

// Squaring eight times gives the 256th power, in which only the largest eigenvector n is left, as
// n n'. Every column is then a multiple of n, and the longest is the most accurate.
static inline packet largest_eigenvector(symmetric m) {
    for (int squaring = 0; squaring < 8; squaring++) {
        m = with_trace_one(m);
        packet x = symmetric_apply(m, (packet){m.xx, m.xy, m.xz});
        packet y = symmetric_apply(m, (packet){m.xy, m.yy, m.yz});
        packet z = symmetric_apply(m, (packet){m.xz, m.yz, m.zz});
        m = (symmetric){x.x, x.y, x.z, y.y, y.z, z.z};
    }
    mask y = less(m.xx, m.yy);
    mask z = less(maximum(m.xx, m.yy), m.zz);
    packet n = {choose(z, m.xz, choose(y, m.xy, m.xx)), choose(z, m.yz, choose(y, m.yy, m.xy)),
                choose(z, m.zz, choose(y, m.yz, m.xz))};
    floats size = maximum(square_root(packet_dot(n, n)), all(1e-30F));
    return (packet){n.x / size, n.y / size, n.z / size};
}

// Fills in all but the support.
static inline void describe_patches(symmetric covariance, int dimension, floats reach,
                                    float to_length, icp_patch patches[LANES]) {
    floats variance = trace(covariance);
    if (dimension == 2) {
        covariance.zz = variance; // flat data would otherwise make z every normal
    }
    symmetric shape = with_trace_one(covariance);
    packet normal = largest_eigenvector(adjugate(shape));

    // The other two eigenvalues follow from their sum and their product.
    floats thin = maximum(packet_dot(normal, symmetric_apply(shape, normal)), all(0));
    floats half_sum = (1 - thin) / 2;
    floats product = trace(adjugate(shape)) - thin * (1 - thin);
    floats middle =
        product / (half_sum + square_root(maximum(half_sum * half_sum - product, all(0))));
    // A single point, or a line in 3D, has no width beyond the rounding of the sums.
    mask defined = less(4e-6F * reach, middle * trace(covariance));

    floats thickness = square_root(thin * trace(covariance));
    floats width = square_root(middle * trace(covariance));
    floats variation = thickness * thickness / variance;

    packet n = {choose(defined, normal.x, all(0)), choose(defined, normal.y, all(0)),
                choose(defined, normal.z, all(0))};
    thickness = choose(defined, to_length * thickness, all(0));
    width = choose(defined, to_length * width, all(0));
    variation = choose(defined, variation, all(1 / (float)dimension));
    for (size_t i = 0; i < LANES; i++) {
        patches[i] = (icp_patch){{n.x[i], n.y[i], n.z[i]}, thickness[i], width[i], variation[i], 0};
    }
}

static void fit_patches(const void *context, size_t first, size_t end) {
    const patch_job *job = context;
    const search_tree tree = *job->tree;
    int kept = job->neighbors < SUPPORT_NEIGHBORS ? SUPPORT_NEIGHBORS : job->neighbors;
    for (; first < end; first += LANES) {
        packet query = load_packet(&tree, first);
        floats smallest[ICP_MAX_NEIGHBORS];
        find_smallest_distances(&tree, query, kept, smallest);
        // The slack lets in every point that ties with the last neighbour, as on a lattice, so
        // that rounding does not pick among them.
        floats reach = smallest[job->neighbors - 1] * 1.0002F;
        float to_length = (float)(1 / tree.scale);
        icp_patch patches[LANES];
        describe_patches(covariance_within(&tree, query, reach), job->dimension, reach, to_length,
                         patches);
        floats support = to_length * square_root(smallest[SUPPORT_NEIGHBORS - 1]);
        for (size_t i = 0; i < LANES; i++) {
            patches[i].support = support[i];
            job->patches[tree.points.index[first + i]] = patches[i];
        }
    }
}

#endif
