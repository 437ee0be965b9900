// The vector kernels against obvious slow versions, on every instruction set that this processor
// has.
#include "clouds.h"
#include "core/square.h"

#include <stdlib.h>
#include <string.h>

static const char *const instruction_sets[] = {"baseline", "avx2", "avx512"};
enum { SETS = 3, KINDS = 8 };

// Ordinary clouds, and those that trouble trees: ties, duplicates, a line, a wild point.
static icp_cloud awkward_cloud(int kind, size_t count, uint64_t seed) {
    icp_cloud cloud = random_cloud(count, 3, seed);
    switch (kind) {
    case 1:
        return corner_cloud(count, 2, seed);
    case 2:
        return moved_cloud(corner_cloud(count, 3, seed), shift_by(500000, 5500000, 100));
    case 3:
        return joined_clouds(pile_cloud(count, 3, (icp_vector){0.5, 0.5, 0.5}), cloud);
    case 4:
        return moved_cloud(cloud,
                           (icp_pose){outer((icp_vector){1, 2, 3}, axis_vector(0)), {0, 0, 0}});
    case 5:
        return scaled_cloud(cloud, 1e-20);
    case 6:
        return lattice_cloud((size_t)sqrt((double)count), 3, 0.125);
    case 7:
        return count < 9 ? cloud : joined_clouds(cloud, pile_cloud(1, 3, (icp_vector){1e30, 0, 0}));
    default:
        return cloud;
    }
}

static icp_scan *scan_of(icp_cloud cloud) {
    icp_scan *scan = NULL;
    assert_int_equal(icp_scan_create(&cloud, 0, &scan), ICP_OK);
    return scan;
}

static size_t slow_nearest(icp_cloud target, icp_vector point) {
    size_t best = 0;
    for (size_t j = 1; j < target.count; j++) {
        best =
            distance_between(point, target.points[j]) < distance_between(point, target.points[best])
                ? j
                : best;
    }
    return best;
}

// With `slack` 0 the very same point must be found; otherwise one as near, to float precision.
static void check_search(icp_cloud source, icp_cloud target, icp_pose pose, double reach,
                         double slack) {
    icp_scan *from = scan_of(source);
    icp_scan *onto = scan_of(target);
    icp_pair *pairs = test_calloc(source.count, sizeof *pairs);
    random_stream stream = {source.count};
    for (size_t i = 0; i < source.count; i++) {
        pairs[i].target = (int32_t)random_index(&stream, target.count + 1) - 1; // a wild guess
    }
    icp_scan_find_nearest(onto, from, pose, reach, 0, pairs);
    for (size_t i = 0; i < source.count; i++) {
        icp_vector point = transform(pose, source.points[i]);
        size_t best = slow_nearest(target, point);
        double distance = distance_between(point, target.points[best]);
        if (pairs[i].target < 0) {
            assert_true(distance > reach - slack && isinf(pairs[i].distance));
            continue;
        }
        assert_true(distance <= reach + slack && (slack > 0 || (size_t)pairs[i].target == best));
        assert_near(distance_between(point, target.points[pairs[i].target]), distance, slack);
        assert_near(pairs[i].distance, distance, slack + 1e-6 * distance);
    }
    test_free(pairs);
    icp_scan_destroy(from);
    icp_scan_destroy(onto);
}

static void search_equals_brute_force(void **state) {
    (void)state;
    static const size_t counts[] = {1, 5, 8, 9, 17, 64, 65, 100, 513, 700};
    random_stream stream = {1};
    for (int trial = 0; trial < SETS * KINDS * 10; trial++) {
        setenv("ICPLAB_INSTRUCTIONS", instruction_sets[trial % SETS], 1);
        int kind = trial / SETS % KINDS;
        icp_cloud target = awkward_cloud(kind, counts[trial / SETS / KINDS], (uint64_t)trial);
        icp_cloud source =
            awkward_cloud(kind % 7, 1 + random_index(&stream, 150), 1000U + (uint64_t)trial);
        double size = kind == 5 ? 1e-20 : 1;
        icp_pose motion = random_pose(&stream, target.dimension, 0.5, 0.2 * size);
        icp_pose pose = icp_pose_about(source.points[0], motion.rotation, motion.translation);
        check_search(source, target, pose, trial % 2 ? INFINITY : 0.2 * size, 2e-6 * size);
    }
}

static void ties_go_to_the_lowest_index(void **state) {
    (void)state;
    icp_cloud lattice = lattice_cloud(24, 3, 1);
    icp_cloud reversed = moved_cloud(lattice, (icp_pose){diagonal(-1), {23, 23, 0}});
    for (int set = 0; set < SETS; set++) {
        setenv("ICPLAB_INSTRUCTIONS", instruction_sets[set], 1);
        check_search(lattice, joined_clouds(reversed, lattice), shift_by(0.5, 0.5, 0.25), INFINITY,
                     0);
    }
}

static void search_holds_on_a_cloud_shared_among_threads(void **state) {
    (void)state;
    unsetenv("ICPLAB_INSTRUCTIONS");
    check_search(random_cloud(300, 3, 1), corner_cloud(40000, 3, 2), icp_pose_identity(), 10, 2e-6);
    check_search(random_cloud(20000, 3, 3), corner_cloud(300, 3, 4), icp_pose_identity(), 10, 2e-6);
}

static double distance_of_rank(icp_cloud cloud, icp_vector point, size_t rank) {
    double *distances = test_malloc(cloud.count * sizeof *distances);
    for (size_t j = 0; j < cloud.count; j++) {
        distances[j] = distance_between(point, cloud.points[j]);
    }
    double found = icp_select(distances, cloud.count, rank);
    test_free(distances);
    return found;
}

static decomposition slow_patch(icp_cloud cloud, icp_vector point, size_t neighbors) {
    double reach = 1.0001 * distance_of_rank(cloud, point, neighbors - 1);
    icp_vector sum = {0, 0, 0};
    icp_matrix squares = diagonal(0);
    double count = 0;
    for (size_t j = 0; j < cloud.count; j++) {
        icp_vector offset = subtract(cloud.points[j], point);
        if (length(offset) <= reach) {
            sum = add(sum, offset);
            squares = matrix_add(squares, outer(offset, offset));
            count++;
        }
    }
    icp_matrix scatter = matrix_add(squares, outer(times(-1 / count, sum), sum));
    square covariance = icp_square_from_matrix(matrix_times(1 / count, scatter), cloud.dimension);
    return icp_singular_values(&covariance);
}

static void check_patches(icp_cloud cloud, size_t neighbors) {
    icp_scan *scan = scan_of(cloud);
    assert_int_equal(icp_scan_estimate_normals(scan, (int)neighbors, 0), ICP_OK);
    for (size_t i = 0; i < cloud.count && length(cloud.points[i]) < 1e20; i++) {
        icp_patch patch = icp_scan_patches(scan)[i];
        icp_vector normal = {patch.normal[0], patch.normal[1], patch.normal[2]};
        decomposition eigen = slow_patch(cloud, cloud.points[i], neighbors);
        double least = eigen.value[cloud.dimension - 1];
        double next = eigen.value[cloud.dimension - 2];
        double support = distance_of_rank(cloud, cloud.points[i], 4);
        assert_near(patch.support, support, 1e-3 * support);
        if (next <= 1e-9 * eigen.value[0]) { // a line, or one point
            assert_near(length(normal), 0, 0);
        } else if (least < 0.9 * next && next > 1e-3 * eigen.value[0]) {
            assert_near(length(normal), 1, 1e-6);
            assert_near(length(cross(normal, first_half(eigen.right[cloud.dimension - 1]))), 0,
                        2e-3);
            assert_near(patch.width, sqrt(next), 2e-2 * sqrt(next));
            assert_near(patch.variation, least / (eigen.value[0] + eigen.value[1] + eigen.value[2]),
                        1e-3);
        }
    }
    icp_scan_destroy(scan);
}

static void normals_equal_brute_force(void **state) {
    (void)state;
    for (int trial = 0; trial < SETS * KINDS; trial++) {
        setenv("ICPLAB_INSTRUCTIONS", instruction_sets[trial % SETS], 1);
        check_patches(awkward_cloud(trial / SETS, 203, 7), 10);
        check_patches(awkward_cloud(trial / SETS, 37, 8), 30);
    }
}

static bool share_a_voxel(icp_vector a, icp_vector b, double size) {
    return floor(a.x / size) == floor(b.x / size) && floor(a.y / size) == floor(b.y / size) &&
           floor(a.z / size) == floor(b.z / size);
}

static void check_downsampling(icp_cloud cloud, double size) {
    icp_cloud fast;
    assert_int_equal(icp_cloud_downsample(&cloud, size, NULL, &fast), ICP_OK);
    size_t voxels = 0;
    for (size_t i = 0; i < cloud.count; i++) {
        icp_vector sum = {0, 0, 0};
        double count = 0;
        bool first = true;
        for (size_t j = 0; j < cloud.count && first; j++) {
            if (share_a_voxel(cloud.points[i], cloud.points[j], size)) {
                first = j >= i;
                sum = add(sum, cloud.points[j]);
                count++;
            }
        }
        if (first) {
            assert_true(voxels < fast.count);
            assert_near(distance_between(fast.points[voxels++], times(1 / count, sum)), 0,
                        1e-14 * length(sum));
        }
    }
    assert_int_equal(fast.count, voxels);
    icp_cloud_free(&fast);
}

static void downsampling_equals_brute_force(void **state) {
    (void)state;
    for (int trial = 0; trial < SETS * KINDS; trial++) {
        setenv("ICPLAB_INSTRUCTIONS", instruction_sets[trial % SETS], 1);
        icp_cloud cloud = awkward_cloud(trial / SETS, 300, 9);
        check_downsampling(joined_clouds(cloud, scaled_cloud(cloud, -1)), trial % 2 ? 0.25 : 0.03);
    }
}

static void the_voxel_table_grows(void **state) {
    (void)state;
    icp_cloud lattice = lattice_cloud(200, 2, 1);
    icp_cloud twice = joined_clouds(lattice, lattice);
    icp_cloud thinned;
    assert_int_equal(icp_cloud_downsample(&twice, 1, NULL, &thinned), ICP_OK);
    assert_int_equal(thinned.count, lattice.count);
    assert_memory_equal(thinned.points, lattice.points, lattice.count * sizeof *lattice.points);
    icp_cloud_free(&thinned);
}

static void piles_are_told_from_repeated_corners(void **state) {
    (void)state;
    icp_cloud cloud = corner_cloud(3000, 3, 5);
    icp_cloud corner = joined_clouds(cloud, pile_cloud(3, 3, (icp_vector){0, 0, 0}));
    assert_int_equal(icp_cloud_find_piles(&corner).count, 0);
    icp_cloud mesh = lattice_cloud(5, 3, 1);
    for (int doubling = 0; doubling < 3; doubling++) {
        mesh = joined_clouds(mesh, mesh);
    }
    assert_int_equal(icp_cloud_find_piles(&mesh).count, 0);

    icp_cloud piled = joined_clouds(joined_clouds(corner, pile_cloud(9, 3, (icp_vector){0, 0, 0})),
                                    pile_cloud(200, 3, (icp_vector){7, 8, 9}));
    icp_piles piles = icp_cloud_find_piles(&piled);
    for (int size = 0; size <= 1; size++) {
        icp_cloud kept;
        assert_int_equal(icp_cloud_downsample(&piled, size, &piles, &kept), ICP_OK);
        assert_int_equal(piles.left_out, 212);
        icp_cloud_free(&kept);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(search_equals_brute_force),
        cmocka_unit_test(ties_go_to_the_lowest_index),
        cmocka_unit_test(search_holds_on_a_cloud_shared_among_threads),
        cmocka_unit_test(normals_equal_brute_force),
        cmocka_unit_test(downsampling_equals_brute_force),
        cmocka_unit_test(the_voxel_table_grows),
        cmocka_unit_test(piles_are_told_from_repeated_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
