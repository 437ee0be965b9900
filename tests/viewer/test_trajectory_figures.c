// plot on the results of odometry and evaluate, and reproduce --experiment genz.
#include "driver.h"
#include "viewer/commands/genz.h"
#include "viewer/draw/journey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool are_equal(const char *first, const char *second) {
    return experiment(phrase_of("--version && cmp %s %s", first, second).text).status == 0;
}

static void draw_small(const char *result, const char *picture) {
    document_of(phrase_of("plot result=%s export=%s pixel_ratio=0.5", result, picture).text);
}

static void a_camera_path_is_seen_from_above_at_equal_scale(void **state) {
    (void)state;
    icp_vector places[] = {{0, 0, 0}, {0, -9, 300}, {200, -20, 300}};
    ground_plan plan = plan_for((track){places, 3}, (track){NULL, 0});
    chart plot = plan_chart(&plan, (area){0, 0, 700, 400}, "m");
    assert_string_equal(plot.across.title.text, "x (m)");
    assert_string_equal(plot.up.title.text, "z (m)");
    spot corner = plan_spot(&plan, &plot, places[1]);
    assert_near((plan_spot(&plan, &plot, places[0]).y - corner.y) / 300,
                (plan_spot(&plan, &plot, places[2]).x - corner.x) / 200, 1e-9);
}

// It climbs more than it bends. The quarter turn must not make a left bend of a right one.
static void a_straight_road_lies_along_the_page(void **state) {
    (void)state;
    icp_vector places[] = {{0, 0, 0}, {1, -8, 400}};
    ground_plan plan = plan_for((track){places, 2}, (track){places, 2});
    chart plot = plan_chart(&plan, (area){0, 0, 700, 400}, "m");
    assert_string_equal(plot.across.title.text, "z (m)");
    assert_string_equal(plot.up.title.text, "−x (m)");
    assert_true(plan_spot(&plan, &plot, places[1]).y > plan_spot(&plan, &plot, places[0]).y);
}

static void a_corridor_is_also_stretched_and_its_failure_named(void **state) {
    (void)state;
    journey trip = {{"Title"},
                    .unit = "m",
                    .estimate = {(icp_vector[]){{0, 0, 0}, {0.2, 0.1, 0.4}}, 2},
                    .truth = {(icp_vector[]){{0, 0, 0}, {35, 0, 0.02}}, 2},
                    .times = (double[]){0, 1},
                    .failures = &(failed_stretch){ICP_SLIDING, 0, 1},
                    .failure_count = 1};
    window shell = {.list = canvas_open_list(900, 600, 1)};
    draw_journey(&shell.list, &trip);
    assert_shows(&shell, "equal scale");
    assert_shows(&shell, "stretched");
    assert_shows(&shell, "y (m)");
    assert_shows(&shell, "degenerate");
    canvas_close_list(&shell.list);
}

static void evaluate_is_drawn_from_its_trace_or_its_files_or_its_statistics(void **state) {
    (void)state;
    write_scratch_text("a.tum", "0 0 0 0 0 0 0 1\n1 1 0.1 0 0 0 0 1\n2 2 1.3 0 0 0 0 1\n");
    write_scratch_text("b.tum", "0 0 0 0 0 0 0 1\n1 1 0 0 0 0 0 1\n2 2 1 0 0 0 0 1\n");
    experiment("evaluate estimate=a.tum truth=b.tum trace=true --output traced.json");
    experiment("evaluate estimate=a.tum truth=b.tum --output plain.json");
    draw_small("plain.json", "plain.png");
    write_scratch_text("b.tum", "0 0 0 0 0 0 0 1\n1 1 0 0 0 0 0 1\n2 2 1.1 0 0 0 0 1\n");
    draw_small("plain.json", "changed.png");
    remove(scratch_path("b.tum").text);
    draw_small("plain.json", "gone.png");
    draw_small("traced.json", "traced.png");
    assert_true(are_equal("plain.png", "traced.png"));
    assert_false(are_equal("plain.png", "changed.png"));
    assert_false(are_equal("plain.png", "gone.png"));
    assert_refused("plot result=traced.json export=no.png measures=alpha", "holds no alpha");
    assert_refused("plot result=plain.json export=no.png measures=alpha", "holds no alpha");
}

static void odometry_finds_its_truth_in_a_longer_file(void **state) {
    (void)state;
    document_of("simulate case=corridor_2d frames=8 folder=walk");
    experiment("odometry scans=walk truth=walk/poses.txt frames=6 --output walk.json");
    document_of("plot result=walk.json export=walk.svg measures=translation_error,iterations");
    remove(scratch_path("walk/poses.txt").text);
    assert_refused("plot result=walk.json export=no.png measures=translation_error",
                   "holds no translation_error");
    draw_small("walk.json", "walk.png");
    document_of("odometry case=corridor_2d frames=6 | \"$ICPLAB_PROGRAM\" plot result=- "
                "export=case.pdf measures=translation_error");
}

static void damaged_results_are_refused(void **state) {
    (void)state;
    static const char *const damaged[][2] = {
        {"{\"failed_intervals\":[],\"history\":[]}", "nothing to draw"},
        {"{\"failed_intervals\":[],\"history\":[{\"time\":0}]}", "frame 0"},
        {"{\"matched_by\":\"row\",\"positions\":{\"estimate\":[[0,0],[1]]}}", "position 1"},
        {"{\"matched_by\":\"row\",\"parameters\":[1]}", "no APE"},
    };
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++) {
        write_scratch_text("damaged.json", damaged[i][0]);
        assert_refused("plot result=damaged.json export=no.png", damaged[i][1]);
    }
    assert_false(file_exists(scratch_path("no.png").text));
}

static void a_spread_skips_what_is_undefined(void **state) {
    (void)state;
    spread found = spread_of((double[]){4, NAN, 1, 10, 2}, 5);
    assert_near(found.lowest, 1, 0);
    assert_near(found.median, 3, 0);
    assert_near(found.highest, 10, 0);
    assert_true(isnan(spread_of((double[]){NAN}, 1).median));
}

static void the_text_says_where_the_order_differs(void **state) {
    (void)state;
    static trial trials[SCENES * VARIANTS * 2];
    static const double errors[PRESETS] = {0.1, 1, 2, 3, 4, 5, 6, 2.1, 7};
    for (int i = 0; i < 2 * PRESETS; i++) {
        trials[i].statistics[APE_RMSE] = errors[i / 2];
    }
    FILE *stream = fopen(scratch_path("order.md").text, "w");
    write_order(stream, &(study){2, 0, trials}, 0);
    fclose(stream);
    const char *text = contents(scratch_path("order.md").text);
    assert_contains(text, "`default`, `kiss`, `genz`, `zhang`, `genz_fixed_alpha`");
    assert_contains(text,
                    "`genz` ahead of `kiss`. Here it is behind (2 against 1 m), on every seed.");
    assert_contains(text, "`genz` ahead of `zhang`. Here they are level");
    assert_contains(text, "in 3 of 6 pairs");
}

// The value in this column of the first row that starts so.
static double table_at(const char *name, const char *start, int column) {
    const char *cell = strstr(contents(scratch_path(name).text), start);
    for (int i = 0; cell != NULL && i < column; i++) {
        cell = strchr(cell + 1, ',');
    }
    return cell ? strtod(cell + 1, NULL) : NAN;
}

static void reproduce_genz_equals_odometry_on_any_number_of_threads(void **state) {
    (void)state;
    setenv("OMP_NUM_THREADS", "1", 1);
    document_of("reproduce --experiment genz folder=one seeds=1 frames=2");
    setenv("OMP_NUM_THREADS", "3", 1);
    const cJSON *files =
        item_at(document_of("reproduce --experiment genz folder=three seeds=1 frames=2"), "files");
    unsetenv("OMP_NUM_THREADS");
    for (const cJSON *file = files->child; file->next != NULL; file = file->next) { // but the index
        assert_true(
            are_equal(file->valuestring, phrase_of("one%s", strchr(file->valuestring, '/')).text));
    }
    const cJSON *alone =
        document_of("odometry case=street preset=gicp configuration=outdoor seed=1 frames=2");
    assert_near(table_at("one/genz/table.csv", "street,gicp,", 3 + 3 * APE_RMSE),
                number_at(alone, "ape.rmse"), 0);
    assert_contains(contents(scratch_path("one/genz/report.md").text), "quick run");
    assert_contains(contents(scratch_path("one/genz/paper.md").text), "not results of ICP Lab");
    write_scratch_text("one/summary.csv", "mine");
    assert_refused("reproduce folder=one", "summary.csv exists");
    remove(scratch_path("one/genz/reproduced.json").text);
    assert_refused("reproduce --experiment genz folder=one", "report.md exists");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_path_is_seen_from_above_at_equal_scale),
        cmocka_unit_test(a_straight_road_lies_along_the_page),
        cmocka_unit_test(a_corridor_is_also_stretched_and_its_failure_named),
        cmocka_unit_test(evaluate_is_drawn_from_its_trace_or_its_files_or_its_statistics),
        cmocka_unit_test(odometry_finds_its_truth_in_a_longer_file),
        cmocka_unit_test(damaged_results_are_refused),
        cmocka_unit_test(a_spread_skips_what_is_undefined),
        cmocka_unit_test(the_text_says_where_the_order_differs),
        cmocka_unit_test(reproduce_genz_equals_odometry_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
