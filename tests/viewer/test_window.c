// The window, by keyboard and mouse.
#include "driver.h"
#include "viewer/screen/screen.h"

#include <stdlib.h>
#include <string.h>

static void keys_and_the_timeline_step_through_the_run(void **state) {
    (void)state;
    window *shell = open_view("case=outliers");
    assert_shows(shell, "Iteration 0 of 14");
    assert_shows(shell, "Thirty source points");
    assert_null(find_text(shell, "but the pose is"));
    press(shell, SDLK_RIGHT, 0);
    press(shell, SDLK_RIGHT, 0);
    press(shell, SDLK_LEFT, 0);
    assert_shows(shell, "Iteration 1 of 14");
    press(shell, SDLK_SPACE, 0);
    assert_shows(shell, "Residual fell to 1.12 m, but the pose is 71.4° and 2.66 m off");
    assert_shows(shell, "misaligned");
    press(shell, SDLK_HOME, 0);
    area curve = region_of(shell, TIMELINE)->box;
    drag(shell, spot_in(curve, 0.1, 0.5), spot_in(curve, 0.5, 0.5), SDL_BUTTON_LEFT);
    assert_shows(shell, "Iteration 7 of 14");
}

static void the_phases_match_then_reject_then_move(void **state) {
    (void)state;
    window *shell = open_view("case=outliers threshold=0.5");
    assert_int_equal(count_marks(shell, SQUARE, BLUE), 102);
    assert_int_equal(count_marks(shell, DISC, ORANGE), 132);
    assert_int_equal(count_marks(shell, DISC, GHOST), 132);
    click(shell, "Phases");
    assert_shows(shell, ": match");
    assert_int_equal(count_marks(shell, CROSS, RED), 0);
    press(shell, SDLK_RIGHT, 0);
    assert_int_equal(count_marks(shell, CROSS, RED), 30);
    press(shell, SDLK_RIGHT, 0);
    assert_shows(shell, ": move");
    const recording *made = active_recording(shell->state);
    assert_same_pose(moment_of(shell->state, made).pose, made->frames[0].pose, 0);
    shell->state->position += 0.5;
    double whole = icp_pose_distance(made->frames[0].pose, made->frames[1].pose, made->extent);
    assert_near(
        icp_pose_distance(moment_of(shell->state, made).pose, made->frames[0].pose, made->extent),
        whole / 2, whole / 100);
}

static spot source_point(const window *shell, size_t i) {
    const recording *made = active_recording(shell->state);
    return project(&region_of(shell, SCENE)->view,
                   transform(moment_of(shell->state, made).pose, made->sample.points[i]));
}

static void hovering_gives_what_the_trace_says(void **state) {
    (void)state;
    window *shell = open_view("case=outliers threshold=0.5");
    const cJSON *pairs =
        item_at(icp("case=outliers threshold=0.5 trace=true"), "history.0.correspondences");
    hover(shell, source_point(shell, 120));
    assert_shows(shell, phrase_of("source 120 → target %g", number_at(pairs, "target.120")).text);
    assert_shows(shell, phrase_of("distance %.3g m", number_at(pairs, "distance.120")).text);
    assert_shows(shell, "weight 0, rejected: too far");
    type(shell, "ii");
    assert_shows(shell, "source 1 →");
}

static void layers_show_classes_gates_and_free_directions(void **state) {
    (void)state;
    window *shell = open_view("case=corridor_door method=genz");
    assert_true(count_marks(shell, TRIANGLE, INK) > 10);
    assert_shows(shell, phrase_of("alpha = %.2f", number_at(icp("case=corridor_door method=genz"),
                                                            "history.0.alpha"))
                            .text);
    click(shell, "Non-planar");
    assert_int_equal(count_marks(shell, TRIANGLE, INK), 0);
    click(shell, "Gate");
    assert_true(count_marks(shell, RING, translucent(SKY, 0.8)) > 5);
    shell = open_view("case=symmetric_ring");
    assert_shows(shell, "free to turn");
    click(shell, "Normals");
    const recording *made = active_recording(shell->state);
    assert_near(fabsf(made->patches[0].normal[0]), 1, 1e-3);
    assert_shows(open_view("case=corridor_wall_3d"), "free to slide");
}

static void the_camera_follows_the_mouse(void **state) {
    (void)state;
    window *shell = open_view("case=good_init iteration=last");
    spot before = source_point(shell, 30);
    spot empty = spot_in(region_of(shell, SCENE)->box, 0.8, 0.3);
    drag(shell, empty, shifted(empty, -40, -25), SDL_BUTTON_LEFT);
    spot after = source_point(shell, 30);
    assert_near(after.x - before.x, -40, 1);
    assert_near(after.y - before.y, -25, 1);
    double scale = region_of(shell, SCENE)->view.scale;
    hover(shell, after);
    push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = 2}});
    settle(shell);
    assert_near(region_of(shell, SCENE)->view.scale / scale, 1.44, 1e-9);
    assert_near(source_point(shell, 30).x, after.x, 1);

    shell = open_view("case=good_init_3d");
    double azimuth = shell->state->eye.azimuth;
    drag(shell, empty, shifted(empty, 50, 0), SDL_BUTTON_LEFT);
    press(shell, SDLK_RIGHT, KMOD_LALT);
    assert_near(shell->state->eye.azimuth, azimuth - 20 + 15, 0.5);
    click(shell, "Side");
    assert_near(region_of(shell, SCENE)->view.axes.y.z, 1, 1e-12);
}

static void assert_window_agrees_with_icp(window *shell) {
    const char *request_text =
        json_print_line(shell->state->panes[shell->state->active].wanted.request);
    const cJSON *result = document_of(phrase_of("icp --parameters '%s'", request_text).text);
    assert_same_pose(last_frame(active_recording(shell->state))->pose, pose_of(result), 0);
    cJSON_free((void *)request_text);
}

static void dragging_the_start_shows_the_outcome(void **state) {
    (void)state;
    window *shell = open_view("case=bad_init");
    spot pivot = spot_in(region_of(shell, MOVE_HANDLE)->box, 0.5, 0.5);
    spot knob = spot_in(region_of(shell, TURN_HANDLE)->box, 0.5, 0.5);
    drag(shell, knob, shifted(pivot, pivot.y - knob.y, knob.x - pivot.x),
         SDL_BUTTON_LEFT); // a quarter turn back
    const recording *made = active_recording(shell->state);
    assert_near(made->frames[0].measures[ROTATION_ERROR], 0, 2.5);
    assert_near(spot_in(region_of(shell, MOVE_HANDLE)->box, 0.5, 0.5).x, pivot.x, 1);
    spot true_place =
        project(&region_of(shell, SCENE)->view, transform(made->truth.pose, made->centroid));
    drag(shell, pivot, true_place, SDL_BUTTON_LEFT);
    made = active_recording(shell->state);
    assert_near(moment_of(shell->state, made).frame->measures[TRANSLATION_ERROR], 0, 0.1);
    assert_int_equal(moment_of(shell->state, made).index, made->frame_count - 1);
    type(shell, "qqdw");
    assert_window_agrees_with_icp(shell);
}

static void the_controls_change_the_run(void **state) {
    (void)state;
    window *shell = open_view("case=outliers");
    type(shell, "TTTTmkKKn");
    assert_string_equal(setting_text(shell, "threshold"), "0.5");
    assert_string_equal(setting_text(shell, "method"), "\"point_to_plane\"");
    assert_string_equal(setting_text(shell, "kernel"), "\"tukey\"");
    assert_string_equal(setting_text(shell, "noise"), "0.002");
    assert_window_agrees_with_icp(shell);
    click(shell, "Reset");
    assert_shows(shell, "71.4°");
    type(shell, "t");
    click(shell, "Remedy");
    assert_shows(shell, "trusted");
    assert_null(find_text(shell, "but the pose is"));
}

static void two_settings_share_one_timeline(void **state) {
    (void)state;
    window *shell = open_view("case=outliers iteration=last");
    click(shell, "Compare");
    assert_shows(shell, "A  71.4°");
    assert_shows(shell, "B  0°");
    press(shell, SDLK_HOME, 0);
    assert_shows(shell, "A  2°");
    assert_shows(shell, "B  2°");
    press(shell, SDLK_TAB, 0);
    assert_shows(shell, "threshold of A");
    type(shell, "v");
    assert_null(find_text(shell, "B  "));
}

static void a_comparison_names_its_difference_and_keeps_its_starts(void **state) {
    (void)state;
    window *shell = open_view("case=bad_init compare.init.rotation_deg=30");
    assert_shows(shell, "start at 110°");
    type(shell, "q");
    assert_shows(shell, "start at 110°");
    assert_shows(shell, "start at 35°");
    shell = open_view("case=bad_init threshold=[10,0.5]");
    type(shell, "qrr");
    assert_near(active_recording(shell->state)->frames[0].measures[ROTATION_ERROR], 95, 1e-9);
}

static void a_click_on_the_basin_runs_that_start(void **state) {
    (void)state;
    window *shell = open_view("case=good_init remedy=true max_iterations=8");
    type(shell, "b");
    area map = region_of(shell, BASIN_MAP)->box;
    drag(shell, spot_in(map, 0.51, 0.49), spot_in(map, 0.51, 0.49), SDL_BUTTON_LEFT);
    assert_shows(shell, "trusted");
    drag(shell, spot_in(map, 0.875, 0.49), spot_in(map, 0.875, 0.49), SDL_BUTTON_LEFT);
    assert_near(active_recording(shell->state)->frames[0].measures[ROTATION_ERROR], 135, 4);
    assert_shows(shell, "misaligned");
    assert_int_equal(shell->state->panes[0].map.size, 100);
    push((SDL_Event){.text = {SDL_TEXTINPUT, .text = "t"}});
    window_turn(shell, 0);
    assert_shows(shell, "Trying the starts");
}

static void the_copied_command_opens_the_same_screen(void **state) {
    (void)state;
    window *shell = open_view("case=outliers_3d max_iterations=5");
    type(shell, "Tevk+8lp");
    press(shell, SDLK_LEFT, 0);
    type(shell, "c");
    char *copied = SDL_GetClipboardText();
    phrase words = {""};
    for (const char *c = copied + strlen("./experiment view "); *c != '\0'; c++) {
        append(&words, "%.*s", *c != '\'', c);
    }
    icp_pose poses[] = {moment_of(shell->state, shell->state->panes[0].shown).pose,
                        moment_of(shell->state, shell->state->panes[1].shown).pose};
    spot point = source_point(shell, 5);
    unsigned layers = shell->state->layers;
    SDL_free(copied);
    shell = open_view(words.text);
    for (int i = 0; i < PANES; i++) {
        assert_same_pose(moment_of(shell->state, shell->state->panes[i].shown).pose, poses[i], 0);
    }
    assert_near(source_point(shell, 5).x, point.x, 0.1);
    assert_int_equal(shell->state->layers, layers);
}

static void dropped_files_are_registered_and_their_names_stay_text(void **state) {
    (void)state;
    window *shell = open_view("");
    test_path odd = write_scratch_text("it's $(a) \xFF.csv", "0,0\n1,0\n0,2\n3,3\n");
    drop(shell, odd.text);
    assert_shows(shell, "target.");
    drop(shell, write_scratch_text("b.csv", "0.1,0\n1.1,0\n0.1,2\n3.1,3\n").text);
    assert_near(last_frame(active_recording(shell->state))->pose.translation.x, 0.1, 1e-6);
    assert_shows(shell, "onto b.csv");
    char *line = reproducing_command(shell->state);
    assert_contains(line, "it'\\''s $(a) \xFF.csv' target=");
    free(line);
    drop(shell, odd.text);
    drop(shell, write_scratch_text("b.csv", "no points").text);
    assert_contains(shell->state->notice.text, "b.csv");
    assert_true(shell->state->gallery);
}

static void the_gallery_opens_a_case_and_help_lists_the_keys(void **state) {
    (void)state;
    window *shell = open_view("");
    click(shell, "A square");
    assert_shows(shell, "ambiguous");
    type(shell, "g");
    press(shell, SDLK_RIGHT, 0);
    press(shell, SDLK_DOWN, 0);
    press(shell, SDLK_RETURN, 0);
    assert_shows(shell, "Thirty source points");
    type(shell, "?");
    for (const action *entry = actions; entry->keys != NULL; entry++) {
        assert_true(!(entry->where & PAIR) || find_text(shell, entry->help));
    }
    press(shell, SDLK_ESCAPE, 0);
    assert_null(find_text(shell, "Keys and mouse"));
}

static void the_window_answers_during_a_run_and_rests_when_idle(void **state) {
    (void)state;
    window *shell = open_view_without_waiting(
        "case=corridor_wall_3d method=gicp max_iterations=10000 translation_tolerance=0");
    push((SDL_Event){.text = {SDL_TEXTINPUT, .text = "?"}});
    window_turn(shell, 0);
    window_turn(shell, 0);
    assert_shows(shell, "Keys and mouse");
    assert_true(shell->state->panes[0].busy);

    shell = open_view("case=good_init");
    size_t frames = shell->frames;
    window_turn(shell, 30);
    assert_int_equal(shell->frames, frames);
}

static void random_input_keeps_the_state_sound(void **state) {
    (void)state;
    static const char keys[] = " padswqeTtMmKkNnrRv123456789Ii+-fzxoclg?";
    static const SDL_Keycode others[] = {SDLK_LEFT,   SDLK_RIGHT, SDLK_TAB,
                                         SDLK_RETURN, SDLK_END,   SDLK_ESCAPE};
    window *shell = open_view("case=good_init size=[1024,640]");
    random_stream stream = {7};
    for (int i = 0; i < 150; i++) { // without waiting, so that input overtakes the workers
        Sint32 x = (Sint32)random_index(&stream, 1024);
        Sint32 y = 45 + (Sint32)random_index(&stream, 595);
        push((SDL_Event){
            .text = {SDL_TEXTINPUT, .text = {keys[random_index(&stream, sizeof keys - 1)]}}});
        push(
            (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = others[random_index(&stream, 6)]}}});
        push((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = y, .y = x / 2}});
        push((SDL_Event){.button = {i % 2 ? SDL_MOUSEBUTTONUP : SDL_MOUSEBUTTONDOWN,
                                    .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
        shell->last_frame = 0;
        window_turn(shell, 0);
        assert_true(isfinite(timeline_position(shell->state) + length(shell->state->eye.centre)));
    }
    settle(shell);
    assert_window_agrees_with_icp(shell);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_the_timeline_step_through_the_run),
        cmocka_unit_test(the_phases_match_then_reject_then_move),
        cmocka_unit_test(hovering_gives_what_the_trace_says),
        cmocka_unit_test(layers_show_classes_gates_and_free_directions),
        cmocka_unit_test(the_camera_follows_the_mouse),
        cmocka_unit_test(dragging_the_start_shows_the_outcome),
        cmocka_unit_test(the_controls_change_the_run),
        cmocka_unit_test(two_settings_share_one_timeline),
        cmocka_unit_test(a_comparison_names_its_difference_and_keeps_its_starts),
        cmocka_unit_test(a_click_on_the_basin_runs_that_start),
        cmocka_unit_test(the_copied_command_opens_the_same_screen),
        cmocka_unit_test(dropped_files_are_registered_and_their_names_stay_text),
        cmocka_unit_test(the_gallery_opens_a_case_and_help_lists_the_keys),
        cmocka_unit_test(the_window_answers_during_a_run_and_rests_when_idle),
        cmocka_unit_test(random_input_keeps_the_state_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
