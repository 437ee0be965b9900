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

// Whether the sensor at the origin saw a flat patch straight through the point.
static bool in_front_of(const sketch *seen, icp_vector point, const icp_pair *sight,
                        double margin) {
    const icp_patch *patch = &seen->scan->patches[sight->target];
    icp_vector behind = seen->cloud.points[sight->target];
    icp_vector normal = patch_normal(patch);
    double facing = dot(unit(behind), normal);
    double height = dot(subtract(behind, point), normal) * copysign(1, facing);
    bool hits_patch = sight->distance * length(behind) < 0.7 * patch->support * fabs(facing);
    return is_flat(patch) && hits_patch && height > margin &&
           length(point) < length(behind) - margin;
}

static icp_status look_at_suspects(const icp_judge *judge, const sketch *from, const sketch *onto,
                                   icp_pose pose, suspects *found) {
    for (size_t i = 0; i < from->cloud.count; i++) {
        // Close to a surface, a line of sight may only have grazed it.
        if (from->pairs[i].weight == 0 && from->pairs[i].distance > judge->spacing) {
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
        icp_scan_find_nearest(onto->view, scan, icp_pose_identity(), 0.2, judge->threads,
                              found->sights);
    }
    icp_scan_destroy(scan);
    return status;
}

icp_status icp_add_seen_through(const icp_judge *judge, const sketch *from, const sketch *onto,
                                icp_pose pose, double *share) {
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
        if (found.sights[k].target >= 0 &&
            in_front_of(onto, point, &found.sights[k], 2 * judge->tolerance)) {
            *share += from->importance[i] / 2; // the other half comes from the other cloud
        }
    }
    free(found.directions.points);
    free(found.points);
    free(found.sights);
    return status;
}
