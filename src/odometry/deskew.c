// A spinning sensor moves while it sweeps. Deskewing puts each point where it would have been seen
// from the middle of the sweep.
#include "odometry/odometry.h"

enum { KNOTS = 32 };

// Only the order and spacing of the times count, so any unit and any origin will do. A point that
// is out of range may be a "no return", whose time means nothing.
bool icp_find_phases(const icp_sweep *sweep, const int32_t *kept, size_t count, double *phases) {
    double first = INFINITY;
    double last = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double time = sweep->times[kept[i]];
        first = time < first ? time : first;
        last = time > last ? time : last;
    }
    for (size_t i = 0; i < count; i++) {
        double phase = (sweep->times[kept[i]] - first) / (last - first);
        phases[i] = isnan(phase) ? 0.5 : phase;
    }
    return last > first && isfinite(last - first);
}

// The sensor's pose is worked out at a few knots, and a point is moved to between those of two.
void icp_deskew(const raw_cloud *raw, icp_pose motion, icp_vector *points) {
    if (raw->phases == NULL) {
        memcpy(points, raw->cloud.points, raw->cloud.count * sizeof *points);
        return;
    }
    icp_pose knots[KNOTS + 2] = {icp_pose_share(motion, -0.5)};
    icp_pose step = icp_pose_share(motion, 1.0 / KNOTS);
    for (int knot = 1; knot < KNOTS + 2; knot++) {
        knots[knot] = icp_pose_compose(knots[knot - 1], step);
    }
    for (size_t i = 0; i < raw->cloud.count; i++) {
        double place = KNOTS * raw->phases[i];
        int knot = (int)place;
        icp_vector before = transform(knots[knot], raw->cloud.points[i]);
        icp_vector after = transform(knots[knot + 1], raw->cloud.points[i]);
        points[i] = add(before, times(place - knot, subtract(after, before)));
    }
}
