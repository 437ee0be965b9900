// Far down a corridor the scanner's rings and columns are too sparse to show the walls. Where they
// cross a corner they make up little surfaces that face the scanner and travel with it, which hold
// the pose still. Seen along the corridor, though, their points lie on the walls and the floor, and
// a pilaster's do not. Points on such *rails* get no say along the corridor.
#include "odometry/odometry.h"

#include "core/statistics.h"

#include <stdlib.h>

// The view along the corridor, in cells. Each has a bit for every stretch of the corridor.
typedef struct {
    icp_matrix to_view; // from the sensor's frame; x is along the corridor, counted in stretches
    cell_table table;
    uint64_t *stretches;
} cross_section;

enum { STRETCHES = 64, NEAREST = 3, FARTHEST = 9 }; // the last two bound what is near, in stretches
#define STRETCH 5.0                                 // resolutions
#define CELL 0.3

static int stretch_of(icp_vector seen) {
    return (int)fmin(fmax(seen.x + STRETCHES / 2.0, 0), STRETCHES - 1);
}

static bool fill_section(cross_section *section, const icp_cloud *cloud) {
    section->stretches = calloc(cloud->count, sizeof *section->stretches);
    bool good = section->stretches != NULL;
    for (size_t first = 0; good && first < cloud->count; first += CELL_BATCH) {
        size_t count = smaller(CELL_BATCH, cloud->count - first);
        icp_vector flat[CELL_BATCH];
        int32_t numbers[CELL_BATCH];
        int stretch[CELL_BATCH];
        for (size_t i = 0; i < count; i++) {
            flat[i] = apply(section->to_view, cloud->points[first + i]);
            stretch[i] = stretch_of(flat[i]);
            flat[i].x = 0;
        }
        good = icp_cells_add(&section->table, flat, count, 1, numbers);
        for (size_t i = 0; good && i < count; i++) {
            section->stretches[numbers[i]] |= (uint64_t)1 << stretch[i];
        }
    }
    return good;
}

// Other points line up with it both ahead and behind, and some of them are near.
static bool lies_on_rail(const cross_section *section, icp_vector point) {
    icp_vector seen = apply(section->to_view, point);
    uint64_t lined_up = 0;
    for (int i = 0; i < 9; i++) {
        icp_vector step = {0, i % 3 - 1, (i - i % 3) / 3.0 - 1};
        int32_t number =
            find_cell(&section->table, add((icp_vector){0, floor(seen.y), floor(seen.z)}, step));
        lined_up |= number >= 0 ? section->stretches[number] : 0;
    }
    uint64_t ahead = lined_up >> stretch_of(seen) >> NEAREST;
    uint64_t behind = lined_up << (STRETCHES - 1 - stretch_of(seen)) << NEAREST;
    uint64_t near =
        ahead << (STRETCHES - FARTHEST + NEAREST) | behind >> (STRETCHES - FARTHEST + NEAREST);
    return ahead != 0 && behind != 0 && near != 0;
}

icp_status icp_mark_rails(const icp_odometry *odometry, icp_run *run) {
    if (run->weak_count == 0 || odometry->settings.dimension == 2) {
        return ICP_OK;
    }
    icp_matrix to_sensor = transpose(run->state.pose.rotation);
    bool upright = fabs(apply(to_sensor, run->weak[0]).z) > 0.7; // the floor is often weak too
    run->rail = run->weak[upright ? run->weak_count - 1 : 0];
    icp_vector along = apply(to_sensor, run->rail);
    icp_vector across = times(1 / (CELL * odometry->resolution), any_perpendicular(along));
    cross_section section = {.to_view = {times(1 / (STRETCH * odometry->resolution), along), across,
                                         cross(along, across)}};
    const icp_cloud *source = &run->source->cloud;
    run->on_rail = run->on_rail ? run->on_rail : calloc(source->count, sizeof *run->on_rail);
    bool good = run->on_rail != NULL && fill_section(&section, &odometry->map_cloud);
    for (size_t i = 0; good && i < source->count; i++) {
        run->on_rail[i] = lies_on_rail(&section, source->points[i]);
    }
    icp_cells_free(&section.table);
    free(section.stretches);
    icp_weigh(run);
    return good ? ICP_OK : ICP_OUT_OF_MEMORY;
}
