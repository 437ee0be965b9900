// Feeds the scans of a sequence to the odometry, and keeps what each frame came to.
#include "run/odometry_job.h"

#include "core/algebra.h"
#include "io/trajectory.h"
#include "run/notes.h"
#include "run/registration.h"

#include <stdlib.h>

bool open_odometry(const request *asked, odometry_job *job, failure *error) {
    *job = (odometry_job){.notes = cJSON_CreateArray(), .unreadable = cJSON_CreateArray()};
    if (!merge_sequence_parameters(asked, odometry_parameters, &job->parameters, error) ||
        !open_scans(job->parameters, &job->scans, error)) {
        return false;
    }
    size_t count = scan_count(job->scans);
    job->estimate = allocate_trajectory(count);
    if (scans_case(job->scans) != NULL) {
        job->truth = allocate_trajectory(count);
    }
    job->frames = allocate(count, sizeof *job->frames);
    return true;
}

void odometry_job_free(odometry_job *job) {
    cJSON_Delete(job->parameters);
    cJSON_Delete(job->notes);
    cJSON_Delete(job->unreadable);
    close_scans(job->scans);
    icp_odometry_destroy(job->odometry);
    icp_trajectory_free(&job->estimate);
    icp_trajectory_free(&job->truth);
    free(job->frames);
    *job = (odometry_job){0};
}

// The motion since the last scan, if the wheels or the user know it.
static bool known_motion(odometry_job *job, const scan_record *scan, icp_pose *motion) {
    size_t frame = job->estimate.count;
    if (scan->has_wheels && json_flag(job->parameters, "wheels")) {
        *motion = icp_pose_identity();
        if (job->has_wheels) { // by way of the last scan that had wheels, in case one was damaged
            icp_pose back = icp_pose_compose(icp_pose_inverse(job->estimate.poses[frame - 1]),
                                             job->estimate.poses[job->wheels_frame]);
            *motion = icp_pose_compose(
                back, icp_pose_compose(icp_pose_inverse(job->wheels), scan->wheels));
        }
        job->has_wheels = true;
        job->wheels = scan->wheels;
        job->wheels_frame = frame;
        return true;
    }
    icp_vector velocity;
    if (frame > 1 || json_read_vector(json_get(job->parameters, "velocity"), &velocity) == 0) {
        return false;
    }
    double period = frame == 1 ? scan->time - job->estimate.times[0]
                               : 1 / json_number(job->parameters, "rate", 10);
    velocity.z = job->settings.dimension == 3 ? velocity.z : 0;
    *motion = (icp_pose){diagonal(1), times(period, velocity)};
    return true;
}

static void set_aside(odometry_job *job, const char *why) {
    cJSON *entry = cJSON_CreateObject();
    json_set_count(entry, "frame", job->estimate.count);
    json_set_text(entry, "reason", why);
    cJSON_AddItemToArray(job->unreadable, entry);
}

static bool has_point_in_range(const icp_cloud *cloud, const icp_odometry_settings *settings) {
    size_t i = 0;
    while (i < cloud->count && !(length(cloud->points[i]) > settings->min_range &&
                                 length(cloud->points[i]) < settings->max_range)) {
        i++;
    }
    return i < cloud->count;
}

// A sensor sees its nearest surroundings from much closer than the scan is wide.
static void check_frame_of_reference(odometry_job *job, const icp_cloud *cloud) {
    icp_extent extent = icp_cloud_extent(cloud, NULL);
    if (length(extent.centre) > 5 * extent.radius) {
        add_note(job->notes,
                 (phrase){"The first scan lies far from its origin. Scans must be in the "
                          "sensor's frame; those in a map's frame seem to stand still."});
    }
}

static bool feed_scan(odometry_job *job, const scan_record *scan, failure *error) {
    icp_sweep sweep = {scan->points.cloud, scan->points.times, scan->time, NULL};
    if (sweep.cloud.count == 0) {
        set_aside(job, scan->why_empty.message);
    } else if (job->odometry == NULL) {
        check_frame_of_reference(job, &sweep.cloud);
        if (!choose_odometry_settings(job, &sweep.cloud, error) ||
            !succeeded(icp_odometry_create(&job->settings, &job->odometry), error)) {
            return false;
        }
    } else if (sweep.cloud.dimension > job->settings.dimension) {
        set_aside(job,
                  phrase_of("%s: this scan is 3D, but the first was 2D", scan->name.text).text);
        sweep.cloud.count = 0;
    }
    icp_pose motion;
    sweep.motion = known_motion(job, scan, &motion) ? &motion : NULL;
    job->has_point_times |= sweep.times != NULL;
    if (job->odometry == NULL) {
        return true;
    }
    if (!succeeded(icp_odometry_begin(job->odometry, &sweep), error)) {
        return false;
    }
    if (sweep.cloud.count > 0 && !has_point_in_range(&sweep.cloud, &job->settings)) {
        icp_extent extent = icp_cloud_extent(&sweep.cloud, NULL);
        set_aside(job, phrase_of("%s: no point lies between min_range and max_range (%g to %g m); "
                                 "their middle is %.3g from the origin, and half lie within %.3g "
                                 "of it. Scans must be in metres, in the sensor's frame",
                                 scan->name.text, job->settings.min_range, job->settings.max_range,
                                 length(extent.centre), extent.radius)
                           .text);
    }
    return true;
}

bool begin_frame(odometry_job *job, failure *error) {
    double began = clock_milliseconds();
    scan_record scan;
    if (!next_scan(job->scans, &scan)) {
        return FAIL(error, "the scans ended early");
    }
    double read = clock_milliseconds();
    job->time = scan.time;
    if (scan.has_truth) {
        job->truth.poses[job->truth.count] = scan.truth;
        job->truth.times[job->truth.count++] = scan.time;
    }
    bool good = feed_scan(job, &scan, error);
    job->milliseconds.read += read - began;
    job->milliseconds.registration += clock_milliseconds() - read;
    loaded_cloud_free(&scan.points);
    return good;
}

bool finish_frame(odometry_job *job, failure *error) {
    double began = clock_milliseconds();
    icp_frame *frame = &job->frames[job->estimate.count];
    *frame = (icp_frame){.state.pose = icp_pose_identity(), .tracking = ICP_NO_SCAN};
    if (job->odometry != NULL) {
        icp_status status = icp_odometry_finish(job->odometry, &frame->state.pose);
        double finished = clock_milliseconds();
        if (!succeeded(status ? status : icp_odometry_examine(job->odometry, frame), error)) {
            return false;
        }
        job->milliseconds.registration += finished - began;
        job->milliseconds.diagnosis += clock_milliseconds() - finished;
    }
    job->estimate.poses[job->estimate.count] = frame->state.pose;
    job->estimate.times[job->estimate.count++] = job->time;
    if (has_more_frames(job) || (size_t)cJSON_GetArraySize(job->unreadable) < job->estimate.count) {
        return true;
    }
    return REFUSE(error, "no scan can be used. The first: %s",
                  json_text(job->unreadable->child, "reason"));
}
