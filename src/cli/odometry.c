// experiment odometry: chains registrations along a sequence.
#include "cli/commands.h"
#include "core/map.h"
#include "io/interrupts.h"
#include "io/paths.h"
#include "io/progress.h"
#include "io/trajectory.h"
#include "run/odometry_job.h"
#include "run/registration.h"

// Before the run, which may be long.
static bool check_outputs(const odometry_job *job, const char *output, failure *error) {
    const char *map = json_text(job->parameters, "map");
    const char *paths[] = {output, json_text(job->parameters, "trajectory"), map};
    if (map != NULL && !check_cloud_name(map, error)) {
        failure_add_context(error, "map");
        return false;
    }
    for (int i = 0; i < 3; i++) {
        const char *path = paths[i];
        const char *next = paths[(i + 1) % 3];
        if (path == NULL) {
            continue;
        }
        if (next != NULL && same_destination(path, next)) {
            return REFUSE(error, "%.300s is named for two outputs", path);
        }
        if (scans_include(job->scans, path)) {
            return REFUSE(error, "%.300s belongs with the scans, and is not overwritten", path);
        }
        if (!check_not_an_input(path, job->parameters, odometry_parameters, error) ||
            !check_writable(path, error)) {
            return false;
        }
    }
    return true;
}

// The odometry's own map forgets what the sensor has left behind.
static bool grow_map(const odometry_job *job, voxel_map *map, failure *error) {
    const icp_frame *frame = &job->frames[job->estimate.count - 1];
    if (frame->tracking == ICP_NO_SCAN || json_get(job->parameters, "map") == NULL) {
        return true;
    }
    if (map->voxel == 0) {
        *map = (voxel_map){job->settings.dimension,
                           json_number(job->parameters, "map_voxel", frame->voxel / 2),
                           .points_per_voxel = 1};
    }
    return succeeded(icp_map_add(map, icp_odometry_scan(job->odometry), NULL, frame->state.pose),
                     error);
}

static bool run_frames(odometry_job *job, voxel_map *map, failure *error) {
    progress meter = progress_start("scans", scan_count(job->scans));
    bool good = true;
    postpone_interrupt();
    do {
        good = begin_frame(job, error) && finish_frame(job, error) && grow_map(job, map, error);
        progress_advance(&meter);
    } while (good && has_more_frames(job) && !was_interrupted());
    progress_finish(&meter);
    return good;
}

static bool save_trajectory(const odometry_job *job, failure *error) {
    const char *path = json_text(job->parameters, "trajectory");
    output_file file;
    if (path == NULL || !output_open(path, &file, error)) {
        return path == NULL;
    }
    bool kitti = json_get(job->parameters, "format")
                     ? json_is_word(job->parameters, "format", "kitti")
                     : has_extension(path, ".kitti");
    write_trajectory(file.stream, &job->estimate, kitti ? KITTI_FORMAT : TUM_FORMAT);
    return output_commit(&file, error);
}

static bool save_map(const voxel_map *map, const char *path, failure *error) {
    loaded_cloud points = {0};
    output_file file;
    bool good =
        succeeded(icp_map_points(map, &points.cloud), error) && output_open(path, &file, error);
    if (good) {
        write_cloud(file.stream, path, &points, NULL);
        good = output_commit(&file, error);
    }
    loaded_cloud_free(&points);
    return good;
}

static void print_remarks(const cJSON *result) {
    print_notes(result);
    for (const cJSON *scan = json_get(result, "unreadable")->child; scan != NULL;
         scan = scan->next) {
        fprintf(stderr, "note: skipped %s\n", json_text(scan, "reason"));
    }
    if (json_get(result, "failed_intervals")->child != NULL) {
        fprintf(stderr, "note: %s See failed_intervals.\n", json_text(result, "explanation"));
    }
    if (json_flag(result, "interrupted")) {
        fprintf(stderr, "note: interrupted; the %.0f poses so far are kept\n",
                json_number(result, "frames", 0));
    }
}

bool run_odometry(const invocation *call, answer *reply, failure *error) {
    odometry_job job;
    voxel_map map = {0};
    bool good = open_odometry(&call->asked, &job, error) &&
                check_outputs(&job, call->output, error) && check_truth(&job, error) &&
                run_frames(&job, &map, error) && save_trajectory(&job, error) &&
                (map.voxel == 0 || save_map(&map, json_text(job.parameters, "map"), error));
    if (good) {
        reply->document = odometry_result(&job);
        reply->failed = has_more_frames(&job);
        print_remarks(reply->document);
    }
    icp_map_free(&map);
    odometry_job_free(&job);
    return good;
}
