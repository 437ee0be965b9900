// The experiments. Each changes a pane's request, just as a parameter on the command line would.
#include "viewer/draw/chart.h"
#include "viewer/model/viewer.h"

#include <string.h>

// What was asked for, or else what the last run made of it.
const cJSON *setting_of(const pane *side, const char *key) {
    const cJSON *asked = json_get(side->wanted.request, key);
    bool is_open = asked == NULL || json_is_word(side->wanted.request, key, "auto");
    return is_open && side->shown ? json_get(json_get(side->shown->result, "parameters"), key)
                                  : asked;
}

// Returns NULL for a replay. Otherwise the timeline goes to the end, where the outcome is.
static cJSON *begin_change(viewer *state, pane *side, bool keeps_basin) {
    if (side->wanted.request == NULL) {
        state->notice =
            phrase_of("A saved result is replayed as it is, so its settings cannot change.");
        return NULL;
    }
    if (!keeps_basin) {
        accept_basin(side, (basin){0});
    }
    side->stale = true;
    jump_to(state, INFINITY);
    return side->wanted.request;
}

static void change(viewer *state, pane *side, const char *key, cJSON *value) {
    cJSON *asked = begin_change(state, side, strcmp(key, "init") == 0);
    if (asked != NULL) {
        json_set(asked, key, value);
    } else {
        cJSON_Delete(value);
    }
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
    const double widest_gap = 5.0 / 2;
    double next = round_step(fmax(value, least / 10) * (direction > 0 ? 1.01 : 0.99 / widest_gap));
    if (next < least) {
        next = direction < 0 && find_field(icp_parameters, key)->low == 0 ? 0 : least;
    }
    change(state, side, key, cJSON_CreateNumber(fmin(next, round_step(1000 * radius))));
}

void step_word(viewer *state, const char *key, const char *words, int direction) {
    pane *side = &state->panes[state->active];
    const char *word = cJSON_GetStringValue(setting_of(side, key));
    change(state, side, key, cJSON_CreateString(word_after(words, word, direction).text));
}

// Own files have no case to name a remedy. For them it is settings from the data, and a search.
static const char own_remedy[] =
    "{\"method\":\"auto\",\"threshold\":\"auto\",\"kernel\":\"auto\",\"init\":\"global\"}";

bool has_remedy_on(const pane *side) {
    return side->set_aside != NULL || json_flag(side->wanted.request, "remedy");
}

// What the user set would win over the remedy, so it is set aside until that is switched off.
static void switch_remedy(viewer *state, pane *side, const cJSON *lesson) {
    cJSON *asked = side->wanted.request;
    bool of_case = json_get(lesson, "remedy") || json_get(lesson, "no_remedy");
    bool was_on = has_remedy_on(side);
    cJSON *settings = of_case ? cJSON_CreateObject() : cJSON_Parse(own_remedy);
    json_set_all(settings, json_get(lesson, "remedy"));
    cJSON *removed = cJSON_CreateObject();
    for (const cJSON *item = settings->child; item != NULL; item = item->next) {
        cJSON_AddItemToObject(removed, item->string,
                              cJSON_DetachItemFromObjectCaseSensitive(asked, item->string));
    }
    json_set_all(asked, side->set_aside);
    cJSON_DeleteItemFromObjectCaseSensitive(asked, "remedy");
    if (!was_on && of_case) {
        cJSON_AddTrueToObject(asked, "remedy");
    }
    json_set_all(asked, was_on || of_case ? NULL : settings);
    cJSON_Delete(was_on ? removed : NULL);
    cJSON_Delete(side->set_aside);
    cJSON_Delete(settings);
    side->set_aside = was_on ? NULL : removed;
    if (!was_on && json_text(lesson, "no_remedy") != NULL) {
        state->notice = phrase_of("%s", json_text(lesson, "no_remedy"));
    }
}

void toggle_remedy(viewer *state) {
    pane *side = &state->panes[state->active];
    if (begin_change(state, side, false) != NULL) {
        switch_remedy(state, side, json_get(side->shown->result, "case"));
    }
}

void reset_settings(viewer *state) {
    pane *side = &state->panes[state->active];
    if (begin_change(state, side, false) != NULL) {
        cJSON_Delete(side->wanted.request);
        cJSON_Delete(side->set_aside);
        side->wanted.request = cJSON_Duplicate(side->original, true);
        side->set_aside = NULL;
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
    } else if (first->wanted.request == NULL) {
        state->notice =
            phrase_of("To see two saved results side by side, give the second as compare=FILE.");
    } else {
        state->basin_shown = NO_BASIN;
        open_pane(state, 1, cJSON_Duplicate(first->wanted.request, true), NULL);
        switch_remedy(state, &state->panes[1], json_get(first->shown->result, "case"));
    }
}

cJSON *differences(const cJSON *first, const cJSON *second) {
    cJSON *changes = cJSON_CreateObject();
    for (const field *entry = icp_parameters; entry->name != NULL; entry++) {
        const cJSON *before = json_get(first, entry->name);
        const cJSON *after = json_get(second, entry->name);
        if (before != after && !cJSON_Compare(before, after, true)) {
            json_set(changes, entry->name,
                     after ? cJSON_Duplicate(after, true) : cJSON_CreateNull());
        }
    }
    return changes;
}

// The request is ahead of the recording while a run is on its way.
icp_pose start_of(const pane *side) {
    const cJSON *asked = json_get(side->wanted.request, "init");
    typed_pose typed;
    failure ignored;
    bool is_written = asked != NULL && !cJSON_IsString(asked) && read_pose(asked, &typed, &ignored);
    return is_written ? typed.pose : side->shown->frames[0].pose;
}

// Two runs that are compared from one start keep sharing it.
static void set_init(viewer *state, cJSON *init) {
    pane *side = &state->panes[state->active];
    pane *other = &state->panes[1 - state->active];
    if (other->shown != NULL && other->wanted.request != NULL && side->wanted.request != NULL &&
        icp_pose_distance(start_of(side), start_of(other), side->shown->extent) <
            1e-9 * side->shown->extent.radius) {
        change(state, other, "init", cJSON_Duplicate(init, true));
    }
    change(state, side, "init", cJSON_Duplicate(init, true));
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
    if (state->basin_shown == X_AND_Y && length(turn) > 0) {
        accept_basin(&state->panes[state->active], (basin){0}); // that map is for one angle
    }
    cJSON *init = cJSON_CreateObject();
    json_set(init, "rotation_deg",
             dimension == 2 ? cJSON_CreateNumber(angles.z) : json_vector(angles, 3));
    json_set(init, "translation",
             json_vector(rounded(translation, made->extent.radius / 500), dimension));
    set_init(state, init);
}
