// What the header of a PLY file declares.
#ifndef IO_PLY_HEADER_H
#define IO_PLY_HEADER_H

#include "io/binary.h"
#include "io/text.h"

enum { PLY_MAX_ELEMENTS = 64, PLY_MAX_PROPERTIES = 1024, PLY_NO_AXIS = 3 };

typedef struct {
    scalar_type type;
    bool is_list;
    scalar_type length_type; // of the number that starts a list
    int axis;                // 0, 1 or 2 for the x, y or z of a vertex, or else PLY_NO_AXIS
} ply_property;

typedef struct {
    span name;
    uint64_t count;
    const ply_property *properties;
    size_t property_count;
} ply_element;

typedef struct {
    enum { PLY_UNDECLARED, PLY_ASCII, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } encoding;
    ply_element elements[PLY_MAX_ELEMENTS];
    ply_property properties[PLY_MAX_PROPERTIES]; // of all elements, in order
    size_t element_count, property_count;
    const ply_element *vertex;
    bool has_axis[3];
} ply_header;

// Leaves `lines` at the first byte of the data. A vertex has at least x and y.
bool read_ply_header(line_reader *lines, ply_header *header, failure *error);

#endif
