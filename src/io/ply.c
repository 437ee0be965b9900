// The data of a PLY file. Elements other than the vertices are only checked to be all there.
#include "io/formats.h"
#include "io/number.h"
#include "io/ply_header.h"

#include <inttypes.h>

static bool refuse_cut_off(const ply_element *element, failure *error) {
    return REFUSE(error, "the file is cut off: it ends inside \"element %s %" PRIu64 "\"",
                  excerpt(element->name).text, element->count);
}

static bool has_lists(const ply_element *element) {
    for (size_t i = 0; i < element->property_count; i++) {
        if (element->properties[i].is_list) {
            return true;
        }
    }
    return false;
}

// ---- ASCII -------------------------------------------------------------------------------------

static bool skip_ascii_list(span length_text, span *line) {
    uint64_t length = 0;
    bool complete = parse_count(length_text, &length);
    for (; complete && length > 0; length--) {
        complete = !is_empty(next_word(line));
    }
    return complete;
}

// Numbers are read as doubles whatever their declared type, so no written digit is lost.
static bool read_ascii_vertex(span line, size_t line_number, const ply_element *vertex,
                              icp_vector *point, failure *error) {
    double at[3] = {0};
    for (size_t i = 0; i < vertex->property_count; i++) {
        const ply_property *property = &vertex->properties[i];
        span word = next_word(&line);
        if (is_empty(word) || (property->is_list && !skip_ascii_list(word, &line))) {
            return REFUSE(error, "line %zu: fewer values than the header declares", line_number);
        }
        if (property->axis != PLY_NO_AXIS &&
            !read_number(word, line_number, &at[property->axis], error)) {
            return false;
        }
    }
    *point = (icp_vector){at[0], at[1], at[2]};
    return is_empty(next_word(&line)) ||
           REFUSE(error, "line %zu: more values than the header declares", line_number);
}

static bool starts_with_xyz(const ply_element *element) {
    const ply_property *properties = element->properties;
    return element->property_count >= 3 && properties[0].axis == 0 && properties[1].axis == 1 &&
           properties[2].axis == 2;
}

// `points` is NULL for an element that is skipped.
static bool read_ascii(line_reader *lines, const ply_element *element, icp_vector *points,
                       failure *error) {
    bool plain = points != NULL && starts_with_xyz(element) && !has_lists(element);
    plain_row shape = {.separator = ' ', .fields = (int)element->property_count, .numbers = 3};
    for (uint64_t i = 0; i < element->count; i++) {
        double at[3];
        span line;
        if (plain && next_plain_row(lines, shape, at)) {
            points[i] = (icp_vector){at[0], at[1], at[2]};
        } else if (!next_filled_line(lines, &line)) {
            return refuse_cut_off(element, error);
        } else if (points != NULL &&
                   !read_ascii_vertex(line, lines->number, element, &points[i], error)) {
            return false;
        }
    }
    return true;
}

// ---- Binary ------------------------------------------------------------------------------------

// Finds the size of the record that starts `data`, and its coordinates. False if it is cut off.
static bool measure_record(span data, const ply_element *element, record_layout *layout) {
    size_t size = 0;
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        double length = 1;
        if (property->is_list) {
            if (property->length_type.size > span_length(data) - size) {
                return false;
            }
            length = decode_scalar(data.begin + size, property->length_type, layout->big_endian);
            size += property->length_type.size;
        } else if (property->axis != PLY_NO_AXIS) {
            layout->offsets[property->axis] = size;
            layout->types[property->axis] = property->type;
        }
        double bytes = length * (double)property->type.size;
        if (!(bytes >= 0 && bytes <= (double)(span_length(data) - size))) {
            return false;
        }
        size += (size_t)bytes;
    }
    layout->size = size;
    return size > 0;
}

static bool read_binary(span *data, const ply_element *element, record_layout layout,
                        icp_vector *points, failure *error) {
    // Without lists all records are alike, and make a single batch.
    uint64_t batch = has_lists(element) ? 1 : element->count;
    for (uint64_t done = 0; done < element->count; done += batch) {
        if (!measure_record(*data, element, &layout) || batch > span_length(*data) / layout.size) {
            return refuse_cut_off(element, error);
        }
        if (points != NULL) {
            icp_cloud part = {.points = points + done, .count = (size_t)batch};
            decode_points(data->begin, &layout, &part);
        }
        data->begin += batch * layout.size;
    }
    return true;
}

// ---- Either ------------------------------------------------------------------------------------

bool read_ply(span file, loaded_cloud *loaded, failure *error) {
    line_reader lines = {.rest = skip_byte_order_mark(file)};
    ply_header header;
    // In any encoding, a property takes at least one byte.
    if (!read_ply_header(&lines, &header, error) ||
        !allocate_points(&loaded->cloud, header.vertex->count, span_length(lines.rest),
                         header.vertex->property_count, error)) {
        return false;
    }
    loaded->columns = header.has_axis[2] ? 3 : 2;
    record_layout layout = {.big_endian = header.encoding == PLY_BIG_ENDIAN,
                            .axes = loaded->columns};
    for (size_t i = 0; i < header.element_count; i++) {
        const ply_element *element = &header.elements[i];
        if (element->property_count == 0) {
            continue;
        }
        icp_vector *points = element == header.vertex ? loaded->cloud.points : NULL;
        bool read = header.encoding == PLY_ASCII
                        ? read_ascii(&lines, element, points, error)
                        : read_binary(&lines.rest, element, layout, points, error);
        if (!read) {
            return false;
        }
    }
    span surplus;
    return !next_filled_line(&lines, &surplus) ||
           REFUSE(error, "the file has more data than its header declares");
}
