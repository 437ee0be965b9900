// How well two sketches agree at a pose.
#include "core/judge/judge.h"
#include "core/statistics.h"

#define COS_45_DEGREES 0.7

// Robust ICP that starts with pairs up to `reach` apart and ends at the judge's tolerance.
icp_settings icp_settling_settings(const icp_judge *judge, double reach) {
    icp_settings settings = icp_default_settings();
    double last = fmax(2 * judge->spacing, 2 * judge->tolerance);
    settings.method = judge->surfaces ? ICP_POINT_TO_PLANE : ICP_POINT_TO_POINT;
    settings.stages = 3;
    settings.thresholds[0] = fmax(reach, last);
    settings.thresholds[1] = sqrt(settings.thresholds[0] * last);
    settings.thresholds[2] = last;
    settings.kernel = ICP_GEMAN_MCCLURE;
    settings.kernel_scale = judge->tolerance;
    settings.kernel_adaptive = true;
    settings.degeneracy = judge->surfaces ? ICP_REMAP : ICP_NO_DEGENERACY_HANDLING;
    settings.remap_threshold = 0.001;
    settings.max_iterations = 15;
    settings.translation_tolerance = 0.1 * judge->tolerance;
    settings.rotation_tolerance = settings.translation_tolerance / judge->radius;
    settings.threads = judge->threads;
    return settings;
}

icp_status icp_settle(const icp_judge *judge, icp_pose *pose) {
    icp_settings settings = icp_settling_settings(judge, 3 * judge->spacing);
    settings.thresholds[1] = settings.thresholds[2];
    settings.stages = 2;
    icp_run *run = NULL;
    icp_status status =
        icp_run_create(judge->source.scan, judge->target.scan, &settings, *pose, &run);
    while (status == ICP_OK && icp_run_step(run)) {
        *pose = icp_run_state(run)->pose;
    }
    icp_run_destroy(run);
    return status;
}

// 1 for a point right on the other surface, falling to 0 at the tolerance.
static double on_surface(const icp_judge *judge, const sketch *from, const sketch *onto,
                         icp_pose pose, size_t i) {
    double tolerance = judge->tolerance;
    const icp_pair *pair = &from->pairs[i];
    const icp_patch *own = &from->scan->patches[i];
    const icp_patch *other = &onto->scan->patches[pair->target];
    if (!judge->surfaces || !has_normal(other)) {
        return pair->distance <= tolerance;
    }
    icp_vector error =
        subtract(transform(pose, from->cloud.points[i]), onto->cloud.points[pair->target]);
    bool crossing = is_flat(own) && is_flat(other) &&
                    fabs(dot(apply(pose.rotation, patch_normal(own)), patch_normal(other))) < 0.7;
    double roughness = fmin(other->thickness, 0.5 * judge->spacing); // a corner, or a bush
    double off = dot(error, patch_normal(other)) / (tolerance + 2 * roughness);
    return pair->distance <= other->support + tolerance && !crossing && fabs(off) < 1
               ? 1 - off * off
               : 0;
}

// Whether an unmatched point lies where the other cloud would have shown it: within its hull, and
// rather above its nearest surface than beyond that surface's edge.
static bool contradicts(const icp_judge *judge, const sketch *from, const sketch *onto,
                        icp_pose pose, size_t i) {
    int32_t j = from->pairs[i].target;
    if (!judge->surfaces || j < 0) {
        return false;
    }
    icp_vector point = transform(pose, from->cloud.points[i]);
    icp_vector error = subtract(point, onto->cloud.points[j]);
    double height = fabs(dot(error, patch_normal(&onto->scan->patches[j])));
    return height > judge->tolerance && height > COS_45_DEGREES * length(error) &&
           icp_within_hull(onto, point, judge->tolerance);
}

static icp_status weigh_one_way(const icp_judge *judge, sketch *from, const sketch *onto,
                                icp_pose pose, evidence *found) {
    icp_scan_find_nearest(onto->scan, from->scan, pose, INFINITY, judge->threads, from->pairs);
    size_t explained = 0;
    for (size_t i = 0; i < from->cloud.count; i++) {
        double on = from->pairs[i].target >= 0 ? on_surface(judge, from, onto, pose, i) : 0;
        from->pairs[i].weight = (float)on;
        explained += on > 0;
        from->contradicted[i] = on == 0 && contradicts(judge, from, onto, pose, i);
        found->unexplained += (1 - on) * from->importance[i] / 2;
    }
    found->overlap = fmax(found->overlap, (double)explained / (double)from->cloud.count);
    icp_status status =
        onto->view ? icp_follow_sights(judge, from, onto, pose, &found->seen_through) : ICP_OK;
    for (size_t i = 0; i < from->cloud.count; i++) {
        found->contradicted += from->contradicted[i] ? from->importance[i] / 2 : 0;
    }
    return status;
}

// The median distance from a source point to the nearest target point.
static double median_distance(const icp_judge *judge) {
    enum { SAMPLES = 255 };
    double distances[SAMPLES];
    size_t count = smaller(judge->source.cloud.count, SAMPLES);
    for (size_t i = 0; i < count; i++) {
        distances[i] =
            judge->source.pairs[sample_index(i, count, judge->source.cloud.count)].distance;
    }
    return icp_quantile(distances, count, 0.5);
}

icp_status icp_weigh_evidence(icp_judge *judge, icp_pose pose, evidence *found) {
    *found = (evidence){.pose = pose};
    icp_status status = weigh_one_way(judge, &judge->source, &judge->target, pose, found);
    found->median_distance = median_distance(judge);
    return status ? status
                  : weigh_one_way(judge, &judge->target, &judge->source, icp_pose_inverse(pose),
                                  found);
}

icp_status icp_examine(icp_judge *judge, icp_pose pose, evidence *found) {
    icp_status status = icp_settle(judge, &pose);
    return status ? status : icp_weigh_evidence(judge, pose, found);
}
