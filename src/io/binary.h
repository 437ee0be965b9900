// The one decoder of typed fields, for every binary format.
#ifndef IO_BINARY_H
#define IO_BINARY_H

#include "io/channels.h"

typedef enum { SCALAR_SIGNED, SCALAR_UNSIGNED, SCALAR_FLOAT } scalar_kind;

typedef struct {
    scalar_kind kind;
    size_t size; // in bytes
    bool big_endian;
} scalar_type;

// Whole numbers of 1, 2, 4 or 8 bytes, and floats of 4 or 8.
bool can_decode(scalar_type type);
double decode_scalar(const char *bytes, scalar_type type);

// Where one channel is: its value for point i is at offset + i * stride.
typedef struct {
    scalar_type type; // of size 0 if the file lacks this channel
    size_t offset, stride;
} column;

typedef struct {
    column at[CHANNELS];
} point_layout;

// The first `axes` of x, y and z, all of one type and `step` bytes apart.
point_layout uniform_layout(scalar_type type, int axes, size_t step, size_t stride);

// Fills `count` points from `first` on. The caller has checked that the data holds as many.
void decode_points(const char *data, const point_layout *layout, size_t first, size_t count,
                   loaded_cloud *loaded);

// Makes room for all points and decodes them, unless the data is too short.
bool read_points_at(span data, const point_layout *layout, uint64_t count, size_t bytes_per_point,
                    loaded_cloud *loaded, failure *error);

#endif
