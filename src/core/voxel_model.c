#include "core/voxel_model.h"

#include "core/metrics.h"
#include "core/scan.h"
#include "core/voxel.h"

#include <stdlib.h>

// Points often lie at round distances from each other. Starting the grid an odd share of a cell
// away from one keeps the others off the borders, where rounding would pick their voxel.
#define ODD_SHARE 0.4142135623730951

struct voxel_model {
    icp_vector corner; // of the grid; it moves with the data, so the frame's origin does not matter
    voxel_grid grid;
    voxel_average *averages; // one per voxel of the grid
};

static int32_t voxel_of(const voxel_model *model, icp_vector point) {
    return find_cell(&model->grid.table, cell_of(subtract(point, model->corner), model->grid.size));
}

static icp_status build_grid(voxel_model *model, const icp_scan *target, double cell) {
    model->corner = subtract(target->extent.centre, times(ODD_SHARE * cell, (icp_vector){1, 1, 1}));
    icp_cloud local;
    icp_status status = icp_cloud_downsample(&target->cloud, 0, NULL, &local);
    for (size_t i = 0; i < local.count; i++) {
        local.points[i] = subtract(local.points[i], model->corner);
    }
    status = status ? status : icp_grid_build(&local, cell, NULL, &model->grid);
    icp_cloud_free(&local);
    return status;
}

voxel_model *icp_voxel_model_create(const icp_scan *target, double cell) {
    voxel_model *model = calloc(1, sizeof *model);
    if (model != NULL && build_grid(model, target, cell) == ICP_OK) {
        model->averages = calloc(model->grid.table.count, sizeof *model->averages);
    }
    if (model == NULL || model->averages == NULL) {
        icp_voxel_model_destroy(model);
        return NULL;
    }
    for (size_t i = 0; i < target->cloud.count; i++) {
        int32_t index = voxel_of(model, target->cloud.points[i]);
        const voxel_sum *found = &model->grid.voxels[index];
        voxel_average *average = &model->averages[index];
        icp_matrix disc = surface_covariance(patch_normal(&target->patches[i]));
        average->covariance = matrix_add(average->covariance, matrix_times(1 / found->count, disc));
        average->mean = add(model->corner, voxel_centroid(found));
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
    int32_t index = voxel_of(model, point);
    return &model->averages[index >= 0 ? index : voxel_of(model, nearest)];
}
