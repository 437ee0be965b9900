#include "core/voxel_model.h"

#include "core/metrics.h"
#include "core/scan.h"
#include "core/voxel.h"

#include <stdlib.h>

struct voxel_model {
    voxel_grid grid;
    voxel_average *averages; // one per voxel of the grid
};

voxel_model *icp_voxel_model_create(const icp_scan *target, double cell) {
    voxel_model *model = calloc(1, sizeof *model);
    if (model != NULL && icp_grid_build(&target->cloud, cell, NULL, &model->grid) == ICP_OK) {
        model->averages = calloc(model->grid.count, sizeof *model->averages);
    }
    if (model == NULL || model->averages == NULL) {
        icp_voxel_model_destroy(model);
        return NULL;
    }
    for (size_t i = 0; i < target->cloud.count; i++) {
        int32_t index = icp_grid_find(&model->grid, target->cloud.points[i]);
        const voxel_sum *found = &model->grid.voxels[index];
        voxel_average *average = &model->averages[index];
        icp_matrix disc = surface_covariance(patch_normal(&target->patches[i]));
        average->covariance = matrix_add(average->covariance, matrix_times(1 / found->count, disc));
        average->mean = voxel_centroid(found);
    }
    return model;
}

void icp_voxel_model_destroy(voxel_model *model) {
    if (model != NULL) {
        icp_grid_free(&model->grid);
        free(model->averages);
        free(model);
    }
}

const voxel_average *icp_voxel_model_find(const voxel_model *model, icp_vector point,
                                          icp_vector nearest) {
    int32_t index = icp_grid_find(&model->grid, point);
    return &model->averages[index >= 0 ? index : icp_grid_find(&model->grid, nearest)];
}
