// Any corner of a room fits any other. Two scans that share nothing but a corner may therefore have
// looked into different ones, and no search can tell, since the true pose has little overlap.
#include "core/judge/judge.h"

enum { TRIED_WALLS = 12, FEWEST_DETAILS = 4 };
#define PARALLEL 0.8        // cosine between the normals of one wall
#define NORMAL_ERROR 0.03   // radians
#define LEAST_UNSHARED 0.15 // if the scans also end alike, that is evidence enough
#define LEAST_STANDOFF 0.1  // of the radius: a sensor does not stand in a wall

// Each wall is given by one of the source's points.
typedef struct {
    size_t points[3];
    int count;
} walls;

static bool on_same_wall(const icp_judge *judge, size_t i, size_t k) {
    const sketch *source = &judge->source;
    icp_vector first = patch_normal(&source->scan->patches[i]);
    icp_vector second = patch_normal(&source->scan->patches[k]);
    if (fabs(dot(first, second)) <= PARALLEL) {
        return false;
    }
    icp_vector mean = unit(add(first, times(copysign(1, dot(first, second)), second)));
    icp_vector offset = subtract(source->cloud.points[i], source->cloud.points[k]);
    return fabs(dot(offset, mean)) < clearance(judge) + NORMAL_ERROR * length(offset);
}

// Whether point i is a matched piece of surface apart from the walls.
static bool is_detail(const icp_judge *judge, const walls *known, size_t i) {
    bool detail = judge->source.pairs[i].weight > 0 && is_flat(&judge->source.scan->patches[i]);
    for (int wall = 0; detail && wall < known->count; wall++) {
        detail = !on_same_wall(judge, i, known->points[wall]);
    }
    return detail;
}

static size_t count_details(const icp_judge *judge, const walls *known, size_t at_most) {
    size_t count = 0;
    for (size_t i = 0; i < judge->source.cloud.count && count < at_most; i++) {
        count += is_detail(judge, known, i);
    }
    return count;
}

// Adds the wall that leaves the fewest of the present details, and returns how many it leaves.
static size_t add_largest_wall(const icp_judge *judge, walls *known, size_t details) {
    const walls before = *known;
    size_t stride = details / TRIED_WALLS + 1;
    for (size_t i = 0, seen = 0; i < judge->source.cloud.count; i++) {
        if (is_detail(judge, &before, i) && seen++ % stride == 0) {
            walls tried = before;
            tried.points[tried.count++] = i;
            size_t left = count_details(judge, &tried, details);
            *known = left < details ? tried : *known;
            details = left;
        }
    }
    return details;
}

static bool faces_sensor(const icp_judge *judge, const walls *known, icp_vector sensor) {
    bool faces = true;
    for (int wall = 0; wall < known->count; wall++) {
        size_t i = known->points[wall];
        double standoff = dot(subtract(judge->source.cloud.points[i], sensor),
                              patch_normal(&judge->source.scan->patches[i]));
        faces = faces && fabs(standoff) > LEAST_STANDOFF * judge->radius;
    }
    return faces;
}

bool icp_shares_only_a_corner(const icp_judge *judge) {
    if (!judge->source.view || !judge->target.view || judge->judged.unexplained < LEAST_UNSHARED) {
        return false;
    }
    walls found = {0};
    size_t details = count_details(judge, &found, SIZE_MAX);
    for (int wall = 0; wall < judge->dimension; wall++) {
        details = add_largest_wall(judge, &found, details);
    }
    return details < FEWEST_DETAILS && faces_sensor(judge, &found, (icp_vector){0, 0, 0}) &&
           faces_sensor(judge, &found, icp_pose_inverse(judge->judged.pose).translation);
}
