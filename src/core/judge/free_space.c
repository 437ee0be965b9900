// A scan says more than where surfaces are: the space in front of them is empty. A point of the
// other cloud in that space speaks against the pose, whereas one that is hidden says nothing.
#include "core/judge/judge.h"

#include <stdlib.h>

// The points that might be in empty space, and the lines of sight to them.
typedef struct {
    icp_cloud directions;
    size_t *points;
    icp_pair *sights; // to the point of the other scan that is nearest in direction
} suspects;

#define WIDEST_SIGHT 0.2 // radians; a point with no beam this near to it was out of view
#define PATCH_CORE 0.7   // of its support; a line of sight further out may have passed an edge

// Whether the sensor at the origin saw a flat patch straight through the point.
static bool in_front_of(const sketch *seen, icp_vector point, const icp_pair *sight,
                        double margin) {
    const icp_patch *patch = &seen->scan->patches[sight->target];
    icp_vector behind = seen->cloud.points[sight->target];
    icp_vector normal = patch_normal(patch);
    double facing = dot(unit(behind), normal); // a slanted patch is a smaller mark
    double height = dot(subtract(behind, point), normal) * copysign(1, facing);
    double miss = sight->distance * length(behind);
    bool hits_patch = miss < PATCH_CORE * patch->support * fabs(facing);
    return is_flat(patch) && hits_patch && height > margin &&
           length(point) < length(behind) - margin;
}

static bool is_hidden(const sketch *seen, icp_vector point, const icp_pair *sight) {
    return sight->target < 0 || length(point) > length(seen->cloud.points[sight->target]);
}

// Close to a surface, a line of sight may only have grazed it.
static bool is_suspect(const icp_judge *judge, const icp_pair *pair) {
    return pair->weight == 0 && pair->distance > judge->spacing;
}

static icp_status look_at_suspects(const icp_judge *judge, const sketch *from, const sketch *onto,
                                   icp_pose pose, suspects *found) {
    for (size_t i = 0; i < from->cloud.count; i++) {
        if (from->contradicted[i] || is_suspect(judge, &from->pairs[i])) {
            found->points[found->directions.count] = i;
            found->directions.points[found->directions.count++] =
                unit(transform(pose, from->cloud.points[i]));
        }
    }
    icp_scan *scan = NULL;
    icp_status status = found->directions.count
                            ? icp_scan_create(&found->directions, judge->threads, &scan)
                            : ICP_OK;
    if (scan != NULL) {
        icp_scan_find_nearest(onto->view, scan, icp_pose_identity(), WIDEST_SIGHT, judge->threads,
                              found->sights);
    }
    icp_scan_destroy(scan);
    return status;
}

icp_status icp_follow_sights(const icp_judge *judge, sketch *from, const sketch *onto,
                             icp_pose pose, double *seen_through) {
    size_t count = from->cloud.count;
    suspects found = {{malloc(count * sizeof(icp_vector)), 0, judge->dimension},
                      malloc(count * sizeof(size_t)),
                      calloc(count, sizeof(icp_pair))};
    icp_status status = ICP_OUT_OF_MEMORY;
    if (found.directions.points && found.points && found.sights) {
        status = look_at_suspects(judge, from, onto, pose, &found);
    }
    for (size_t k = 0; status == ICP_OK && k < found.directions.count; k++) {
        size_t i = found.points[k];
        icp_vector point = transform(pose, from->cloud.points[i]);
        if (is_hidden(onto, point, &found.sights[k])) {
            from->contradicted[i] = false;
        } else if (is_suspect(judge, &from->pairs[i]) &&
                   in_front_of(onto, point, &found.sights[k], clearance(judge))) {
            *seen_through += from->importance[i] / 2; // the other half comes from the other cloud
        }
    }
    free(found.directions.points);
    free(found.points);
    free(found.sights);
    return status;
}
