#include "io/ply_header.h"

#include "io/number.h"

static const struct {
    const char *name, *sized_name;
    scalar_type type;
} TYPES[] = {
    {"char", "int8", {SCALAR_SIGNED, 1}},    {"uchar", "uint8", {SCALAR_UNSIGNED, 1}},
    {"short", "int16", {SCALAR_SIGNED, 2}},  {"ushort", "uint16", {SCALAR_UNSIGNED, 2}},
    {"int", "int32", {SCALAR_SIGNED, 4}},    {"uint", "uint32", {SCALAR_UNSIGNED, 4}},
    {"int64", "int64", {SCALAR_SIGNED, 8}},  {"uint64", "uint64", {SCALAR_UNSIGNED, 8}},
    {"float", "float32", {SCALAR_FLOAT, 4}}, {"double", "float64", {SCALAR_FLOAT, 8}},
};

static bool read_type(span name, scalar_type *type, failure *error) {
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (is_word(name, TYPES[i].name) || is_word(name, TYPES[i].sized_name)) {
            *type = TYPES[i].type;
            return true;
        }
    }
    return REFUSE(error, "unknown property type \"%s\"", excerpt(name).text);
}

static bool read_format(span line, ply_header *header, failure *error) {
    span name = next_word(&line);
    if (is_word(name, "ascii")) {
        header->encoding = PLY_ASCII;
    } else if (is_word(name, "binary_little_endian")) {
        header->encoding = PLY_LITTLE_ENDIAN;
    } else if (is_word(name, "binary_big_endian")) {
        header->encoding = PLY_BIG_ENDIAN;
    } else {
        return REFUSE(error, "unknown PLY format \"%s\"", excerpt(name).text);
    }
    return true;
}

static bool read_element(span line, ply_header *header, failure *error) {
    if (header->element_count == PLY_MAX_ELEMENTS) {
        return REFUSE(error, "more than %d elements", PLY_MAX_ELEMENTS);
    }
    ply_element *element = &header->elements[header->element_count++];
    element->name = next_word(&line);
    element->properties = header->properties + header->property_count;
    if (!parse_count(trim(line), &element->count)) {
        return REFUSE(error, "\"%s\" is not a count", excerpt(trim(line)).text);
    }
    if (is_word(element->name, "vertex")) {
        if (header->vertex != NULL) {
            return REFUSE(error, "a second vertex element");
        }
        header->vertex = element;
    }
    return true;
}

static bool assign_axis(span name, ply_property *property, ply_header *header, failure *error) {
    static const char *const NAMES[] = {"x", "y", "z"};
    for (int axis = 0; axis < 3; axis++) {
        if (is_word(name, NAMES[axis])) {
            if (property->is_list || header->has_axis[axis]) {
                return REFUSE(error, "a vertex must have one single %s", NAMES[axis]);
            }
            header->has_axis[axis] = true;
            property->axis = axis;
        }
    }
    return true;
}

static bool read_property(span line, ply_header *header, failure *error) {
    if (header->element_count == 0) {
        return REFUSE(error, "a property comes before any element");
    }
    if (header->property_count == PLY_MAX_PROPERTIES) {
        return REFUSE(error, "more than %d properties", PLY_MAX_PROPERTIES);
    }
    ply_element *element = &header->elements[header->element_count - 1];
    ply_property *property = &header->properties[header->property_count++];
    element->property_count++;
    span type = next_word(&line);
    *property = (ply_property){.is_list = is_word(type, "list"), .axis = PLY_NO_AXIS};
    if (property->is_list) {
        if (!read_type(next_word(&line), &property->length_type, error)) {
            return false;
        }
        type = next_word(&line);
    }
    return read_type(type, &property->type, error) &&
           (element != header->vertex || assign_axis(next_word(&line), property, header, error));
}

static bool read_declaration(span line, ply_header *header, failure *error) {
    span keyword = next_word(&line);
    if (is_word(keyword, "format")) {
        return read_format(line, header, error);
    }
    if (is_word(keyword, "element")) {
        return read_element(line, header, error);
    }
    if (is_word(keyword, "property")) {
        return read_property(line, header, error);
    }
    return is_word(keyword, "comment") || is_word(keyword, "obj_info") ||
           REFUSE(error, "\"%s\" does not belong in a PLY header", excerpt(keyword).text);
}

static bool check_complete(const ply_header *header, failure *error) {
    if (header->encoding == PLY_UNDECLARED) {
        return REFUSE(error, "the header has no format line");
    }
    return (header->has_axis[0] && header->has_axis[1]) ||
           REFUSE(error, "the header has no vertex element with properties x and y");
}

// Looks only at the start, since the first line of some other kind of file may be gigabytes long.
static bool starts_as_ply(line_reader lines) {
    if (span_length(lines.rest) > 100) {
        lines.rest.end = lines.rest.begin + 100;
    }
    span line;
    return next_filled_line(&lines, &line) && is_word(trim(line), "ply");
}

bool read_ply_header(line_reader *lines, ply_header *header, failure *error) {
    *header = (ply_header){0};
    if (!starts_as_ply(*lines)) {
        return REFUSE(error, "not a PLY file: its first line is not \"ply\"");
    }
    span line;
    next_filled_line(lines, &line);
    while (next_filled_line(lines, &line)) {
        if (is_word(trim(line), "end_header")) {
            return check_complete(header, error);
        }
        if (is_empty(lines->rest)) {
            break;
        }
        if (!read_declaration(line, header, error)) {
            failure cause = *error;
            return REFUSE(error, "line %zu: %.200s", lines->number, cause.message);
        }
    }
    return REFUSE(error, "the file is cut off: its header has no end_header");
}
