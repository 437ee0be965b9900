// The voxel map and runs on it, against brute force.
#include "clouds.h"
#include "core/partners.h"
#include "core/voxel.h"

#include <stdlib.h>

static bool in_neighboring_voxels(icp_vector a, icp_vector b, double voxel) {
    icp_vector apart = subtract(cell_of(a, voxel), cell_of(b, voxel));
    return fmax(fabs(apart.x), fmax(fabs(apart.y), fabs(apart.z))) <= 1;
}

static icp_cloud points_of(const voxel_map *map) {
    icp_cloud points;
    assert_int_equal(icp_map_points(map, &points), ICP_OK);
    release_at_exit(points.points, free);
    return points;
}

static void check_partners(const icp_run *run, icp_cloud stored, double voxel) {
    const icp_cloud *source = icp_scan_cloud(icp_run_source(run));
    for (size_t i = 0; i < source->count; i++) {
        icp_vector x = transform(run->state.pose, source->points[i]);
        double nearest = INFINITY;
        for (size_t j = 0; j < stored.count; j++) {
            if (in_neighboring_voxels(x, stored.points[j], voxel)) {
                nearest = fmin(nearest, distance_between(x, stored.points[j]));
            }
        }
        assert_int_equal(run->pairs[i].target >= 0, isfinite(nearest) != 0);
        if (isfinite(nearest)) {
            assert_near(length(pair_error(run, i)), nearest, 1e-6);
        }
    }
}

// Most points are not searched again in a later iteration, and must still have the right partner.
static void partners_are_the_nearest_in_every_iteration(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        random_stream stream = {seed};
        int dimension = 2 + (int)(seed % 2);
        voxel_map map = {dimension, random_between(&stream, 0.03, 0.3),
                         .points_per_voxel =
                             1 + (int)random_index(&stream, ICP_MAX_POINTS_PER_VOXEL)};
        icp_pose place = random_pose(&stream, dimension, 3, seed < 6 ? 1 : 5e6);
        icp_cloud world = corner_cloud(900, dimension, seed);
        icp_cloud seen = joined_clouds(corner_cloud(150, dimension, seed + 50),
                                       random_cloud(30, dimension, seed));
        assert_int_equal(icp_map_add(&map, &world, NULL, place), ICP_OK);
        icp_cloud stored = points_of(&map);
        icp_scan *source = NULL;
        icp_run *run = NULL;
        icp_settings settings = icp_default_settings();
        settings.max_iterations = 12;
        icp_pose start = icp_pose_compose(place, random_pose(&stream, dimension, 0.05, 0.05));
        assert_int_equal(icp_scan_create(&seen, 1, &source), ICP_OK);
        assert_int_equal(icp_run_create_on_map(source, &map, 0, &settings, start, &run), ICP_OK);
        do {
            check_partners(run, stored, map.voxel);
        } while (icp_run_step(run));
        assert_true(run->state.iterations > 2);
        icp_run_destroy(run);
        icp_scan_destroy(source);
        icp_map_free(&map);
    }
}

static void check_genz_patch(const icp_patch *patch, icp_vector x, icp_cloud stored, double voxel) {
    icp_cloud near = empty_cloud(stored.count, 3);
    near.count = 0;
    for (size_t j = 0; j < stored.count; j++) {
        near.points[near.count] = stored.points[j];
        near.count += in_neighboring_voxels(x, stored.points[j], voxel);
    }
    assert_int_equal(has_normal(patch), near.count >= 5);
    if (near.count >= 5) {
        icp_matrix scatter = scatter_about(icp_cloud_centroid(&near), near.points, near.count);
        square block = icp_square_from_matrix(scatter, 3);
        assert_near(patch->variation, icp_singular_values(&block).value[2] / trace_of(scatter),
                    1e-3);
    }
}

static void genz_takes_all_points_of_the_27_voxels(void **state) {
    (void)state;
    voxel_map map = {3, 0.1, .points_per_voxel = 3};
    icp_cloud world = corner_cloud(500, 3, 1);
    icp_cloud seen = corner_cloud(100, 3, 2);
    icp_scan *source = NULL;
    icp_run *run = NULL;
    icp_settings settings = icp_default_settings();
    settings.method = ICP_GENZ;
    icp_pose place = shift_by(-0.43, -0.27, -0.61);
    assert_int_equal(icp_map_add(&map, &world, NULL, place), ICP_OK);
    assert_int_equal(icp_scan_create(&seen, 1, &source), ICP_OK);
    assert_int_equal(icp_run_create_on_map(source, &map, 0, &settings, place, &run), ICP_OK);
    icp_cloud stored = points_of(&map);
    for (size_t i = 0; i < seen.count; i++) {
        check_genz_patch(&run->target->patches[i], transform(place, seen.points[i]), stored, 0.1);
    }
    icp_run_destroy(run);
    icp_scan_destroy(source);
    icp_map_free(&map);
}

static void a_voxel_limits_spaces_and_averages_its_points(void **state) {
    (void)state;
    icp_vector points[] = {{0.1, 0, 0}, {0.2, 0, 0},  {0.5, 0, 0},
                           {0.9, 0, 0}, {-0.1, 0, 0}, {50, 0, 0}};
    voxel_map map = {3, 1, 2, .spacing = 0.2, .averaged = 5};
    assert_int_equal(icp_map_add(&map, &(icp_cloud){points, 6, 3}, NULL, icp_pose_identity()),
                     ICP_OK);
    assert_int_equal(map.point_count, 4);
    icp_map_crop(&map, (icp_vector){0, 0, 0}, 20);
    icp_cloud stored = points_of(&map);
    assert_int_equal(stored.count, 3);
    assert_near(stored.points[0].x, 0.15, 1e-6);
    assert_near(stored.points[1].x, 0.5, 1e-6);
    assert_near(stored.points[2].x, -0.1, 1e-6);
    icp_map_free(&map);
}

static void thinning_keeps_the_first_point_in_range_of_each_voxel(void **state) {
    (void)state;
    icp_cloud cloud = moved_cloud(random_cloud(1500, 3, 4), shift_by(-0.5, -0.5, -0.5));
    int32_t kept[1500];
    size_t count = 0;
    assert_int_equal(icp_cloud_thin(&cloud, (thinning){0.15, 0.2, 0.6}, kept, &count), ICP_OK);
    size_t expected = 0;
    for (size_t i = 0; i < cloud.count; i++) {
        bool first = length(cloud.points[i]) > 0.2 && length(cloud.points[i]) < 0.6;
        for (size_t j = 0; j < expected; j++) {
            first &=
                !same_point(cell_of(cloud.points[i], 0.15), cell_of(cloud.points[kept[j]], 0.15));
        }
        if (first) {
            assert_int_equal(kept[expected++], i);
        }
    }
    assert_int_equal(count, expected);
}

static void shares_of_a_motion_add_up(void **state) {
    (void)state;
    random_stream stream = {3};
    for (int i = 0; i < 200; i++) {
        icp_pose motion = random_pose(&stream, 2 + i % 2, 3, 5);
        if (i < 20) {
            motion.rotation =
                icp_rotation_from_vector(times(PI - 1e-9 * i, unit(random_vector(&stream, 3))));
        }
        double share = random_between(&stream, -1, 2);
        assert_same_pose(
            icp_pose_compose(icp_pose_share(motion, share), icp_pose_share(motion, 1 - share)),
            motion, 1e-9);
    }
    // Half of a quarter circle of radius 1.
    icp_pose arc = {icp_rotation_from_vector((icp_vector){0, 0, PI / 2}), {1, 1, 0}};
    assert_near(icp_pose_share(arc, 0.5).translation.x, sqrt(0.5), 1e-12);
    assert_near(icp_pose_share(arc, 0.5).translation.y, 1 - sqrt(0.5), 1e-12);
}

// With as much prior as there are pairs, the pose goes half of the way.
static void the_prior_counts_like_pairs(void **state) {
    (void)state;
    icp_cloud lattice = lattice_cloud(10, 3, 1);
    icp_scan *scan = NULL;
    icp_run *run = NULL;
    icp_settings settings = icp_default_settings();
    settings.prior = 100;
    assert_int_equal(icp_scan_create(&lattice, 1, &scan), ICP_OK);
    assert_int_equal(icp_run_create(scan, scan, &settings, shift_by(0.2, 0, 0), &run), ICP_OK);
    while (icp_run_step(run)) {
    }
    assert_same_pose(run->state.pose, shift_by(0.1, 0, 0), 1e-9);
    icp_run_destroy(run);
    icp_scan_destroy(scan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(partners_are_the_nearest_in_every_iteration),
        cmocka_unit_test(genz_takes_all_points_of_the_27_voxels),
        cmocka_unit_test(a_voxel_limits_spaces_and_averages_its_points),
        cmocka_unit_test(thinning_keeps_the_first_point_in_range_of_each_voxel),
        cmocka_unit_test(shares_of_a_motion_add_up),
        cmocka_unit_test(the_prior_counts_like_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
