// The POINTS section of a legacy VTK file, in ASCII or big-endian binary.
#include "io/binary.h"
#include "io/formats.h"
#include "io/number.h"

#include <string.h>

// Numbers run on from line to line, with any number of them on each.
static bool next_number(line_reader *lines, span *line, double *number, failure *error) {
    span word = next_word(line);
    if (is_empty(word)) {
        if (!next_filled_line(lines, line)) {
            return REFUSE(error, "line %zu: the file is cut off inside POINTS", lines->number);
        }
        word = next_word(line);
    }
    return read_number(word, lines->number, number, error);
}

static bool read_ascii(line_reader *lines, uint64_t count, loaded_cloud *loaded, failure *error) {
    icp_cloud *cloud = &loaded->cloud;
    if (!allocate_points(loaded, XYZ, count, span_length(lines->rest), strlen("0 0 0"), error)) {
        return false;
    }
    span line = span_of("");
    for (size_t i = 0; i < cloud->count; i++) {
        double at[3];
        bool plain = is_empty(line) && next_plain_row(lines, (plain_row){' ', 3, 3}, at);
        for (int axis = 0; !plain && axis < 3; axis++) {
            if (!next_number(lines, &line, &at[axis], error)) {
                return false;
            }
        }
        cloud->points[i] = (icp_vector){at[0], at[1], at[2]};
    }
    double surplus = 0;
    failure expected;
    line_reader ahead = *lines;
    if (next_number(&ahead, &line, &surplus, &expected)) {
        return REFUSE(error, "line %zu: there are more numbers than POINTS declares", ahead.number);
    }
    return true;
}

static bool read_binary(span data, uint64_t count, span type, loaded_cloud *loaded,
                        failure *error) {
    if (!is_word(type, "float") && !is_word(type, "double")) {
        return REFUSE(error, "binary POINTS must be float or double, not \"%s\"",
                      excerpt(type).text);
    }
    scalar_type scalar = {SCALAR_FLOAT, is_word(type, "float") ? 4 : 8, true};
    point_layout layout = uniform_layout(scalar, 3, scalar.size, 3 * scalar.size);
    if (!read_points_at(data, &layout, count, 3 * scalar.size, loaded, error)) {
        return false;
    }
    data.begin += loaded->cloud.count * 3 * scalar.size;
    return is_empty(data) || take_line_ending(&data) || starts_with(data, "vertices") ||
           starts_with(data, "cells") || starts_with(data, "polygons") ||
           starts_with(data, "point_data") ||
           REFUSE(error, "there are more numbers than POINTS declares");
}

// The normals, where a text file has them among its POINT_DATA.
static bool read_normals(line_reader *lines, loaded_cloud *loaded, failure *error) {
    bool of_points = false;
    for (span line; next_line(lines, &line);) {
        span word = next_word(&line);
        of_points = is_word(word, "point_data") || (of_points && !is_word(word, "cell_data"));
        if (of_points && is_word(word, "normals")) {
            loaded_cloud normals = {0};
            bool read = read_ascii(lines, loaded->cloud.count, &normals, error);
            loaded->normals = normals.cloud.points;
            return read;
        }
    }
    return true;
}

bool read_vtk(span file, loaded_cloud *loaded, failure *error) {
    line_reader lines = {.rest = skip_byte_order_mark(file)};
    span line;
    span title;
    if (!starts_with(lines.rest, "# vtk") || !next_line(&lines, &line) ||
        !next_line(&lines, &title) || !next_filled_line(&lines, &line)) {
        return REFUSE(error, "not a legacy VTK file: it needs \"# vtk DataFile\", a title and "
                             "ASCII or BINARY as its first lines");
    }
    bool binary = is_word(trim(line), "binary");
    if (!binary && !is_word(trim(line), "ascii")) {
        return REFUSE(error, "line %zu: expected ASCII or BINARY", lines.number);
    }
    do {
        if (!next_line(&lines, &line)) {
            return REFUSE(error, "the file has no POINTS section");
        }
    } while (!is_word(next_word(&line), "points"));
    uint64_t count = 0;
    if (!parse_count(next_word(&line), &count)) {
        return REFUSE(error, "line %zu: POINTS needs a count", lines.number);
    }
    return binary ? read_binary(lines.rest, count, next_word(&line), loaded, error)
                  : read_ascii(&lines, count, loaded, error) && read_normals(&lines, loaded, error);
}
