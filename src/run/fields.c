#include "run/fields.h"

#include <math.h>
#include <string.h>

const field *find_field(const field *table, const char *name) {
    for (; table->name != NULL; table++) {
        if (strcmp(table->name, name) == 0) {
            return table;
        }
    }
    return NULL;
}

static phrase describe_range(const field *entry) {
    phrase range = {""};
    if (entry->low == -LONGEST) {
        append(&range, "of either sign");
    } else if (entry->high == LONGEST) {
        append(&range, "%s", entry->low > 0 ? "above 0" : "of 0 or more");
    } else if (entry->low == SHORTEST) {
        append(&range, "above 0 and up to %.16g", entry->high);
    } else {
        append(&range, "from %.16g to %.16g", entry->low, entry->high);
    }
    return range;
}

phrase describe_field(const field *entry) {
    static const struct {
        unsigned kind;
        const char *text;
    } kinds[] = {{NUMBER, "a number"},
                 {WHOLE, "a whole number"},
                 {NUMBERS, "a list of up to 16 such numbers"},
                 {BOOLEAN, "true or false"},
                 {TEXT, "text"},
                 {POINTS, "a list of points"},
                 {POSE, "a pose"},
                 {PATH, "a path"},
                 {VECTOR, "[x, y] or [x, y, z]"},
                 {OBJECT, "an object"},
                 {LIST, "a list"}};
    phrase text = {""};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (entry->kinds & kinds[i].kind) {
            append(&text, "%s%s", text.text[0] ? ", or " : "", kinds[i].text);
        }
        if (entry->kinds & kinds[i].kind & (NUMBER | WHOLE)) {
            append(&text, " %s", describe_range(entry).text);
        }
    }
    if (entry->words != NULL) {
        append(&text, "%s%s%s", text.text[0] ? ", or " : "", entry->kinds & WORDS ? "any of " : "",
               list_of_choices(entry->words).text);
    }
    return text;
}

bool read_words(const cJSON *value, const char *words, unsigned *bits, failure *error) {
    *bits = 0;
    const cJSON *first = cJSON_IsArray(value) ? value->child : value;
    for (const cJSON *item = first; item != NULL; item = item == value ? NULL : item->next) {
        const char *rest = cJSON_GetStringValue(item);
        if (rest == NULL) {
            return REFUSE(error, "must be any of %s", list_of_choices(words).text);
        }
        for (phrase word; take_word(&rest, &word);) {
            int index = word_index(words, word.text);
            if (index < 0) {
                return refuse_unknown("value", word.text, words, error);
            }
            *bits |= 1U << index;
        }
    }
    return true;
}

static bool in_range(double number, const field *entry) {
    return number >= entry->low && number <= entry->high &&
           (!(entry->kinds & WHOLE) || number == floor(number));
}

static bool list_fits(const cJSON *list, const field *entry) {
    if (entry->kinds & NUMBERS) {
        double numbers[ICP_MAX_STAGES];
        int count = json_read_numbers(list, numbers, ICP_MAX_STAGES);
        bool fits = count > 0;
        for (int i = 0; i < count; i++) {
            fits = fits && in_range(numbers[i], entry);
        }
        return fits;
    }
    icp_vector vector;
    return entry->kinds & VECTOR ? json_read_vector(list, &vector) > 0
                                 : entry->kinds & (LIST | POINTS | POSE);
}

static bool value_fits(const cJSON *value, const field *entry) {
    if (cJSON_IsNumber(value)) {
        return entry->kinds & (NUMBER | WHOLE) && in_range(value->valuedouble, entry);
    }
    if (cJSON_IsString(value)) {
        return (entry->kinds & (TEXT | PATH) && value->valuestring[0] != '\0') ||
               (entry->words != NULL && word_index(entry->words, value->valuestring) >= 0);
    }
    if (cJSON_IsArray(value)) {
        return list_fits(value, entry);
    }
    if (cJSON_IsNull(value)) {
        return entry->fallback == NULL && !(entry->kinds & REQUIRED);
    }
    return entry->kinds & (cJSON_IsBool(value) ? BOOLEAN : OBJECT | POSE);
}

static bool check_value(const cJSON *value, const field *entry, failure *error) {
    if (entry->kinds & WORDS) {
        unsigned bits = 0;
        return read_words(value, entry->words, &bits, error);
    }
    if (value_fits(value, entry)) {
        return true;
    }
    if (cJSON_IsString(value) && entry->words != NULL &&
        !(entry->kinds & (NUMBER | BOOLEAN | POSE))) {
        return refuse_unknown("value", value->valuestring, entry->words, error);
    }
    char *shown = cJSON_PrintUnformatted(value);
    bool overflowed = cJSON_IsNumber(value) && !isfinite(value->valuedouble);
    failure_set(error, true, "must be %s, not %.60s", describe_field(entry).text,
                overflowed ? "infinity" : shown);
    cJSON_free(shown);
    return false;
}

phrase field_names(const field *table) {
    phrase names = {""};
    for (; table->name != NULL; table++) {
        append(&names, " %s", table->name);
    }
    return names;
}

bool check_member(const cJSON *item, const field *table, const char *what, failure *error) {
    const field *entry = find_field(table, item->string);
    if (entry == NULL) {
        return refuse_unknown(what, item->string, field_names(table).text, error);
    }
    if (!check_value(item, entry, error)) {
        failure_add_context(error, entry->name);
        return false;
    }
    return true;
}

bool check_values(const cJSON *object, const field *table, const char *what, failure *error) {
    if (!cJSON_IsObject(object)) {
        return REFUSE(error, "must be an object, {\"key\": value}");
    }
    for (const cJSON *item = object->child; item != NULL; item = item->next) {
        if (!check_member(item, table, what, error)) {
            return false;
        }
    }
    return true;
}

bool check_fields(const cJSON *object, const field *table, const char *what, failure *error) {
    return check_values(object, table, what, error) && check_required(object, table, error);
}

bool check_required(const cJSON *object, const field *table, failure *error) {
    for (; table->name != NULL; table++) {
        if (table->kinds & REQUIRED && json_get(object, table->name) == NULL) {
            return REFUSE(error, "%s is missing; it must be %s", table->name,
                          describe_field(table).text);
        }
    }
    return true;
}
