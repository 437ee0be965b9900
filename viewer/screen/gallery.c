// The canned cases to choose from: a page of pairs at their last pose, and one of sequences.
#include "viewer/screen/screen.h"

static void draw_thumbnail(draw_list *list, area box, const recording *made) {
    camera eye = fit_camera(usual_direction(made->sample.dimension), &made, 1, false);
    moment now = {made->frame_count - 1, last_frame(made), last_frame(made)->pose, REJECTING};
    stage on =
        stage_of(list, made, now, projection_of(eye, box), 1U << TARGET_LAYER | 1U << SOURCE_LAYER);
    on.radius = made->sample.dimension == 2 ? 1.6 : 1;
    draw_clip(list, box);
    draw_clouds(&on, made->sample.dimension == 2 ? 400 : 0);
    draw_clip(list, list->page);
}

static void draw_tile(viewer *state, draw_list *list, area box, int tile) {
    const recording *made = tile_recording(state, tile);
    bool chosen = tile == state->chosen_tile && !state->is_figure;
    draw_panel(list, box, chosen ? blend(WHITE, SKY, 0.12) : WHITE, chosen ? BLUE : EDGE);
    add_region(state, (region){TILE, box, .index = tile});
    box = inset(box, 9, 5);
    const char *title = json_text(json_get(made->result, "case"), "title");
    type_style style = {14, INK, .anchor = LEFT};
    if (tile >= state->pair_tiles) { // longer titles, and no verdict
        draw_paragraph(list, cut_top(&box, 40), title, style);
    } else {
        draw_text_within(list, spot_in(cut_top(&box, 22), 0, 0.5), box.width, title, style);
    }
    if (box.height > 90 && tile < state->pair_tiles) {
        draw_verdict_badge(list, spot_in(cut_bottom(&box, 24), 0, 0.5), made);
    }
    draw_thumbnail(list, box, made);
}

void draw_gallery(viewer *state, draw_list *list, area box) {
    if (!state->is_figure) {
        area footer = cut_bottom(&box, 44);
        cut_top(&footer, GAP);
        const cJSON *lesson = json_get(tile_recording(state, state->chosen_tile)->result, "case");
        draw_paragraph(list, inset(footer, 4, 0), json_text(lesson, "lesson"),
                       (type_style){13.5, INK, .anchor = LEFT});
    }
    gallery_page page = page_of(state);
    int rows = (page.count + GALLERY_COLUMNS - 1) / GALLERY_COLUMNS;
    for (int i = 0; i < page.count; i++) {
        draw_tile(state, list, grid_cell(box, GALLERY_COLUMNS, rows, i, GAP), page.first + i);
    }
}
