// The command that opens the viewer as it is now.
#include "viewer/model/viewer.h"

#include <stdlib.h>
#include <string.h>

// A string goes without JSON's quotes, unless it would then be read as something else.
static void add_setting(growing_text *line, const cJSON *setting) {
    char *json = json_print_line(setting);
    cJSON *as_json =
        cJSON_IsString(setting) ? cJSON_ParseWithOpts(setting->valuestring, NULL, true) : NULL;
    bool bare =
        cJSON_IsString(setting) && as_json == NULL && strchr("[{", setting->valuestring[0]) == NULL;
    char *value = shell_word(bare ? setting->valuestring : json);
    add_text(line, phrase_of(" %s=", setting->string).text);
    add_text(line, value);
    free(value);
    cJSON_Delete(as_json);
    cJSON_free(json);
}

static cJSON *json_camera(camera eye) {
    const double numbers[] = {eye.centre.x, eye.centre.y, eye.centre.z, eye.width,
                              eye.height,   eye.azimuth,  eye.elevation};
    double scale = pow(10, 4 - floor(log10(eye.width)));
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < 7; i++) {
        double fineness = i < 5 ? scale : 10;
        cJSON_AddItemToArray(list, cJSON_CreateNumber(round(numbers[i] * fineness) / fineness));
    }
    return list;
}

// Where the camera would be without the parameter.
static camera usual_camera(const viewer *state) {
    if (!in_sequence(state)) {
        return fitted_camera(state, usual_direction(active_recording(state)->sample.dimension));
    }
    camera eye = path_direction(sequence_of(state));
    eye.centre = state->eye.centre;
    return (state->aim == FOLLOWING ? camera_beside_sensor : fit_path)(eye, sequence_of(state));
}

static void add_camera(cJSON *settings, const viewer *state) {
    cJSON *now = json_camera(state->eye);
    cJSON *usual = json_camera(usual_camera(state));
    if (!cJSON_Compare(now, usual, true)) {
        json_set(settings, "camera", json_camera(state->eye));
    }
    cJSON_Delete(now);
    cJSON_Delete(usual);
}

static void add_layers(cJSON *settings, unsigned layers) {
    phrase words = {""};
    for (int which = 0; which < LAYERS; which++) {
        if (layers >> which & 1U) {
            append(&words, "%s%s", words.text[0] ? "," : "", word_at(LAYER_WORDS, which).text);
        }
    }
    if (strcmp(words.text, USUAL_LAYERS) != 0) {
        json_set_text(settings, "layers", words.text);
    }
}

static void add_display(cJSON *settings, const viewer *state) {
    double position = round(timeline_position(state));
    if (in_sequence(state)) {
        json_set_count(settings, "frame", current_scan(state));
        json_set(settings, "follow", cJSON_CreateBool(state->aim == FOLLOWING));
    }
    if (in_sequence(state) ? in_iterations(state) : position >= PHASES) {
        json_set_number(settings, "iteration", floor(position / PHASES));
    }
    if (state->phases) {
        json_set_text(settings, "phase", word_at(PHASE_WORDS, (int)position % PHASES).text);
    }
    if (state->basin_shown != NO_BASIN) {
        json_set_text(settings, "basin", word_at(BASIN_WORDS, state->basin_shown).text);
    }
    if (state->large) {
        cJSON_AddTrueToObject(settings, "large");
    }
    if (state->unit != NULL && !in_sequence(state)) {
        json_set_text(settings, "unit", state->unit);
    }
    add_layers(settings, state->layers);
    add_camera(settings, state);
}

char *reproducing_command(const viewer *state) {
    const order *first = &state->panes[0].wanted;
    const order *second = &state->panes[1].wanted;
    cJSON *settings = cJSON_CreateObject();
    json_set_all(settings, first->request);
    if (first->request == NULL) {
        json_set_text(settings, "result", first->result_path);
    }
    if (state->pane_count == PANES) {
        json_set(settings, "compare",
                 second->request ? differences(first->request, second->request)
                                 : cJSON_CreateString(second->result_path));
    }
    add_display(settings, state);
    growing_text line = {0};
    add_text(&line, "./experiment view");
    for (const cJSON *setting = settings->child; setting != NULL; setting = setting->next) {
        add_setting(&line, setting);
    }
    cJSON_Delete(settings);
    return line.text;
}
