// view export=, plot and reproduce, as whole programs with no display.
#include "driver.h"
#include "viewer/draw/report.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

static void assert_starts_with(const char *name, const char *signature) {
    char start[8] = "";
    FILE *file = fopen(scratch_path(name).text, "rb");
    assert_non_null(file);
    assert_int_equal(fread(start, 1, sizeof start, file), sizeof start);
    fclose(file);
    assert_memory_equal(start, signature, strlen(signature));
}

static size_t count_pixels(const char *name, colour wanted) {
    cairo_surface_t *image = cairo_image_surface_create_from_png(scratch_path(name).text);
    assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
    const colour *pixels = (const void *)cairo_image_surface_get_data(image);
    size_t count = 0;
    for (int i = 0;
         i < cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image); i++) {
        count += (pixels[i] | 0xFF000000U) == wanted;
    }
    cairo_surface_destroy(image);
    return count;
}

static void every_format_is_written_and_the_same_each_time(void **state) {
    (void)state;
    static const char *const formats[][2] = {
        {"a.PNG", "\x89PNG"}, {"a.svg", "<?xml"}, {"a.pdf", "%PDF"}};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        const char *name = formats[i][0];
        const cJSON *written =
            document_of(phrase_of("view case=corridor_wall_3d export=%s", name).text);
        assert_string_equal(text_at(written, "files.0"), name);
        assert_starts_with(name, formats[i][1]);
        assert_int_equal(
            experiment(phrase_of("view case=corridor_wall_3d export=again_%s && cmp %s again_%s",
                                 name, name, name)
                           .text)
                .status,
            0);
    }
}

static void the_iteration_picks_the_picture(void **state) {
    (void)state;
    document_of("view case=outliers iteration=0 export=first.png pixel_ratio=1");
    document_of("view case=outliers export=last.png pixel_ratio=1");
    assert_true(count_pixels("first.png", BLUE) > 100 && count_pixels("first.png", ORANGE) > 500);
    assert_true(count_pixels("last.png", RED) >
                count_pixels("first.png", RED) + 10000); // the warning
}

static void a_gif_is_an_animation(void **state) {
    (void)state;
    document_of("view case=good_init export=run.gif size=[820,512]");
    GifFileType *gif = DGifOpenFileName(scratch_path("run.gif").text, NULL);
    assert_non_null(gif);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->SWidth, 820);
    assert_int_equal(gif->ImageCount, 1 + 2 * 12);
    assert_true(memcmp(gif->SavedImages[1].RasterBits, gif->SavedImages[9].RasterBits,
                       (size_t)820 * 512) != 0);
    DGifCloseFile(gif, NULL);
}

static void without_a_display_view_names_export(void **state) {
    (void)state;
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    outcome ran = experiment("view case=outliers");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.errors, "no display");
    assert_contains(ran.errors, "export=");
    assert_string_equal(ran.output, "");
}

static void bad_requests_write_nothing(void **state) {
    (void)state;
    assert_refused("view case=outliers export=no.jpg", "must end in");
    assert_refused("view case=outlier export=no.png", "did you mean");
    assert_refused("view case=outliers export=no.png size=[9,9]", "size:");
    assert_refused("view case=outliers export=no.png compare.metod=gicp",
                   "compare: unknown parameter");
    assert_refused("view case=outliers export=no.png camera=[1,2]", "camera:");
    assert_refused("view case=outliers export=missing/no.png", "cannot write");
    assert_refused("view result=r.json threshold=1 export=no.png", "replayed as it is");
    experiment("cases --output cases.json");
    assert_refused("plot result=cases.json export=no.png", "nothing to draw");
    write_scratch_text("short.json", "{\"vary\":{\"trim\":[1,2]},\"runs\":[{\"rmse\":1}]}");
    assert_refused("plot result=short.json export=no.png", "do not match");
    assert_refused("view case=outliers export=no.png --output ./no.png", "takes the JSON");
    experiment("icp case=outliers > result.svg");
    assert_refused("plot result=result.svg export=no.png measures=alpha", "holds no alpha");
    assert_refused("plot result=result.svg export=result.svg", "not overwritten");
    assert_false(file_exists(scratch_path("no.png").text));
}

static void one_command_sweeps_and_plots(void **state) {
    (void)state;
    const cJSON *sweep = document_of("sweep case=bad_init vary.init.rotation_deg=[-90,0,20,90] "
                                     "vary.method=[point_to_point,gicp] export=angle.png");
    assert_int_equal(length_at(sweep, "runs"), 8);
    assert_true(count_pixels("angle.png", BLUE) > 1000 && count_pixels("angle.png", ORANGE) > 1000);
    document_of("icp case=outliers | \"$ICPLAB_PROGRAM\" plot result=- export=curves.pdf");
    assert_starts_with("curves.pdf", "%PDF");
}

static window drawn_report(const char *arguments) {
    const cJSON *sweep = document_of(arguments);
    const cJSON *rows[100];
    report charts = {{"Title"}, "mm", item_at(sweep, "vary"), rows, 0, 0xF};
    for (const cJSON *row = item_at(sweep, "runs")->child; row != NULL; row = row->next) {
        rows[charts.row_count++] = row;
    }
    window shell = {.list = canvas_open_list(900, 600, 1)};
    draw_report(&shell.list, &charts);
    return shell;
}

static void charts_have_titles_units_and_a_legend(void **state) {
    (void)state;
    window shell =
        drawn_report("sweep case=outliers vary.method=[gicp,genz] vary.threshold=[0.1,1,10]");
    assert_shows(&shell, "threshold (mm)");
    assert_shows(&shell, "residual, RMSE (mm)");
    assert_shows(&shell, "rotation error (°)");
    assert_shows(&shell, "method = genz");
    canvas_close_list(&shell.list);
}

// With no iterations the rotation error is the start's, so it must rise to the right.
static void a_heat_map_has_its_cells_in_place(void **state) {
    (void)state;
    window shell = drawn_report("sweep case=good_init max_iterations=0 vary.seed=[1,2,3,4,5,6,7,8] "
                                "vary.init.rotation_deg=[20,30,40,50,60,70,80,90,100]");
    const colour *images[8] = {0};
    int columns = 0;
    size_t count = 0;
    for (size_t i = 0; i < shell.list.count && count < 8; i++) {
        const draw_command *drawn = &shell.list.commands[i];
        if (drawn->kind == IMAGE) {
            images[count++] = drawn->pixels;
            columns = drawn->columns;
        }
    }
    assert_int_equal(count, 8); // a colour bar and a map for each measure
    assert_memory_equal(images[5], (colour[]){heat_colour(0)}, sizeof(colour));
    assert_memory_equal(images[5] + columns - 1, (colour[]){heat_colour(1 / 1.04)}, sizeof(colour));
    canvas_close_list(&shell.list);
}

static void reproduce_writes_every_case_and_spares_other_work(void **state) {
    (void)state;
    write_scratch_text("summary.csv", "mine");
    assert_refused("reproduce folder=.", "not from an earlier reproduce");
    const cJSON *files = item_at(document_of("reproduce --experiment icp folder=all"), "files");
    for (const cJSON *file = files->child; file != NULL; file = file->next) {
        assert_true(file_exists(scratch_path(file->valuestring).text));
    }
    assert_starts_with("all/symmetric_ring_3d/figure.png", "\x89PNG");
    assert_contains(contents(scratch_path("all/summary.csv").text),
                    "\noutliers,false,converged,14,1.11719399");
    assert_near(number_at(document_of("icp case=all/outliers/case.json"), "rmse"), 1.117193995,
                1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_is_written_and_the_same_each_time),
        cmocka_unit_test(the_iteration_picks_the_picture),
        cmocka_unit_test(a_gif_is_an_animation),
        cmocka_unit_test(without_a_display_view_names_export),
        cmocka_unit_test(bad_requests_write_nothing),
        cmocka_unit_test(one_command_sweeps_and_plots),
        cmocka_unit_test(charts_have_titles_units_and_a_legend),
        cmocka_unit_test(a_heat_map_has_its_cells_in_place),
        cmocka_unit_test(reproduce_writes_every_case_and_spares_other_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
