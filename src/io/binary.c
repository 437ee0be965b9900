#include "io/binary.h"

#include <string.h>

// Points are decoded a channel at a time, in batches that stay in the cache.
enum { BATCH = 512 };

bool can_decode(scalar_type type) {
    return type.size == 4 || type.size == 8 ||
           (type.kind != SCALAR_FLOAT && (type.size == 1 || type.size == 2));
}

// With a constant type, compilers turn this into one load, and a swap of bytes if need be.
static inline __attribute__((always_inline)) double decode(const char *bytes, scalar_kind kind,
                                                           size_t size, bool big_endian) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, size); // a cast would need an aligned address
    bool swapped = big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    bits = swapped ? __builtin_bswap64(bits) : bits;
    bits >>= big_endian ? (64 - 8 * size) % 64 : 0;
    if (kind == SCALAR_FLOAT) {
        union {
            uint32_t bits;
            float value;
        } single = {(uint32_t)bits};
        union {
            uint64_t bits;
            double value;
        } whole = {bits};
        return size == sizeof(float) ? single.value : whole.value;
    }
    uint64_t sign_bit = UINT64_C(1) << ((8 * size - 1) % 64);
    return kind == SCALAR_SIGNED ? (double)(int64_t)((bits ^ sign_bit) - sign_bit) : (double)bits;
}

double decode_scalar(const char *bytes, scalar_type type) {
    return decode(bytes, type.kind, type.size, type.big_endian);
}

static inline __attribute__((always_inline)) void decode_run(const char *from, size_t stride,
                                                             size_t count, scalar_type type,
                                                             double *into, size_t step) {
    for (size_t i = 0; i < count; i++) {
        into[i * step] = decode(from + i * stride, type.kind, type.size, type.big_endian);
    }
}

// The common types each get a loop of their own.
static void decode_column(const char *data, column from, size_t first, size_t count, double *into,
                          size_t step) {
    const char *bytes = data + from.offset + first * from.stride;
    scalar_type type = from.type;
    if (type.kind == SCALAR_FLOAT && type.size == 4) {
        decode_run(bytes, from.stride, count, (scalar_type){SCALAR_FLOAT, 4, type.big_endian}, into,
                   step);
    } else if (type.kind == SCALAR_FLOAT && type.size == 8) {
        decode_run(bytes, from.stride, count, (scalar_type){SCALAR_FLOAT, 8, type.big_endian}, into,
                   step);
    } else if (type.kind == SCALAR_SIGNED && type.size == 4) {
        decode_run(bytes, from.stride, count, (scalar_type){SCALAR_SIGNED, 4, type.big_endian},
                   into, step);
    } else {
        decode_run(bytes, from.stride, count, type, into, step); // size 0 gives zeros
    }
}

point_layout uniform_layout(scalar_type type, int axes, size_t step, size_t stride) {
    point_layout layout = {0};
    for (int axis = 0; axis < axes; axis++) {
        layout.at[axis] = (column){type, (size_t)axis * step, stride};
    }
    return layout;
}

void decode_points(const char *data, const point_layout *layout, size_t first, size_t count,
                   loaded_cloud *loaded) {
    const column *columns = layout->at;
    for (size_t done = 0; done < count; done += BATCH) {
        size_t batch = count - done < BATCH ? count - done : BATCH;
        size_t place = first + done;
        for (int axis = 0; axis < 3; axis++) {
            decode_column(data, columns[X + axis], done, batch,
                          (double *)&loaded->cloud.points[place] + axis, 3);
            if (loaded->normals != NULL) {
                decode_column(data, columns[NORMAL_X + axis], done, batch,
                              (double *)&loaded->normals[place] + axis, 3);
            }
        }
        if (loaded->times != NULL) {
            decode_column(data, columns[TIME], done, batch, loaded->times + place, 1);
        }
    }
}

bool read_points_at(span data, const point_layout *layout, uint64_t count, size_t bytes_per_point,
                    loaded_cloud *loaded, failure *error) {
    unsigned channels = 0;
    for (channel which = X; which < CHANNELS; which++) {
        channels |= (unsigned)(layout->at[which].type.size > 0) << which;
    }
    if (!allocate_points(loaded, channels, count, span_length(data), bytes_per_point, error)) {
        return false;
    }
    decode_points(data.begin, layout, 0, loaded->cloud.count, loaded);
    return true;
}
