// Where a cloud has been measured at all: roughly, its convex hull. A point of the other cloud that
// matches nothing in there contradicts the pose, whereas one outside may just be beyond the edge.
#include "core/judge/judge.h"

#define GOLDEN_ANGLE 2.399963229728653

// Spread evenly over half a circle, or over half a sphere.
static icp_vector slab_normal(int number, int dimension) {
    double share = (number + 0.5) / SLABS;
    double height = dimension == 3 ? share : 0;
    double angle = dimension == 3 ? number * GOLDEN_ANGLE : share * PI;
    double across = sqrt(1 - height * height);
    return (icp_vector){across * cos(angle), across * sin(angle), height};
}

void icp_wrap_in_slabs(sketch *made) {
    for (int k = 0; k < SLABS; k++) {
        slab bounds = {slab_normal(k, made->cloud.dimension), INFINITY, -INFINITY};
        for (size_t i = 0; i < made->cloud.count; i++) {
            double along = dot(bounds.normal, made->cloud.points[i]);
            bounds.low = along < bounds.low ? along : bounds.low;
            bounds.high = along > bounds.high ? along : bounds.high;
        }
        made->hull[k] = bounds;
    }
}

bool icp_within_hull(const sketch *of, icp_vector point, double margin) {
    for (int k = 0; k < SLABS; k++) {
        double along = dot(of->hull[k].normal, point);
        if (along < of->hull[k].low + margin || along > of->hull[k].high - margin) {
            return false;
        }
    }
    return true;
}
