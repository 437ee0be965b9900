// What the viewer is opened on: parameters, a tile of the gallery, or dropped files.
#include "io/system.h"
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
    recording_free(side->wanted.kind == WHOLE_SEQUENCE ? NULL : side->shown);
    sequence_clear(&side->series);
    free(side->map.endings);
    *side = (pane){0};
}

void open_pane(viewer *state, int index, cJSON *asked, const char *result_path) {
    order wanted = {asked, copy_text(result_path), shows(state, NORMALS_LAYER), ONE_PAIR, 0};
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

// A case that cannot be loaded counts as a pair.
static bool find_kind(const request *asked, order_kind *kind, failure *error) {
    cJSON *scans = requested_value(asked, odometry_parameters, "scans");
    cJSON *name = requested_value(asked, odometry_parameters, "case");
    cJSON *file = NULL;
    bool good = !cJSON_IsString(name) || load_case(name->valuestring, &file, error);
    bool has_scans = scans != NULL && !cJSON_IsNull(scans);
    *kind = has_scans || (good && kind_of_case(file) == SEQUENCE_CASE) ? WHOLE_SEQUENCE : ONE_PAIR;
    cJSON_Delete(scans);
    cJSON_Delete(name);
    cJSON_Delete(file);
    return good;
}

static order_kind kind_of(const request *asked) {
    order_kind kind = ONE_PAIR;
    failure ignored;
    find_kind(asked, &kind, &ignored);
    return kind;
}

bool divide_view_request(const request *asked, divided_request *divided, failure *error) {
    order_kind kind = ONE_PAIR;
    *divided = (divided_request){0};
    return find_kind(asked, &kind, error) &&
           divide_request(asked, commands[VIEW].parameters,
                          kind == ONE_PAIR ? icp_parameters : odometry_parameters, divided, error);
}

static void open_afresh(viewer *state, cJSON *asked, const char *result_path) {
    open_pane(state, 0, asked, result_path);
    jump_to(state, 0);
    state->layers &= ~(1U << START_LAYER);
    state->panes[0].wanted.kind = kind_of(&(request){asked, NULL, 0});
    if (in_sequence(state)) {
        state->phases = state->eye_given = false;
        state->basin_shown = NO_BASIN;
        state->aim = FOLLOWING;
        toggle_playing(state);
    }
}

static cJSON *request_with(const char *key, const char *text) {
    cJSON *asked = cJSON_CreateObject();
    json_set_text(asked, key, text);
    return asked;
}

static int count_cases(const canned_case *cases) {
    int count = 0;
    while (cases[count].name != NULL) {
        count++;
    }
    return count;
}

void open_gallery(viewer *state) {
    state->gallery = true;
    if (state->playing) {
        toggle_playing(state);
    }
    if (state->tiles == NULL) {
        state->pair_tiles = count_cases(canned_cases);
        state->tile_count = state->pair_tiles + count_cases(canned_sequences);
        state->tiles = allocate_zeroed((size_t)state->tile_count, sizeof(recording *));
    }
}

static const char *name_of_tile(const viewer *state, int tile) {
    return tile < state->pair_tiles ? canned_cases[tile].name
                                    : canned_sequences[tile - state->pair_tiles].name;
}

const recording *tile_recording(viewer *state, int tile) {
    if (state->tiles[tile] == NULL && tile >= state->pair_tiles) {
        state->tiles[tile] = preview_sequence(name_of_tile(state, tile));
    } else if (state->tiles[tile] == NULL) {
        order wanted = {.request = request_with("case", name_of_tile(state, tile))};
        registration job = {0};
        failure ignored;
        state->tiles[tile] = record(&wanted, &job, NULL, NULL, &ignored);
        registration_free(&job);
        cJSON_Delete(wanted.request);
    }
    return state->tiles[tile];
}

void open_tile(viewer *state, int tile) {
    state->chosen_tile = tile;
    open_afresh(state, request_with("case", name_of_tile(state, tile)), NULL);
}

// A cloud may be packed too, so .gz alone does not make a log.
static bool holds_scans(const char *path) {
    size_t size = strlen(path) - (has_extension(path, ".gz") ? strlen(".gz") : 0);
    phrase name = phrase_of("%.*s", (int)size, path);
    return has_extension(name.text, ".clf") || has_extension(name.text, ".log") ||
           has_extension(path, ".bz2") || kind_of_path(path) == PATH_FOLDER;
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
    } else if (holds_scans(path)) {
        open_afresh(state, request_with("scans", path), NULL);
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

static bool refuse_any(const cJSON *given, const char *keys, const char *why, failure *error) {
    for (phrase key; take_word(&keys, &key);) {
        if (json_get(given, key.text) != NULL) {
            return REFUSE(error, "%s is %s", key.text, why);
        }
    }
    return true;
}

// read_display has put the timeline at the iteration, if one was asked for.
static bool open_sequence(viewer *state, const cJSON *own, const request *asked, failure *error) {
    open_pane(state, 0, cJSON_CreateObject(), NULL);
    order *wanted = &state->panes[0].wanted;
    wanted->kind = WHOLE_SEQUENCE;
    state->panes[0].from_command_line = true;
    if (!apply_request(asked, odometry_parameters, wanted->request, error) ||
        !refuse_any(own, "result compare basin unit", "for a pair of clouds, not a sequence",
                    error) ||
        !refuse_any(wanted->request, "trajectory map", "written by odometry, not by view", error)) {
        return false;
    }
    bool at_end = json_is_word(own, "frame", "last") || state->is_figure;
    double scan = json_number(own, "frame", at_end ? INT32_MAX : 0);
    if (json_get(own, "iteration") || json_get(own, "phase")) {
        open_iterations(state, (size_t)scan);
    } else if (at_end || json_get(own, "frame")) {
        jump_to(state, PHASES * scan);
    } else {
        toggle_playing(state);
    }
    bool follows = json_get(own, "follow")
                       ? json_flag(own, "follow")
                       : !state->eye_given && (!state->is_figure || in_iterations(state));
    camera_aim otherwise = state->eye_given ? FIXED : WHOLE_PATH;
    state->aim = follows ? FOLLOWING : otherwise;
    return true;
}

bool viewer_open(viewer *state, const cJSON *own, const request *asked, failure *error) {
    *state = (viewer){.pointer = {NAN, NAN}, .inspected = -1};
    if (kind_of(asked) == WHOLE_SEQUENCE) {
        return read_display(state, own, error) && open_sequence(state, own, asked, error);
    }
    const char *result = json_text(own, "result");
    cJSON *first = NULL;
    bool good = refuse_any(own, "frame follow", "for a sequence, not a pair of clouds", error) &&
                read_display(state, own, error) && flatten_request(asked, &first, error) &&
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
