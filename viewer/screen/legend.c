// The legend. In the window each entry is also the switch of its layer, and the buttons for the
// camera follow.
#include "viewer/screen/screen.h"

typedef struct {
    layer layer;
    const char *label;
    colour colour;
    int shape; // a marker, or LINE
} legend_entry;

enum { LINE = -1, ROW_HEIGHT = 24 };

static const legend_entry entries[] = {
    {TARGET_LAYER, "Target", BLUE, SQUARE},
    {SOURCE_LAYER, "Source", ORANGE, DISC},
    {TRUTH_LAYER, "True pose", GHOST, DISC},
    {PAIRS_LAYER, "Accepted", GREEN, LINE},
    {PAIRS_LAYER, "Rejected", RED, CROSS},
    {FREE_LAYER, "Free", PURPLE, LINE},
    {CLASSES_LAYER, "Non-planar", INK, TRIANGLE},
    {NORMALS_LAYER, "Normals", BLUE, LINE},
    {GATE_LAYER, "Gate", SKY, RING},
    {START_LAYER, "Start", 0xFFA0D5F3U, DISC},
    {LESSON_LAYER, "Lesson", MUTED, LINE},
};

static const legend_entry sequence_entries[] = {
    {TARGET_LAYER, "Map", MAP_WALLS, SQUARE}, {CEILING_LAYER, "Ceiling", SKY, SQUARE},
    {SOURCE_LAYER, "Scan", ORANGE, DISC},     {TRUTH_LAYER, "True path", TRUE_PATH, LINE},
    {PAIRS_LAYER, NULL, GREEN, DISC}, // these two are named by the method
    {CLASSES_LAYER, NULL, INK, TRIANGLE},     {PAIRS_LAYER, "Rejected", RED, CROSS},
    {FREE_LAYER, "Free", PURPLE, LINE},       {GATE_LAYER, "Gate", SKY, RING},
    {LESSON_LAYER, "Lesson", MUTED, LINE},
};

static const char *class_name(const viewer *state, layer which) {
    static const char *const names[][2] = {
        {"Accepted", ""}, {"With normal", "No normal"}, {"Planar", "Non-planar"}};
    return names[sequence_of(state)->sorting][which == CLASSES_LAYER];
}

// The same for every scan, or the legend would jump about during play.
static bool applies_to_sequence(const viewer *state, layer which) {
    const sequence *series = sequence_of(state);
    return series->count > 0 && (which != TRUTH_LAYER || sequence_has_truth(series)) &&
           (which != CLASSES_LAYER || series->sorting != UNSORTED) &&
           (which != CEILING_LAYER || active_recording(state)->sample.dimension == 3);
}

static bool applies(const viewer *state, layer which) {
    bool any = in_sequence(state) && applies_to_sequence(state, which);
    for (int i = 0; i < state->pane_count && !in_sequence(state); i++) {
        const recording *made = state->panes[i].shown;
        any |= made != NULL && (which != TRUTH_LAYER || made->truth.given) &&
               (which != CLASSES_LAYER || isfinite(made->frames[0].alpha)) &&
               (which != FREE_LAYER ||
                cJSON_GetArraySize(json_get(made->result, "free_directions")) > 0);
    }
    return any && (!state->is_figure || (shows(state, which) && which != LESSON_LAYER));
}

static void draw_entry(viewer *state, draw_list *list, area box, const legend_entry *entry) {
    bool on = shows(state, entry->layer);
    if (!state->is_figure) {
        draw_button(state, list, box, "", word_at(LAYER_KEYS, (int)entry->layer).text, false);
    }
    spot at = shifted(spot_in(box, 0, 0.5), 13, 0);
    colour fill = on ? entry->colour : EDGE;
    if (entry->shape == LINE) {
        draw_line(list, shifted(at, -6, 0), shifted(at, 6, 0), (pen){fill, 2.5, false});
    } else {
        draw_mark(list, at, (marker)entry->shape, entry->colour == GHOST ? 6 : 4.5, fill);
    }
    draw_text(list, shifted(at, 11, 0), entry->label,
              (type_style){12.5, on ? INK : blend(MUTED, WHITE, 0.25), .anchor = LEFT});
}

// Begins a new row where the last is full.
static void make_room(area *rest, area *row, double width) {
    if (width > row->width) {
        *row = cut_top(rest, ROW_HEIGHT);
        cut_top(rest, 4);
    }
}

static void draw_camera_buttons(viewer *state, draw_list *list, area *rest, area row) {
    static const char *const all[][2] = {{"Whole", "w"}, {"Fit", "f"},  {"+", "+"},  {"−", "-"},
                                         {"3D", "o"},    {"Side", "x"}, {"Top", "z"}};
    const char *buttons[7][2];
    int count = 0;
    int end = active_recording(state)->sample.dimension == 2 ? 4 : 7;
    for (int i = in_sequence(state) ? 0 : 1; i < end; i++) {
        buttons[count][0] = i == 1 && in_sequence(state) ? "Follow" : all[i][0];
        buttons[count++][1] = all[i][1];
    }
    double width = 0;
    for (int i = 0; i < count; i++) {
        width += button_width(list, buttons[i][0]) + 3;
    }
    make_room(rest, &row, width);
    for (int i = 0; i < count; i++) {
        draw_button(state, list, cut_right(&row, button_width(list, buttons[i][0])), buttons[i][0],
                    buttons[i][1],
                    in_sequence(state) && i < 2 && state->aim == (i ? FOLLOWING : WHOLE_PATH));
        cut_right(&row, 3);
    }
}

void draw_legend(viewer *state, draw_list *list, area *rest) {
    area row = {0};
    size_t count =
        (in_sequence(state) ? sizeof sequence_entries : sizeof entries) / sizeof *entries;
    for (size_t i = 0; i < count; i++) {
        legend_entry entry = (in_sequence(state) ? sequence_entries : entries)[i];
        entry.label = entry.label ? entry.label : class_name(state, entry.layer);
        double width = text_width(list, entry.label, (type_style){.size = 12.5}) + 32;
        if (applies(state, entry.layer)) {
            make_room(rest, &row, width);
            draw_entry(state, list, cut_left(&row, width), &entry);
            cut_left(&row, 3);
        }
    }
    if (!state->is_figure && active_recording(state) != NULL) {
        draw_camera_buttons(state, list, rest, row);
    }
}
