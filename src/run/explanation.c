// Puts a diagnosis into words: what is wrong, and what to try next.
#include "core/algebra.h"
#include "run/registration.h"

const char *verdict_name(icp_verdict verdict) {
    static const char *const names[] = {"trusted", "degenerate", "ambiguous", "misaligned"};
    return names[verdict];
}

// Rounded to multiples of `step`, so that noise does not show as digits.
static phrase coordinates(icp_vector vector, int dimension, double step) {
    phrase text = {""};
    for (int axis = 0; axis < dimension; axis++) {
        append(&text, "%s%.10g", axis ? ", " : "(",
               round(component(vector, axis) / step) * step + 0.0);
    }
    append(&text, ")");
    return text;
}

static phrase direction_name(icp_vector direction, int dimension) {
    phrase text = {""};
    for (int axis = 0; axis < dimension; axis++) {
        if (fabs(component(direction, axis)) > cos(3 * DEGREE)) {
            append(&text, "%c", "xyz"[axis]);
            return text;
        }
    }
    return coordinates(direction, dimension, 0.01);
}

static phrase describe_motion(const registration *job, const icp_free_motion *motion) {
    double radius = icp_cloud_extent(&job->pair.clouds[TARGET].used, NULL).radius;
    double step = radius > 0 ? pow(10, round(log10(radius / 10))) : 1;
    phrase direction = direction_name(motion->direction, job->pair.dimension);
    phrase point = coordinates(motion->through, job->pair.dimension, step);
    phrase text = {""};
    if (!motion->turns) {
        append(&text, "slides along %s", direction.text);
    } else if (job->pair.dimension == 2) {
        append(&text, "turns about %s", point.text);
    } else {
        append(&text, "turns about %s through %s", direction.text, point.text);
    }
    return text;
}

// The judge looks at surfaces only, but point-to-point also feels where they end.
static const char *against_freedom(const registration *job) {
    if (job->diagnosis.free[job->diagnosis.free_count - 1].turns) { // turns are listed last
        return "No method can recover that from the surfaces; measure it another way, give it in "
               "init, and hold it with lock or degeneracy=remap";
    }
    if (job->settings.method != ICP_POINT_TO_POINT) {
        return "No method can recover that, unless both clouds hold the same ends for "
               "point_to_point to pull on; measure it another way, give it in init, and hold it "
               "with lock or degeneracy=remap";
    }
    if (final_state(job)->stop == ICP_MAX_ITERATIONS) {
        return "Only their ends still pull it; if both clouds hold the same ends, try a larger "
               "max_iterations";
    }
    return "Only their ends hold it, so the pose is right if both clouds hold the same ends; if "
           "not, no method can recover that motion, and it must come from init";
}

static void explain_freedom(const registration *job, phrase *text) {
    const icp_diagnosis *diagnosis = &job->diagnosis;
    append(text, "The surfaces do not fix the pose: the source");
    for (int i = 0; i < diagnosis->free_count; i++) {
        const char *joint = i + 1 < diagnosis->free_count ? "," : " and";
        append(text, "%s %s", i ? joint : "", describe_motion(job, &diagnosis->free[i]).text);
    }
    append(text, " without leaving them. %s.", against_freedom(job));
}

static phrase describe_rival(const registration *job) {
    icp_pose pose = final_state(job)->pose;
    icp_vector centre = job->pair.clouds[SOURCE].extent.centre;
    double turn = icp_rotation_difference(pose.rotation, job->diagnosis.rival.rotation) / DEGREE;
    double shift =
        distance_between(transform(pose, centre), transform(job->diagnosis.rival, centre));
    phrase text = {""};
    append(&text, turn > 5 ? "turned by %.0f degrees" : "shifted by %.2g", turn > 5 ? turn : shift);
    return text;
}

static bool keeps_piles(const registration *job) {
    return !json_flag(job->parameters, "drop_piles") &&
           icp_cloud_find_piles(&job->pair.clouds[SOURCE].used).count +
                   icp_cloud_find_piles(&job->pair.clouds[TARGET].used).count >
               0;
}

static const char *const AGAINST_TRIMMING =
    "Try trim=1, since trimming may drop the very pairs that would correct the pose";

static const char *against_wrong_pairs(const registration *job) {
    if (keeps_piles(job)) {
        return "Try drop_piles=true, since points piled at the sensor pair with each other";
    }
    return job->settings.kernel == ICP_NO_KERNEL
               ? "Try a smaller threshold, or kernel=geman_mcclure"
               : "Try a smaller threshold, or init=global";
}

// The first setting that is a known cause of a pose that is near but not right.
static const char *closer_fit(const registration *job) {
    const icp_settings *settings = &job->settings;
    if (final_state(job)->stop == ICP_TOO_FEW_PAIRS) { // the pairs have no normals or no weight
        return "Try method=point_to_point kernel=none";
    }
    if (settings->lock != 0 || settings->degeneracy != ICP_NO_DEGENERACY_HANDLING) {
        return "Try without lock and degeneracy, which may hold it back";
    }
    if (final_state(job)->stop == ICP_MAX_ITERATIONS) {
        return "Try a larger max_iterations";
    }
    if (settings->method == ICP_POINT_TO_POINT && !keeps_piles(job)) {
        return "Try method=point_to_plane";
    }
    if (settings->trim < 1 && !keeps_piles(job)) {
        return AGAINST_TRIMMING;
    }
    return settings->method == ICP_VGICP ? "Try a smaller cell, or method=gicp"
                                         : against_wrong_pairs(job);
}

static const char *other_start(const registration *job) {
    return json_is_word(job->parameters, "init", "global")
               ? "Try method=auto kernel=auto threshold=auto, or give a rough pose in init"
               : "Try init=global";
}

// If the start was nearer to the better pose than the end is, a better start will not help.
static void explain_better_rival(const registration *job, phrase *text) {
    icp_extent source = icp_cloud_extent(&job->pair.clouds[SOURCE].used, NULL);
    double from_end = icp_pose_distance(job->diagnosis.rival, final_state(job)->pose, source);
    double from_start = icp_pose_distance(job->diagnosis.rival, job->init.pose, source);
    bool misled = from_start < fmin(from_end, source.radius / 2) || keeps_piles(job);
    if (job->settings.trim < 1 && from_end < source.radius && !keeps_piles(job)) {
        append(text, "ICP stopped short: a pose %s fits clearly better. %s.",
               describe_rival(job).text, AGAINST_TRIMMING);
        return;
    }
    append(text, "%s: a pose %s fits clearly better. %s.",
           misled ? "Wrong pairs have misled ICP" : "This is a local minimum",
           describe_rival(job).text, misled ? against_wrong_pairs(job) : other_start(job));
}

static void explain_no_pairs(const registration *job, phrase *text) {
    const icp_state *state = final_state(job);
    append(text,
           "Fewer than 3 pairs are within the threshold of %g; the nearest two points are %.3g "
           "apart. Try a larger threshold%s, or init=global.",
           state->threshold, job->diagnosis.nearest_distance, state->trimmed ? " or trim" : "");
}

phrase explain_verdict(const registration *job) {
    const icp_diagnosis *diagnosis = &job->diagnosis;
    phrase text = {""};
    switch (diagnosis->finding) {
    case ICP_NO_PAIRS:
        explain_no_pairs(job, &text);
        break;
    case ICP_BETTER_RIVAL:
        explain_better_rival(job, &text);
        break;
    case ICP_OFF_SURFACE:
        append(&text,
               "ICP stopped with the surfaces about %.2g apart, and a small motion closes that "
               "gap. %s.",
               diagnosis->gap, closer_fit(job));
        break;
    case ICP_LITTLE_OVERLAP:
        append(&text,
               "Only %.0f %% of the points lie on the other cloud's surfaces, which is too little "
               "overlap. %s.",
               floor(100 * diagnosis->overlap), other_start(job));
        break;
    case ICP_SEEN_THROUGH:
        append(&text,
               "Many points lie where the other scan, seen from its origin, found empty space. %s.",
               other_start(job));
        break;
    case ICP_FREE_MOTION:
        explain_freedom(job, &text);
        break;
    case ICP_EQUAL_RIVAL:
        append(&text,
               "A pose %s fits as well as this one. No method can tell them apart from these "
               "points; give an init near the true pose.",
               describe_rival(job).text);
        break;
    case ICP_TOO_SPARSE:
        append(&text,
               "The points are too sparse or too noisy to tell this pose from others up to about "
               "%.2g away. %s.",
               diagnosis->gap + diagnosis->uncertainty,
               job->pair.voxel > 0 ? "Try a smaller voxel" : "It takes denser scans");
        break;
    case ICP_BARE_CORNER:
        append(&text, "The scans share only a bare corner, and any other corner of the room would "
                      "fit as well. Give an init near the true pose, or scan a wider view.");
        break;
    case ICP_NOTHING_WRONG:
        append(&text,
               "%.0f %% of the points lie on the other cloud's surfaces, and these fix every "
               "direction. %s.",
               floor(100 * diagnosis->overlap),
               json_flag(job->parameters, "rivals")
                   ? "No other pose was found that fits as well"
                   : "Other poses were not searched for; rivals=true does that");
        break;
    }
    return text;
}
