// The map on the screen. The odometry's own forgets what the sensor has left behind.
#include "core/statistics.h"
#include "viewer/model/sequence.h"

#include <stdlib.h>

void add_point(icp_cloud *cloud, icp_vector point) {
    cloud->points = with_room(cloud->points, cloud->count, sizeof point);
    cloud->points[cloud->count++] = point;
}

// How far the sensor is above the floor, which the lowest points lie on.
static double height_of_sensor(const icp_cloud *scan) {
    enum { SAMPLES = 400 };
    double depths[SAMPLES];
    size_t count = smaller(scan->count, SAMPLES);
    for (size_t i = 0; i < count; i++) {
        depths[i] = -scan->points[sample_index(i, count, scan->count)].z;
    }
    return icp_quantile(depths, count, 0.95);
}

static map_level level_of(icp_vector point, double height) {
    if (height > 0 && point.z < -0.65 * height) {
        return FLOOR;
    }
    return height > 0 && point.z > 0.5 * height ? CEILING : WALLS;
}

void grow_map(growing_map *map, const icp_cloud *scan, icp_pose pose, size_t most,
              icp_cloud added[LEVELS_OF_MAP]) {
    icp_cloud fresh = {0};
    for (size_t i = 0; i < scan->count; i++) {
        if (find_cell(&map->taken, cell_of(transform(pose, scan->points[i]), map->voxel)) < 0) {
            add_point(&fresh, scan->points[i]);
        }
    }
    double height = height_of_sensor(scan);
    size_t count = smaller(fresh.count, most - smaller(map->taken.count, most));
    for (size_t i = 0; i < count; i++) {
        icp_vector seen = fresh.points[sample_index(i, count, fresh.count)];
        icp_vector placed = transform(pose, seen);
        size_t before = map->taken.count;
        int32_t number = 0;
        if (!icp_cells_add(&map->taken, &placed, 1, map->voxel, &number)) {
            out_of_memory();
        }
        if (map->taken.count > before) {
            map_level level = level_of(seen, height);
            add_point(&added[level], placed);
            map->counts[level]++;
        }
    }
    free(fresh.points);
}
