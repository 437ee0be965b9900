#include "run/json.h"

#include "core/algebra.h"
#include "io/io.h"
#include "io/text.h"
#include "run/words.h"

#include <stdlib.h>
#include <string.h>

// No object that we read has nearly this many, and the search for duplicates is quadratic.
enum { MAX_KEYS = 256 };

static bool check_keys(const cJSON *value, failure *error) {
    int keys = 0;
    for (const cJSON *item = value->child; item != NULL; item = item->next) {
        if (cJSON_IsObject(value) && ++keys > MAX_KEYS) {
            return REFUSE(error, "an object has more than %d keys", MAX_KEYS);
        }
        if (cJSON_IsObject(value) &&
            cJSON_GetObjectItemCaseSensitive(value, item->string) != item) {
            return REFUSE(error, "duplicate key \"%.80s\"", item->string);
        }
        if (!check_keys(item, error)) {
            return false;
        }
    }
    return true;
}

static bool refuse_syntax(const char *text, const char *at, failure *error) {
    int line = 1;
    const char *line_start = text;
    for (const char *c = text; c < at; c++) {
        line += *c == '\n';
        line_start = *c == '\n' ? c + 1 : line_start;
    }
    int column = (int)(at - line_start) + 1;
    int shown = (int)strcspn(at, "\r\n");
    const char *before = at;
    while (before > text && strchr(" \t\r\n}]", before[-1]) != NULL) {
        before--;
    }
    if (before > text && before[-1] == ',' &&
        (*at == '}' || *at == ']' || memchr(before, '}', (size_t)(at - before)))) {
        return REFUSE(error,
                      "malformed JSON at line %d, column %d: no comma may follow the last item",
                      line, column);
    }
    if (shown == 0) {
        return REFUSE(error, "malformed JSON at line %d, column %d: it ends too early", line,
                      column);
    }
    return REFUSE(error, "malformed JSON at line %d, column %d, near `%.20s`", line, column,
                  excerpt((span){at, at + shown}).text);
}

bool json_parse(const char *text, cJSON **value, failure *error) {
    const char *end = text;
    *value = cJSON_ParseWithOpts(text, &end, true);
    if (*value == NULL) {
        return refuse_syntax(text, end, error);
    }
    return check_keys(*value, error);
}

bool json_parse_object(const char *text, cJSON **object, failure *error) {
    return json_parse(text, object, error) &&
           (cJSON_IsObject(*object) || REFUSE(error, "expected a JSON object, {\"key\": value}"));
}

// The end of the string that begins at `quote`.
static char *skip_string(char *quote) {
    char *at = quote + 1;
    while (*at != '\0' && *at != '"') {
        at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    }
    return at + (*at == '"');
}

#define BLANKS " \t\r\n\xEF\xBB\xBF" // with those of a byte-order mark

// The length of the comment that begins here, or of the title if the JSON has not begun; else 0.
static size_t length_of_note(const char *at, bool begun) {
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end - at) + 2 : strlen(at);
    }
    bool is_title =
        !begun && strchr(BLANKS "[", *at) == NULL && strcspn(at, "{\"\r\n") == strcspn(at, "\r\n");
    return is_title || *at == '#' || (at[0] == '/' && at[1] == '/') ? strcspn(at, "\r\n") : 0;
}

// Notes become blanks, so that an error still names the right line and column.
static void blank_out_notes(char *text) {
    bool begun = false;
    for (char *at = text; *at != '\0';) {
        size_t note = length_of_note(at, begun);
        if (note == 0) {
            begun = begun || strchr(BLANKS, *at) == NULL;
            at = *at == '"' ? skip_string(at) : at + 1;
        }
        for (; note > 0; note--, at++) {
            *at = *at == '\n' ? '\n' : ' ';
        }
    }
}

bool json_parse_file_text(char *text, cJSON **object, failure *error) {
    blank_out_notes(text);
    return json_parse_object(text, object, error);
}

bool json_read_object(const char *path, size_t size_limit, cJSON **object, failure *error) {
    char *text = NULL;
    if (!read_text(path, size_limit, &text, error)) {
        return false;
    }
    bool parsed = json_parse_file_text(text, object, error);
    free(text);
    if (!parsed) {
        failure_add_context(error, strcmp(path, "-") == 0 ? "standard input" : path);
    }
    return parsed;
}

static const char *number_text(double number, char text[NUMBER_TEXT_SIZE]) {
    return isfinite(number) ? format_number(number, text) : "null";
}

static void make_numbers_exact(cJSON *value) {
    for (cJSON *item = value->child; item != NULL; item = item->next) {
        if (cJSON_IsNumber(item)) {
            char text[NUMBER_TEXT_SIZE];
            item->valuestring = copy_text(number_text(item->valuedouble, text));
            item->type = cJSON_Raw;
        }
        make_numbers_exact(item);
    }
}

char *json_print(cJSON *value) {
    make_numbers_exact(value);
    return cJSON_Print(value);
}

char *json_print_line(const cJSON *value) {
    cJSON *holder = cJSON_CreateArray();
    cJSON_AddItemToArray(holder, cJSON_Duplicate(value, true));
    make_numbers_exact(holder);
    char *text = cJSON_PrintUnformatted(holder->child);
    cJSON_Delete(holder);
    return text;
}

bool json_write(cJSON *value, FILE *stream, failure *error) {
    char *text = json_print(value);
    if (text == NULL) {
        return FAIL(error, "the result is too large to print");
    }
    fprintf(stream, "%s\n", text);
    cJSON_free(text);
    return true;
}

bool json_write_file(cJSON *value, const char *path, failure *error) {
    output_file file;
    return output_open(path, &file, error) &&
           output_finish(&file, json_write(value, file.stream, error), error);
}

cJSON *json_get(const cJSON *object, const char *key) {
    cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(item) ? NULL : item;
}

const char *json_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_get(object, key));
}

double json_number(const cJSON *object, const char *key, double absent) {
    const cJSON *item = json_get(object, key);
    return cJSON_IsNumber(item) ? item->valuedouble : absent;
}

bool json_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(json_get(object, key));
}

bool json_is_word(const cJSON *object, const char *key, const char *word) {
    const char *text = json_text(object, key);
    return text != NULL && strcmp(text, word) == 0;
}

void json_set(cJSON *object, const char *key, cJSON *value) {
    if (cJSON_GetObjectItemCaseSensitive(object, key) != NULL) {
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    } else {
        cJSON_AddItemToObject(object, key, value);
    }
}

void json_set_number(cJSON *object, const char *key, double number) {
    json_set(object, key, cJSON_CreateNumber(number));
}

void json_set_count(cJSON *object, const char *key, size_t count) {
    json_set_number(object, key, (double)count);
}

void json_set_text(cJSON *object, const char *key, const char *text) {
    json_set(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_set_all(cJSON *object, const cJSON *from) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, from) {
        json_set(object, item->string, cJSON_Duplicate(item, true));
    }
}

cJSON *json_pick(const cJSON *from, const char *keys) {
    cJSON *picked = cJSON_CreateObject();
    for (const cJSON *item = from ? from->child : NULL; item != NULL; item = item->next) {
        if (word_index(keys, item->string) >= 0) {
            cJSON_AddItemToObject(picked, item->string, cJSON_Duplicate(item, true));
        }
    }
    return picked;
}

int json_read_numbers(const cJSON *list, double *numbers, int capacity) {
    if (!cJSON_IsArray(list)) {
        return -1;
    }
    int count = 0;
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        if (count == capacity || !cJSON_IsNumber(item) || !(fabs(item->valuedouble) <= 1e100)) {
            return -1;
        }
        numbers[count++] = item->valuedouble;
    }
    return count;
}

int json_read_vector(const cJSON *list, icp_vector *vector) {
    double numbers[3] = {0};
    int count = json_read_numbers(list, numbers, 3);
    *vector = (icp_vector){numbers[0], numbers[1], numbers[2]};
    return count >= 2 ? count : 0;
}

cJSON *json_vector(icp_vector vector, int dimension) {
    return cJSON_CreateDoubleArray((const double[]){vector.x, vector.y, vector.z}, dimension);
}

static char *put_if(bool wanted, char character, char *end) {
    *end = character;
    return end + wanted;
}

cJSON *json_table(const void *context, size_t rows, int columns, row_reader *read_row) {
    char *text = cJSON_malloc(rows * ((size_t)columns * NUMBER_TEXT_SIZE + 3) + 3);
    char *end = put_text(text, "[");
    for (size_t row = 0; row < rows; row++) {
        double numbers[3];
        read_row(context, row, numbers);
        end = put_if(columns > 1, '[', put_if(row > 0, ',', end));
        for (int column = 0; column < columns; column++) {
            char number[NUMBER_TEXT_SIZE];
            end = put_text(put_if(column > 0, ',', end), number_text(numbers[column], number));
        }
        end = put_if(columns > 1, ']', end);
    }
    put_text(end, "]");
    cJSON *table = cJSON_CreateRaw(text);
    cJSON_free(text);
    return table;
}
