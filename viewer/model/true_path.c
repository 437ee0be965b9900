// Pairs each scan with a true pose as `odometry` does to evaluate: by time, or else by row, and
// with the first pair aligned. It cannot wait for the whole trajectory, as the evaluation does.
#include "evaluate/evaluate.h"
#include "io/trajectory.h"
#include "viewer/model/sequence.h"

#include <stdlib.h>

struct true_path {
    pose_file file; // has no rows if the truth is a case's
    timeline times;
    double tolerance;
    icp_pose to_camera;
    typed_pose alignment;
};

bool open_true_path(const odometry_job *job, true_path **path, failure *error) {
    const char *truth = json_text(job->parameters, "truth");
    const char *calibration = json_text(job->parameters, "calibration");
    true_path *made = *path = allocate_zeroed(1, sizeof *made);
    made->to_camera = icp_pose_identity();
    made->tolerance = strtod(find_field(evaluate_parameters, "time_tolerance")->fallback, NULL);
    const icp_trajectory *rows = &made->file.rows;
    return truth == NULL ||
           (read_pose_file(truth, POSES_OR_RELATIONS, &made->file, error) &&
            (calibration == NULL || read_calibration(calibration, &made->to_camera, error)) &&
            (rows->times == NULL || make_timeline(rows->times, rows->count, &made->times) ||
             OUT_OF_MEMORY(error)));
}

// Relations hold no path.
static const icp_pose *find_true_pose(true_path *path, const odometry_job *job, size_t index) {
    const icp_trajectory *rows = path->file.rows.count > 0 ? &path->file.rows : &job->truth;
    if (path->times.stamps == NULL) {
        return index < rows->count ? &rows->poses[index] : NULL;
    }
    stamp nearest = nearest_stamp(&path->times, job->estimate.times[index]);
    bool in_time = fabs(nearest.time - job->estimate.times[index]) <= path->tolerance;
    return in_time && path->file.end_times == NULL ? &rows->poses[nearest.row] : NULL;
}

typed_pose latest_true_pose(true_path *path, const odometry_job *job) {
    size_t index = job->estimate.count - 1;
    const icp_pose *found = find_true_pose(path, job, index);
    if (found == NULL) {
        return (typed_pose){icp_pose_identity(), .given = false};
    }
    icp_pose sensor = icp_pose_compose(*found, path->to_camera);
    if (!path->alignment.given) {
        path->alignment = (typed_pose){
            icp_pose_compose(job->estimate.poses[index], icp_pose_inverse(sensor)), .given = true};
    }
    return (typed_pose){icp_pose_compose(path->alignment.pose, sensor), .given = true};
}

void close_true_path(true_path *path) {
    if (path != NULL) {
        pose_file_free(&path->file);
        free(path->times.stamps);
        free(path);
    }
}
