// The cloud readers. A new format is one file, one declaration here and one row in cloud.c.
#ifndef IO_FORMATS_H
#define IO_FORMATS_H

#include "io/io.h"
#include "io/text.h"

// A reader fills in the points and, unless it is 3, `columns`. read_cloud does the rest: it drops
// unusable points, and after a failure frees the points and puts the path before the message.
typedef bool cloud_reader(span file, loaded_cloud *loaded, failure *error);

cloud_reader read_ply, read_kitti, read_vtk, read_delimited;

// Makes room for the `count` points that a header declares, unless `bytes` are too few for them.
bool allocate_points(icp_cloud *cloud, uint64_t count, size_t bytes, size_t least_bytes_per_point,
                     failure *error);

// For formats that declare no count. *capacity starts at 0.
bool append_point(icp_cloud *cloud, size_t *capacity, icp_vector point, failure *error);

#endif
