// Lab 8: odometry down a corridor, and how far it is from the truth.
#include "evaluate/evaluate.h"
#include "grade/lab.h"
#include "io/memory.h"

#include <stdlib.h>

#define THRESHOLD 0.25
#define ACCELERATION 0.08 // metres per scan, gained with each scan
#define LONG_RANGES 1.03  // what a badly calibrated laser reads for 1 m
#define ALL_THE_WAY 16.0  // doors up to here are never out of sight
enum { SHORT_DRIVE = 12, LONG_DRIVE = 24 };

// ---- Motions ----

static icp_pose between(icp_pose from, icp_pose to, mistake slip) {
    icp_pose back = icp_pose_inverse(from);
    switch (slip) {
    case MOTION_IN_THE_WORLD:
        return icp_pose_compose(to, back);
    case MOTION_BACKWARDS:
        return between(to, from, NO_MISTAKE);
    case POSITIONS_SUBTRACTED:
        return (icp_pose){multiply(back.rotation, to.rotation),
                          subtract(to.translation, from.translation)};
    case INVERSE_NOT_TURNED:
        return icp_pose_compose((icp_pose){back.rotation, times(-1, from.translation)}, to);
    case ELEMENTWISE_PRODUCT:
        return composed(back, to, slip);
    default:
        return motion_between(&from, &to);
    }
}

static icp_pose after_motion(icp_pose pose, icp_pose motion, mistake slip) {
    switch (slip) {
    case MOTION_ON_THE_LEFT:
        return icp_pose_compose(motion, pose);
    case MOTION_NOT_TURNED:
        return composed(pose, motion, TRANSLATIONS_ADDED);
    case MOTION_FOR_POSE:
        return motion;
    default:
        return composed(pose, motion, slip);
    }
}

static value wandering_path(solver *with, random_stream *random, size_t count) {
    value path = new_poses(with->memory, count);
    path.poses[0] = random_motion(random, 2, 170, 3);
    for (size_t i = 1; i < count; i++) {
        icp_pose motion = random_motion(random, 2, 30, 0.3);
        motion.translation.x += 1;
        path.poses[i] = icp_pose_compose(path.poses[i - 1], motion);
    }
    return path;
}

static bool ask_two_poses(solver *with, random_stream *random, int number, question *made) {
    for (int i = 0; i < 2; i++) {
        made->arguments[i] =
            pose_value(with->memory, random_motion(random, 2, 60 + 55 * number, 3));
    }
    return true;
}

// The rotation is made anew from its angle. Otherwise a chain, which inverts by transposing and
// feeds each result back in, would quadruple its rounding error with every scan.
static value motion_seen(solver *with, const value *arguments, mistake slip) {
    icp_pose motion = between(arguments[0].poses[0], arguments[1].poses[0], slip);
    if (slip == NO_MISTAKE) {
        double angle = atan2(motion.rotation.y.x, motion.rotation.x.x);
        motion.rotation = icp_rotation_from_vector((icp_vector){0, 0, angle});
    }
    return pose_value(with->memory, motion);
}

// The last question has a single pose.
static bool ask_path(solver *with, random_stream *random, int number, question *made) {
    made->arguments[0] = wandering_path(with, random, number == 3 ? 1 : 2 + 2 * (size_t)number);
    return true;
}

static value predict(solver *with, const value *arguments, mistake slip) {
    value path = arguments[0];
    icp_pose last = path.poses[path.count - 1];
    if (path.count == 1 || slip == STANDING_STILL) {
        return pose_value(with->memory, last);
    }
    const icp_pose *pair = path.poses + (slip == FIRST_MOTION_REPEATED ? 0 : path.count - 2);
    icp_pose motion = between(pair[0], pair[1], slip == ELEMENTWISE_PRODUCT ? NO_MISTAKE : slip);
    return pose_value(with->memory, after_motion(last, motion, slip));
}

// ---- The chain ----

// The robot starts from rest, weaves along the x axis, and is soon too fast for the gate.
static value drive(solver *with, random_stream *random, size_t count) {
    value path = new_poses(with->memory, count);
    double phase = random_between(random, 0, 2 * PI);
    double top_speed = random_between(random, 0.45, 0.55);
    double x = 0;
    for (size_t i = 0; i < count; i++) {
        x += fmin(ACCELERATION * (double)i, top_speed);
        path.poses[i] =
            pose_of_step((double[]){x, 0.25 * sin(x + phase), 0.25 * cos(x + phase)}, NO_MISTAKE);
    }
    return path;
}

static icp_pose start_of_icp(solver *with, value so_far, mistake slip) {
    if (slip == NO_PREDICTION) {
        return icp_pose_identity();
    }
    value ends[] = {{1, .poses = so_far.poses + so_far.count - 1}, use(with, "predict", &so_far)};
    return (slip == POSE_FOR_MOTION ? ends[1] : use(with, "motion_between", ends)).poses[0];
}

static value odometry(solver *with, const value *arguments, mistake slip) {
    const value *scans = arguments[0].clouds;
    value path = new_poses(with->memory, arguments[0].count);
    size_t kept = with->memory->count;
    size_t swapped = slip == SCANS_SWAPPED;
    path.poses[0] = icp_pose_identity();
    for (size_t i = 1; i < path.count; i++) {
        icp_pose start = start_of_icp(with, (value){i, .poses = path.poses}, slip);
        icp_pose motion = plain_icp(with, (value[]){scans[i - swapped], scans[i - 1 + swapped]},
                                    start, arguments[1].numbers[0]);
        path.poses[i] = after_motion(path.poses[i - 1], motion, slip);
        pool_release(with->memory, kept);
    }
    return path;
}

// Answers are judged by the reference's motions, so those must be the true ones.
static bool ask_scans(solver *with, random_stream *random, int number, question *made) {
    value path = drive(with, random, SHORT_DRIVE + (size_t)number);
    made->arguments[0] = corridor_scans(with, random, path, ALL_THE_WAY);
    made->arguments[1] = number_value(with->memory, THRESHOLD);
    return first_wrong_motion(path, odometry(with, made->arguments, NO_MISTAKE)) == path.count;
}

// A program that starts ICP from its last result finds the right motions, however it chains them.
static bool chains_right_motions(const question *asked, value given, mistake slip) {
    bool same = true;
    for (size_t i = 1; same && i < given.count; i++) {
        icp_pose next = after_motion(given.poses[i - 1], motion_to(asked->expected, i), slip);
        same = distance_between(next.translation, given.poses[i].translation) < 0.005;
    }
    return same && slip != NO_PREDICTION && slip != POSE_FOR_MOTION && slip != SCANS_SWAPPED;
}

// ---- The errors ----

// An estimate that makes a small error in every motion, in a frame of its own.
static bool ask_trajectories(solver *with, random_stream *random, int number, question *made) {
    value truth = wandering_path(with, random, 5 + 3 * (size_t)number);
    value estimate = new_poses(with->memory, truth.count);
    estimate.poses[0] = random_motion(random, 2, 170, 3);
    for (size_t i = 1; i < truth.count; i++) {
        icp_pose motion = icp_pose_compose(motion_to(truth, i), random_motion(random, 2, 6, 0.1));
        estimate.poses[i] = icp_pose_compose(estimate.poses[i - 1], motion);
    }
    made->arguments[0] = estimate;
    made->arguments[1] = truth;
    return true;
}

static icp_pose misaligned(icp_pose pose, icp_pose start, icp_pose true_start, mistake slip) {
    switch (slip) {
    case ONLY_SHIFTED:
        return (icp_pose){pose.rotation, add(pose.translation,
                                             subtract(true_start.translation, start.translation))};
    case ALIGNED_ON_THE_RIGHT:
        return icp_pose_compose(pose, between(start, true_start, MOTION_IN_THE_WORLD));
    case ALIGNED_BY_A_MOTION:
        return icp_pose_compose(pose, between(start, true_start, NO_MISTAKE));
    case FIRST_POSE_KEPT:
        return icp_pose_compose(true_start, pose);
    case CORRECTION_REVERSED:
        return icp_pose_compose(between(start, true_start, NO_MISTAKE), pose);
    default:
        return pose;
    }
}

// `both` is room for the estimate and the truth. The caller frees the rows.
static matches by_row(const value *arguments, icp_trajectory both[2]) {
    for (int i = 0; i < 2; i++) {
        both[i] = (icp_trajectory){.poses = arguments[i].poses, .count = arguments[i].count};
    }
    matches paired;
    if (!match_by_row(&both[0], &both[1], &paired)) {
        out_of_memory();
    }
    return paired;
}

static value align_origin(solver *with, const value *arguments, mistake slip) {
    icp_trajectory both[2];
    matches paired = by_row(arguments, both);
    similarity correction = align_first_poses(&paired);
    const icp_pose *estimate = arguments[0].poses;
    value aligned = new_poses(with->memory, paired.count);
    for (size_t i = 0; i < aligned.count; i++) {
        aligned.poses[i] = slip == NO_MISTAKE
                               ? apply_similarity(&correction, estimate[i])
                               : misaligned(estimate[i], estimate[0], arguments[1].poses[0], slip);
    }
    free(paired.rows);
    return aligned;
}

// As `evaluate` finds them: between the poses as they are, or between their motions.
static value translation_errors(solver *with, const value *arguments, bool relative, mistake slip) {
    icp_trajectory both[2];
    matches paired = by_row(arguments, both);
    error_list found;
    if (!(relative ? relative_errors(&paired, 1, (spacing){.delta = 1}, &found)
                   : absolute_errors(&paired, &(similarity){icp_pose_identity(), 1}, &found))) {
        out_of_memory();
    }
    value errors = numbers_value(with->memory, found.translation, found.count);
    for (size_t i = 0; slip == ERRORS_SQUARED && i < errors.count; i++) {
        errors.numbers[i] *= errors.numbers[i];
    }
    error_list_free(&found);
    free(paired.rows);
    return errors;
}

static value ape(solver *with, const value *arguments, mistake slip) {
    value aligned = align_origin(with, arguments, slip == ERRORS_SQUARED ? NO_MISTAKE : slip);
    return translation_errors(with, (value[]){aligned, arguments[1]}, false, slip);
}

static double mistaken_rpe(const value *arguments, size_t place, mistake slip) {
    icp_vector steps[2];
    for (int i = 0; i < 2; i++) {
        const icp_pose *poses = arguments[i].poses;
        steps[i] = between(poses[slip == FROM_THE_FIRST_POSE ? 0 : place], poses[place + 1], slip)
                       .translation;
    }
    return slip == STEP_LENGTHS_COMPARED ? fabs(length(steps[0]) - length(steps[1]))
                                         : distance_between(steps[0], steps[1]);
}

static value rpe(solver *with, const value *arguments, mistake slip) {
    value errors = translation_errors(with, arguments, true, slip);
    for (size_t i = 0; slip != NO_MISTAKE && slip != ERRORS_SQUARED && i < errors.count; i++) {
        errors.numbers[i] = mistaken_rpe(arguments, i, slip);
    }
    return errors;
}

static bool ask_errors(solver *with, random_stream *random, int number, question *made) {
    ask_trajectories(with, random, number, made);
    made->arguments[0] = ape(with, made->arguments, NO_MISTAKE);
    return true;
}

static value summarise(solver *with, const value *arguments, mistake slip) {
    value copy = numbers_value(with->memory, arguments[0].numbers, arguments[0].count);
    error_summary found = copy.count > 0 ? summarize(copy.numbers, copy.count) : (error_summary){0};
    double count = (double)copy.count;
    found.rmse *= slip == NO_SQUARE_ROOT ? found.rmse : 1;
    found.rmse /= slip == ROOT_BEFORE_DIVISION ? sqrt(count) : 1;
    found.std *= slip == VARIANCE_FOR_DEVIATION ? found.std : 1;
    found.std *= slip == SAMPLE_DEVIATION ? sqrt(count / (count - 1)) : 1;
    return numbers_value(with->memory, (double[]){found.rmse, found.mean, found.std}, 3);
}

// ---- Both together ----

// The report asks which drive is which. The truth is in a frame of its own, as a survey's would be.
static bool ask_drive(solver *with, random_stream *random, int number, question *made) {
    enum { PLAIN, BADLY_CALIBRATED, FEATURELESS };
    value path = drive(with, random, LONG_DRIVE);
    value scans = corridor_scans(with, random, path, number == FEATURELESS ? 2.5 : ALL_THE_WAY);
    icp_pose survey = random_motion(random, 2, 170, 3);
    for (size_t i = 0; i < path.count; i++) {
        path.poses[i] = icp_pose_compose(survey, path.poses[i]);
        if (number == BADLY_CALIBRATED) {
            scans.clouds[i] =
                moved_points(with, scans.clouds[i], (icp_pose){.rotation = diagonal(LONG_RANGES)});
        }
    }
    made->arguments[0] = scans;
    made->arguments[1] = path;
    made->arguments[2] = number_value(with->memory, THRESHOLD);
    return true;
}

static value assess(solver *with, const value *arguments, mistake slip) {
    value both[] = {use(with, "odometry", (value[]){arguments[0], arguments[2]}), arguments[1]};
    value figures = new_numbers(with->memory, 2);
    for (int i = 0; i < 2; i++) {
        value errors = use(with, i == (slip == RESULTS_SWAPPED) ? "ape" : "rpe", both);
        figures.numbers[i] = use(with, "summarise", &errors).numbers[slip == MEAN_FOR_RMSE];
    }
    return figures;
}

static const stage stages[] = {
    {.name = "motion_between",
     .points = 10,
     .arguments = "TT",
     .result = 'T',
     .dimension = 2,
     .questions = 3,
     .make = ask_two_poses,
     .solve = motion_seen,
     .mistakes = {MOTION_IN_THE_WORLD, MOTION_BACKWARDS, POSITIONS_SUBTRACTED, INVERSE_NOT_TURNED,
                  ELEMENTWISE_PRODUCT},
     .shown_by = "odometry"},
    {.name = "predict",
     .points = 15,
     .arguments = "H",
     .result = 'T',
     .dimension = 2,
     .questions = 4,
     .make = ask_path,
     .solve = predict,
     .mistakes = {STANDING_STILL, MOTION_ON_THE_LEFT, MOTION_NOT_TURNED, MOTION_FOR_POSE,
                  MOTION_BACKWARDS, MOTION_IN_THE_WORLD, FIRST_MOTION_REPEATED,
                  ELEMENTWISE_PRODUCT},
     .shown_by = "odometry"},
    {.name = "odometry",
     .points = 25,
     .arguments = "Cn",
     .result = 'h',
     .dimension = 2,
     .questions = 2,
     .make = ask_scans,
     .solve = odometry,
     .mistakes = {MOTION_ON_THE_LEFT, MOTION_NOT_TURNED, MOTION_FOR_POSE, ELEMENTWISE_PRODUCT,
                  NO_PREDICTION, POSE_FOR_MOTION, SCANS_SWAPPED},
     .judge = judge_motions,
     .resembles = chains_right_motions,
     .shown_by = "odometry"},
    {.name = "align_origin",
     .points = 10,
     .arguments = "Hh",
     .result = 'h',
     .dimension = 2,
     .questions = 3,
     .make = ask_trajectories,
     .solve = align_origin,
     .mistakes = {ONLY_SHIFTED, ALIGNED_ON_THE_RIGHT, ALIGNED_BY_A_MOTION, FIRST_POSE_KEPT,
                  CORRECTION_REVERSED}},
    {.name = "ape",
     .points = 10,
     .arguments = "Hh",
     .result = 'l',
     .dimension = 2,
     .questions = 3,
     .make = ask_trajectories,
     .solve = ape,
     .mistakes = {NOT_ALIGNED, ONLY_SHIFTED, ERRORS_SQUARED}},
    {.name = "rpe",
     .points = 15,
     .arguments = "Hh",
     .result = 'm',
     .dimension = 2,
     .questions = 3,
     .make = ask_trajectories,
     .solve = rpe,
     .mistakes = {POSITIONS_SUBTRACTED, MOTION_IN_THE_WORLD, MOTION_BACKWARDS,
                  STEP_LENGTHS_COMPARED, FROM_THE_FIRST_POSE, ERRORS_SQUARED}},
    {.name = "summarise",
     .points = 10,
     .arguments = "L",
     .result = '3',
     .dimension = 2,
     .questions = 3,
     .make = ask_errors,
     .solve = summarise,
     .mistakes = {NO_SQUARE_ROOT, ROOT_BEFORE_DIVISION, SAMPLE_DEVIATION, VARIANCE_FOR_DEVIATION}},
    {.name = "assess",
     .points = 5,
     .arguments = "Chn",
     .result = '2',
     .dimension = 2,
     .questions = 3,
     .make = ask_drive,
     .solve = assess,
     .mistakes = {RESULTS_SWAPPED, MEAN_FOR_RMSE}},
    {0},
};

const lab odometry_lab = {.name = "odometry",
                          .title = "Odometry and its errors",
                          .stages = stages,
                          .has_given_code = true};
