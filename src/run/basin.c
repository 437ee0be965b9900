#include "run/basin.h"

#include "core/algebra.h"
#include "core/threads.h"

ending ending_of(icp_pose pose, icp_pose reference, icp_extent source) {
    double apart = icp_pose_distance(pose, reference, source);
    if (apart <= RIGHT_SHARE * source.radius) {
        return ENDS_RIGHT;
    }
    return apart <= NEAR_SHARE * source.radius ? ENDS_NEAR : ENDS_WRONG;
}

void basin_offsets(const basin *map, icp_pose start, double offsets[ICP_AXES]) {
    icp_vector shift =
        subtract(transform(start, map->centroid), transform(map->reference, map->centroid));
    icp_vector angles =
        icp_rotation_to_angles(multiply(start.rotation, transpose(map->reference.rotation)));
    for (int axis = 0; axis < 3; axis++) {
        offsets[ICP_X + axis] = component(shift, axis);
        offsets[ICP_ROLL + axis] = component(angles, axis);
    }
}

icp_pose basin_start(const basin *map, size_t column, size_t row) {
    double at[ICP_AXES] = {[ICP_YAW] = map->yaw};
    at[map->across] = map->limits[0] * ((double)(2 * column + 1) / (double)map->size - 1);
    at[map->up] = map->limits[1] * (1 - (double)(2 * row + 1) / (double)map->size);
    icp_matrix turn =
        icp_rotation_from_angles((icp_vector){at[ICP_ROLL], at[ICP_PITCH], at[ICP_YAW]});
    icp_pose offset = icp_pose_about(transform(map->reference, map->centroid), turn,
                                     (icp_vector){at[ICP_X], at[ICP_Y], at[ICP_Z]});
    return icp_pose_compose(offset, map->reference);
}

static ending run_to_end(icp_run *run, const basin *map, size_t cell, icp_extent source) {
    icp_run_restart(run, basin_start(map, cell % map->size, cell / map->size));
    while (icp_run_step(run)) {
    }
    const icp_state *state = icp_run_state(run);
    return state->stop == ICP_TOO_FEW_PAIRS ? ENDS_WITHOUT_PAIRS
                                            : ending_of(state->pose, map->reference, source);
}

// Larger clouds get a coarser map, so that the wait stays about the same.
static basin lay_out(const registration *job, icp_axis across, icp_axis up) {
    const prepared_cloud *source = &job->pair.clouds[SOURCE];
    double reach = round_length(2 * source->extent.radius);
    basin map = {across,
                 up,
                 {across == ICP_YAW ? PI : reach, reach},
                 job->truth.given ? job->truth.pose : final_state(job)->pose,
                 icp_cloud_centroid(&source->used),
                 .size = (size_t)fmin(fmax(sqrt(2e6 / (double)source->used.count), 11), 100)};
    double offsets[ICP_AXES];
    basin_offsets(&map, job->init.pose, offsets);
    map.yaw = offsets[ICP_YAW];
    map.endings = allocate(map.size * map.size, 1);
    return map;
}

bool map_basin(const registration *job, icp_axis across, icp_axis up, still_wanted *wanted,
               void *context, basin *map, failure *error) {
    const prepared_cloud *clouds = job->pair.clouds;
    icp_settings settings = job->settings;
    settings.threads = 1;
    *map = lay_out(job, across, up);
    size_t cells = map->size * map->size;
    size_t done = 0;
    OPENMP(parallel num_threads(thread_limit(job->settings.threads)) reduction(+ : done)) {
        icp_run *run = NULL;
        icp_run_create(clouds[SOURCE].scan, clouds[TARGET].scan, &settings, job->init.pose, &run);
        OPENMP(for schedule(dynamic, 4))
        for (size_t cell = 0; cell < cells; cell++) {
            if (run != NULL && (wanted == NULL || wanted(context))) {
                map->endings[cell] =
                    (unsigned char)run_to_end(run, map, cell, clouds[SOURCE].extent);
                done++;
            }
        }
        icp_run_destroy(run);
    }
    return done == cells || FAIL(error, "the basin was left unfinished");
}
