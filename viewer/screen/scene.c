// One pane: its heading, the clouds, the handles of the start, and the pair under the pointer.
#include "viewer/screen/screen.h"

enum { MOST_MARKS = 2000, HANDLE_RADIUS = 11 };

static void draw_heading(const viewer *state, draw_list *list, area box, int index) {
    const recording *made = state->panes[index].shown;
    box = inset(box, 10, 0);
    area letter = inset(cut_left(&box, 22), 0, box.height / 2 - 11);
    draw_box(list, letter, index ? BLUE : INK, 5);
    draw_text(list, spot_in(letter, 0.5, 0.5), index ? "B" : "A",
              (type_style){13, WHITE, CENTRE, .bold = true});
    cut_left(&box, 6);
    cut_left(&box, draw_verdict_badge(list, spot_in(box, 0, 0.5), made).width + 8);
    draw_paragraph(list,
                   inset(box, 0,
                         paragraph_height(list, box.width, settings_of(state, index).text,
                                          (type_style){.size = 13}) > 20
                             ? 2
                             : 8),
                   settings_of(state, index).text, (type_style){13, INK, .anchor = LEFT});
}

static void draw_warning(draw_list *list, area box, phrase warning, colour fill) {
    type_style style = {box.width > 700 ? 17 : 13.5, WHITE, CENTRE, .bold = true};
    if (warning.text[0] == '\0') {
        return;
    }
    double width = fmin(text_width(list, warning.text, style) + 2, box.width - 36);
    double height = fmin(paragraph_height(list, width, warning.text, style), 2.72 * style.size);
    area banner = {box.x + (box.width - width) / 2 - 10, box.y + 8, width + 20, height + 10};
    draw_box(list, banner, fill, 6);
    draw_paragraph(list, inset(banner, 10, 5), warning.text, style);
}

static void draw_handle(viewer *state, const stage *on, region handle, spot at) {
    handle.box =
        (area){at.x - HANDLE_RADIUS, at.y - HANDLE_RADIUS, 2 * HANDLE_RADIUS, 2 * HANDLE_RADIUS};
    if (!contains(inset(on->list->clip, HANDLE_RADIUS, HANDLE_RADIUS), at)) {
        return;
    }
    draw_mark(on->list, at, DISC, HANDLE_RADIUS,
              is_hovered(state, handle.box) ? SKY : blend(WHITE, SKY, 0.3));
    draw_mark(on->list, at, RING, HANDLE_RADIUS, BLUE);
    spot arc[9];
    for (int i = 0; i < 9; i++) {
        arc[i] = shifted(at, 5.5 * cos(0.55 * i), -5.5 * sin(0.55 * i));
    }
    for (int i = 0; i < 4 && handle.kind == MOVE_HANDLE; i++) {
        draw_line(on->list, at, shifted(at, 7 * cos(i * PI / 2), 7 * sin(i * PI / 2)),
                  (pen){BLUE, 1.6, false});
    }
    if (handle.kind == TURN_HANDLE) {
        draw_polyline(on->list, arc, 9, (pen){BLUE, 1.6, false});
        draw_arrow_head(on->list, arc[7], arc[8], (pen){BLUE, 0.4, false});
    }
    add_region(state, handle);
    on->taken->boxes[on->taken->count++] = handle.box;
}

static void draw_handles(viewer *state, const stage *on, int index) {
    icp_pose start = start_of(&state->panes[index]);
    spot centre = project(&on->view, transform(start, on->made->centroid));
    icp_vector arm = apply(on->view.axes, apply(start.rotation, (icp_vector){-1, 1, 0}));
    double angle = atan2(-arm.y, arm.x);
    spot knob = shifted(centre, 46 * cos(angle), 46 * sin(angle));
    draw_line(on->list, centre, knob, (pen){BLUE, 1.2, false});
    draw_handle(state, on, (region){MOVE_HANDLE, .index = index, .view = on->view}, centre);
    draw_handle(state, on, (region){TURN_HANDLE, .index = index, .view = on->view}, knob);
}

static void draw_notes(const viewer *state, const stage *on, const pane *side) {
    phrase note = {""};
    if (in_iterations(state) && !has_iterations(state)) {
        note = phrase_of("Running again: frame %.0f", fmax(state->panes[1].iteration, 0));
    } else if (in_sequence(state) && side->busy) {
        note = phrase_of("Working: frame %zu", side->series.count);
    } else if (side->busy && side->iteration >= 0) {
        note = phrase_of("Working: iteration %d", side->iteration);
    } else if (isfinite(on->now.frame->alpha) && has_layer(on, CLASSES_LAYER)) {
        note = phrase_of("GenZ's alpha = %.2f", on->now.frame->alpha);
    }
    if (note.text[0] != '\0') {
        draw_text(on->list, shifted(spot_in(on->list->clip, 1, 1), -12, -18), note.text,
                  (type_style){13, INK, RIGHT, .bold = true});
    }
}

static void draw_pair(viewer *state, stage on, int index) {
    draw_clouds(&on, MOST_MARKS);
    if (!state->is_figure && state->panes[index].wanted.request != NULL && index == state->active) {
        draw_handles(state, &on, index);
    }
    draw_piles(&on);
    draw_frames(&on);
}

// The map is the one that the scan was registered to.
static void draw_sequence(const viewer *state, stage *on, icp_cloud map[LEVELS_OF_MAP]) {
    const sequence *series = sequence_of(state);
    size_t scan = current_scan(state);
    for (map_level level = 0; level < LEVELS_OF_MAP; level++) {
        map[level] = series->map[level];
        map[level].count = series->scans[scan].map_before[level];
    }
    on->map = map;
    draw_clouds(on, MOST_MARKS);
    draw_paths(on, series, scan);
}

// The top of the box is left to the warning.
static void draw_recording(viewer *state, draw_list *list, area box, int index) {
    const pane *side = &state->panes[index];
    area framed = box;
    cut_top(&framed, 36);
    cut_bottom(&framed, 14);
    stage on = stage_of(list, side->shown, moment_of(state, side->shown),
                        projection_of(state->eye, framed), state->layers);
    add_region(state, (region){SCENE, box, .index = index, .view = on.view});
    draw_clip(list, box);
    draw_grid(&on);
    on.taken = &(taken_places){0};
    icp_cloud map[LEVELS_OF_MAP];
    if (in_sequence(state)) {
        draw_sequence(state, &on, map);
    } else {
        draw_pair(state, on, index);
    }
    if (has_layer(&on, FREE_LAYER)) {
        draw_free_directions(&on);
    }
    draw_scale(&on, unit_of(state, side->shown));
    draw_notes(state, &on, side);
    if (in_sequence(state)) {
        draw_warning(list, box, tracking_warning(state),
                     tracking_colour(side->series.scans[current_scan(state)].tracking));
    } else {
        draw_warning(list, box, warning_of(state, side->shown), warning_colour(state, side->shown));
    }
    draw_clip(list, list->page);
}

void draw_scene(viewer *state, draw_list *list, area box, int index) {
    const pane *side = &state->panes[index];
    bool compared = state->pane_count > 1;
    draw_panel(list, box, WHITE,
               compared && index == state->active && !state->is_figure ? INK : EDGE);
    box = inset(box, 3, 3);
    if (side->shown == NULL) {
        phrase text = side->iteration > 0 ? phrase_of("Registering: iteration %d", side->iteration)
                                          : phrase_of("Preparing the clouds…");
        draw_text(list, spot_in(box, 0.5, 0.5), text.text,
                  (type_style){16, MUTED, .anchor = CENTRE});
        return;
    }
    if (compared) {
        draw_heading(state, list, cut_top(&box, 34), index);
    }
    draw_recording(state, list, box, index);
}

static phrase describe_pair(const viewer *state, const recording *made, const shown_pair *pair,
                            size_t source) {
    const char *fate = "accepted";
    if (is_rejected(pair)) {
        fate = pair->class == 't' ? "rejected: trimmed" : "rejected: too far";
    } else if (sequence_of(state)->sorting == BY_NORMAL) {
        fate = pair->class == 'p' ? "with a normal" : "without a normal";
    } else if (pair->class != 'a') {
        fate = pair->class == 'p' ? "accepted as planar" : "accepted as non-planar";
    }
    phrase partner = in_sequence(state) ? phrase_of("map") : phrase_of("target %d", pair->target);
    return phrase_of("source %zu → %s\ndistance %s\nweight %.3g, %s", source, partner.text,
                     with_unit(pair->distance, unit_of(state, made)).text, pair->weight, fate);
}

static const region *scene_to_inspect(const viewer *state) {
    for (size_t i = 0; state->inspected >= 0 && i < state->region_count; i++) {
        if (state->regions[i].kind == SCENE && state->regions[i].index == state->active) {
            return &state->regions[i];
        }
    }
    const region *under = region_at(state, state->pointer);
    return under != NULL && under->kind == SCENE && is_hovered(state, under->box) ? under : NULL;
}

void draw_inspected_pair(const viewer *state, draw_list *list) {
    const region *seen = scene_to_inspect(state);
    if (seen == NULL) {
        return;
    }
    const recording *made = state->panes[seen->index].shown;
    long i = state->inspected >= 0 ? state->inspected : pair_under_pointer(state, seen);
    if ((size_t)i >= made->sample.count) {
        return;
    }
    moment now = moment_of(state, made);
    const shown_pair *pair = &now.frame->pairs[i];
    spot source = project(&seen->view, transform(now.pose, made->sample.points[i]));
    spot target = project(&seen->view, made->clouds[TARGET].points[pair->target]);
    draw_clip(list, seen->box);
    draw_line(list, source, target, (pen){INK, 2.5, is_rejected(pair)});
    draw_mark(list, source, RING, 7, INK);
    draw_mark(list, target, RING, 7, INK);
    draw_clip(list, list->page);
    spot beside = contains(seen->box, source) ? source : spot_in(seen->box, 0, 0);
    draw_tooltip(list, state->inspected >= 0 ? beside : state->pointer,
                 describe_pair(state, made, pair, made->sample_indices[i]).text);
}
