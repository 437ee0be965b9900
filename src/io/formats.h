// The cloud readers. A new format is one file, one declaration here and one row in formats.c.
#ifndef IO_FORMATS_H
#define IO_FORMATS_H

#include "io/channels.h"

// A reader fills in the points. read_cloud does the rest: it drops unusable points, and after a
// failure frees them and puts the path before the message.
typedef bool cloud_reader(span file, loaded_cloud *loaded, failure *error);

cloud_reader read_ply, read_pcd, read_las, read_npy, read_kitti, read_vtk, read_delimited;

// formats.c: picks the reader by the file's first bytes, or else by its name.
bool read_any_format(const char *path, span file, loaded_cloud *loaded, failure *error);

// A number for each extension that has a reader, with or without .gz; -1 for any other name.
enum { MAX_CLOUD_EXTENSIONS = 32 };
int cloud_extension_index(const char *path);

// gzip.c: the caller frees `*bytes` either way.
bool is_gzip(span file);
bool inflate_gzip(span file, char **bytes, size_t *size, failure *error);

#endif
