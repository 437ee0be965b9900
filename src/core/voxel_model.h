// VGICP's view of the target: one mean point and one mean covariance per voxel.
#ifndef CORE_VOXEL_MODEL_H
#define CORE_VOXEL_MODEL_H

#include "core/icplab.h"

typedef struct {
    icp_vector mean;
    icp_matrix covariance;
} voxel_average;

typedef struct voxel_model voxel_model;

// Returns NULL if memory runs out.
voxel_model *icp_voxel_model_create(const icp_scan *target, double cell);
void icp_voxel_model_destroy(voxel_model *model);

// For each of up to CELL_BATCH points, which are overwritten: the voxel that contains it or, if
// that is empty, the voxel of its nearest target point. A wall on the border between two voxels
// would otherwise pull from one side only.
void icp_voxel_model_find(const voxel_model *model, icp_vector *points, const int32_t *nearest,
                          size_t count, const voxel_average **found);

#endif
