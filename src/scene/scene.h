// The geometry of a case: simple surfaces, sampled evenly or seen by a laser scanner.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "core/statistics.h"

typedef enum { SURFACE_FLAT, SURFACE_ROUND, SURFACE_SPHERE, SURFACE_SCATTER } surface_kind;

typedef enum { SOURCE, TARGET, SIDES } cloud_side;

// A segment is a flat surface with no second edge, and an arc a round one with no height.
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): a scene has few
    surface_kind kind;
    icp_vector origin; // a corner, or the centre (of a cylinder's base)
    icp_vector first,
        second; // flat: the edges; round: `second` is the height; scatter: `first` spans the box
    double radius, from_angle, to_angle;
    double columns, rows; // even samples along `first` or around, and along `second`
    bool in[SIDES];
    bool in_source_frame; // otherwise in the target's
} surface;

typedef struct {
    double beams, rings; // no beams: sample the surfaces evenly instead
    double range, field_of_view, lowest_elevation, highest_elevation;
    bool no_returns; // a beam that hits nothing gives the point (0, 0, 0)
} scanner;

typedef struct {
    int dimension;
    surface *surfaces;
    size_t count;
    scanner sensor; // stands at the origin of each cloud's frame
} scene;

// The most points that a cloud of this scene can have.
double scene_point_count(const scene *world);

// One of the two clouds, in its own frame. Returns false if memory runs out.
bool scene_make_cloud(const scene *world, cloud_side side, icp_pose truth, uint64_t seed,
                      double noise, icp_cloud *cloud);

// Adds Gaussian noise of this deviation to every coordinate, except of no-return points.
void add_noise(icp_cloud *cloud, cloud_side side, uint64_t seed, double noise);

// Each purpose, and each frame or shape within it, has numbers of its own. So the noise does not
// move the trees, and a frame is the same however many are asked for.
typedef enum { RANDOM_SHAPES, RANDOM_SWAY, RANDOM_RANGES, RANDOM_WHEELS } random_purpose;
random_stream stream_of(uint64_t seed, random_purpose purpose, uint64_t number);

double beam_azimuth(const scanner *sensor, size_t beam);
double ring_elevation(const scanner *sensor, size_t ring);
icp_vector direction_of(double azimuth, double elevation);

// Whether beams pass through it, as they do through loose points, or in 3D a mere line.
bool is_too_thin(const surface *shape, int dimension);

// How far a ray goes before it meets the surface, or infinity.
double ray_distance(const surface *shape, icp_vector start, icp_vector direction);

#endif
