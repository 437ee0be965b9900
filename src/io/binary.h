// The one decoder of typed fields, for every binary format.
#ifndef IO_BINARY_H
#define IO_BINARY_H

#include "core/icplab.h"

typedef struct {
    enum { SCALAR_SIGNED, SCALAR_UNSIGNED, SCALAR_FLOAT } kind;
    size_t size; // in bytes: 1, 2, 4 or 8, and for floats 4 or 8
} scalar_type;

double decode_scalar(const char *bytes, scalar_type type, bool big_endian);

// Where the coordinates are in records of one size.
typedef struct {
    size_t size;
    bool big_endian;
    int axes; // 2 or 3
    size_t offsets[3];
    scalar_type types[3];
} record_layout;

// Records of `scalars` values of one type, of which the first three are x, y and z.
record_layout uniform_layout(scalar_type type, size_t scalars, bool big_endian);

// Fills the cloud's points. The caller has checked that there are as many records.
void decode_points(const char *records, const record_layout *layout, icp_cloud *cloud);

#endif
