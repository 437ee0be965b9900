#include "io/ply_header.h"

#include "io/number.h"

static const struct {
    const char *name, *sized_name;
    scalar_type type;
} TYPES[] = {
    {"char", "int8", {SCALAR_SIGNED, 1, false}},
    {"uchar", "uint8", {SCALAR_UNSIGNED, 1, false}},
    {"short", "int16", {SCALAR_SIGNED, 2, false}},
    {"ushort", "uint16", {SCALAR_UNSIGNED, 2, false}},
    {"int", "int32", {SCALAR_SIGNED, 4, false}},
    {"uint", "uint32", {SCALAR_UNSIGNED, 4, false}},
    {"float", "float32", {SCALAR_FLOAT, 4, false}},
    {"double", "float64", {SCALAR_FLOAT, 8, false}},
    // These are not in the specification, but real programs write them.
    {"longlong", "int64", {SCALAR_SIGNED, 8, false}},
    {"ulonglong", "uint64", {SCALAR_UNSIGNED, 8, false}},
    {"bool", "byte", {SCALAR_UNSIGNED, 1, false}},
    {"half", "float16", {SCALAR_FLOAT, 2, false}},
};

static bool read_type(span name, const ply_header *header, scalar_type *type, failure *error) {
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (is_word(name, TYPES[i].name) || is_word(name, TYPES[i].sized_name)) {
            *type = TYPES[i].type;
            type->big_endian = header->encoding == PLY_BIG_ENDIAN;
            return true;
        }
    }
    return REFUSE(error, "unknown property type \"%s\"", excerpt(name).text);
}

static bool read_format(span line, ply_header *header, failure *error) {
    span name = next_word(&line);
    if (header->property_count > 0) {
        return REFUSE(error, "the format must come before the properties");
    }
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
    span name = next_word(&line);
    element->format.fields = header->properties + header->property_count;
    if (!parse_count(trim(line), &element->count)) {
        return REFUSE(error, "\"%s\" is not a count", excerpt(trim(line)).text);
    }
    if (is_word(name, "vertex")) {
        if (header->vertex != NULL) {
            return REFUSE(error, "a second vertex element");
        }
        header->vertex = element;
    }
    return true;
}

static bool read_property(span line, ply_header *header, failure *error) {
    if (header->element_count == 0) {
        return REFUSE(error, "a property comes before any element");
    }
    if (header->property_count == MAX_FIELDS) {
        return REFUSE(error, "more than %d properties", MAX_FIELDS);
    }
    ply_element *element = &header->elements[header->element_count - 1];
    record_field *property = &header->properties[header->property_count++];
    element->format.count++;
    span type = next_word(&line);
    *property = (record_field){.repeats = 1, .meaning = NO_CHANNEL};
    if (is_word(type, "list")) {
        if (!read_type(next_word(&line), header, &property->length_type, error)) {
            return false;
        }
        type = next_word(&line);
    }
    span name = next_word(&line);
    header->has_s |= is_word(name, "s");
    return read_type(type, header, &property->type, error) &&
           (element != header->vertex || (header->has_s && is_word(name, "t")) ||
            name_field(name, property, &element->format, error));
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
    return (header->vertex != NULL && (header->vertex->format.channels & XY) == XY) ||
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
