// What the viewer is opened on: parameters, a tile of the gallery, or dropped files.
#include "run/canned_cases.h"
#include "viewer/model/viewer.h"

#include <stdlib.h>
#include <string.h>

void close_pane(pane *side) {
    cJSON_Delete(side->wanted.request);
    cJSON_Delete(side->original);
    cJSON_Delete(side->working);
    cJSON_Delete(side->set_aside);
    free(side->wanted.result_path);
    recording_free(side->shown);
    free(side->map.endings);
    *side = (pane){0};
}

void open_pane(viewer *state, int index, cJSON *asked, const char *result_path) {
    order wanted = {asked, copy_text(result_path), shows(state, NORMALS_LAYER)};
    for (int i = index; i < PANES; i++) {
        close_pane(&state->panes[i]);
    }
    state->panes[index] =
        (pane){wanted, cJSON_Duplicate(asked, true), .stale = true, .new_files = true};
    state->pane_count = index + 1;
    state->active = index;
    state->gallery = false;
    state->inspected = -1;
}

static void open_afresh(viewer *state, cJSON *asked, const char *result_path) {
    open_pane(state, 0, asked, result_path);
    jump_to(state, 0);
    state->layers &= ~(1U << START_LAYER);
}

static cJSON *request_with(const char *key, const char *text) {
    cJSON *asked = cJSON_CreateObject();
    json_set_text(asked, key, text);
    return asked;
}

void open_gallery(viewer *state) {
    state->gallery = true;
    state->playing = false;
    for (; canned_cases[state->tile_count].name != NULL; state->tile_count++) {
        order wanted = {.request = request_with("case", canned_cases[state->tile_count].name)};
        registration job = {0};
        failure ignored;
        state->tiles = with_room(state->tiles, (size_t)state->tile_count, sizeof(recording *));
        state->tiles[state->tile_count] = record(&wanted, &job, NULL, NULL, &ignored);
        registration_free(&job);
        cJSON_Delete(wanted.request);
    }
}

void open_tile(viewer *state, int tile) {
    state->chosen_tile = tile;
    open_afresh(state, request_with("case", canned_cases[tile].name), NULL);
}

// A case file is small, so a large one is a result, and is not read here where the window waits.
static bool is_case_file(const char *path) {
    cJSON *file = NULL;
    failure ignored;
    bool is_case = json_read_object(path, 1 << 20, &file, &ignored) && !json_get(file, "history");
    cJSON_Delete(file);
    return is_case;
}

void drop_file(viewer *state, const char *path) {
    char *source = state->dropped;
    state->dropped = NULL;
    state->notice = (phrase){""};
    if (has_extension(path, ".json")) {
        bool is_case = is_case_file(path);
        open_afresh(state, is_case ? request_with("case", path) : NULL, is_case ? NULL : path);
    } else if (source == NULL) {
        state->dropped = copy_text(path);
        state->notice = phrase_of("The source is %.200s. Now drop the target.", path);
    } else {
        cJSON *asked = request_with("source", source);
        json_set_text(asked, "target", path);
        open_afresh(state, asked, NULL);
    }
    free(source);
}

// The second run is the first with these changes. Null takes a setting back.
static bool compared_request(const cJSON *first, const cJSON *changes, cJSON **second,
                             failure *error) {
    cJSON *merged = NULL;
    loaded_case lesson = {0};
    *second = cJSON_Duplicate(first, true);
    bool good = merge_parameters(&(request){first, NULL, 0}, &merged, &lesson, error);
    for (const cJSON *change = changes->child; good && change != NULL; change = change->next) {
        const cJSON *before = json_get(merged, change->string);
        bool in_part = cJSON_IsObject(change) && cJSON_IsObject(before);
        json_set(*second, change->string, cJSON_Duplicate(in_part ? before : change, true));
        json_set_all(json_get(*second, change->string), in_part ? change : NULL);
        if (cJSON_IsNull(change)) {
            cJSON_DeleteItemFromObjectCaseSensitive(*second, change->string);
        }
    }
    cJSON_Delete(merged);
    forget_case(&lesson);
    return good && check_values(*second, icp_parameters, "parameter", error);
}

static bool open_comparison(viewer *state, const cJSON *compare, failure *error) {
    const cJSON *first = state->panes[0].wanted.request;
    cJSON *second = NULL;
    bool good = cJSON_IsString(compare) ||
                (first ? compared_request(first, compare, &second, error)
                       : REFUSE(error, "beside a saved result, this must be another saved result"));
    open_pane(state, 1, second, cJSON_GetStringValue(compare));
    if (!good) {
        failure_add_context(error, "compare");
    }
    return good;
}

static bool read_camera(viewer *state, const cJSON *list, failure *error) {
    double numbers[7];
    if (json_read_numbers(list, numbers, 7) != 7 ||
        !(numbers[3] >= SHORTEST && numbers[4] >= SHORTEST)) {
        return REFUSE(error, "camera: must be [x, y, z, width, height, azimuth, elevation], with "
                             "width and height above 0");
    }
    state->eye = (camera){
        {numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4], numbers[5], numbers[6]};
    state->eye_given = true;
    return true;
}

static bool read_display(viewer *state, const cJSON *own, failure *error) {
    const char *phase_word = json_text(own, "phase");
    const char *basin_word = json_text(own, "basin");
    state->is_figure = json_get(own, "export") != NULL;
    bool at_end = json_is_word(own, "iteration", "last") || (state->is_figure && !phase_word);
    jump_to(state, PHASES * json_number(own, "iteration", at_end ? INFINITY : 0) +
                       (phase_word ? word_index(PHASE_WORDS, phase_word) : 0));
    state->phases = phase_word != NULL;
    state->basin_shown = basin_word ? (basin_kind)word_index(BASIN_WORDS, basin_word) : NO_BASIN;
    state->large = json_flag(own, "large");
    state->unit = copy_text(json_text(own, "unit"));
    if (basin_word != NULL && json_get(own, "compare") != NULL) {
        return REFUSE(error, "basin and compare both need half of the scene; give one of them");
    }
    return read_words(json_get(own, "layers"), LAYER_WORDS, &state->layers, error) &&
           (!json_get(own, "camera") || read_camera(state, json_get(own, "camera"), error));
}

bool viewer_open(viewer *state, const cJSON *own, const request *asked, failure *error) {
    *state = (viewer){.pointer = {NAN, NAN}, .inspected = -1};
    const char *result = json_text(own, "result");
    cJSON *first = NULL;
    bool good = read_display(state, own, error) && flatten_request(asked, &first, error) &&
                check_writes_nothing(first, error) &&
                (!result || !first->child ||
                 REFUSE(error, "%s: a saved result is replayed as it is", first->child->string));
    if (good && result == NULL && first->child == NULL && !json_get(own, "compare")) {
        open_gallery(state);
    } else if (good) {
        cJSON_DeleteItemFromObjectCaseSensitive(first, "trace"); // the viewer keeps its own
        open_pane(state, 0, result ? NULL : cJSON_Duplicate(first, true), result);
        good = !json_get(own, "compare") || open_comparison(state, json_get(own, "compare"), error);
    }
    state->panes[0].from_command_line = state->panes[1].from_command_line = true;
    cJSON_Delete(first);
    return good;
}

void viewer_free(viewer *state) {
    for (int i = 0; i < PANES; i++) {
        close_pane(&state->panes[i]);
    }
    for (int i = 0; i < state->tile_count; i++) {
        recording_free(state->tiles[i]);
    }
    free(state->tiles);
    free(state->regions);
    free(state->unit);
    free(state->dropped);
    free(state->copied);
}
