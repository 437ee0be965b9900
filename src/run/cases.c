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
    {"path", .kinds = OBJECT},
    {0},
};

// A named method runs in its textbook form, and a case shows plain ICP, unless they say otherwise.
static const char textbook_settings[] = "{\"kernel\": \"none\", \"neighbors\": 10}";
static const char plain_settings[] =
    "{\"method\": \"point_to_point\", \"voxel\": 0,"
    " \"translation_tolerance\": 1e-6, \"rotation_tolerance_deg\": 1e-5}";

case_kind kind_of_case(const cJSON *file) {
    return json_get(file, "path") ? SEQUENCE_CASE : PAIR_CASE;
}

// A sequence may also set what only `simulate` has.
static const field *table_with(const char *name, case_kind kind) {
    if (kind == PAIR_CASE) {
        return icp_parameters;
    }
    bool own = find_field(simulate_parameters, name) && !find_field(odometry_parameters, name);
    return own ? simulate_parameters : odometry_parameters;
}

// A case may come from someone else, so it cannot choose where files are written.
static bool check_settings(const cJSON *file, const char *key, failure *error) {
    const cJSON *settings = json_get(file, key);
    const char *barred = kind_of_case(file) == PAIR_CASE
                             ? "case remedy save aligned"
                             : "case remedy scans folder format trajectory map";
    for (const cJSON *item = settings ? settings->child : NULL; item != NULL; item = item->next) {
        const field *table = table_with(item->string, kind_of_case(file));
        bool good = check_member(item, table, "parameter", error);
        if (good && !cJSON_IsNull(item) &&
            (word_index(barred, item->string) >= 0 ||
             find_field(table, item->string)->kinds & WRITTEN)) {
            good = REFUSE(error, "a case cannot set %s", item->string);
        }
        if (!good) {
            failure_add_context(error, key);
            return false;
        }
    }
    return true;
}

static bool check_geometry(const cJSON *file, failure *error) {
    sequence_case plan = {0};
    const cJSON *description = json_get(file, "scene");
    bool good = kind_of_case(file) == SEQUENCE_CASE
                    ? read_sequence(file, 0, &plan, error)
                    : description == NULL || read_scene(description, &plan.world, error);
    sequence_case_free(&plan);
    return good;
}

static bool check_case(const cJSON *file, failure *error) {
    return check_fields(file, case_fields, "key", error) &&
           check_settings(file, "parameters", error) && check_settings(file, "remedy", error) &&
           check_geometry(file, error);
}

// The files that a case names lie beside it, wherever the program is run from.
static void resolve_paths(cJSON *settings, const field *table, const char *case_path) {
    int folder_length = (int)(last_part_of(case_path) - case_path);
    for (const field *entry = table; folder_length > 0 && entry->name != NULL; entry++) {
        const char *path = json_text(settings, entry->name);
        if (entry->kinds & PATH && path != NULL && !is_absolute(path) &&
            (entry->words == NULL || word_index(entry->words, path) < 0)) {
            phrase joined = {""};
            append(&joined, "%.*s%s", folder_length, case_path, path);
            json_set_text(settings, entry->name, joined.text);
        }
    }
}

// For a name that is unknown, the message lists the cases whose bit is in `kinds`.
static bool find_case(const char *name, unsigned kinds, cJSON **file, failure *error) {
    static const canned_case *const CANNED[] = {canned_cases, canned_sequences};
    phrase names = {""};
    for (case_kind kind = PAIR_CASE; kind <= SEQUENCE_CASE; kind++) {
        for (const canned_case *canned = CANNED[kind]; canned->name != NULL; canned++) {
            if (strcmp(canned->name, name) == 0) {
                return json_parse_object(canned->json, file, error) && check_case(*file, error);
            }
            if (kinds & 1U << kind) {
                append(&names, " %s", canned->name);
            }
        }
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
    const field *table = kind_of_case(*file) == PAIR_CASE ? icp_parameters : odometry_parameters;
    resolve_paths(json_get(*file, "parameters"), table, name);
    resolve_paths(json_get(*file, "remedy"), table, name);
    return true;
}

bool load_case(const char *name, cJSON **file, failure *error) {
    return find_case(name, 1U << PAIR_CASE | 1U << SEQUENCE_CASE, file, error);
}

bool load_case_of_kind(const char *name, case_kind kind, cJSON **file, failure *error) {
    if (!find_case(name, 1U << kind, file, error)) {
        return false;
    }
    return kind_of_case(*file) == kind ||
           REFUSE(error, "case: %.300s is %s; run it with `experiment %s case=%.300s`", name,
                  kind == PAIR_CASE ? "a sequence of scans" : "a pair of clouds, without a path",
                  kind == PAIR_CASE ? "odometry" : "icp", name);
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

static bool check_remedy(const cJSON *file, bool remedy, failure *error) {
    return !remedy || json_get(file, "remedy") || json_get(file, "no_remedy") ||
           REFUSE(error, "remedy: %s", file ? "this case has none" : "needs a case");
}

static bool lay_case(const cJSON *file, bool remedy, cJSON *parameters, failure *error) {
    if (!check_remedy(file, remedy, error)) {
        return false;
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
    if (name != NULL && !load_case_of_kind(name, PAIR_CASE, &lesson->file, error)) {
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

static void lay_known(const cJSON *settings, const field *table, cJSON *parameters) {
    cJSON *known = json_pick(settings, field_names(table).text);
    json_set_all(parameters, known);
    cJSON_Delete(known);
}

bool merge_sequence_parameters(const request *asked, const field *table, cJSON **parameters,
                               failure *error) {
    cJSON *alone = cJSON_CreateObject();
    cJSON *file = NULL;
    *parameters = default_parameters(table);
    bool good = apply_request(asked, table, alone, error);
    const char *name = json_text(alone, "case");
    bool remedy = json_flag(alone, "remedy");
    good = good && (name == NULL || load_case_of_kind(name, SEQUENCE_CASE, &file, error)) &&
           check_remedy(file, remedy, error);
    if (good) {
        lay_known(json_get(file, "parameters"), table, *parameters);
        lay_known(remedy ? json_get(file, "remedy") : NULL, table, *parameters);
    }
    cJSON_Delete(alone);
    cJSON_Delete(file);
    return good && apply_request(asked, table, *parameters, error);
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
