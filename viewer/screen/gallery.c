// Every canned case at its last pose, to choose from.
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
    const recording *made = state->tiles[tile];
    bool chosen = tile == state->chosen_tile && !state->is_figure;
    draw_panel(list, box, chosen ? blend(WHITE, SKY, 0.12) : WHITE, chosen ? BLUE : EDGE);
    add_region(state, (region){TILE, box, .index = tile});
    box = inset(box, 9, 5);
    const char *title = json_text(json_get(made->result, "case"), "title");
    draw_text_within(list, spot_in(cut_top(&box, 22), 0, 0.5), box.width, title,
                     (type_style){14, INK, .anchor = LEFT});
    if (box.height > 90) {
        draw_verdict_badge(list, spot_in(cut_bottom(&box, 24), 0, 0.5), made);
    }
    draw_thumbnail(list, box, made);
}

void draw_gallery(viewer *state, draw_list *list, area box) {
    if (!state->is_figure) {
        area footer = cut_bottom(&box, 44);
        cut_top(&footer, GAP);
        const cJSON *lesson = json_get(state->tiles[state->chosen_tile]->result, "case");
        draw_paragraph(list, inset(footer, 4, 0), json_text(lesson, "lesson"),
                       (type_style){13.5, INK, .anchor = LEFT});
    }
    int rows = (state->tile_count + GALLERY_COLUMNS - 1) / GALLERY_COLUMNS;
    for (int tile = 0; tile < state->tile_count; tile++) {
        draw_tile(state, list, grid_cell(box, GALLERY_COLUMNS, rows, tile, GAP), tile);
    }
}
