// What is drawn fits: no text is cut short, off the page, or on top of other text.
#include "driver.h"
#include "run/canned_cases.h"

#include <string.h>

// Labels in a scene go wherever the points do, so they may meet.
static void assert_tidy(const window *shell) {
    const draw_list *list = &shell->list;
    bool in_scene = false;
    for (size_t i = 0; i < list->count; i++) {
        const draw_command *text = &list->commands[i];
        in_scene = text->kind == CLIP ? text->box.width < list->page.width : in_scene;
        if (text->kind != TEXT_LINE) {
            continue;
        }
        if (strstr(text->text, "…") || !contains(list->page, spot_in(text->box, 0, 0)) ||
            !contains(list->page, spot_in(text->box, 1, 1)) || text->style.size * list->zoom < 10) {
            fail_msg("\"%s\" is cut off or too small", text->text);
        }
        for (size_t j = 0; j < i && !in_scene; j++) {
            if (list->commands[j].kind == TEXT_LINE &&
                overlap(inset(text->box, 1, 1), list->commands[j].box)) {
                fail_msg("\"%s\" is on top of \"%s\"", text->text, list->commands[j].text);
            }
        }
    }
}

static void every_case_fits_the_smallest_window(void **state) {
    (void)state;
    for (const canned_case *canned = canned_cases; canned->name != NULL; canned++) {
        window *shell =
            open_view(phrase_of("case=%s size=[1024,640] iteration=last", canned->name).text);
        assert_tidy(shell);
        type(shell, "l");
        assert_tidy(shell);
        type(shell, "v");
        press(shell, SDLK_ESCAPE, 0); // a notice lies on top of the page by design
        assert_tidy(shell);
    }
}

static void the_gallery_and_the_basin_fit(void **state) {
    (void)state;
    assert_tidy(open_view("size=[1024,640] large=true"));
    assert_tidy(open_view("case=good_init max_iterations=2 size=[1024,640] large=true basin=x_y"));
}

static void every_sequence_fits_the_smallest_window(void **state) {
    (void)state;
    for (const canned_case *canned = canned_sequences; canned->name != NULL; canned++) {
        window *shell = open_view(
            phrase_of("case=%s frames=3 preset=genz_fixed_alpha size=[1024,640]", canned->name)
                .text);
        for (const char *key = "lplg"; *key != '\0'; key++) {
            assert_tidy(shell);
            type(shell, (char[]){*key, 0});
        }
    }
    window *shell = open_view("size=[1024,640] large=true");
    click(shell, "Sequences");
    assert_tidy(shell);
}

static void a_resized_window_is_laid_out_anew(void **state) {
    (void)state;
    window *shell = open_view("case=symmetric_ring_3d");
    SDL_SetWindowSize(shell->handle, 2560, 1100);
    settle(shell);
    assert_near(shell->list.page.width * shell->list.zoom, 2560, 1e-9);
    assert_int_equal(cairo_image_surface_get_width(shell->pixels), 2560);
    assert_tidy(shell);
}

static size_t pixels_like(const window *shell, bool bluish) {
    const colour *pixels = (const void *)cairo_image_surface_get_data(shell->pixels);
    area box = region_of(shell, SCENE)->box;
    size_t count = 0;
    for (size_t y = (size_t)box.y + 50; y < (size_t)(box.y + box.height); y++) {
        for (size_t x = (size_t)box.x; x < (size_t)(box.x + box.width); x++) {
            colour pixel = pixels[y * (size_t)cairo_image_surface_get_width(shell->pixels) + x];
            int blue_over_red = (int)(pixel & 255) - (int)(pixel >> 16 & 255);
            count += bluish ? blue_over_red > 60 : blue_over_red < -60;
        }
    }
    return count;
}

static void dense_clouds_look_the_same_in_map_coordinates(void **state) {
    (void)state;
    icp_cloud corner = corner_cloud(8000, 3, 1);
    size_t counts[2][2];
    for (int far = 0; far < 2; far++) {
        icp_cloud target = moved_cloud(corner, shift_by(far * 5e5, far * 5.5e6, 0));
        phrase files = cloud_arguments(moved_cloud(target, shift_by(0.05, 0, 0)), target);
        window *shell = open_view(
            phrase_of("%s voxel=0 max_iterations=0 layers=source,target", files.text).text);
        counts[far][0] = pixels_like(shell, true);
        counts[far][1] = pixels_like(shell, false);
    }
    for (int side = 0; side < 2; side++) {
        assert_true(counts[0][side] > 10000);
        assert_near((double)counts[1][side] / (double)counts[0][side], 1, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_fits_the_smallest_window),
        cmocka_unit_test(the_gallery_and_the_basin_fit),
        cmocka_unit_test(every_sequence_fits_the_smallest_window),
        cmocka_unit_test(a_resized_window_is_laid_out_anew),
        cmocka_unit_test(dense_clouds_look_the_same_in_map_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
