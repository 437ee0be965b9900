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

static bool read_ascii(line_reader *lines, uint64_t count, icp_cloud *cloud, failure *error) {
    if (!allocate_points(cloud, count, span_length(lines->rest), strlen("0 0 0"), error)) {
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
    if (next_number(lines, &line, &surplus, &expected)) {
        return REFUSE(error, "line %zu: there are more numbers than POINTS declares",
                      lines->number);
    }
    return true;
}

static bool read_binary(span data, uint64_t count, span type, icp_cloud *cloud, failure *error) {
    if (!is_word(type, "float") && !is_word(type, "double")) {
        return REFUSE(error, "binary POINTS must be float or double, not \"%s\"",
                      excerpt(type).text);
    }
    scalar_type scalar = {SCALAR_FLOAT, is_word(type, "float") ? 4 : 8};
    record_layout layout = uniform_layout(scalar, 3, true);
    if (!allocate_points(cloud, count, span_length(data), layout.size, error)) {
        return false;
    }
    decode_points(data.begin, &layout, cloud);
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
    return binary ? read_binary(lines.rest, count, next_word(&line), &loaded->cloud, error)
                  : read_ascii(&lines, count, &loaded->cloud, error);
}
