// The rings of one column fire together, in a fan. Few surfaces lie in the way of one fan, so the
// sweep is cut into ever narrower sectors, and each passes on only the surfaces that it may see.
#include "scene/lidar.h"

#include "core/algebra.h"

#include <stdlib.h>

enum { SECTORS = 8, LEVELS = 12 }; // enough for any number of columns that a scene allows
#define MARGIN 1e-6                // culling must leave what ray_distance counts as a seam

typedef struct {
    const surface *shape;
    icp_vector centre, half; // of a box around it
    double radius;           // of a ball around that
    icp_vector normal;       // of a flat surface, else zero
} obstacle;

typedef struct {
    icp_vector start, forward, left, up;
} fan;

struct lidar {
    const scanner *model;
    size_t columns, rings, obstacle_count;
    obstacle *obstacles;
    icp_vector *azimuths, *elevations; // as directions in the planes z = 0 and y = 0

    // Of the sweep under way.
    fan *fans;
    size_t *seen;     // for each level, the obstacles that its sector may see
    icp_vector *rays; // of one fan, in the scene
    double *ranges;   // likewise
    sweep_order order;
    icp_vector *points;
    double *times;
    size_t count;
};

static icp_vector absolute(icp_vector a) {
    return (icp_vector){fabs(a.x), fabs(a.y), fabs(a.z)};
}

static obstacle obstacle_of(const surface *shape) {
    obstacle made = {shape, add(shape->origin, times(0.5, add(shape->first, shape->second))),
                     .half = times(0.5, add(absolute(shape->first), absolute(shape->second)))};
    double radius = shape->radius;
    made.half =
        add(made.half, (icp_vector){radius, radius, shape->kind == SURFACE_SPHERE ? radius : 0});
    made.half = add(times(1 + MARGIN, made.half), (icp_vector){MARGIN, MARGIN, MARGIN});
    made.radius = length(made.half);
    if (shape->kind == SURFACE_FLAT) {
        made.normal = unit(cross(shape->first, shape->second));
    }
    return made;
}

lidar *lidar_create(const scene *world) {
    lidar *sensor = malloc(sizeof *sensor);
    if (sensor == NULL) {
        return NULL;
    }
    size_t columns = (size_t)world->sensor.beams;
    size_t rings = (size_t)world->sensor.rings;
    *sensor = (lidar){&world->sensor,
                      columns,
                      rings,
                      world->count,
                      .obstacles = calloc(world->count + 1, sizeof(obstacle)),
                      .azimuths = calloc(columns, sizeof(icp_vector)),
                      .elevations = calloc(rings, sizeof(icp_vector)),
                      .fans = calloc(columns, sizeof(fan)),
                      .seen = calloc(LEVELS * world->count + 1, sizeof(size_t)),
                      .rays = calloc(rings, sizeof(icp_vector)),
                      .ranges = calloc(rings, sizeof(double))};
    if (!sensor->obstacles || !sensor->azimuths || !sensor->elevations || !sensor->fans ||
        !sensor->seen || !sensor->rays || !sensor->ranges) {
        lidar_free(sensor);
        return NULL;
    }
    for (size_t i = 0; i < world->count; i++) {
        sensor->obstacles[i] = obstacle_of(&world->surfaces[i]);
        sensor->seen[i] = i;
    }
    for (size_t i = 0; i < columns; i++) {
        sensor->azimuths[i] = direction_of(beam_azimuth(sensor->model, i), 0);
    }
    for (size_t i = 0; i < rings; i++) {
        sensor->elevations[i] = direction_of(0, ring_elevation(sensor->model, i));
    }
    return sensor;
}

void lidar_free(lidar *sensor) {
    if (sensor != NULL) {
        free(sensor->obstacles);
        free(sensor->azimuths);
        free(sensor->elevations);
        free(sensor->fans);
        free(sensor->seen);
        free(sensor->rays);
        free(sensor->ranges);
        free(sensor);
    }
}

// The first and the last column lie equally far from the middle.
static double column_time(const lidar *sensor, size_t column) {
    return (((double)column + 0.5) / (double)sensor->columns - 0.5) * sensor->order.duration;
}

static void aim_fans(lidar *sensor) {
    icp_pose pose = route_pose(sensor->order.path, sensor->order.middle);
    for (size_t i = 0; i < sensor->columns; i++) {
        if (sensor->order.duration > 0) {
            pose = route_pose(sensor->order.path, sensor->order.middle + column_time(sensor, i));
        }
        icp_vector forward = apply(pose.rotation, sensor->azimuths[i]);
        icp_vector up = apply(pose.rotation, axis_vector(2));
        sensor->fans[i] = (fan){pose.translation, forward, cross(up, forward), up};
    }
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

static double squared_distance(icp_vector a, icp_vector b) {
    return dot(subtract(a, b), subtract(a, b));
}

static double distance_to_box(const obstacle *target, icp_vector from) {
    icp_vector gap = subtract(absolute(subtract(target->centre, from)), target->half);
    return length((icp_vector){larger(gap.x, 0), larger(gap.y, 0), larger(gap.z, 0)});
}

// Keeps the obstacles that the middle fan of the sector meets, or misses by less than the other
// fans differ from it.
static size_t cull(const lidar *sensor, size_t first, size_t end, const size_t *from, size_t count,
                   size_t *kept) {
    const fan *middle = &sensor->fans[(first + end) / 2];
    double shift = 0;
    double turn = 0;
    for (const fan *other = sensor->fans + first; other < sensor->fans + end; other++) {
        shift = larger(shift, squared_distance(other->start, middle->start));
        turn = larger(turn, larger(squared_distance(other->forward, middle->forward),
                                   squared_distance(other->left, middle->left)));
    }
    shift = sqrt(shift);
    turn = sqrt(turn);
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const obstacle *target = &sensor->obstacles[from[i]];
        icp_vector offset = subtract(target->centre, middle->start);
        double slack = shift + turn * (length(offset) + target->radius + shift);
        if (fabs(dot(middle->left, offset)) <= dot(absolute(middle->left), target->half) + slack &&
            -dot(middle->forward, offset) <= dot(absolute(middle->forward), target->half) + slack &&
            distance_to_box(target, middle->start) <= sensor->model->range + shift) {
            kept[kept_count++] = from[i];
        }
    }
    return kept_count;
}

// Spares ray_distance the rays that end before the obstacle's box or plane, or pass its ball by.
static void shorten_rays(lidar *sensor, icp_vector start, const obstacle *target) {
    icp_vector offset = subtract(target->centre, start);
    double gap = distance_to_box(target, start);
    double height = dot(target->normal, offset);
    icp_vector towards = times(height < 0 ? -1 : 1, target->normal);
    double tangent = dot(offset, offset) - target->radius * target->radius;
    for (size_t ring = 0; ring < sensor->rings; ring++) {
        icp_vector ray = sensor->rays[ring];
        double range = sensor->ranges[ring];
        if (gap < range && fabs(height) <= range * dot(towards, ray) &&
            dot(offset, ray) * dot(offset, ray) >= tangent) {
            double distance = ray_distance(target->shape, start, ray);
            sensor->ranges[ring] = distance < range ? distance : range;
        }
    }
}

static void fire_fan(lidar *sensor, size_t column, const size_t *seen, size_t count) {
    const fan *aim = &sensor->fans[column];
    for (size_t ring = 0; ring < sensor->rings; ring++) {
        icp_vector elevation = sensor->elevations[ring];
        sensor->rays[ring] = add(times(elevation.x, aim->forward), times(elevation.z, aim->up));
        sensor->ranges[ring] = sensor->model->range;
    }
    for (size_t i = 0; i < count; i++) {
        shorten_rays(sensor, aim->start, &sensor->obstacles[seen[i]]);
    }
    double time = column_time(sensor, column);
    for (size_t ring = 0; ring < sensor->rings; ring++) {
        bool hit = sensor->ranges[ring] < sensor->model->range;
        if (hit || sensor->model->no_returns) {
            icp_vector direction = times(sensor->elevations[ring].x, sensor->azimuths[column]);
            direction.z = sensor->elevations[ring].z;
            double error = sensor->order.noise * random_gaussian(&sensor->order.errors);
            sensor->points[sensor->count] =
                times(hit ? sensor->ranges[ring] + error : 0, direction);
            sensor->times[sensor->count++] = time;
        }
    }
}

static void sweep_sector(lidar *sensor, size_t first, size_t end, size_t *seen, size_t count) {
    size_t *kept = seen + count;
    size_t kept_count = cull(sensor, first, end, seen, count, kept);
    if (end - first == 1) {
        fire_fan(sensor, first, kept, kept_count);
        return;
    }
    size_t width = (end - first + SECTORS - 1) / SECTORS;
    for (size_t column = first; column < end; column += width) {
        sweep_sector(sensor, column, smaller(column + width, end), kept, kept_count);
    }
}

size_t lidar_sweep(lidar *sensor, sweep_order order, icp_vector *points, double *times) {
    sensor->order = order;
    sensor->points = points;
    sensor->times = times;
    sensor->count = 0;
    aim_fans(sensor);
    sweep_sector(sensor, 0, sensor->columns, sensor->seen, sensor->obstacle_count);
    return sensor->count;
}
