// Saved results in the viewer, ours and those of a student's program.
#include "driver.h"

static void a_saved_trace_replays_as_the_run_did(void **state) {
    (void)state;
    const char *settings = "case=outliers threshold=3 trim=0.9 method=genz kernel=huber";
    experiment(phrase_of("icp %s trace=true --output saved.json", settings).text);
    window *shell =
        open_view(phrase_of("%s compare=%s", settings, scratch_path("saved.json").text).text);
    const recording *live = shell->state->panes[0].shown;
    const recording *saved = shell->state->panes[1].shown;
    assert_int_equal(saved->frame_count, live->frame_count);
    for (size_t i = 0; i < live->frame_count; i++) {
        assert_same_pose(saved->frames[i].pose, live->frames[i].pose, 0);
        assert_memory_equal(saved->frames[i].measures, live->frames[i].measures,
                            sizeof live->frames[i].measures);
        for (size_t j = 0; j < live->sample.count; j++) {
            assert_int_equal(saved->frames[i].pairs[j].class, live->frames[i].pairs[j].class);
            assert_near(saved->frames[i].pairs[j].distance, live->frames[i].pairs[j].distance,
                        1e-5);
            assert_near(saved->frames[i].pairs[j].weight, live->frames[i].pairs[j].weight, 1e-5);
        }
    }
}

#define POINTS_AND_TRUTH                                                                           \
    "\"trace\":{\"source\":[[0,0],[2,0],[0,1],[9,9]],\"target\":[[0.3,0],[2.3,0],[0.3,1]],"        \
    "\"truth\":[[1,0,0.3],[0,1,0],[0,0,1]]}"
#define IDENTITY "\"T_target_source\":[[1,0,0],[0,1,0],[0,0,1]]"

static void points_and_poses_are_enough(void **state) {
    (void)state;
    window *shell = open_view("");
    drop(shell,
         write_scratch_text("mine.json",
                            "{" POINTS_AND_TRUTH ",\"history\":[{" IDENTITY ",\"threshold\":1},"
                            "{\"T_target_source\":[[1,0,0.3],[0,1,0],[0,0,1]]}]}")
             .text);
    const frame *first = &active_recording(shell->state)->frames[0];
    assert_near(first->measures[RESIDUAL], 0.3, 1e-6);
    assert_near(first->measures[COVERAGE], 0.75, 0);
    assert_near(first->measures[TRANSLATION_ERROR], 0.3, 1e-12);
    assert_int_equal(count_marks(shell, CROSS, RED), 1);
    assert_null(find_text(shell, "on the last pose"));
    type(shell, "t");
    assert_shows(shell, "replayed as it is");
    document_of("plot result=mine.json export=mine.svg");
}

static void a_broken_trace_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const broken[][2] = {
        {"{\"history\":[]}", "trace=true"},
        {"{\"trace\":{\"source\":[[0,0]],\"target\":[[0,null]]}}", "trace.target: point 1"},
        {"{" POINTS_AND_TRUTH "}", "history: must be"},
        {"{" POINTS_AND_TRUTH ",\"history\":[{" IDENTITY "},{}]}",
         "history[1]: T_target_source is missing"},
        {"{" POINTS_AND_TRUTH ",\"history\":[{\"T_target_source\":[[1,0,0],[0,1,0],[4,0,1]]}]}",
         "transposed"},
        {"{" POINTS_AND_TRUTH ",\"history\":[{" IDENTITY ",\"classes\":\"aa\"}]}",
         "classes: must be 4"},
        {"{" POINTS_AND_TRUTH ",\"history\":[{" IDENTITY
         ",\"correspondences\":{\"target\":[0,1,2,3]}}]}",
         "correspondences.target"},
    };
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) {
        write_scratch_text("broken.json", broken[i][0]);
        assert_refused("view result=broken.json export=broken.png", broken[i][1]);
        assert_false(file_exists(scratch_path("broken.png").text));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_trace_replays_as_the_run_did),
        cmocka_unit_test(points_and_poses_are_enough),
        cmocka_unit_test(a_broken_trace_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
