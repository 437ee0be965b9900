// Seeded clouds and poses for tests.
#ifndef TESTS_CLOUDS_H
#define TESTS_CLOUDS_H

#include "core/algebra.h"
#include "core/statistics.h"
#include "support.h"

// The clouds that these return are freed when the test program exits.
icp_cloud empty_cloud(size_t count, int dimension);
icp_cloud random_cloud(size_t count, int dimension, uint64_t seed);  // in the unit cube
icp_cloud lattice_cloud(size_t side, int dimension, double spacing); // side x side, at z = 0
icp_cloud corner_cloud(size_t count, int dimension, uint64_t seed);  // perpendicular faces
icp_cloud moved_cloud(icp_cloud cloud, icp_pose pose);
icp_cloud scaled_cloud(icp_cloud cloud, double factor);
icp_cloud joined_clouds(icp_cloud first, icp_cloud second);
icp_cloud pile_cloud(size_t count, int dimension, icp_vector place);

icp_vector random_vector(random_stream *stream, int dimension); // each coordinate in [-1, 1]
icp_pose random_pose(random_stream *stream, int dimension, double angle, double shift);
icp_pose shift_by(double x, double y, double z);

void assert_same_pose(icp_pose actual, icp_pose expected, double tolerance);

// Frees `memory` with `release` when the test program exits.
void release_at_exit(void *memory, void (*release)(void *));

#endif
