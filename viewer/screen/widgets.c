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

area draw_badge(draw_list *list, spot left, const char *word, colour fill) {
    type_style style = {13, WHITE, CENTRE, .bold = true};
    if (fill == 0) {
        return (area){left.x, left.y, 0, 0};
    }
    area box = {left.x, left.y - 11, text_width(list, word, style) + 18, 22};
    draw_box(list, box, fill, 11);
    draw_text(list, spot_in(box, 0.5, 0.5), word, style);
    return box;
}

colour verdict_colour(const char *verdict) {
    static const colour fills[] = {0, GREEN, PURPLE, BROWN, RED};
    return fills[verdict ? 1 + word_index("trusted degenerate ambiguous misaligned", verdict) : 0];
}

area draw_verdict_badge(draw_list *list, spot left, const recording *made) {
    const char *verdict = json_text(made->result, "verdict");
    return draw_badge(list, left, verdict, verdict_colour(verdict));
}

const cJSON *result_of(const pane *side) {
    return side->shown && !side->series.result ? side->shown->result : side->series.result;
}

const char *unit_of(const viewer *state, const recording *made) {
    if (in_sequence(state)) {
        return "m";
    }
    return state->unit ? state->unit : usual_unit(made->result);
}

phrase with_unit(double value, const char *unit) {
    unit = strcmp(unit, UNKNOWN_UNIT) == 0 ? "" : unit;
    bool joined = unit[0] == '\0' || strcmp(unit, "°") == 0;
    return isfinite(value)
               ? phrase_of("%s%s%.20s", short_number(value).text, joined ? "" : " ", unit)
               : short_number(value);
}

// Scans often differ only in their last digits, so a long name loses its middle.
static phrase file_name(const char *path, const char *otherwise) {
    const char *name = path ? last_part_of(path) : NULL;
    if (name != NULL && strlen(name) > 28) {
        return phrase_of("%.10s…%s", name, name + strlen(name) - 16);
    }
    return phrase_of("%s", name ? name : otherwise);
}

phrase title_of(const pane *side) {
    const cJSON *asked = side->wanted.request;
    const char *title = json_text(json_get(result_of(side), "case"), "title");
    const char *name = asked ? json_text(asked, "case") : side->wanted.result_path;
    phrase scans = phrase_of("%s", json_text(asked, "scans") ? json_text(asked, "scans") : "");
    for (size_t size = strlen(scans.text); size > 1 && is_separator(scans.text[size - 1]); size--) {
        scans.text[size - 1] = '\0';
    }
    name = scans.text[0] ? scans.text : name;
    if (title != NULL || name != NULL) {
        return title ? phrase_of("%s", title) : file_name(name, "");
    }
    return phrase_of("%s onto %s", file_name(json_text(asked, "source"), "Source").text,
                     file_name(json_text(asked, "target"), "target").text);
}

static void add_difference(phrase *text, const pane *side, const char *key) {
    if (strcmp(key, "init") == 0) {
        icp_vector angles = icp_rotation_to_angles(side->shown->frames[0].pose.rotation);
        append(text,
               json_is_word(side->wanted.request, key, "global") ? ", global start"
                                                                 : ", start at %.0f°",
               angles.z / DEGREE);
    } else if (strcmp(key, "remedy") == 0) {
        append(text, "%s", has_remedy_on(side) ? ", remedy" : "");
    } else if (strcmp(key, "method") != 0) {
        append(text, ", %s %s", key, file_name(value_label(setting_of(side, key)).text, "").text);
    }
}

// Beside another run, what sets this one apart. Alone, what matters most.
phrase settings_of(const viewer *state, int index) {
    const pane *side = &state->panes[index];
    const cJSON *other = state->panes[1 - index].wanted.request;
    if (side->wanted.request == NULL) {
        return file_name(side->wanted.result_path, "");
    }
    if (in_sequence(state)) {
        return phrase_of("Preset %s", json_text(json_get(result_of(side), "parameters"), "preset"));
    }
    phrase text = value_label(setting_of(side, "method"));
    if (other == NULL) {
        const char *kernel = json_text(json_get(side->shown->result, "parameters"), "kernel");
        append(&text, ", threshold %s",
               short_number(moment_of(state, side->shown).frame->threshold).text);
        append(&text, strcmp(kernel, "none") == 0 ? "%.0s" : ", %s", kernel);
        return text;
    }
    cJSON *changes = differences(other, side->wanted.request);
    for (const cJSON *change = changes->child; change != NULL; change = change->next) {
        add_difference(&text, side, change->string);
    }
    cJSON_Delete(changes);
    return text;
}
