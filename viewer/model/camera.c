#include "viewer/model/camera.h"

#include "core/statistics.h"

camera usual_direction(int dimension) {
    return dimension == 2 ? (camera){.elevation = 90} : (camera){.azimuth = 150, .elevation = 30};
}

icp_matrix camera_axes(camera eye) {
    double azimuth = eye.azimuth * DEGREE;
    double tilt = (90 - eye.elevation) * DEGREE; // exactly 0 in 2D, where z must stay 0
    icp_vector right = {cos(azimuth), sin(azimuth), 0};
    icp_vector up = {-right.y * cos(tilt), right.x * cos(tilt), sin(tilt)};
    return (icp_matrix){right, up, cross(right, up)};
}

projection projection_of(camera eye, area box) {
    double scale = fmin(fmax(box.width, 1) / eye.width, fmax(box.height, 1) / eye.height);
    return (projection){box, eye.centre, camera_axes(eye), scale};
}

typedef struct {
    icp_matrix axes;
    icp_vector origin;
    double low[3], high[3];
} bounds;

// The outermost points are left out, or one stray return would shrink all the rest.
static void take_in(bounds *seen, const icp_cloud *cloud, icp_pose pose) {
    enum { SAMPLES = 600 };
    double values[SAMPLES];
    size_t count = smaller(cloud->count, SAMPLES);
    double left_out = count < 50 ? 0 : 0.015;
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++) {
            icp_vector point = transform(pose, cloud->points[sample_index(i, count, cloud->count)]);
            values[i] = component(apply(seen->axes, subtract(point, seen->origin)), axis);
        }
        size_t rank = (size_t)(left_out * (double)count);
        seen->low[axis] = fmin(seen->low[axis], icp_select(values, count, rank));
        seen->high[axis] = fmax(seen->high[axis], icp_select(values, count, count - 1 - rank));
    }
}

static bounds empty_bounds(camera eye, icp_vector origin) {
    return (bounds){camera_axes(eye),
                    origin,
                    {INFINITY, INFINITY, INFINITY},
                    {-INFINITY, -INFINITY, -INFINITY}};
}

static camera camera_around(camera eye, const bounds *seen, double margin) {
    icp_vector low = {seen->low[0], seen->low[1], seen->low[2]};
    icp_vector size = subtract((icp_vector){seen->high[0], seen->high[1], seen->high[2]}, low);
    eye.centre = add(seen->origin, apply(transpose(seen->axes), add(low, times(0.5, size))));
    eye.width = 1.06 * size.x + margin;
    eye.height = 1.06 * size.y + margin;
    return eye;
}

camera fit_camera(camera eye, const recording *const *shown, int count, bool all_poses) {
    enum { POSES = 12 };
    bounds seen = empty_bounds(eye, transform(last_frame(shown[0])->pose, shown[0]->extent.centre));
    for (int i = 0; i < count; i++) {
        const recording *made = shown[i];
        take_in(&seen, &made->clouds[TARGET], icp_pose_identity());
        take_in(&seen, &made->sample,
                made->truth.given && all_poses ? made->truth.pose : last_frame(made)->pose);
        for (size_t step = all_poses ? 0 : POSES; step <= POSES; step++) {
            take_in(&seen, &made->sample,
                    made->frames[step * (made->frame_count - 1) / POSES].pose);
        }
    }
    return camera_around(eye, &seen, 0.6 * shown[0]->extent.radius);
}

// Steep, to look over the walls, and with the sensor's first heading to the right.
camera path_direction(const sequence *series) {
    bool flat = series->scans[0].made->sample.dimension == 2;
    return flat ? usual_direction(2) : (camera){.azimuth = -25, .elevation = 60};
}

// Of the first scan with points, so that the camera holds still.
static double scan_radius(const sequence *series) {
    size_t first = 0;
    while (first + 1 < series->count && series->scans[first].tracking == ICP_NO_SCAN) {
        first++;
    }
    return series->scans[first].made->extent.radius;
}

camera camera_beside_sensor(camera eye, const sequence *series) {
    eye.width = 5 * scan_radius(series);
    eye.height = 3 * scan_radius(series);
    return eye;
}

camera fit_path(camera eye, const sequence *series) {
    bounds seen = empty_bounds(eye, (icp_vector){0, 0, 0});
    for (size_t i = 0; i < series->count; i++) {
        const typed_pose *truth = &series->scans[i].truth;
        icp_vector places[] = {apply(seen.axes, pose_of_scan(series, i).translation),
                               apply(seen.axes, truth->pose.translation)};
        for (int j = 0; j < (truth->given ? 6 : 3); j++) {
            seen.low[j % 3] = fmin(seen.low[j % 3], component(places[j / 3], j % 3));
            seen.high[j % 3] = fmax(seen.high[j % 3], component(places[j / 3], j % 3));
        }
    }
    return camera_around(eye, &seen, 3 * scan_radius(series));
}
