// Buttons, badges, and the words that several parts of the screen share.
#include "viewer/draw/report.h"
#include "viewer/screen/screen.h"

#include <string.h>

static const type_style button_style = {13, INK, .anchor = CENTRE};

void add_region(viewer *state, region added) {
    state->regions = with_room(state->regions, state->region_count, sizeof added);
    state->regions[state->region_count++] = added;
}

bool is_hovered(const viewer *state, area box) {
    return contains(box, state->pointer) && !state->drag.active && !state->help;
}

double button_width(const draw_list *list, const char *label) {
    return text_width(list, label, button_style) + 20;
}

void draw_button(viewer *state, draw_list *list, area box, const char *label, const char *key,
                 bool on) {
    colour fill = is_hovered(state, box) ? blend(WHITE, SKY, 0.2) : WHITE;
    draw_panel(list, box, on ? INK : fill, on ? INK : EDGE);
    type_style style = button_style;
    style.colour = on ? WHITE : INK;
    if (label[0] != '\0') {
        draw_text_within(list, spot_in(box, 0.5, 0.5), box.width - 6, label, style);
    }
    region pressable = {BUTTON, .box = box};
    snprintf(pressable.key, sizeof pressable.key, "%s", key);
    add_region(state, pressable);
}

void draw_tooltip(draw_list *list, spot beside, const char *text) {
    type_style style = {13, WHITE, .anchor = LEFT};
    double width = 0;
    for (const char *line = text; *line != '\0'; line += *line == '\n') {
        int size = (int)strcspn(line, "\n");
        width = fmax(width, text_width(list, phrase_of("%.*s", size, line).text, style) + 2);
        line += size;
    }
    area box = {beside.x + 14, beside.y + 18, width + 20,
                paragraph_height(list, width, text, style) + 12};
    box.x = fmin(box.x, list->page.width - box.width - 4);
    box.y = box.y + box.height > list->page.height ? beside.y - box.height - 18 : box.y;
    draw_box(list, box, INK, 6);
    draw_paragraph(list, inset(box, 10, 6), text, style);
}

area draw_verdict_badge(draw_list *list, spot left, const recording *made) {
    static const colour fills[] = {MUTED, GREEN, PURPLE, BROWN, RED};
    const char *verdict = json_text(made->result, "verdict");
    int index = verdict ? word_index("trusted degenerate ambiguous misaligned", verdict) : -1;
    type_style style = {13, WHITE, CENTRE, .bold = true};
    verdict = index < 0 ? "no verdict" : verdict;
    area box = {left.x, left.y - 11, text_width(list, verdict, style) + 18, 22};
    draw_box(list, box, fills[index + 1], 11);
    draw_text(list, spot_in(box, 0.5, 0.5), verdict, style);
    return box;
}

const char *unit_of(const viewer *state, const recording *made) {
    return state->unit ? state->unit : usual_unit(made->result);
}

phrase with_unit(double value, const char *unit) {
    bool joined = unit[0] == '\0' || strcmp(unit, "°") == 0;
    return isfinite(value)
               ? phrase_of("%s%s%.20s", short_number(value).text, joined ? "" : " ", unit)
               : short_number(value);
}

static const char *file_name(const char *path) {
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? slash + 1 : path;
}

phrase title_of(const pane *side) {
    const char *title =
        side->shown ? json_text(json_get(side->shown->result, "case"), "title") : NULL;
    const char *name =
        side->wanted.request ? json_text(side->wanted.request, "case") : side->wanted.result_path;
    const char *source = file_name(json_text(side->wanted.request, "source"));
    const char *target = file_name(json_text(side->wanted.request, "target"));
    if (title != NULL || name != NULL) {
        return phrase_of("%s", title ? title : file_name(name));
    }
    return phrase_of("%s onto %s", source ? source : "Source", target ? target : "target");
}

phrase settings_of(const recording *made) {
    const cJSON *parameters = json_get(made->result, "parameters");
    const char *method = json_text(parameters, "method");
    const char *kernel = json_text(parameters, "kernel");
    phrase text = phrase_of("%s", method ? method : "saved result");
    if (isfinite(last_frame(made)->threshold)) {
        append(&text, ", threshold %s", short_number(last_frame(made)->threshold).text);
    }
    if (kernel != NULL && strcmp(kernel, "none") != 0) {
        append(&text, ", %s", kernel);
    }

    return text;
}
