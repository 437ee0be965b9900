// Small files in every format, written byte by byte. The fuzzers start from them too.
#ifndef TESTS_SAMPLES_H
#define TESTS_SAMPLES_H

#include "io/formats.h"

typedef struct {
    const char *name;
    cloud_reader *read;
    const char *bytes;
    size_t size;
} sample;
#define SAMPLE(name, read, bytes)                                                                  \
    { name, read, bytes, sizeof(bytes) - 1 }

#define PLY_XYZ "property float x\nproperty float y\nproperty float z\n"
#define ASCII_PLY "ply\nformat ascii 1.0\n"
#define LITTLE_PLY "ply\nformat binary_little_endian 1.0\n"
#define VTK "# vtk DataFile Version 3.0\nPOINTS in a title\n"
#define PCD_XYZ "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\n"
#define LITTLE_FIRST "\0\0\x80\x3F\0\0\0\xC0\0\0\x40\x40"

// All hold the points (1, -2, 3) and (4, 5, 6), and end on a byte that they need.
extern const sample SAMPLES[]; // ends with a NULL name

#endif
