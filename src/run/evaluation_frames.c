// Says when an alignment is undetermined, or when the errors measure a difference of frames.
#include "core/algebra.h"
#include "run/evaluation_job.h"

#define NEARLY_STRAIGHT 0.02 // width over length
#define UNRELATED 0.5        // a cosine, as the next is
#define ALIKE 0.9

#define OFFER_ORIGIN "align=origin lays the first poses on each other, and works on any path"

bool check_fit(evaluation *job, const path_fit *fit, failure *error) {
    const char *method = json_text(job->parameters, "align");
    bool truth_is_simpler = fit->truth_shape <= fit->estimate_shape;
    path_shape shape = truth_is_simpler ? fit->truth_shape : fit->estimate_shape;
    if (shape != BENT_PATH) {
        return REFUSE(
            error, "align: %s is undetermined: at its %zu matched poses the %s %s. " OFFER_ORIGIN,
            method, job->paired.count, truth_is_simpler ? "truth" : "estimate",
            shape == STILL_PATH
                ? "stands still, so every rotation fits equally well"
                : "lies on a straight line, so every turn about that line fits equally well");
    }
    if (!(fit->likeness > 1e-12)) {
        return REFUSE(error,
                      "align: %s is undetermined: no turn fits the estimate to the truth "
                      "better than another. " OFFER_ORIGIN,
                      method);
    }
    if (fit->width < NEARLY_STRAIGHT) {
        add_note(job->notes,
                 phrase_of("The path is nearly straight, so small wobbles decide how %s turns "
                           "it about its line, and the rotation APE may mean little. " OFFER_ORIGIN
                           ".",
                           method));
    } else if (fit->mirrored) {
        add_note(job->notes,
                 phrase_of("The estimate looks like a mirror image of the truth. Both are "
                           "flat, so %s stayed in their plane; a fit in space would turn the "
                           "estimate over and hide this.",
                           method));
    } else if (fit->likeness < UNRELATED) {
        add_note(job->notes,
                 phrase_of("The two paths share hardly any shape, as when the sensor nearly "
                           "stands still, so %s fits mostly noise. " OFFER_ORIGIN ".",
                           method));
    }
    return true;
}

static double position_rmse(const matches *paired, const similarity *alignment) {
    double squares = 0;
    for (size_t i = 0; i < paired->count; i++) {
        double error = position_error(paired, alignment, i);
        squares += error * error;
    }
    return sqrt(squares / (double)paired->count);
}

// Drift grows from a common start. Another world frame shows at the first pose already.
static void note_world_frames(evaluation *job) {
    const matches *paired = &job->paired;
    similarity origin = align_first_poses(paired);
    double apart = position_error(paired, &job->alignment, 0);
    double turn =
        icp_rotation_difference(estimate_at(paired, 0)->rotation, truth_at(paired, 0)->rotation);
    if (apart < 1e-3 && turn < 0.1 * DEGREE) {
        return;
    }
    double with_origin = position_rmse(paired, &origin);
    if (turn > 20 * DEGREE || with_origin < 0.3 * position_rmse(paired, &job->alignment)) {
        add_note(job->notes,
                 phrase_of("The estimate and the truth seem to lie in different world "
                           "frames: their first poses are %.3g m and %.3g degrees apart, and "
                           "the APE includes that. Try align=origin or align=se3.",
                           apart, turn / DEGREE));
    }
}

static void note_sensor_frames(evaluation *job, const motion_comparison *motions) {
    add_note(job->notes,
             phrase_of("The estimate and the truth seem to be poses of different sensor "
                       "frames: seen from the sensor, their motions differ by a fixed turn "
                       "of %.0f degrees, which no alignment removes from the RPE. %s",
                       motions->turn / DEGREE,
                       json_get(job->parameters, "calibration")
                           ? "calibration is for a LiDAR's estimate and a camera's truth; "
                             "leave it out if they share a frame already."
                           : "KITTI's truth is the camera's: for a LiDAR's estimate, add "
                             "calibration=calib.txt."));
}

void note_frames(evaluation *job) {
    if (job->align == ALIGN_NONE) {
        note_world_frames(job);
    }
    motion_comparison motions = compare_motions(&job->paired);
    bool alike = motions.best_agreement > ALIKE;
    if (motions.truth_turning < 1e-12 && motions.estimate_turning > 10 * DEGREE) {
        add_note(job->notes,
                 phrase_of("The truth never turns, but the estimate does. If the truth holds "
                           "only positions, the RPE and the rotation errors mean nothing."));
    } else if (alike && motions.turn > 15 * DEGREE &&
               1 - motions.best_agreement < 0.3 * (1 - motions.agreement)) {
        note_sensor_frames(job, &motions);
    }
    if (alike && job->align != ALIGN_SIM3 && fabs(log(motions.size)) > log(1.5)) {
        add_note(job->notes,
                 phrase_of("The estimate moves %.3g times as far as the truth. If it has "
                           "another unit, or no scale as with one camera, use align=sim3.",
                           motions.size));
    }
}
