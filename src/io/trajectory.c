// Reads files of poses and of times.
#include "io/input.h"
#include "io/trajectory_layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Squares of sums of such numbers stay finite.
#define LARGEST_NUMBER 1e30

// A row of a pose has no empty cells, so tabs and spaces may mix in it. Returns a copy, for the
// caller to free, with spaces in all rows that start with a number; or NULL if there is no tab.
static char *without_tabs(span text) {
    if (is_empty(text) || memchr(text.begin, '\t', span_length(text)) == NULL) {
        return NULL;
    }
    char *copy = copy_of(text.begin, span_length(text), 1);
    line_reader lines = {.rest = skip_byte_order_mark(text)};
    for (span line; next_line(&lines, &line);) {
        span rest = line;
        bool is_row = is_number(next_word(&rest));
        for (const char *at = line.begin; is_row && at < line.end; at++) {
            if (*at == '\t') {
                copy[at - text.begin] = ' ';
            }
        }
    }
    return copy;
}

static bool check_numbers(const double *numbers, const pose_layout *layout, size_t line,
                          failure *error) {
    for (int i = 0; i < layout->count; i++) {
        if (!(fabs(numbers[i]) <= LARGEST_NUMBER)) {
            return REFUSE(error, "line %zu: column %d is %s", line, layout->columns[i] + 1,
                          isfinite(numbers[i]) ? "beyond 1e30" : "not finite");
        }
    }
    const double *last = numbers + 12;
    return layout->count < 16 ||
           fabs(last[0]) + fabs(last[1]) + fabs(last[2]) + fabs(last[3] - 1) < 1e-6 ||
           REFUSE(error, "line %zu: a 4x4 matrix must end in 0 0 0 1; is it transposed?", line);
}

static bool add_pose(const double *n, const pose_layout *layout, size_t line, pose_file *file,
                     failure *error) {
    icp_trajectory *rows = &file->rows;
    if (rows->count == MAX_POSES) {
        return REFUSE(error, "line %zu: more than %d poses", line, MAX_POSES);
    }
    size_t i = rows->count++;
    rows->poses = with_room(rows->poses, i, sizeof *rows->poses);
    if (layout->kind == MATRIX_ROW) {
        return pose_from_rows(n, line, &rows->poses[i], error);
    }
    rows->times = with_room(rows->times, i, sizeof *rows->times);
    rows->times[i] = n[0] / layout->ticks_per_second;
    if (layout->kind == QUATERNION_ROW) {
        rows->poses[i].translation = (icp_vector){n[1], n[2], n[3]};
        return rotation_from_quaternion(n + 4, line, &rows->poses[i].rotation, error);
    }
    file->end_times = with_room(file->end_times, i, sizeof *file->end_times);
    file->end_times[i] = n[1];
    rows->poses[i] =
        (icp_pose){icp_rotation_from_angles((icp_vector){n[5], n[6], n[7]}), {n[2], n[3], n[4]}};
    return true;
}

static bool next_plain_numbers(text_table *table, const pose_layout *layout, double *numbers) {
    int needed = 0;
    for (int i = 0; i < layout->count; i++) {
        needed = layout->columns[i] >= needed ? layout->columns[i] + 1 : needed;
    }
    double row[MAX_COLUMNS];
    bool read = table_next_plain_row(table, needed, row);
    for (int i = 0; read && i < layout->count; i++) {
        numbers[i] = row[layout->columns[i]];
    }
    return read;
}

static bool parse_poses(span text, pose_content content, pose_file *file, failure *error) {
    text_table table;
    pose_layout layout;
    if (!table_open(text, &table, error) ||
        !find_pose_layout(text, &table, content, &layout, error)) {
        return false;
    }
    file->format = layout.name;
    file->had_nanoseconds = layout.ticks_per_second > 1;
    for (;;) {
        double numbers[MAX_POSE_NUMBERS] = {0};
        bool plain = next_plain_numbers(&table, &layout, numbers);
        if (!plain && !table_next_row(&table)) {
            return table_finish(&table, error);
        }
        if (!(plain || table_read_row(&table, layout.columns, layout.count, numbers, error)) ||
            !check_numbers(numbers, &layout, table.lines.number, error) ||
            !add_pose(numbers, &layout, table.lines.number, file, error)) {
            return false;
        }
    }
}

bool read_pose_file(const char *path, pose_content content, pose_file *file, failure *error) {
    *file = (pose_file){0};
    if (content == POSES_OR_RELATIONS && has_extension(path, ".relations")) {
        content = ONLY_RELATIONS;
    }
    input_file input;
    bool read = input_open(path, &input, error);
    if (read) {
        char *spaced = without_tabs(input.bytes);
        span text = spaced ? (span){spaced, spaced + span_length(input.bytes)} : input.bytes;
        read = parse_poses(text, content, file, error);
        free(spaced);
        input_close(&input);
    }
    if (!read) {
        pose_file_free(file);
        failure_add_context(error, path);
    }
    return read;
}

void pose_file_free(pose_file *file) {
    icp_trajectory_free(&file->rows);
    free(file->end_times);
    *file = (pose_file){0};
}

bool read_trajectory(const char *path, icp_trajectory *trajectory, failure *error) {
    pose_file file;
    bool read = read_pose_file(path, ONLY_POSES, &file, error);
    *trajectory = file.rows;
    return read;
}

icp_trajectory allocate_trajectory(size_t capacity) {
    return (icp_trajectory){allocate(capacity, sizeof(icp_pose)),
                            allocate(capacity, sizeof(double)), 0};
}
