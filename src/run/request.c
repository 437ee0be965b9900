// Lays what the user typed over the parameters so far.
#include "run/parameters.h"

#include <string.h>

cJSON *default_parameters(const field *table) {
    cJSON *parameters = cJSON_CreateObject();
    for (; table->name != NULL; table++) {
        cJSON_AddItemToObject(parameters, table->name,
                              cJSON_Parse(table->fallback ? table->fallback : "null"));
    }
    return parameters;
}

// A JSON value, or else a string. A file may be called 2024, and a list may be malformed.
static bool parse_value(const char *text, const field *entry, cJSON **value, failure *error) {
    bool parsed = json_parse(text, value, error);
    bool bracketed = text[0] == '[' || text[0] == '{';
    bool wants_text = entry != NULL && entry->kinds & (TEXT | PATH);
    if (!parsed && bracketed && !(entry != NULL && entry->kinds & WORDS)) {
        return false;
    }
    if (!parsed || (wants_text && (cJSON_IsNumber(*value) || cJSON_IsBool(*value)))) {
        cJSON_Delete(*value);
        phrase words = {""};
        append(&words, "%.*s", (int)strcspn(text + 1, "]"), text + 1); // lock=[x,y] needs no quotes
        *value = cJSON_CreateString(bracketed ? words.text : text);
    }
    return true;
}

// Follows the dots of a key, making objects on the way, and takes over `value`.
static bool set_path(cJSON *object, char *key, cJSON *value, failure *error) {
    for (char *dot = strchr(key, '.'); dot != NULL; key = dot + 1, dot = strchr(key, '.')) {
        *dot = '\0';
        if (json_get(object, key) == NULL) {
            json_set(object, key, cJSON_CreateObject());
        }
        object = json_get(object, key);
        if (!cJSON_IsObject(object)) {
            cJSON_Delete(value);
            return REFUSE(error, "%s is not an object here, so set it as a whole", key);
        }
    }
    json_set(object, key, value);
    return true;
}

static bool assign(const char *assignment, const field *table, cJSON *parameters, failure *error) {
    size_t key_size = strcspn(assignment, "=");
    phrase key = {""};
    append(&key, "%.*s", (int)key_size, assignment);
    if (assignment[key_size] != '=' || key_size == 0) {
        return REFUSE(error, "\"%.80s\" is not of the form key=value", assignment);
    }
    phrase path = key;
    cJSON *value = NULL;
    if (!parse_value(assignment + key_size + 1, find_field(table, key.text), &value, error)) {
        cJSON_Delete(value);
    } else if (set_path(parameters, path.text, value, error)) {
        return true;
    }
    failure_add_context(error, key.text);
    return false;
}

bool apply_request(const request *asked, const field *table, cJSON *parameters, failure *error) {
    if (asked->object != NULL) {
        if (!check_values(asked->object, table, "parameter", error)) {
            return false;
        }
        json_set_all(parameters, asked->object);
    }
    for (size_t i = 0; i < asked->assignment_count; i++) {
        const char *assignment = asked->assignments[i];
        if (!assign(assignment, table, parameters, error) ||
            !check_values(parameters, table, "parameter", error)) {
            return false;
        }
        size_t key_size = strcspn(assignment, "=");
        for (size_t j = 0; j < i; j++) {
            if (strncmp(assignment, asked->assignments[j], key_size + 1) == 0) {
                return REFUSE(error, "duplicate parameter \"%.*s\"", (int)key_size, assignment);
            }
        }
    }
    return check_fields(parameters, table, "parameter", error);
}
