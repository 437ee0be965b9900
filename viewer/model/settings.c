// The experiments. Each changes a pane's request, just as a parameter on the command line would.
#include "viewer/draw/chart.h"
#include "viewer/model/viewer.h"

#include <stdlib.h>

// What was asked for, or else what the last run made of it.
const cJSON *setting_of(const pane *side, const char *key) {
    const cJSON *asked = json_get(side->wanted.request, key);
    bool is_open = asked == NULL || json_is_word(side->wanted.request, key, "auto");
    return is_open && side->shown ? json_get(json_get(side->shown->result, "parameters"), key)
                                  : asked;
}

// Returns NULL for a replay. Otherwise the timeline goes to the end, where the outcome is.
static cJSON *begin_change(viewer *state, pane *side) {
    if (side->wanted.request == NULL) {
        state->notice =
            phrase_of("A saved result is replayed as it is, so its settings cannot change.");
        return NULL;
    }
    side->stale = true;
    jump_to(state, INFINITY);
    return side->wanted.request;
}

static void change(viewer *state, pane *side, const char *key, cJSON *value) {
    cJSON *asked = begin_change(state, side);
    asked ? json_set(asked, key, value) : cJSON_Delete(value);
}

// Along 1, 2, 5, 10. A length that may be zero, as noise may, goes from tiny to none.
void step_length(viewer *state, const char *key, int direction) {
    pane *side = &state->panes[state->active];
    const cJSON *setting = setting_of(side, key);
    setting = cJSON_IsArray(setting) ? cJSON_GetArrayItem(setting, cJSON_GetArraySize(setting) - 1)
                                     : setting;
    double radius = side->shown->extent.radius;
    double least = round_step(radius / 1000);
    double value = cJSON_IsNumber(setting) ? setting->valuedouble : 0;
    double next = round_step(fmax(value, least / 10) * (direction > 0 ? 1.01 : 0.399));
    if (next < least) {
        next = direction < 0 && find_field(icp_parameters, key)->low == 0 ? 0 : least;
    }
    change(state, side, key, cJSON_CreateNumber(fmin(next, round_step(1000 * radius))));
}

void step_word(viewer *state, const char *key, const char *words, int direction) {
    pane *side = &state->panes[state->active];
    const char *word = cJSON_GetStringValue(setting_of(side, key));
    int count = 1;
    while (word_at(words, count).text[0] != '\0') {
        count++;
    }
    int index = (word ? word_index(words, word) : 0) + direction;
    change(state, side, key, cJSON_CreateString(word_at(words, (index + count) % count).text));
}

static void take_back(cJSON *asked, const cJSON *settings) {
    for (const cJSON *item = settings ? settings->child : NULL; item != NULL; item = item->next) {
        cJSON_DeleteItemFromObjectCaseSensitive(asked, item->string);
    }
}

// What the user set would win over the remedy, so it has to go. Own files have no remedy of a
// case: for them it is the settings from the data, and a search for the start.
static void apply_remedy(cJSON *asked, const recording *shown) {
    const cJSON *lesson = json_get(shown->result, "case");
    if (json_get(lesson, "remedy") || json_get(lesson, "no_remedy")) {
        take_back(asked, json_get(lesson, "remedy"));
        json_set(asked, "remedy", cJSON_CreateTrue());
        return;
    }
    const char *rest = "method threshold kernel";
    for (phrase key; take_word(&rest, &key);) {
        json_set_text(asked, key.text, "auto");
    }
    json_set_text(asked, "init", "global");
}

void toggle_remedy(viewer *state) {
    pane *side = &state->panes[state->active];
    const char *hopeless = json_text(json_get(side->shown->result, "case"), "no_remedy");
    cJSON *asked = begin_change(state, side);
    if (json_flag(asked, "remedy")) {
        cJSON_DeleteItemFromObjectCaseSensitive(asked, "remedy");
    } else if (asked != NULL) {
        apply_remedy(asked, side->shown);
        state->notice = phrase_of("%s", hopeless ? hopeless : "");
    }
}

void reset_settings(viewer *state) {
    pane *side = &state->panes[state->active];
    if (begin_change(state, side) != NULL) {
        cJSON_Delete(side->wanted.request);
        side->wanted.request = cJSON_Duplicate(side->original, true);
        state->layers &= ~(1U << START_LAYER);
    }
}

// The second pane begins with the remedy, which is the comparison that most lessons want.
void toggle_comparison(viewer *state) {
    pane *first = &state->panes[0];
    if (state->pane_count == PANES) {
        close_pane(&state->panes[1]);
        state->pane_count = 1;
        state->active = 0;
        first->stale |= state->basin_shown != NO_BASIN;
    } else if (first->wanted.request == NULL) {
        state->notice =
            phrase_of("To see two saved results side by side, give the second as compare=FILE.");
    } else {
        cJSON *second = cJSON_Duplicate(first->wanted.request, true);
        apply_remedy(second, first->shown);
        state->basin_shown = NO_BASIN;
        open_pane(state, 1, second, NULL);
    }
}

// The request is ahead of the recording while a run is on its way.
icp_pose start_of(const pane *side) {
    const cJSON *asked = json_get(side->wanted.request, "init");
    typed_pose typed;
    failure ignored;
    bool is_written = asked != NULL && !cJSON_IsString(asked) && read_pose(asked, &typed, &ignored);
    return is_written ? typed.pose : side->shown->frames[0].pose;
}

static void set_init(viewer *state, cJSON *init) {
    for (int i = 0; i < state->pane_count; i++) {
        change(state, &state->panes[i], "init", cJSON_Duplicate(init, true));
    }
    state->layers |= 1U << START_LAYER;
    cJSON_Delete(init);
}

void set_start(viewer *state, icp_pose start) {
    set_init(state, json_pose(start, active_recording(state)->sample.dimension));
}

static icp_vector rounded(icp_vector vector, double least_step) {
    double scale = pow(10, -floor(log10(least_step)));
    return (icp_vector){round(vector.x * scale) / scale, round(vector.y * scale) / scale,
                        round(vector.z * scale) / scale};
}

// Round numbers make a command that can be read. The angles are rounded first, because far from
// the origin that moves the cloud a long way, which the translation then has to undo.
void move_start(viewer *state, icp_pose from, icp_vector turn, icp_vector shift) {
    const recording *made = active_recording(state);
    int dimension = made->sample.dimension;
    icp_matrix turned = multiply(icp_rotation_from_vector(turn), from.rotation);
    icp_vector angles = rounded(times(1 / DEGREE, icp_rotation_to_angles(turned)), 0.1);
    icp_vector reached = apply(icp_rotation_from_angles(times(DEGREE, angles)), made->centroid);
    icp_vector translation = subtract(add(transform(from, made->centroid), shift), reached);
    cJSON *init = cJSON_CreateObject();
    json_set(init, "rotation_deg",
             dimension == 2 ? cJSON_CreateNumber(angles.z) : json_vector(angles, 3));
    json_set(init, "translation",
             json_vector(rounded(translation, made->extent.radius / 500), dimension));
    set_init(state, init);
}
