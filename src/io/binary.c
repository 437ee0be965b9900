#include "io/binary.h"

#include <string.h>

static float load_float(const void *bytes) {
    float value;
    memcpy(&value, bytes, sizeof value); // a cast would need an aligned address
    return value;
}

static double load_double(const void *bytes) {
    double value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint64_t load_bits(const char *bytes, size_t size, bool big_endian) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++) {
        bits = bits << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    }
    return bits;
}

double decode_scalar(const char *bytes, scalar_type type, bool big_endian) {
    uint64_t bits = load_bits(bytes, type.size, big_endian);
    if (type.kind == SCALAR_FLOAT) {
        uint32_t low_bits = (uint32_t)bits;
        return type.size == sizeof(float) ? load_float(&low_bits) : load_double(&bits);
    }
    uint64_t sign_bit = UINT64_C(1) << ((8 * type.size - 1) % 64);
    if (type.kind == SCALAR_SIGNED && (bits & sign_bit) != 0) {
        return -(double)((~bits & (sign_bit - 1)) + 1); // two's complement
    }
    return (double)bits;
}

record_layout uniform_layout(scalar_type type, size_t scalars, bool big_endian) {
    return (record_layout){.size = scalars * type.size,
                           .big_endian = big_endian,
                           .axes = 3,
                           .offsets = {0, type.size, 2 * type.size},
                           .types = {type, type, type}};
}

// Whether x, y and z are all floating point of this size, in this machine's byte order.
static bool is_native(const record_layout *layout, size_t size) {
    const uint16_t one = 1;
    bool machine_is_big_endian = *(const char *)&one == 0;
    bool native = layout->axes == 3 && layout->big_endian == machine_is_big_endian;
    for (int axis = 0; native && axis < 3; axis++) {
        native = layout->types[axis].kind == SCALAR_FLOAT && layout->types[axis].size == size;
    }
    return native;
}

static icp_vector decode_point(const char *record, const record_layout *layout) {
    double at[3] = {0};
    for (int axis = 0; axis < layout->axes; axis++) {
        const char *bytes = record + layout->offsets[axis];
        at[axis] = decode_scalar(bytes, layout->types[axis], layout->big_endian);
    }
    return (icp_vector){at[0], at[1], at[2]};
}

void decode_points(const char *records, const record_layout *layout, icp_cloud *cloud) {
    // Nearly every file holds native floats or doubles, which need only be copied.
    bool floats = is_native(layout, sizeof(float));
    bool doubles = is_native(layout, sizeof(double));
    for (size_t i = 0; i < cloud->count; i++) {
        const char *record = records + i * layout->size;
        const char *x = record + layout->offsets[0];
        const char *y = record + layout->offsets[1];
        const char *z = record + layout->offsets[2];
        if (floats) {
            cloud->points[i] = (icp_vector){load_float(x), load_float(y), load_float(z)};
        } else if (doubles) {
            cloud->points[i] = (icp_vector){load_double(x), load_double(y), load_double(z)};
        } else {
            cloud->points[i] = decode_point(record, layout);
        }
    }
}
