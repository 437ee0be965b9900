#include "grade/values.h"

#include "io/io.h"

#include <stdlib.h>
#include <string.h>

void pool_release(pool *memory, size_t kept) {
    while (memory->count > kept) {
        free(memory->blocks[--memory->count]);
    }
    if (kept == 0) {
        free(memory->blocks);
        memory->blocks = NULL;
    }
}

static value new_value(pool *memory, size_t count, size_t size) {
    memory->blocks = with_room(memory->blocks, memory->count, sizeof(void *));
    memory->blocks[memory->count] = allocate_zeroed(count, size);
    return (value){count, {memory->blocks[memory->count++]}};
}

value new_numbers(pool *memory, size_t count) {
    return new_value(memory, count, sizeof(double));
}

value new_points(pool *memory, size_t count) {
    return new_value(memory, count, sizeof(icp_vector));
}

value new_poses(pool *memory, size_t count) {
    return new_value(memory, count, sizeof(icp_pose));
}

value new_clouds(pool *memory, size_t count) {
    return new_value(memory, count, sizeof(value));
}

value numbers_value(pool *memory, const double *numbers, size_t count) {
    value made = new_numbers(memory, count);
    memcpy(made.numbers, numbers, count * sizeof *numbers);
    return made;
}

value number_value(pool *memory, double number) {
    return numbers_value(memory, &number, 1);
}

value point_value(pool *memory, icp_vector point) {
    value made = new_points(memory, 1);
    made.points[0] = point;
    return made;
}

value pose_value(pool *memory, icp_pose pose) {
    value made = new_poses(memory, 1);
    made.poses[0] = pose;
    return made;
}

value matrix_value(pool *memory, icp_matrix matrix) {
    value made = new_numbers(memory, 9);
    *made.matrix = matrix;
    return made;
}

static bool is_one_of(char kind, const char *kinds) {
    return strchr(kinds, kind) != NULL;
}

size_t doubles_in(value given, char kind) {
    size_t each = is_one_of(kind, "vPpu") ? 3 : 1;
    return given.count * (is_one_of(kind, "THh") ? 12 : each);
}

static void write_number(growing_text *to, double number, bool whole) {
    char text[NUMBER_TEXT_SIZE];
    add_text(to, isfinite(number) ? format_number(number, text) : "null");
    if (!whole && isfinite(number) && strpbrk(text, ".e") == NULL) {
        add_text(to, ".0");
    }
}

static void write_row(growing_text *to, const double *numbers, size_t count, bool whole) {
    add_text(to, "[");
    for (size_t i = 0; i < count; i++) {
        add_text(to, i ? "," : "");
        write_number(to, numbers[i], whole);
    }
    add_text(to, "]");
}

static void write_rows(growing_text *to, const double *numbers, size_t rows, size_t columns,
                       size_t stride) {
    add_text(to, "[");
    for (size_t i = 0; i < rows; i++) {
        add_text(to, i ? "," : "");
        write_row(to, numbers + i * stride, columns, false);
    }
    add_text(to, "]");
}

static void write_pose(growing_text *to, icp_pose pose, size_t dimension) {
    icp_vector rows[] = {pose.rotation.x, pose.rotation.y, pose.rotation.z};
    double matrix[16] = {0};
    for (size_t i = 0; i < dimension; i++) {
        memcpy(matrix + 4 * i, &rows[i], sizeof *rows);
        matrix[4 * i + dimension] = component(pose.translation, (int)i);
    }
    matrix[5 * dimension] = 1;
    write_rows(to, matrix, dimension + 1, dimension + 1, 4);
}

// Two parts in one list, such as H and g.
static void write_pair(growing_text *to, value given, char kind) {
    add_text(to, "[");
    if (kind == 'E') {
        write_rows(to, given.numbers, 3, 3, 3);
        add_text(to, ",");
        write_row(to, given.numbers + 9, 3, false);
    } else {
        write_row(to, given.numbers, given.count - 1, kind == 'S');
        add_text(to, ",");
        write_number(to, given.numbers[given.count - 1], kind == 'S');
    }
    add_text(to, "]");
}

void write_value(growing_text *to, value given, char kind, int dimension) {
    if (kind == 'n') {
        write_number(to, given.numbers[0], false);
    } else if (kind == 'v') {
        write_row(to, given.numbers, (size_t)dimension, false);
    } else if (is_one_of(kind, "Ppu")) {
        write_rows(to, given.numbers, given.count, (size_t)dimension, 3);
    } else if (kind == 'M') {
        write_rows(to, given.numbers, 3, 3, 3);
    } else if (is_one_of(kind, "ERS")) {
        write_pair(to, given, kind);
    } else if (kind == 'T') {
        write_pose(to, given.poses[0], (size_t)dimension);
    } else if (is_one_of(kind, "HhC")) {
        add_text(to, "[");
        for (size_t i = 0; i < given.count; i++) {
            add_text(to, i ? "," : "");
            write_value(to, kind == 'C' ? given.clouds[i] : (value){1, .poses = given.poses + i},
                        kind == 'C' ? 'P' : 'T', dimension);
        }
        add_text(to, "]");
    } else {
        write_row(to, given.numbers, given.count, is_one_of(kind, "Ffgijqo"));
    }
}

phrase brief_text(value given, char kind, int dimension) {
    double rounded[MOST_NUMBERS_SHOWN] = {0};
    for (size_t i = 0; i < doubles_in(given, kind); i++) {
        rounded[i] = strtod(phrase_of("%.5g", given.numbers[i]).text, NULL);
    }
    growing_text written = {0};
    write_value(&written, (value){given.count, .numbers = rounded}, kind, dimension);
    phrase text = phrase_of("%s", written.text);
    free(written.text);
    return text;
}

// Whatever is no number, such as the null that stands for NaN, becomes NaN.
static size_t flatten(const cJSON *json, double *into) {
    size_t count = 0;
    for (const cJSON *item = cJSON_IsArray(json) ? json->child : NULL; item != NULL;
         item = item->next) {
        count += flatten(item, into ? into + count : NULL);
    }
    if (into != NULL && !cJSON_IsArray(json)) {
        *into = cJSON_IsBool(json) ? cJSON_IsTrue(json) : cJSON_GetNumberValue(json);
    }
    return count + !cJSON_IsArray(json);
}

static size_t items_wanted(char kind, const value *arguments, size_t found) {
    static const char fixed_kinds[] = "nvT23RME";
    static const size_t fixed_counts[] = {1, 1, 1, 2, 3, 4, 9, 12};
    if (is_one_of(kind, fixed_kinds)) {
        return fixed_counts[strchr(fixed_kinds, kind) - fixed_kinds];
    }
    if (is_one_of(kind, "plfijohm")) {
        return arguments[0].count - (kind == 'm');
    }
    if (is_one_of(kind, "qSug")) {
        return arguments[1].count + (kind == 'S');
    }
    return kind == 'H' && found == 0 ? 1 : found;
}

static bool check_numbers(value flat, char kind, const value *arguments, phrase *problem) {
    bool indices = is_one_of(kind, "ijqoS");
    double end = indices ? (double)arguments[is_one_of(kind, "ij")].count : 0;
    for (size_t i = 0; i < flat.count; i++) {
        double number = flat.numbers[i];
        if (!(fabs(number) < 1e30)) {
            *problem = phrase_of("holds NaN, infinity or something that is no number. Is there a "
                                 "division by zero, or a variable without a value?");
            return false;
        }
        if (indices && !(kind == 'S' && i + 1 == flat.count) &&
            (number != floor(number) || number < -(kind == 'j') || number >= end)) {
            *problem = phrase_of("holds the index %g, but indices here run from %d to %.0f.",
                                 number, -(kind == 'j'), end - 1);
            return false;
        }
    }
    return true;
}

static icp_pose pose_from(const double *rows, size_t dimension) {
    icp_vector turned[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double shift[3] = {0};
    for (size_t i = 0; i < dimension; i++, rows += dimension + 1) {
        memcpy(&turned[i], rows, dimension * sizeof *rows);
        shift[i] = rows[dimension];
    }
    return (icp_pose){{turned[0], turned[1], turned[2]}, {shift[0], shift[1], shift[2]}};
}

static bool read_clouds(const cJSON *json, int dimension, pool *memory, value *read,
                        phrase *problem) {
    size_t count = cJSON_IsArray(json) ? (size_t)cJSON_GetArraySize(json) : 0;
    if (count == 0 || count > MOST_CLOUDS) {
        *problem = phrase_of("must be a list of 1 to %d clouds.", MOST_CLOUDS);
        return false;
    }
    *read = new_clouds(memory, count);
    value *next = read->clouds;
    const cJSON *item = json->child;
    while (item != NULL && read_value(item, 'P', dimension, read, memory, next++, problem)) {
        item = item->next;
    }
    return item == NULL;
}

bool read_value(const cJSON *json, char kind, int dimension, const value *arguments, pool *memory,
                value *read, phrase *problem) {
    if (kind == 'C') {
        return read_clouds(json, dimension, memory, read, problem);
    }
    size_t side = (size_t)dimension;
    bool points = is_one_of(kind, "vPpu");
    bool poses = is_one_of(kind, "THh");
    size_t each = (points ? side : 1) * (poses ? (side + 1) * (side + 1) : 1);
    size_t found = json == NULL || cJSON_IsNull(json) ? 0 : flatten(json, NULL);
    size_t items = items_wanted(kind, arguments, found / each);
    if ((found != items * each && !(kind == 'n' && cJSON_IsNull(json))) || items > MOST_ITEMS) {
        *problem = phrase_of("has %zu numbers, where %zu are needed%s.", found, items * each,
                             poses ? " for whole homogeneous matrices" : "");
        return false;
    }
    value flat = new_numbers(memory, items * each + 1);
    flat.count = json ? flatten(json, flat.numbers) : 0;
    *read = points ? new_points(memory, items) : flat;
    *read = poses ? new_poses(memory, items) : *read;
    for (size_t i = 0; i < items && (points || poses); i++) {
        if (points) {
            memcpy(&read->points[i], flat.numbers + i * each, each * sizeof(double));
        } else {
            read->poses[i] = pose_from(flat.numbers + i * each, side);
        }
    }
    return check_numbers(flat, kind, arguments, problem);
}
