#include "core/voxel_model.h"

#include "core/cells.h"
#include "core/metrics.h"
#include "core/scan.h"
#include "core/statistics.h"

#include <stdlib.h>

// Points often lie at round distances from each other. Starting the grid an odd share of a cell
// away from one keeps the others off the borders, where rounding would pick their voxel.
#define ODD_SHARE 0.4142135623730951

struct voxel_model {
    icp_vector corner; // of the grid; it moves with the data, so the frame's origin does not matter
    double size;
    cell_table table;
    voxel_average *averages; // by the table's numbers
    int32_t *numbers;        // of each target point's voxel
};

static bool number_points(voxel_model *model, const icp_cloud *cloud) {
    model->numbers = malloc(cloud->count * sizeof *model->numbers);
    bool good = model->numbers != NULL;
    for (size_t first = 0; good && first < cloud->count; first += CELL_BATCH) {
        size_t count = smaller(CELL_BATCH, cloud->count - first);
        icp_vector local[CELL_BATCH];
        for (size_t i = 0; i < count; i++) {
            local[i] = subtract(cloud->points[first + i], model->corner);
        }
        good = icp_cells_add(&model->table, local, count, model->size, model->numbers + first);
    }
    return good;
}

static bool average_voxels(voxel_model *model, const icp_scan *target) {
    model->averages = calloc(model->table.count, sizeof *model->averages);
    double *counts = calloc(model->table.count, sizeof *counts);
    bool good = model->averages != NULL && counts != NULL;
    for (size_t i = 0; good && i < target->cloud.count; i++) {
        voxel_average *sum = &model->averages[model->numbers[i]];
        sum->mean = add(sum->mean, subtract(target->cloud.points[i], model->corner));
        sum->covariance =
            matrix_add(sum->covariance, surface_covariance(patch_normal(&target->patches[i])));
        counts[model->numbers[i]]++;
    }
    for (size_t i = 0; good && i < model->table.count; i++) {
        voxel_average sum = model->averages[i];
        model->averages[i] = (voxel_average){add(model->corner, times(1 / counts[i], sum.mean)),
                                             matrix_times(1 / counts[i], sum.covariance)};
    }
    free(counts);
    return good;
}

voxel_model *icp_voxel_model_create(const icp_scan *target, double cell) {
    voxel_model *model = malloc(sizeof *model);
    if (model == NULL) {
        return NULL;
    }
    *model = (voxel_model){
        subtract(target->extent.centre, times(ODD_SHARE * cell, (icp_vector){1, 1, 1})),
        .size = cell};
    if (!number_points(model, &target->cloud) || !average_voxels(model, target)) {
        icp_voxel_model_destroy(model);
        return NULL;
    }
    return model;
}

void icp_voxel_model_destroy(voxel_model *model) {
    if (model != NULL) {
        icp_cells_free(&model->table);
        free(model->averages);
        free(model->numbers);
        free(model);
    }
}

void icp_voxel_model_find(const voxel_model *model, icp_vector *points, const int32_t *nearest,
                          size_t count, const voxel_average **found) {
    for (size_t i = 0; i < count; i++) {
        points[i] = subtract(points[i], model->corner);
    }
    int32_t numbers[CELL_BATCH];
    icp_cells_find(&model->table, points, count, model->size, numbers);
    for (size_t i = 0; i < count; i++) {
        found[i] = &model->averages[numbers[i] >= 0 ? numbers[i] : model->numbers[nearest[i]]];
    }
}
