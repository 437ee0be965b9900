// A spinning LiDAR that moves while it sweeps a scene.
#ifndef SCENE_LIDAR_H
#define SCENE_LIDAR_H

#include "scene/route.h"
#include "scene/scene.h"

typedef struct lidar lidar;

// The scene must outlive it. NULL if memory runs out.
lidar *lidar_create(const scene *world);
void lidar_free(lidar *sensor);

typedef struct {
    const route *path;
    double middle, duration; // in seconds; a sweep without duration is taken at one instant
    double noise;            // of each range
    random_stream errors;
} sweep_order;

// Each point is in the frame that the sensor had when it fired, at times[i] after the middle of the
// sweep. Both lists need room for beams x rings. Returns the number of points.
size_t lidar_sweep(lidar *sensor, sweep_order order, icp_vector *points, double *times);

#endif
