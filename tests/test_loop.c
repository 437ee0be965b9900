// The loop through the library's interface, and its equations against finite differences.
#include "clouds.h"
#include "core/run.h"

typedef struct {
    icp_cloud source, target;
    icp_scan *source_scan, *target_scan;
    icp_run *run;
} problem;

static problem start(icp_cloud source, icp_cloud target, icp_settings settings, icp_pose init) {
    problem made = {.source = source, .target = target};
    assert_int_equal(icp_scan_create(&source, 0, &made.source_scan), ICP_OK);
    assert_int_equal(icp_scan_create(&target, 0, &made.target_scan), ICP_OK);
    assert_int_equal(icp_scan_estimate_normals(made.source_scan, 10, 0), ICP_OK);
    assert_int_equal(icp_scan_estimate_normals(made.target_scan, 10, 0), ICP_OK);
    assert_int_equal(icp_run_create(made.source_scan, made.target_scan, &settings, init, &made.run),
                     ICP_OK);
    return made;
}

// Runs to the end and frees the problem.
static icp_state finish(problem made) {
    while (icp_run_step(made.run)) {
    }
    icp_state last = *icp_run_state(made.run);
    icp_run_destroy(made.run);
    icp_scan_destroy(made.source_scan);
    icp_scan_destroy(made.target_scan);
    return last;
}

static icp_settings settings_for(int method) {
    icp_settings settings = icp_default_settings();
    settings.method = (icp_method)method;
    settings.cell = 0.1;
    return settings;
}

// The squared residuals as the papers write them, with the normals of the starting pose.
static double textbook_residual(const problem *made, size_t i, icp_pose step) {
    const icp_state *state = icp_run_state(made->run);
    const icp_pair *pair = &state->pairs[i];
    icp_vector x = transform(step, transform(state->pose, made->source.points[i]));
    icp_vector e = subtract(x, made->target.points[pair->target]);
    icp_vector n = patch_normal(&icp_scan_patches(made->target_scan)[pair->target]);
    icp_vector m =
        apply(state->pose.rotation, patch_normal(&icp_scan_patches(made->source_scan)[i]));
    icp_matrix discs =
        matrix_add(diagonal(2), matrix_times(-0.999, matrix_add(outer(n, n), outer(m, m))));
    switch (made->run->settings.method) {
    case ICP_POINT_TO_PLANE:
        return pow(dot(n, e), 2);
    case ICP_GICP:
        return 0.002 * dot(e, apply(inverse(discs), e));
    case ICP_GENZ:
        return pair->planar ? pow(dot(n, e), 2) : dot(e, e);
    default:
        return dot(e, e);
    }
}

static double textbook_loss(icp_kernel kernel, double r, double c) {
    double u = r / c;
    double losses[] = {r * r / 2, u <= 1 ? r * r / 2 : c * (r - c / 2), c * c / 2 * log(1 + u * u),
                       r * r / 2 / (1 + u * u), c * c / 6 * (u <= 1 ? 1 - pow(1 - u * u, 3) : 1)};
    return losses[kernel];
}

static double total_loss(const problem *made, int axis, double amount) {
    const icp_run *run = made->run;
    twist motion = {{0}};
    motion.at[axis] = amount;
    icp_pose step = icp_pose_about(
        run->centre, icp_rotation_from_vector(times(1 / run->radius, second_half(motion))),
        first_half(motion));
    double total = 0;
    for (size_t i = 0; i < made->source.count; i++) {
        if (icp_pair_accepted(&run->pairs[i])) {
            double alpha = run->pairs[i].planar ? run->state.alpha : 1 - run->state.alpha;
            double loss =
                textbook_loss(run->settings.kernel, sqrt(textbook_residual(made, i, step)),
                              run->settings.kernel_scale);
            total += run->settings.method == ICP_GENZ ? alpha * loss : loss;
        }
    }
    return total;
}

static void the_gradient_is_that_of_the_textbook_cost(void **state) {
    (void)state;
    static const int methods[] = {ICP_POINT_TO_POINT, ICP_POINT_TO_PLANE, ICP_GICP, ICP_GENZ};
    random_stream stream = {1};
    for (int trial = 0; trial < 40; trial++) {
        int dimension = 2 + trial / 20;
        icp_settings settings = settings_for(methods[trial % 4]);
        settings.kernel = (icp_kernel)(trial % 5);
        settings.kernel_scale = 0.08;
        settings.cell = 0.05;
        settings.thresholds[0] = 0.15;
        settings.degeneracy = ICP_REMAP; // so that point-to-point sums these equations too
        problem made = start(corner_cloud(301, dimension, 1), corner_cloud(400, dimension, 2),
                             settings, random_pose(&stream, dimension, 0.1, 0.05));
        twist gradient =
            make_twist(made.run->sums.equations.force, made.run->sums.equations.torque);
        for (int axis = 0; axis < ICP_AXES; axis++) {
            double slope = (total_loss(&made, axis, 1e-6) - total_loss(&made, axis, -1e-6)) / 2e-6;
            assert_near(gradient.at[axis], slope, 1e-6);
        }
        finish(made);
    }
}

static void the_hessian_is_the_curvature_at_a_perfect_fit(void **state) {
    (void)state;
    icp_cloud cloud = corner_cloud(200, 3, 3);
    problem made = start(cloud, cloud, settings_for(ICP_GICP), icp_pose_identity());
    square hessian = icp_hessian(&made.run->sums.equations);
    for (int axis = 0; axis < ICP_AXES; axis++) {
        double curvature = (total_loss(&made, axis, 1e-5) + total_loss(&made, axis, -1e-5)) / 1e-10;
        assert_near(hessian.row[axis].at[axis], curvature, 1e-4);
    }
    finish(made);
}

static void every_method_recovers_a_random_motion(void **state) {
    (void)state;
    random_stream stream = {2};
    for (int trial = 0; trial < 60; trial++) {
        int method = trial % 6;
        int dimension = 2 + trial / 6 % 2;
        icp_pose truth = random_pose(&stream, dimension, random_between(&stream, 0, PI), 3);
        icp_cloud target = method == ICP_POINT_TO_POINT
                               ? random_cloud(60, dimension, (uint64_t)trial)
                               : corner_cloud(600, dimension, (uint64_t)trial);
        icp_pose init = icp_pose_compose(random_pose(&stream, dimension, 0.04, 0.03), truth);
        icp_state last = finish(start(moved_cloud(target, icp_pose_inverse(truth)), target,
                                      settings_for(method), init));
        assert_int_equal(last.stop, ICP_CONVERGED);
        assert_same_pose(last.pose, truth, method == ICP_VGICP ? 5e-3 : 1e-6);
        assert_true(dimension == 3 ||
                    (last.pose.translation.z == 0 && last.pose.rotation.z.z == 1));
    }
}

// Rusinkiewicz's result: with the right pairs, one step is exact, however far it turns.
static void the_symmetric_step_is_exact_for_right_pairs(void **state) {
    (void)state;
    icp_cloud target = empty_cloud(12, 3);
    random_stream stream = {3};
    for (size_t i = 0; i < target.count; i++) {
        target.points[i] = times(5, unit(random_vector(&stream, 3)));
    }
    icp_pose truth = random_pose(&stream, 3, 0.03, 0.05);
    icp_settings settings = settings_for(ICP_SYMMETRIC);
    settings.max_iterations = 1;
    icp_cloud source = moved_cloud(target, icp_pose_inverse(truth));
    problem made = start(source, target, settings, icp_pose_identity());
    for (size_t i = 0; i < target.count; i++) { // any normals will do, if they fix all six motions
        icp_vector n = unit(random_vector(&stream, 3));
        made.source_scan->patches[i] = made.target_scan->patches[i] =
            (icp_patch){{(float)n.x, (float)n.y, (float)n.z}, .width = 1};
    }
    icp_run_restart(made.run, icp_pose_identity());
    assert_same_pose(finish(made).pose, truth, 1e-10);
}

static void trimming_keeps_exactly_the_nearest_share(void **state) {
    (void)state;
    icp_settings settings = settings_for(ICP_POINT_TO_POINT);
    settings.trim = 0.7;
    icp_cloud lattice = lattice_cloud(10, 3, 1); // every pair is equally long
    icp_cloud clouds[] = {lattice, scaled_cloud(random_cloud(100, 3, 4), 9)};
    for (int kind = 0; kind < 2; kind++) {
        problem made = start(clouds[kind], lattice, settings, shift_by(0, 0, 0.25));
        const icp_state *now = icp_run_state(made.run);
        assert_true(now->accepted == 70 && now->trimmed == 30);
        for (size_t i = 0; i < 10000; i++) {
            const icp_pair *kept = &now->pairs[i / 100];
            const icp_pair *dropped = &now->pairs[i % 100];
            assert_true(kept->trimmed || !dropped->trimmed ||
                        (kept->distance <= dropped->distance && dropped->weight == 0));
        }
        finish(made);
    }
}

static double axis_value(icp_pose pose, int axis) {
    return axis < 3 ? component(pose.translation, axis)
                    : component(icp_rotation_to_angles(pose.rotation), axis - 3);
}

// The start is wrong along the free axes only, so the truth can be reached under every lock.
static void locked_axes_stay_and_the_others_converge(void **state) {
    (void)state;
    icp_pose truth = {icp_rotation_from_angles((icp_vector){0.3, -0.4, 0.8}), {1, -2, 0.5}};
    icp_cloud target = corner_cloud(600, 3, 5);
    icp_cloud source = moved_cloud(target, icp_pose_inverse(truth));
    for (unsigned lock = 1; lock < 64; lock++) {
        icp_settings settings = settings_for(lock % 2 ? ICP_GICP : ICP_POINT_TO_PLANE);
        settings.lock = lock;
        twist values;
        for (int axis = 0; axis < ICP_AXES; axis++) {
            values.at[axis] = axis_value(truth, axis) + (lock >> axis & 1 ? 0 : 0.02);
        }
        icp_pose init = {icp_rotation_from_angles(second_half(values)), first_half(values)};
        assert_same_pose(finish(start(source, target, settings, init)).pose, truth, 1e-6);

        init = icp_pose_compose(
            icp_pose_about(axis_vector(0), icp_rotation_from_vector((icp_vector){0.05, 0.05, 0.05}),
                           (icp_vector){0.05, 0.05, 0.05}),
            truth);
        icp_pose held = finish(start(source, target, settings, init)).pose;
        for (int axis = 0; axis < ICP_AXES; axis++) {
            assert_true(!(lock >> axis & 1) ||
                        fabs(axis_value(held, axis) - axis_value(init, axis)) < 1e-12);
        }
    }
}

static void genz_adapts_alpha_to_the_share_of_planar_pairs(void **state) {
    (void)state;
    icp_cloud sparse = moved_cloud(scaled_cloud(random_cloud(100, 3, 6), 20), shift_by(5, 5, 5));
    icp_cloud cloud = joined_clouds(lattice_cloud(20, 3, 0.05), sparse);
    icp_settings settings = settings_for(ICP_GENZ);
    settings.max_iterations = 0;
    icp_state adapted = finish(start(cloud, cloud, settings, shift_by(0, 0, 0.01)));
    assert_near(adapted.alpha, 0.8, 1e-12);
    assert_near(adapted.condition_number, 1 + pow(0.8 / 0.2, 2),
                1e-6); // 1 + (alpha / (1 - alpha))^2
    settings.alpha = 0.5;
    assert_near(finish(start(cloud, cloud, settings, shift_by(0, 0, 0.01))).condition_number, 5,
                1e-6);
}

static void misuse_is_an_error_value(void **state) {
    (void)state;
    icp_cloud cloud = corner_cloud(30, 3, 7);
    icp_scan *scan = NULL;
    icp_run *run = NULL;
    assert_int_equal(icp_scan_create(&(icp_cloud){.dimension = 3}, 0, &scan), ICP_BAD_ARGUMENT);
    assert_int_equal(icp_scan_create(&cloud, 0, &scan), ICP_OK);
    icp_settings settings = settings_for(ICP_GICP); // but the scan has no normals
    assert_int_equal(icp_run_create(scan, scan, &settings, icp_pose_identity(), &run),
                     ICP_BAD_ARGUMENT);
    assert_int_equal(icp_scan_estimate_normals(scan, ICP_MAX_NEIGHBORS + 1, 0), ICP_BAD_ARGUMENT);
    assert_int_equal(icp_cloud_downsample(&(icp_cloud){0}, NAN, NULL, &cloud), ICP_BAD_ARGUMENT);
    icp_scan_destroy(scan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gradient_is_that_of_the_textbook_cost),
        cmocka_unit_test(the_hessian_is_the_curvature_at_a_perfect_fit),
        cmocka_unit_test(every_method_recovers_a_random_motion),
        cmocka_unit_test(the_symmetric_step_is_exact_for_right_pairs),
        cmocka_unit_test(trimming_keeps_exactly_the_nearest_share),
        cmocka_unit_test(locked_axes_stay_and_the_others_converge),
        cmocka_unit_test(genz_adapts_alpha_to_the_share_of_planar_pairs),
        cmocka_unit_test(misuse_is_an_error_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
