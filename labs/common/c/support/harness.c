// Talks to the grader, one line of JSON at a time. You need not read or change this file.
//
// Each stage is linked into a program of its own. There, every other stage is a weak stand-in
// that asks the grader, so that a bug in one stage cannot spoil the next. If a stage fails with
// them, the grader tries it again with your own.
#include "stages.h"

#include <cJSON.h>
#include <string.h>

static int dimension;

static cJSON *receive(void) {
    static char *line;
    static size_t capacity;
    size_t size = 0;
    do {
        if (size + 1 >= capacity) {
            capacity = 2 * capacity + 4096;
            line = realloc(line, capacity);
        }
        if (line == NULL || fgets(line + size, (int)(capacity - size), stdin) == NULL) {
            return NULL;
        }
        size += strlen(line + size);
    } while (line[size - 1] != '\n');
    return cJSON_Parse(line);
}

// It begins a new line, in case something was printed without ending one.
static void send(cJSON *message) {
    char *text = cJSON_PrintUnformatted(message);
    printf("\n%s\n", text);
    fflush(stdout);
    cJSON_free(text);
    cJSON_Delete(message);
}

static cJSON *message_with(const char *key, cJSON *value) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddItemToObject(message, key, value);
    return message;
}

void not_written(void) {
    send(message_with("error", cJSON_CreateString("not written yet")));
    exit(0);
}

// Copies the numbers of nested lists in order, and returns how many there are.
static int flatten(const cJSON *value, double *into) {
    int count = 0;
    for (const cJSON *item = value->child; item != NULL; item = item->next) {
        count += flatten(item, into ? into + count : NULL);
    }
    if (cJSON_IsNumber(value) && into != NULL) {
        *into = value->valuedouble;
    }
    return count + cJSON_IsNumber(value);
}

static numbers read_numbers(const cJSON *value) {
    numbers list = new_numbers(flatten(value, NULL));
    flatten(value, list.at);
    return list;
}

static cJSON *write_numbers(numbers list) {
    return list.count > 0 ? cJSON_CreateDoubleArray(list.at, list.count) : cJSON_CreateArray();
}

static indices read_indices(const cJSON *value) {
    numbers given = read_numbers(value);
    indices list = new_indices(given.count);
    for (int i = 0; i < list.count; i++) {
        list.at[i] = (int)given.at[i];
    }
    return list;
}

static cJSON *write_indices(indices list) {
    return list.count > 0 ? cJSON_CreateIntArray(list.at, list.count) : cJSON_CreateArray();
}

// These types are nothing but doubles. A point has no z in 2D.
enum { MOST_DOUBLES = sizeof(equations) / sizeof(double) };
#define DOUBLES(type, name, count)                                                                 \
    static type read_##name(const cJSON *value) {                                                  \
        union {                                                                                    \
            type whole;                                                                            \
            double at[MOST_DOUBLES];                                                               \
        } read = {.at = {0}};                                                                      \
        flatten(value, read.at);                                                                   \
        return read.whole;                                                                         \
    }                                                                                              \
    static cJSON *write_##name(type value) {                                                       \
        union {                                                                                    \
            type whole;                                                                            \
            double at[MOST_DOUBLES];                                                               \
        } written = {value};                                                                       \
        return cJSON_CreateDoubleArray(written.at, count);                                         \
    }
typedef vector point;
DOUBLES(double, double, 1)
DOUBLES(point, point, dimension)
DOUBLES(vector, vector, 3)
DOUBLES(matrix, matrix, 9)
DOUBLES(equations, equations, 12)

static cloud read_cloud(const cJSON *value) {
    cloud points = new_cloud(cJSON_GetArraySize(value));
    vector *next = points.at;
    for (const cJSON *item = value->child; item != NULL; item = item->next) {
        *next++ = read_point(item);
    }
    return points;
}

static cJSON *write_cloud(cloud points) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < points.count; i++) {
        cJSON_AddItemToArray(list, write_point(points.at[i]));
    }
    return list;
}

static pose read_pose(const cJSON *value) {
    double entries[4 * 4] = {0};
    flatten(value, entries);
    const double *rows = entries;
    double shift[3] = {0};
    pose read = identity();
    for (int i = 0; i < dimension; i++, rows += dimension + 1) {
        memcpy(read.rotation.at[i], rows, (size_t)dimension * sizeof *rows);
        shift[i] = rows[dimension];
    }
    read.translation = (vector){shift[0], shift[1], shift[2]};
    return read;
}

static cJSON *write_pose(pose value) {
    cJSON *rows = cJSON_CreateArray();
    for (int i = 0; i <= dimension; i++) {
        cJSON *row = cJSON_CreateDoubleArray(i < dimension ? value.rotation.at[i] : (double[3]){0},
                                             dimension);
        cJSON_AddItemToArray(
            row, cJSON_CreateNumber(i < dimension ? coordinate(value.translation, i) : 1));
        cJSON_AddItemToArray(rows, row);
    }
    return rows;
}

static poses read_poses(const cJSON *value) {
    poses history = {0};
    for (const cJSON *item = value->child; item != NULL; item = item->next) {
        add_pose(&history, read_pose(item));
    }
    return history;
}

static cJSON *write_poses(poses history) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < history.count; i++) {
        cJSON_AddItemToArray(list, write_pose(history.at[i]));
    }
    return list;
}

// The answer is valid until the next call. `arguments` ends with NULL.
static const cJSON *ask_grader(const char *function, cJSON *const *arguments) {
    static cJSON *reply;
    cJSON *call = message_with("call", cJSON_CreateString(function));
    for (cJSON *list = cJSON_AddArrayToObject(call, "arguments"); *arguments != NULL; arguments++) {
        cJSON_AddItemToArray(list, *arguments);
    }
    send(call);
    cJSON_Delete(reply);
    reply = receive();
    if (reply == NULL) {
        exit(0);
    }
    return cJSON_GetObjectItem(reply, "answer");
}

// STAGE(result, name, types...) makes the stand-in `name`, and `serve_name` to answer the grader.
#define EACH_1(with, a) with(a, 0)
#define EACH_2(with, a, b) EACH_1(with, a), with(b, 1)
#define EACH_3(with, a, b, c) EACH_2(with, a, b), with(c, 2)
#define EACH_4(with, a, b, c, d) EACH_3(with, a, b, c), with(d, 3)
#define EACH_5(with, a, b, c, d, e) EACH_4(with, a, b, c, d), with(e, 4)
#define EACH_6(with, a, b, c, d, e, f) EACH_5(with, a, b, c, d, e), with(f, 5)
#define SEVENTH(a, b, c, d, e, f, g, ...) g
#define EACH(with, ...)                                                                            \
    SEVENTH(__VA_ARGS__, EACH_6, EACH_5, EACH_4, EACH_3, EACH_2, EACH_1, 0)(with, __VA_ARGS__)
#define DECLARED(type, place) type argument_##place
#define WRITTEN(type, place) write_##type(argument_##place)
#define READ(type, place) read_##type(cJSON_GetArrayItem(arguments, place))
#define STAGE(result, name, ...)                                                                   \
    __attribute__((weak)) result name(EACH(DECLARED, __VA_ARGS__)) {                               \
        return read_##result(ask_grader(#name, (cJSON *[]){EACH(WRITTEN, __VA_ARGS__), NULL}));    \
    }                                                                                              \
    static cJSON *serve_##name(const cJSON *arguments) {                                           \
        return write_##result(name(EACH(READ, __VA_ARGS__)));                                      \
    }
#include "stages.def"

#undef DOUBLES
#undef STAGE
#define DOUBLES(type, name, count)
#define STAGE(result, name, ...) {#name, serve_##name},
static const struct {
    const char *name;
    cJSON *(*serve)(const cJSON *arguments);
} stages[] = {
#include "stages.def"
};

int main(void) {
    setvbuf(stdout, NULL, _IONBF, 0); // so that what was printed survives a crash
    for (cJSON *question = receive(); question != NULL; question = receive()) {
        const char *function = cJSON_GetObjectItem(question, "function")->valuestring;
        dimension = cJSON_GetObjectItem(question, "dimension")->valueint == 2 ? 2 : 3;
        for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
            if (strcmp(stages[i].name, function) == 0) {
                send(message_with("answer",
                                  stages[i].serve(cJSON_GetObjectItem(question, "arguments"))));
            }
        }
        cJSON_Delete(question);
    }
    return 0;
}
