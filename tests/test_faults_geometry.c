// Faults of numbers and geometry that users of other ICP tools have met.
#include "results.h"

static icp_pose small_motion(int dimension) {
    return random_pose(&(random_stream){1}, dimension, 2 * DEGREE, 0.05);
}

static void map_coordinates_align_as_near_the_origin(void **state) {
    (void)state;
    icp_pose to_map = shift_by(500000, 5500000, 100);
    icp_cloud target = corner_cloud(300, 3, 1);
    icp_cloud source = moved_cloud(corner_cloud(300, 3, 2), small_motion(3));
    for (int method = 0; method <= METHODS; method++) {
        const char *name = method < METHODS ? method_names[method] : "auto";
        const cJSON *near = icp_on(source, target, "method=%s cell=0.25", name);
        const cJSON *far = icp_on(moved_cloud(source, to_map), moved_cloud(target, to_map),
                                  "method=%s cell=0.25", name);
        icp_pose back =
            icp_pose_compose(icp_pose_inverse(to_map), icp_pose_compose(pose_of(far), to_map));
        assert_same_pose(back, pose_of(near), 1e-6);
        assert_string_equal(text_at(far, "verdict"), text_at(near, "verdict"));
    }
}

static void normals_hold_far_from_the_origin(void **state) {
    (void)state;
    icp_pose tilt = random_pose(&(random_stream){2}, 3, 0.7, 0);
    static const double offsets[] = {0, 1e3, 1e7};
    for (int i = 0; i < 3; i++) {
        tilt.translation = (icp_vector){offsets[i], offsets[i], offsets[i]};
        icp_cloud patch = moved_cloud(lattice_cloud(5, 3, 0.01), tilt);
        icp_scan *scan = NULL;
        assert_int_equal(icp_scan_create(&patch, 0, &scan), ICP_OK);
        assert_int_equal(icp_scan_estimate_normals(scan, 10, 0), ICP_OK);
        for (size_t j = 0; j < patch.count; j++) {
            const float *n = icp_scan_patches(scan)[j].normal;
            assert_near(fabs(dot((icp_vector){n[0], n[1], n[2]}, transpose(tilt.rotation).z)), 1,
                        1e-6);
        }
        icp_scan_destroy(scan);
    }
}

static void motion_is_also_reported_at_the_centroid(void **state) {
    (void)state;
    icp_cloud source = moved_cloud(corner_cloud(300, 3, 3), shift_by(1000, 0, 0));
    icp_matrix turn = icp_rotation_from_vector((icp_vector){0, 0, 0.1 * DEGREE});
    icp_pose truth = icp_pose_about(icp_cloud_centroid(&source), turn, (icp_vector){0, 0, 0});
    const cJSON *result =
        icp_on(source, moved_cloud(source, truth), "truth=%s", pose_text(truth).text);
    assert_near(length(pose_of(result).translation), 1.746, 0.001);
    assert_near(number_at(result, "centroid_motion"), 0, 1e-6);
    assert_near(number_at(result, "centroid_error"), 0, 1e-6);
}

static void numbers_keep_every_digit(void **state) {
    (void)state;
    icp_cloud cloud = corner_cloud(30, 3, 4);
    cloud.points[0] = (icp_vector){5500004.321, 1700000000.123456, 0.1 + 0.2};
    const cJSON *result = icp_on(cloud, cloud, "trace=true trim=%.17g", 0.1 + 0.7);
    assert_true(number_at(result, "trace.source.0.0") == 5500004.321);
    assert_true(number_at(result, "trace.source.0.1") == 1700000000.123456);
    assert_true(number_at(result, "trace.source.0.2") == 0.1 + 0.2);
    assert_true(number_at(result, "parameters.trim") == 0.1 + 0.7);
}

static void nothing_is_ever_mirrored(void **state) {
    (void)state;
    icp_pose mirror = {{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, {0, 0, 0}};
    icp_cloud tetrahedron = {(icp_vector[]){{0, 0, 0.1}, {3, 0, -0.1}, {0, 2, -0.2}, {2, 3, 0.3}},
                             4, 3};
    const cJSON *result = icp_on(moved_cloud(tetrahedron, mirror), tetrahedron, "threshold=1");
    assert_near(determinant(pose_of(result).rotation), 1, 1e-12);
    assert_true(number_at(result, "rmse") > 0.05);

    icp_cloud coplanar = {(icp_vector[]){{0, 0, 1}, {3, 0, 1}, {0, 2, 1}, {2, 3, 1}}, 4, 3};
    assert_same_pose(
        pose_of(icp_on(coplanar, moved_cloud(coplanar, small_motion(3)), "threshold=1")),
        small_motion(3), 1e-12);
    assert_contains(refusal("case=good_init_3d init=%s", pose_text(mirror).text).message,
                    "mirrors");
}

static void rotations_stay_orthogonal(void **state) {
    (void)state;
    const cJSON *typed =
        icp("case=good_init init=[[0.951,-0.309,0.35],[0.309,0.951,-0.25],[0,0,1]]");
    assert_contains(text_at(typed, "notes.0"), "init was");
    assert_near(determinant(pose_of(item_at(typed, "history.0")).rotation), 1, 1e-14);
    assert_contains(refusal("case=good_init init=[[1.1,0,0],[0,1.1,0],[0,0,1]]").message,
                    "no rigid motion");

    icp_pose pose = icp_pose_identity();
    icp_cloud corner = corner_cloud(60, 3, 5);
    phrase clouds = cloud_arguments(corner, corner);
    for (int scan = 0; scan < 500; scan++) { // a sensor that stands still
        pose = pose_of(icp("%s noise=0.002 seed=%d rivals=false init=%s", clouds.text, scan,
                           pose_text(pose).text));
    }
    assert_same_pose(pose, icp_pose_identity(), 0.02);
}

// The target is the source shifted along `free`, where the guess must stay, and along `fixed`.
static void check_free_motion(icp_cloud cloud, icp_vector free, icp_vector fixed, int free_count) {
    icp_pose guess = {diagonal(1), times(0.3, free)};
    const cJSON *result =
        icp_on(cloud, moved_cloud(cloud, (icp_pose){diagonal(1), add(free, fixed)}),
               "method=point_to_plane init=%s", pose_text(guess).text);
    assert_same_pose(pose_of(result), (icp_pose){diagonal(1), add(guess.translation, fixed)}, 1e-6);
    assert_verdict(result, "degenerate");
    assert_int_equal(length_at(result, "free_directions"), free_count);
}

static void free_directions_are_named_and_keep_the_guess(void **state) {
    (void)state;
    icp_pose tilt = random_pose(&(random_stream){3}, 3, 0.7, 0);
    icp_matrix axes = transpose(tilt.rotation);
    check_free_motion(moved_cloud(lattice_cloud(20, 3, 0.05), tilt), times(0.1, axes.x),
                      times(0.04, axes.z), 3);

    icp_cloud wall =
        moved_cloud(random_cloud(200, 2, 6),
                    (icp_pose){outer((icp_vector){3, 4, 0}, axis_vector(0)), {0, 0, 0}});
    icp_cloud walls = joined_clouds(wall, moved_cloud(wall, shift_by(-0.8, 0.6, 0)));
    check_free_motion(walls, (icp_vector){0.12, 0.16, 0}, (icp_vector){-0.04, 0.03, 0}, 1);

    const cJSON *ring = icp(
        "case=symmetric_ring method=point_to_plane init.rotation_deg=9 init.translation=[0.001,0]");
    assert_near(number_at(ring, "rotation_error_deg"), 9, 1e-4);
    assert_near(number_at(ring, "translation_error"), 0, 1e-6);
}

static void a_line_keeps_its_roll(void **state) {
    (void)state;
    icp_cloud line = moved_cloud(random_cloud(50, 3, 7),
                                 (icp_pose){outer(axis_vector(0), axis_vector(0)), {0, 0, 1}});
    icp_pose roll =
        icp_pose_about(axis_vector(2), icp_rotation_from_vector((icp_vector){0.5, 0, 0}),
                       (icp_vector){0, 0.002, 0});
    icp_pose expected = icp_pose_compose(shift_by(0, -0.002, 0), roll);
    for (int method = 0; method < METHODS; method++) {
        const cJSON *result =
            icp_on(line, line, "method=%s init=%s", method_names[method], pose_text(roll).text);
        bool has_normals = method == ICP_POINT_TO_PLANE || method == ICP_SYMMETRIC;
        assert_same_pose(pose_of(result), has_normals ? roll : expected, 1e-9);
        assert_verdict(result, "degenerate");
        assert_contains(text_at(result, "explanation"), "slides along x and turns about x");
    }
}

static void flat_clouds_run_as_2d(void **state) {
    (void)state;
    icp_cloud padded = corner_cloud(200, 2, 8);
    padded.dimension = 3;
    const cJSON *result =
        icp_on(padded, moved_cloud(padded, shift_by(0.1, 0, 0)), "method=point_to_plane");
    assert_near(number_at(result, "dimension"), 2, 0);
    assert_contains(text_at(result, "notes.0"), "2D");
    assert_same_pose(pose_of(result), shift_by(0.1, 0, 0), 1e-6);
}

static void any_unit_gives_the_same_answer(void **state) {
    (void)state;
    static const double units[] = {1e3, 1e-3, 1e15, 1e-15};
    for (int trial = 0; trial < 4 * (METHODS + 1); trial++) {
        const char *method = trial / 4 < METHODS ? method_names[trial / 4] : "auto";
        int dimension = 2 + trial % 2;
        icp_cloud target = corner_cloud(300, dimension, 9);
        icp_cloud source = moved_cloud(corner_cloud(300, dimension, 10), small_motion(dimension));
        double unit = units[trial % 4];
        const cJSON *metres = icp_on(source, target, "method=%s", method);
        const cJSON *other =
            icp_on(scaled_cloud(source, unit), scaled_cloud(target, unit), "method=%s", method);
        icp_pose pose = pose_of(other);
        assert_same_pose((icp_pose){pose.rotation, times(1 / unit, pose.translation)},
                         pose_of(metres), 1e-6);
        assert_string_equal(text_at(other, "verdict"), text_at(metres, "verdict"));
    }
    icp_cloud corner = corner_cloud(300, 3, 9);
    const cJSON *mixed = icp_on(scaled_cloud(corner, 1000), corner, "rivals=true");
    assert_contains(text_at(mixed, "notes.0"), "same unit");
    assert_verdict(mixed, "misaligned");
}

static size_t voxel_count(icp_cloud cloud, double size) {
    icp_cloud thinned;
    assert_int_equal(icp_cloud_downsample(&cloud, size, NULL, &thinned), ICP_OK);
    size_t count = thinned.count;
    icp_cloud_free(&thinned);
    return count;
}

static void voxel_indices_do_not_overflow(void **state) {
    (void)state;
    icp_vector points[] = {{0, 0, 0},           {0.001, 0, 0}, {100, 100, 100},
                           {100.002, 100, 100}, {1e30, 0, 0},  {2e30, 0, 0}};
    assert_int_equal(voxel_count((icp_cloud){points, 6, 3}, 0.01), 4);
    icp_cloud corner = corner_cloud(300, 3, 11);
    icp_cloud wild = joined_clouds(corner, (icp_cloud){points + 4, 1, 3});
    const cJSON *result = icp_on(wild, moved_cloud(wild, small_motion(3)), "voxel=0.001");
    assert_same_pose(pose_of(result), small_motion(3), 1e-5);
    assert_verdict(result, "trusted");
}

static void voxels_along_the_axes_are_as_wide_as_any(void **state) {
    (void)state;
    assert_int_equal(
        voxel_count((icp_cloud){(icp_vector[]){{-0.4, 0, 0}, {0.4, -0.0, 0}, {0.6, 0, 0}}, 3, 3},
                    1),
        2);
}

static void a_lock_holds_the_data_in_map_coordinates(void **state) {
    (void)state;
    icp_pose to_map = shift_by(500000, 5500000, 100);
    icp_cloud target = corner_cloud(300, 3, 12);
    icp_pose tilt = {icp_rotation_from_vector((icp_vector){0.02, 0.01, 0}), {0.03, 0.02, 0}};
    icp_cloud source = moved_cloud(target, tilt);
    assert_true(pose_of(icp_on(source, target, "lock=z")).translation.z == 0);
    const cJSON *far = icp_on(moved_cloud(source, to_map), moved_cloud(target, to_map), "lock=z");
    icp_vector centre = transform(to_map, icp_cloud_extent(&source, NULL).centre);
    assert_near(transform(pose_of(far), centre).z, centre.z, 1e-6);
    assert_near(number_at(far, "rmse"), 0, 0.02);
}

static void a_far_marker_in_both_clouds_does_not_freeze_the_turn(void **state) {
    (void)state;
    static const double distances[] = {100, 1e6, 3.4e38};
    icp_cloud corner = corner_cloud(300, 3, 13);
    icp_cloud source = moved_cloud(corner, icp_pose_inverse(small_motion(3)));
    for (int trial = 0; trial < 6; trial++) {
        icp_cloud marker = pile_cloud(1, 3, times(distances[trial / 2], (icp_vector){1, 1, 1}));
        const cJSON *result = icp_on(joined_clouds(source, marker), joined_clouds(corner, marker),
                                     "method=%s", trial % 2 ? "auto" : "gicp");
        assert_same_pose(pose_of(result), small_motion(3), 1e-5);
        assert_verdict(result, "trusted");
    }
}

static void an_outline_registers_at_any_height(void **state) {
    (void)state;
    for (int raised = 0; raised < 2; raised++) {
        icp_cloud outline =
            moved_cloud(corner_cloud(200, 2, 8), shift_by(0, 0, raised ? 1 : 1e-17));
        outline.dimension = 3;
        const cJSON *result =
            icp_on(outline, moved_cloud(outline, shift_by(0.1, 0, 0)), "rivals=true");
        assert_near(number_at(result, "dimension"), 2 + raised, 0);
        assert_same_pose(pose_of(result), shift_by(0.1, 0, 0), 1e-6);
        assert_verdict(result, "trusted");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_coordinates_align_as_near_the_origin),
        cmocka_unit_test(normals_hold_far_from_the_origin),
        cmocka_unit_test(motion_is_also_reported_at_the_centroid),
        cmocka_unit_test(numbers_keep_every_digit),
        cmocka_unit_test(nothing_is_ever_mirrored),
        cmocka_unit_test(rotations_stay_orthogonal),
        cmocka_unit_test(free_directions_are_named_and_keep_the_guess),
        cmocka_unit_test(a_line_keeps_its_roll),
        cmocka_unit_test(flat_clouds_run_as_2d),
        cmocka_unit_test(any_unit_gives_the_same_answer),
        cmocka_unit_test(voxel_indices_do_not_overflow),
        cmocka_unit_test(voxels_along_the_axes_are_as_wide_as_any),
        cmocka_unit_test(a_lock_holds_the_data_in_map_coordinates),
        cmocka_unit_test(a_far_marker_in_both_clouds_does_not_freeze_the_turn),
        cmocka_unit_test(an_outline_registers_at_any_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
