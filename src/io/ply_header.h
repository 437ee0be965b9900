// What the header of a PLY file declares.
#ifndef IO_PLY_HEADER_H
#define IO_PLY_HEADER_H

#include "io/records.h"

enum { PLY_MAX_ELEMENTS = 64 };

typedef struct {
    uint64_t count;
    record_format format;
} ply_element;

typedef struct {
    enum { PLY_UNDECLARED, PLY_ASCII, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } encoding;
    ply_element elements[PLY_MAX_ELEMENTS];
    record_field properties[MAX_FIELDS]; // of all elements, in order
    size_t element_count, property_count;
    const ply_element *vertex;
    bool has_s; // then t is no time, but the other coordinate of a texture
} ply_header;

// Leaves `lines` at the first byte of the data. A vertex has at least x and y.
bool read_ply_header(line_reader *lines, ply_header *header, failure *error);

#endif
