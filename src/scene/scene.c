// Turns a scene into a cloud.
#include "scene/scene.h"

#include "core/algebra.h"

#include <stdlib.h>

typedef struct {
    const scene *world;
    cloud_side side;
    icp_pose truth;
    double noise;
    random_stream scatter, errors; // apart, so that the noise does not move the outliers
    icp_cloud *cloud;
} sampler;

static random_stream stream_for(uint64_t seed, cloud_side side, uint64_t purpose) {
    return (random_stream){random_bits(&(random_stream){4 * seed + 2 * purpose + side})};
}

random_stream stream_of(uint64_t seed, random_purpose purpose, uint64_t number) {
    uint64_t base = random_bits(&(random_stream){4 * seed + purpose});
    return (random_stream){random_bits(&(random_stream){base + number})};
}

static icp_vector with_noise(icp_vector point, int dimension, double noise, random_stream *stream) {
    point.x += noise * random_gaussian(stream);
    point.y += noise * random_gaussian(stream);
    point.z += dimension == 3 ? noise * random_gaussian(stream) : 0;
    return point;
}

void add_noise(icp_cloud *cloud, cloud_side side, uint64_t seed, double noise) {
    random_stream stream = stream_for(seed, side, 0);
    for (size_t i = 0; noise > 0 && i < cloud->count; i++) {
        if (length(cloud->points[i]) > 0) {
            cloud->points[i] = with_noise(cloud->points[i], cloud->dimension, noise, &stream);
        }
    }
}

// Where the cloud's sensor stands, in the frame in which the surface is described.
static icp_pose placement(const sampler *job, const surface *shape) {
    if (shape->in_source_frame == (job->side == SOURCE)) {
        return icp_pose_identity();
    }
    return shape->in_source_frame ? icp_pose_inverse(job->truth) : job->truth;
}

// Evenly from 0 to 1. A closed loop leaves out the 1, which is the 0 again.
static double share_of(size_t i, double count, bool closed) {
    return count > 1 ? (double)i / (closed ? count : count - 1) : 0;
}

static bool full_turn(double angle) {
    return angle > 2 * PI - 1e-9;
}

double beam_azimuth(const scanner *sensor, size_t beam) {
    double across = share_of(beam, sensor->beams, full_turn(sensor->field_of_view));
    return (across - 0.5) * sensor->field_of_view;
}

double ring_elevation(const scanner *sensor, size_t ring) {
    double up = share_of(ring, sensor->rings, false);
    return (1 - up) * sensor->lowest_elevation + up * sensor->highest_elevation;
}

icp_vector direction_of(double azimuth, double elevation) {
    return (icp_vector){cos(elevation) * cos(azimuth), cos(elevation) * sin(azimuth),
                        sin(elevation)};
}

static icp_vector offset_of_sample(const surface *shape, size_t column, random_stream *scatter) {
    double sweep = shape->to_angle - shape->from_angle;
    switch (shape->kind) {
    case SURFACE_FLAT:
        return times(share_of(column, shape->columns, false), shape->first);
    case SURFACE_ROUND: {
        double angle =
            shape->from_angle + sweep * share_of(column, shape->columns, full_turn(sweep));
        return times(shape->radius, direction_of(angle, 0));
    }
    case SURFACE_SPHERE: { // a sunflower spiral covers it evenly
        double height = 2 * ((double)column + 0.5) / shape->columns - 1;
        return times(shape->radius,
                     direction_of((double)column * PI * (3 - sqrt(5)), asin(height)));
    }
    default: {
        double x = random_between(scatter, 0, shape->first.x);
        double y = random_between(scatter, 0, shape->first.y);
        return (icp_vector){x, y, random_between(scatter, 0, shape->first.z)};
    }
    }
}

static void sample_surface(sampler *job, const surface *shape) {
    icp_pose sensor = placement(job, shape);
    for (size_t row = 0; (double)row < shape->rows; row++) {
        icp_vector start =
            add(shape->origin, times(share_of(row, shape->rows, false), shape->second));
        for (size_t column = 0; (double)column < shape->columns; column++) {
            icp_vector point = add(start, offset_of_sample(shape, column, &job->scatter));
            point = apply(transpose(sensor.rotation), subtract(point, sensor.translation));
            job->cloud->points[job->cloud->count++] =
                with_noise(point, job->world->dimension, job->noise, &job->errors);
        }
    }
}

bool is_too_thin(const surface *shape, int dimension) {
    bool line = dimension == 3 && shape->kind != SURFACE_SPHERE && length(shape->second) == 0;
    return shape->kind == SURFACE_SCATTER || line;
}

// What beams cannot hit is sampled even with a sensor.
static bool is_sampled(const scene *world, const surface *shape) {
    return world->sensor.beams == 0 || is_too_thin(shape, world->dimension);
}

static void fire_beam(sampler *job, icp_vector direction) {
    double nearest = INFINITY;
    for (size_t i = 0; i < job->world->count; i++) {
        const surface *shape = &job->world->surfaces[i];
        if (shape->in[job->side] && !is_sampled(job->world, shape)) {
            icp_pose sensor = placement(job, shape);
            nearest = fmin(nearest, ray_distance(shape, sensor.translation,
                                                 apply(sensor.rotation, direction)));
        }
    }
    if (nearest <= job->world->sensor.range) {
        double range = nearest + job->noise * random_gaussian(&job->errors);
        job->cloud->points[job->cloud->count++] = times(range, direction);
    } else if (job->world->sensor.no_returns) {
        job->cloud->points[job->cloud->count++] = (icp_vector){0, 0, 0};
    }
}

static void scan(sampler *job) {
    const scanner *sensor = &job->world->sensor;
    for (size_t beam = 0; (double)beam < sensor->beams; beam++) {
        for (size_t ring = 0; (double)ring < sensor->rings; ring++) {
            fire_beam(job, direction_of(beam_azimuth(sensor, beam), ring_elevation(sensor, ring)));
        }
    }
}

double scene_point_count(const scene *world) {
    double count = world->sensor.beams * world->sensor.rings;
    for (size_t i = 0; i < world->count; i++) {
        const surface *shape = &world->surfaces[i];
        count += is_sampled(world, shape) ? shape->columns * shape->rows : 0;
    }
    return count;
}

bool scene_make_cloud(const scene *world, cloud_side side, icp_pose truth, uint64_t seed,
                      double noise, icp_cloud *cloud) {
    size_t capacity = (size_t)scene_point_count(world) + 1;
    *cloud = (icp_cloud){malloc(capacity * sizeof *cloud->points), 0, world->dimension};
    if (cloud->points == NULL) {
        return false;
    }
    sampler job = {world, side, truth, noise, stream_for(seed, side, 1), stream_for(seed, side, 0),
                   cloud};
    scan(&job);
    for (size_t i = 0; i < world->count; i++) {
        if (world->surfaces[i].in[side] && is_sampled(world, &world->surfaces[i])) {
            sample_surface(&job, &world->surfaces[i]);
        }
    }
    return true;
}
