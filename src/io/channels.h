// The numbers that are kept of each point, and the lists that hold them.
#ifndef IO_CHANNELS_H
#define IO_CHANNELS_H

#include "io/io.h"
#include "io/text.h"

typedef enum {
    X,
    Y,
    Z,
    NORMAL_X,
    NORMAL_Y,
    NORMAL_Z,
    TIME,
    CHANNELS,
    NO_CHANNEL = CHANNELS
} channel;

// Sets of channels, as bits.
enum { XY = 1 << X | 1 << Y, XYZ = XY | 1 << Z, NORMAL_XY = XY << NORMAL_X };

// "x", "X (m)", "X[mm]" and "x_m" all name x.
bool is_named(span name, const char *word);
channel channel_named(span name);

// Makes room for the `count` points that a header declares, unless `bytes` are too few for them.
bool allocate_points(loaded_cloud *loaded, unsigned channels, uint64_t count, size_t bytes,
                     size_t least_bytes_per_point, failure *error);

// For formats that declare no count. *capacity starts at 0.
bool append_point(loaded_cloud *loaded, unsigned channels, size_t *capacity,
                  const double at[CHANNELS], failure *error);

static inline void store_point(loaded_cloud *loaded, size_t i, const double at[CHANNELS]) {
    loaded->cloud.points[i] = (icp_vector){at[X], at[Y], at[Z]};
    if (loaded->normals != NULL) {
        loaded->normals[i] = (icp_vector){at[NORMAL_X], at[NORMAL_Y], at[NORMAL_Z]};
    }
    if (loaded->times != NULL) {
        loaded->times[i] = at[TIME];
    }
}

#endif
