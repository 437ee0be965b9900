// Summaries of a cloud.
#include "core/algebra.h"
#include "core/scan.h"
#include "core/statistics.h"
#include "core/voxel.h"

#include <stdlib.h>

enum { SAMPLES = 255 };
#define NEVER_STRAY 0.9 // this share of a cloud, nearest to its centre

void icp_cloud_free(icp_cloud *cloud) {
    free(cloud->points);
    cloud->points = NULL;
    cloud->count = 0;
}

icp_vector icp_cloud_centroid(const icp_cloud *cloud) {
    icp_vector sum = {0, 0, 0};
    if (cloud->count == 0) {
        return sum;
    }
    // Summing offsets from one point keeps the digits that map coordinates would push out.
    icp_vector anchor = cloud->points[0];
    for (size_t i = 0; i < cloud->count; i++) {
        sum = add(sum, subtract(cloud->points[i], anchor));
    }
    return add(anchor, times(1 / (double)cloud->count, sum));
}

icp_box icp_cloud_box(const icp_cloud *cloud) {
    icp_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < cloud->count; i++) {
        icp_vector p = cloud->points[i];
        box.low = (icp_vector){fmin(box.low.x, p.x), fmin(box.low.y, p.y), fmin(box.low.z, p.z)};
        box.high =
            (icp_vector){fmax(box.high.x, p.x), fmax(box.high.y, p.y), fmax(box.high.z, p.z)};
    }
    return box;
}

static double median_coordinate(const icp_vector *points, size_t count, int axis) {
    double values[SAMPLES];
    for (size_t i = 0; i < count; i++) {
        values[i] = component(points[i], axis);
    }
    return icp_quantile(values, count, 0.5);
}

icp_extent icp_cloud_extent(const icp_cloud *cloud, const icp_piles *ignored) {
    size_t draws = smaller(cloud->count, SAMPLES);
    size_t count = 0;
    icp_vector samples[SAMPLES] = {0};
    for (size_t i = 0; i < draws; i++) {
        samples[count] = cloud->points[sample_index(i, draws, cloud->count)];
        count += !in_pile(ignored, samples[count]);
    }
    icp_vector centre = {median_coordinate(samples, count, 0), median_coordinate(samples, count, 1),
                         median_coordinate(samples, count, 2)};

    // Points at the very centre are skipped, or a large pile there would make the radius zero.
    double distances[SAMPLES];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        distances[kept] = distance_between(samples[i], centre);
        kept += distances[kept] > 0;
    }
    double radius = icp_quantile(distances, kept, 0.5);
    for (size_t i = 0; radius == 0 && i < cloud->count; i++) {
        radius = distance_between(cloud->points[i], centre);
    }
    return (icp_extent){centre, radius};
}

static double squared_distance(icp_vector a, icp_vector b) {
    return dot(subtract(a, b), subtract(a, b));
}

// Starts from the bulk of the cloud, and takes in more points until it comes to a wide enough gap.
double icp_stray_distance(const icp_cloud *cloud, icp_vector centre, double gap) {
    size_t draws = smaller(cloud->count, SAMPLES);
    double squares[SAMPLES];
    for (size_t i = 0; i < draws; i++) {
        squares[i] = squared_distance(cloud->points[sample_index(i, draws, cloud->count)], centre);
    }
    for (double reached = icp_quantile(squares, draws, NEVER_STRAY); reached > 0;) {
        double limit = gap * gap * reached;
        double farthest = reached;
        size_t beyond = 0;
        for (size_t i = 0; i < cloud->count; i++) {
            double squared = squared_distance(cloud->points[i], centre);
            beyond += squared > limit;
            farthest = squared > farthest && squared <= limit ? squared : farthest;
        }
        if (beyond == 0 || farthest == reached) {
            return beyond > 0 ? sqrt(limit) : INFINITY;
        }
        reached = farthest;
    }
    return INFINITY;
}

double icp_pose_distance(icp_pose a, icp_pose b, icp_extent source) {
    double turn = 2 * sin(icp_rotation_difference(a.rotation, b.rotation) / 2) * source.radius;
    return hypot(turn, distance_between(transform(a, source.centre), transform(b, source.centre)));
}
