#include "run/cases.h"

#include "io/io.h"
#include "run/canned_cases.h"

#include <stdlib.h>
#include <string.h>

static const field case_fields[] = {
    {"schema", WHOLE, .low = 1, .high = 1},
    {"title", .kinds = TEXT},
    {"lesson", .kinds = TEXT},
    {"parameters", .kinds = OBJECT},
    {"remedy", .kinds = OBJECT},
    {"no_remedy", .kinds = TEXT},
    {"scene", .kinds = OBJECT},
    {0},
};

// A named method runs in its textbook form, and a case shows plain ICP, unless they say otherwise.
static const char textbook_settings[] = "{\"kernel\": \"none\", \"neighbors\": 10}";
static const char plain_settings[] =
    "{\"method\": \"point_to_point\", \"voxel\": 0,"
    " \"translation_tolerance\": 1e-6, \"rotation_tolerance_deg\": 1e-5}";

// A case may come from someone else, so it cannot choose where files are written.
static bool check_settings(const cJSON *file, const char *key, failure *error) {
    const cJSON *settings = json_get(file, key);
    bool good = settings == NULL || check_values(settings, icp_parameters, "parameter", error);
    const char *rest = "case remedy save aligned";
    for (phrase name; good && take_word(&rest, &name);) {
        good = json_get(settings, name.text) == NULL ||
               REFUSE(error, "a case cannot set %s", name.text);
    }
    if (!good) {
        failure_add_context(error, key);
    }
    return good;
}

static bool check_case(const cJSON *file, failure *error) {
    scene world = {0};
    bool good = check_fields(file, case_fields, "key", error) &&
                check_settings(file, "parameters", error) &&
                check_settings(file, "remedy", error) &&
                (!json_get(file, "scene") || read_scene(json_get(file, "scene"), &world, error));
    free(world.surfaces);
    return good;
}

// The files that a case names lie beside it, wherever the program is run from.
static void resolve_paths(cJSON *settings, const char *case_path) {
    const char *slash = strrchr(case_path, '/');
    for (const field *entry = icp_parameters; slash != NULL && entry->name != NULL; entry++) {
        const char *path = json_text(settings, entry->name);
        if (entry->kinds & PATH && path != NULL && path[0] != '/' &&
            (entry->words == NULL || word_index(entry->words, path) < 0)) {
            phrase joined = {""};
            append(&joined, "%.*s%s", (int)(slash + 1 - case_path), case_path, path);
            json_set_text(settings, entry->name, joined.text);
        }
    }
}

bool load_case(const char *name, cJSON **file, failure *error) {
    phrase names = {""};
    for (const canned_case *canned = canned_cases; canned->name != NULL; canned++) {
        if (strcmp(canned->name, name) == 0) {
            return json_parse_object(canned->json, file, error) && check_case(*file, error);
        }
        append(&names, " %s", canned->name);
    }
    if (strpbrk(name, "./\\") == NULL && !file_exists(name)) {
        return refuse_unknown("case", name, names.text, error);
    }
    if (!json_read_object(name, JSON_SIZE_LIMIT, file, error)) {
        failure_add_context(error, "case");
        return false;
    }
    if (!check_case(*file, error)) {
        failure_add_context(error, name);
        return false;
    }
    resolve_paths(json_get(*file, "parameters"), name);
    resolve_paths(json_get(*file, "remedy"), name);
    return true;
}

cJSON *describe_case(const char *name, const cJSON *file) {
    cJSON *description = cJSON_CreateObject();
    json_set_text(description, "name", name);
    const char *rest = "title lesson remedy no_remedy";
    for (phrase key; take_word(&rest, &key);) {
        const cJSON *value = json_get(file, key.text);
        json_set(description, key.text, value ? cJSON_Duplicate(value, true) : cJSON_CreateNull());
    }
    return description;
}

static void lay_settings(const char *json, cJSON *parameters) {
    cJSON *settings = cJSON_Parse(json);
    json_set_all(parameters, settings);
    cJSON_Delete(settings);
}

static bool lay_case(const cJSON *file, bool remedy, cJSON *parameters, failure *error) {
    if (remedy && json_get(file, "remedy") == NULL && json_get(file, "no_remedy") == NULL) {
        return REFUSE(error, "remedy: %s", file ? "this case has none" : "needs a case");
    }
    if (file != NULL) {
        lay_settings(plain_settings, parameters);
        json_set_all(parameters, json_get(file, "parameters"));
        json_set_all(parameters, remedy ? json_get(file, "remedy") : NULL);
    }
    return true;
}

void forget_case(loaded_case *lesson) {
    free(lesson->name);
    cJSON_Delete(lesson->file);
    *lesson = (loaded_case){0};
}

static bool keep_or_load_case(const char *name, loaded_case *lesson, failure *error) {
    if (name != NULL && lesson->name != NULL && strcmp(name, lesson->name) == 0) {
        return true;
    }
    forget_case(lesson);
    if (name != NULL && !load_case(name, &lesson->file, error)) {
        return false;
    }
    lesson->name = copy_text(name);
    return true;
}

bool merge_parameters(const request *asked, cJSON **parameters, loaded_case *lesson,
                      failure *error) {
    // The request goes on top, but it also says what goes beneath it. So it is read twice.
    cJSON *alone = cJSON_CreateObject();
    *parameters = default_parameters(icp_parameters);
    bool good = apply_request(asked, icp_parameters, alone, error);
    const char *name = json_text(alone, "case");
    if (name != NULL || (json_get(alone, "method") && !json_is_word(alone, "method", "auto"))) {
        lay_settings(textbook_settings, *parameters);
    }
    good = good && keep_or_load_case(name, lesson, error) &&
           lay_case(lesson->file, json_flag(alone, "remedy"), *parameters, error) &&
           apply_request(asked, icp_parameters, *parameters, error);
    cJSON_Delete(alone);
    return good;
}

// A key with dots changes one part of a value, and the other parts come from the case.
bool flatten_request(const request *asked, cJSON **object, failure *error) {
    cJSON *merged = NULL;
    loaded_case lesson = {0};
    *object = cJSON_CreateObject();
    bool good = apply_request(asked, icp_parameters, *object, error) &&
                merge_parameters(asked, &merged, &lesson, error);
    for (const field *entry = icp_parameters; good && entry->name != NULL; entry++) {
        if (json_get(*object, entry->name) != NULL) {
            json_set(*object, entry->name, cJSON_Duplicate(json_get(merged, entry->name), true));
        }
    }
    cJSON_Delete(merged);
    forget_case(&lesson);
    return good;
}
