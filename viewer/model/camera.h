// Where the scene is seen from. There is no perspective, so one scale holds for the whole picture.
#ifndef VIEWER_MODEL_CAMERA_H
#define VIEWER_MODEL_CAMERA_H

#include "core/algebra.h"
#include "viewer/draw/draw.h"
#include "viewer/model/sequence.h"

typedef struct {
    icp_vector centre;
    double width, height;      // at least this much is in view
    double azimuth, elevation; // degrees; 0 and 90 look down on the plane of 2D
} camera;

// A camera, set up for one part of the page.
typedef struct {
    area box;
    icp_vector centre;
    icp_matrix axes; // rows: to the right, upward, toward the eye
    double scale;    // points per unit of length
} projection;

camera usual_direction(int dimension);
icp_matrix camera_axes(camera eye);
projection projection_of(camera eye, area box);

// Keeps the direction, and takes in the target and the source at its last pose or at all.
camera fit_camera(camera eye, const recording *const *shown, int count, bool all_poses);

// For a sequence with at least one scan. The last two keep the direction.
camera path_direction(const sequence *series);
camera camera_beside_sensor(camera eye, const sequence *series);
camera fit_path(camera eye, const sequence *series); // the estimate and the truth

// Subtracting the centre first keeps map coordinates exact.
static inline spot project(const projection *view, icp_vector point) {
    icp_vector seen = times(view->scale, apply(view->axes, subtract(point, view->centre)));
    return shifted(spot_in(view->box, 0.5, 0.5), seen.x, -seen.y);
}

// 0 for the nearest points and 1 for the farthest, roughly.
static inline double remoteness(const projection *view, icp_vector point) {
    double toward = view->scale * dot(view->axes.z, subtract(point, view->centre));
    return 0.5 - toward / fmax(view->box.width, view->box.height);
}

// The motion in the scene that shifts a point by this much on the page.
static inline icp_vector scene_motion(const projection *view, double x, double y) {
    return times(1 / view->scale, subtract(times(x, view->axes.x), times(y, view->axes.y)));
}

#endif
