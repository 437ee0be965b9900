// Playing a sequence, in the window and into files.
#include "core/statistics.h"
#include "driver.h"
#include "viewer/screen/screen.h"

#include <stdlib.h>
#include <string.h>

static const shown_scan *scan_on(const window *shell) {
    return &sequence_of(shell->state)->scans[current_scan(shell->state)];
}

static void it_plays_to_the_end_with_the_poses_of_odometry(void **state) {
    (void)state;
    window *shell = open_view("case=office_2d frames=40");
    assert_shows(shell, "Frame 39 of 39");
    assert_shows(shell, "APE of the whole path");
    odometry_job job;
    failure error;
    assert_true(
        open_odometry(&(request){shell->state->panes[0].wanted.request, NULL, 0}, &job, &error));
    for (size_t i = 0; i < 40; i++) {
        assert_true(begin_frame(&job, &error) && finish_frame(&job, &error));
        assert_same_pose(pose_of_scan(sequence_of(shell->state), i), job.estimate.poses[i], 0);
        assert_same_pose(sequence_of(shell->state)->scans[i].truth.pose, job.truth.poses[i], 1e-9);
    }
    odometry_job_free(&job);
    size_t whole_map = scan_on(shell)->map_before[WALLS];
    press(shell, SDLK_HOME, 0);
    press(shell, SDLK_RIGHT, 0);
    assert_shows(shell, "Frame 1 of 39");
    assert_in_range(scan_on(shell)->map_before[WALLS], 1, whole_map - 1);
}

static void it_plays_while_the_odometry_runs(void **state) {
    (void)state;
    window *shell = open_view_without_waiting("case=long_corridor preset=genz");
    while (sequence_of(shell->state)->count == 0 || current_scan(shell->state) == 0) {
        window_turn(shell, 10);
    }
    assert_shows(shell, "Working: frame");
    assert_true(shell->state->playing);
}

static void a_scans_iterations_end_at_its_pose(void **state) {
    (void)state;
    window *shell = open_view("case=corridor_2d preset=genz frames=30 frame=20");
    for (int i = 0; i < 2; i++) { // the second is earlier, so the odometry starts again
        press(shell, i ? SDLK_DOWN : SDLK_RETURN, 0);
        assert_shows(shell, "Iteration 0 of");
        assert_int_equal(current_scan(shell->state), 20 - i);
        const recording *made = active_recording(shell->state);
        assert_true(made->frame_count > 1);
        assert_same_pose(last_frame(made)->pose, scan_on(shell)->made->frames[0].pose, 1e-9);
        for (size_t j = 0; j < made->frame_count * made->sample.count; j++) {
            const frame *step = &made->frames[j / made->sample.count];
            const shown_pair *pair = &step->pairs[j % made->sample.count];
            icp_vector point = transform(step->pose, made->sample.points[j % made->sample.count]);
            double apart = distance_between(point, made->clouds[TARGET].points[pair->target]);
            assert_near(apart, isfinite(pair->distance) ? pair->distance : 0, 1e-4);
        }
    }
    type(shell, "p");
    assert_shows(shell, ": match");
    press(shell, SDLK_ESCAPE, 0);
    assert_shows(shell, "Frame 19 of 29");
}

static void classes_and_failures_are_shown(void **state) {
    (void)state;
    window *shell = open_view("case=forest preset=genz frames=4");
    assert_shows(shell, "Alpha");
    assert_shows(shell, "Non-planar");
    assert_true(count_marks(shell, DISC, GREEN) > 0 && count_marks(shell, TRIANGLE, INK) > 0);
    type(shell, "M");
    assert_shows(shell, "kiss");
    assert_shows(shell, "Frame 3 of 3");
    assert_int_equal(count_marks(shell, TRIANGLE, INK), 0);

    shell = open_view("case=featureless_corridor_2d frames=20 frame=0");
    type(shell, "j");
    assert_shows(shell, "this pose is a guess");
    assert_shows(shell, "free to slide");
}

static void the_ceiling_is_kept_apart(void **state) {
    (void)state;
    const icp_cloud *map = sequence_of(open_view("case=straight_corridor frames=2")->state)->map;
    assert_true(map[FLOOR].count > 0 && map[WALLS].count > 0 && map[CEILING].count > 0);
    for (size_t i = 0; i < map[WALLS].count; i++) {
        assert_true(map[WALLS].points[i].z < 1.4); // the ceiling is 1.5 m above the sensor
    }
}

static void the_copied_command_opens_the_same_screen(void **state) {
    (void)state;
    const char *const inputs[] = {"", "w", "+", "w+", "p3u"};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        window *shell = open_view("case=office_2d frames=30 frame=25 seed=2");
        type(shell, inputs[i]);
        camera eye = shell->state->eye;
        char *line = reproducing_command(shell->state);
        phrase words = {""};
        for (const char *at = line + strlen("./experiment view "); *at != '\0'; at++) {
            append(&words, "%.*s", *at != '\'' && !(*at == ' ' && at[-1] == ','), at);
        }
        shell = open_view(words.text);
        char *again = reproducing_command(shell->state);
        assert_string_equal(again, line);
        assert_int_equal(current_scan(shell->state), 25);
        assert_near(distance_between(shell->state->eye.centre, eye.centre), 0, 1e-2);
        assert_near(shell->state->eye.width, eye.width, 1e-2);
        free(line);
        free(again);
    }
}

static void the_gallery_and_the_help_know_sequences(void **state) {
    (void)state;
    window *shell = open_view("");
    press(shell, SDLK_TAB, 0);
    click(shell, "Two bare walls");
    assert_shows(shell, "Frame 399 of 399");
    type(shell, "?");
    for (const action *entry = actions; entry->keys != NULL; entry++) {
        assert_int_equal(find_text(shell, entry->help) != NULL, (entry->where & SEQUENCE) != 0);
    }
    type(shell, "?g");
    click(shell, "Pairs");
    click(shell, "A square");
    assert_shows(shell, "ambiguous");
}

static void a_folder_plays_with_its_truth_and_an_unreadable_first_scan(void **state) {
    (void)state;
    test_path folder = scratch_path("drive");
    document_of(phrase_of("simulate case=office_2d frames=12 folder=%s", folder.text).text);
    write_scratch_text("drive/scans/000000.ply", "no points");
    const char *const truths[] = {"poses.txt", "poses_tum.txt"};
    for (int i = 0; i < 2; i++) {
        window *shell =
            open_view(phrase_of("scans=%s truth=%s/%s", folder.text, folder.text, truths[i]).text);
        assert_true(scan_on(shell)->made->frames[0].measures[TRANSLATION_ERROR] < 0.1);
        press(shell, SDLK_HOME, 0);
        type(shell, "ip");
        assert_shows(shell, "This scan cannot be used");
    }
    window *shell = open_view("");
    drop(shell, folder.text);
    assert_shows(shell, "Frame 11 of 11");
}

static void random_input_keeps_the_state_sound(void **state) {
    (void)state;
    static const char keys[] =
        "Left Right Up Down Return Space Home End p j J m M 1 4 7 9 u i I + f w z c g "
        "Escape Return Shift+Left Alt+Up";
    random_stream stream = {7};
    window *shell = open_view_without_waiting("case=corridor_2d frames=25 size=[820,512]");
    for (int i = 0; i < 200; i++) {
        press_key(shell->state, word_at(keys, (int)random_index(&stream, 30)).text);
        shell->state->gallery = false;
        free(shell->state->copied);
        shell->state->copied = NULL;
        shell->last_frame -= 200;
        window_turn(shell, 1);
        window_draw(shell);
        assert_true(!active_recording(shell->state) || current_scan(shell->state) < 25);
    }
    settle(shell);
}

static void figures_need_no_display_and_bad_requests_are_named(void **state) {
    (void)state;
    const char *const figures[][2] = {{"a.png", ""},
                                      {"a.svg", "frame=2 iteration=1"},
                                      {"a.pdf", "frame=0 follow=true"},
                                      {"a.gif", "size=[512,320]"}};
    for (int i = 0; i < 4; i++) {
        test_path path = scratch_path(figures[i][0]);
        document_of(
            phrase_of("view case=office_2d frames=4 %s export=%s", figures[i][1], path.text).text);
        assert_true(file_exists(path.text));
    }
    const char *const refusals[][2] = {{"case=office_2d frames=4 frame=4", "frame: the last is 3"},
                                       {"case=office_2d compare.seed=1", "compare is for a pair"},
                                       {"case=office_2d map=m.ply", "map is written by odometry"},
                                       {"case=office_2d truth=absent.txt", "absent.txt"},
                                       {"case=outliers frame=1", "frame is for a sequence"}};
    for (int i = 0; i < 5; i++) {
        assert_refused(
            phrase_of("view %s export=%s", refusals[i][0], scratch_path("b.png").text).text,
            refusals[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_plays_to_the_end_with_the_poses_of_odometry),
        cmocka_unit_test(it_plays_while_the_odometry_runs),
        cmocka_unit_test(a_scans_iterations_end_at_its_pose),
        cmocka_unit_test(classes_and_failures_are_shown),
        cmocka_unit_test(the_ceiling_is_kept_apart),
        cmocka_unit_test(the_copied_command_opens_the_same_screen),
        cmocka_unit_test(the_gallery_and_the_help_know_sequences),
        cmocka_unit_test(a_folder_plays_with_its_truth_and_an_unreadable_first_scan),
        cmocka_unit_test(random_input_keeps_the_state_sound),
        cmocka_unit_test(figures_need_no_display_and_bad_requests_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
