// Lays what the user typed over the parameters so far.
#include "core/algebra.h"
#include "run/parameters.h"
#include "run/poses.h"

#include <ctype.h>
#include <string.h>

cJSON *default_parameters(const field *table) {
    cJSON *parameters = cJSON_CreateObject();
    for (; table->name != NULL; table++) {
        cJSON_AddItemToObject(parameters, table->name,
                              cJSON_Parse(table->fallback ? table->fallback : "null"));
    }
    return parameters;
}

// A shell strips the quotes from ["gicp","genz"], and nobody wants to type them in lock=[x,y].
static cJSON *parse_bare_words(const char *text) {
    size_t size = strspn(text + 1, "abcdefghijklmnopqrstuvwxyz0123456789_, ");
    if (text[0] != '[' || !islower((unsigned char)text[1]) || strcmp(text + 1 + size, "]") != 0) {
        return NULL;
    }
    cJSON *list = cJSON_CreateArray();
    phrase inside = phrase_of("%.*s", (int)size, text + 1);
    const char *rest = inside.text;
    for (phrase word; take_word(&rest, &word);) {
        cJSON_AddItemToArray(list, cJSON_CreateString(word.text));
    }
    return list;
}

// A JSON value, or else a string. A file may be called 2024, and a list may be malformed.
static bool parse_value(const char *text, const field *entry, cJSON **value, failure *error) {
    bool parsed = json_parse(text, value, error);
    bool wants_text = entry != NULL && entry->kinds & (TEXT | PATH);
    if (parsed && !(wants_text && (cJSON_IsNumber(*value) || cJSON_IsBool(*value)))) {
        return true;
    }
    cJSON_Delete(*value);
    *value = text[0] == '[' || text[0] == '{' ? parse_bare_words(text) : cJSON_CreateString(text);
    return *value != NULL;
}

// A vector or the three angles, made up with zeros. A single angle is the yaw.
static bool set_component(cJSON *object, const char *key, int index, cJSON *value, failure *error) {
    const cJSON *old = json_get(object, key);
    icp_vector vector = {0, 0, json_number(object, key, 0)};
    if (old != NULL && !cJSON_IsNumber(old) && json_read_vector(old, &vector) == 0) {
        cJSON_Delete(value);
        return REFUSE(error, "%s is not a vector here, so set it as a whole", key);
    }
    cJSON *list = json_vector(vector, 3);
    cJSON_ReplaceItemInArray(list, index, value);
    json_set(object, key, list);
    return true;
}

// A matrix, or a file of one, becomes angles and a translation so that one of those can change.
static bool take_pose_apart(cJSON *object, const char *key, failure *error) {
    const cJSON *value = json_get(object, key);
    const field *entry = find_field(icp_parameters, key);
    typed_pose typed;
    if (entry == NULL || !(entry->kinds & POSE) || cJSON_IsObject(value) ||
        json_is_word(object, key, "global")) {
        return true;
    }
    if (!read_pose(value, &typed, error)) {
        return false;
    }
    cJSON *parts = cJSON_CreateObject();
    json_set(parts, "rotation_deg",
             json_vector(times(1 / DEGREE, icp_rotation_to_angles(typed.pose.rotation)), 3));
    json_set(parts, "translation", json_vector(typed.pose.translation, 3));
    json_set(object, key, parts);
    return true;
}

// Sets the value that a key with dots leads to, and takes over `value`.
static bool set_by_path(cJSON *object, const char *path, cJSON *value, failure *error) {
    size_t key_size = strcspn(path, ".");
    if (path[key_size] == '\0') {
        json_set(object, path, value);
        return true;
    }
    phrase key = phrase_of("%.*s", (int)key_size, path);
    const char *rest = path + key_size + 1;
    int index = word_index("0 1 2 x y z roll pitch yaw", rest);
    if (index >= 0 && cJSON_IsNumber(value) &&
        word_index("translation rotation_deg", key.text) >= 0) {
        return set_component(object, key.text, index % 3, value, error);
    }
    if (json_get(object, key.text) == NULL) {
        json_set(object, key.text, cJSON_CreateObject());
    }
    if (!take_pose_apart(object, key.text, error) ||
        !(cJSON_IsObject(json_get(object, key.text)) ||
          REFUSE(error, "%s is not an object here, so set it as a whole", key.text))) {
        cJSON_Delete(value);
        return false;
    }
    return set_by_path(json_get(object, key.text), rest, value, error);
}

static bool assign(const char *assignment, const field *table, cJSON *parameters, failure *error) {
    size_t key_size = strcspn(assignment, "=");
    phrase key = phrase_of("%.*s", (int)key_size, assignment);
    if (assignment[key_size] != '=' || key_size == 0) {
        return REFUSE(error, "\"%.80s\" is not of the form key=value", assignment);
    }
    cJSON *value = NULL;
    if (!parse_value(assignment + key_size + 1, find_field(table, key.text), &value, error) ||
        !set_by_path(parameters, key.text, value, error)) {
        failure_add_context(error, key.text);
        return false;
    }
    key.text[strcspn(key.text, ".")] = '\0';
    return check_member(cJSON_GetObjectItemCaseSensitive(parameters, key.text), table, "parameter",
                        error);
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
        if (!assign(assignment, table, parameters, error)) {
            return false;
        }
        size_t key_size = strcspn(assignment, "=");
        for (size_t j = 0; j < i; j++) {
            if (strncmp(assignment, asked->assignments[j], key_size + 1) == 0) {
                return REFUSE(error, "duplicate parameter \"%.*s\"", (int)key_size, assignment);
            }
        }
    }
    return check_required(parameters, table, error);
}

cJSON *requested_value(const request *asked, const field *table, const char *key) {
    phrase start = phrase_of("%s=", key);
    size_t size = strlen(start.text);
    for (size_t i = asked->assignment_count; i > 0; i--) {
        cJSON *value = NULL;
        failure ignored;
        if (strncmp(asked->assignments[i - 1], start.text, size) == 0) {
            parse_value(asked->assignments[i - 1] + size, find_field(table, key), &value, &ignored);
            return value;
        }
    }
    return cJSON_Duplicate(json_get(asked->object, key), true);
}

// A mistyped key may be meant for either table.
static bool find_owner(const char *key, const field *own, const field *other, bool *is_own,
                       failure *error) {
    phrase name = phrase_of("%.*s", (int)strcspn(key, ".="), key);
    *is_own = find_field(own, name.text) != NULL;
    if (*is_own || find_field(other, name.text) != NULL) {
        return true;
    }
    phrase names = phrase_of("%s%s", field_names(own).text, field_names(other).text);
    return refuse_unknown("parameter", name.text, names.text, error);
}

bool divide_request(const request *asked, const field *own, const field *other,
                    divided_request *divided, failure *error) {
    *divided = (divided_request){default_parameters(own), .rest_object = cJSON_CreateObject()};
    divided->rest = (request){divided->rest_object, divided->rest_assignments, 0};
    cJSON *own_object = cJSON_CreateObject();
    const char *own_assignments[MAX_ASSIGNMENTS];
    request own_request = {own_object, own_assignments, 0};
    bool good = true;
    bool is_own = false;
    for (const cJSON *item = asked->object ? asked->object->child : NULL; good && item != NULL;
         item = item->next) {
        good = find_owner(item->string, own, other, &is_own, error);
        json_set(is_own ? own_object : divided->rest_object, item->string,
                 cJSON_Duplicate(item, true));
    }
    for (size_t i = 0; good && i < asked->assignment_count; i++) {
        const char *assignment = asked->assignments[i];
        good =
            strchr(assignment, '=') == NULL || find_owner(assignment, own, other, &is_own, error);
        if (is_own) {
            own_assignments[own_request.assignment_count++] = assignment;
        } else {
            divided->rest_assignments[divided->rest.assignment_count++] = assignment;
        }
    }
    good = good && apply_request(&own_request, own, divided->own, error);
    cJSON_Delete(own_object);
    return good;
}

void divided_request_free(divided_request *divided) {
    cJSON_Delete(divided->own);
    cJSON_Delete(divided->rest_object);
}
