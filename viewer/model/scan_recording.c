// One scan of a sequence as a recording, so that it is drawn and stepped like a pair of clouds.
#include "viewer/model/sequence.h"

#include <stdlib.h>

static const icp_run *run_of(const odometry_job *job) {
    return job->odometry ? icp_odometry_run(job->odometry) : NULL;
}

pair_sorting sorting_of(const odometry_job *job) {
    if (job->settings.registration.method == ICP_GENZ) {
        return BY_PLANARITY;
    }
    return icp_needs_target_normals(&job->settings.registration) ? BY_NORMAL : UNSORTED;
}

recording *begin_scan_recording(const odometry_job *job, size_t most_points, size_t most_pairs) {
    recording *made = allocate_zeroed(1, sizeof *made);
    const icp_cloud *scan = job->odometry ? icp_odometry_scan(job->odometry) : &(icp_cloud){0};
    made->clouds[SOURCE] = sample_of(scan, most_points, NULL);
    made->extent.radius =
        scan->count > 0 ? icp_cloud_extent(&made->clouds[SOURCE], NULL).radius : 0;
    made->extent.radius = made->extent.radius > 0 ? made->extent.radius : 1;
    if (run_of(job) != NULL) {
        made->sample = sample_of(icp_scan_cloud(icp_run_source(run_of(job))), most_pairs,
                                 &made->sample_indices);
    }
    made->sample.dimension = job->settings.dimension;
    return made;
}

// Unlike has_normal, this also holds for the patches of GICP, which have no width.
static bool keeps_normal(const icp_patch *patch) {
    return patch->normal[0] != 0 || patch->normal[1] != 0 || patch->normal[2] != 0;
}

// The run's target changes with each step, so the partners of every pose are added to the cloud.
static shown_pair *copy_pairs(recording *made, const odometry_job *job, const icp_pair *pairs) {
    const icp_scan *partners = icp_run_target(run_of(job));
    icp_cloud *kept = &made->clouds[TARGET];
    size_t count = made->sample.count;
    icp_pair *own = allocate(count, sizeof *own);
    for (size_t i = 0; i < count; i++) {
        own[i] = pairs[made->sample_indices[i]];
        if (sorting_of(job) == BY_NORMAL && own[i].target >= 0) {
            own[i].planar = keeps_normal(&icp_scan_patches(partners)[own[i].target]);
        }
    }
    char *classes = pair_classes(own, count, sorting_of(job) != UNSORTED);
    shown_pair *shown = allocate(count, sizeof *shown);
    kept->points = realloc(kept->points, (kept->count + count) * sizeof *kept->points);
    if (kept->points == NULL) {
        out_of_memory();
    }
    for (size_t i = 0; i < count; i++) {
        bool found = own[i].target >= 0;
        shown[i] = (shown_pair){(int32_t)kept->count, found ? own[i].distance : INFINITY,
                                own[i].weight, classes[i]};
        kept->points[kept->count++] =
            found ? icp_scan_cloud(partners)->points[own[i].target]
                  : transform(icp_run_state(run_of(job))->pose, made->sample.points[i]);
    }
    free(classes);
    free(own);
    return shown;
}

void add_scan_pose(recording *made, const odometry_job *job, const icp_state *state) {
    bool paired = made->sample.count > 0;
    made->frames = with_room(made->frames, made->frame_count, sizeof(frame));
    made->frames[made->frame_count++] =
        paired ? (frame){state->pose,
                         {state->rmse, state->coverage, NAN, NAN},
                         state->threshold,
                         state->alpha,
                         copy_pairs(made, job, icp_run_state(run_of(job))->pairs)}
               : (frame){state->pose, {NAN, NAN, NAN, NAN}, NAN, NAN, NULL};
}

// Finishing can move the pose once more, when it searches widely after a bad fit.
void end_scan_recording(recording *made, const odometry_job *job) {
    const icp_frame *ended = &job->frames[job->estimate.count - 1];
    if (made->frame_count == 0 || icp_pose_distance(last_frame(made)->pose, ended->state.pose,
                                                    made->extent) > 1e-9 * made->extent.radius) {
        add_scan_pose(made, job, &ended->state);
    }
    made->spacing = fmin(ended->voxel / 4, made->extent.radius / 60); // of the map on the screen
    made->result = cJSON_CreateObject();
    cJSON *directions = cJSON_AddArrayToObject(made->result, "free_directions");
    for (int i = 0; i < ended->free.count; i++) {
        cJSON_AddItemToArray(directions,
                             json_twist(ended->free.twists[i], job->settings.dimension));
    }
}
