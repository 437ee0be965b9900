// Whether an answer is right. A pose is judged by where it puts the points, never by its residual.
#include "evaluate/evaluate.h"
#include "grade/lab.h"

#define MOST_DEGREES 0.5
#define MOST_DISTANCE 0.03
#define MOST_DEGREES_PER_SCAN 2.0
#define MOST_DISTANCE_PER_SCAN 0.05

// Loose enough for a program that works in single precision.
bool same_values(value first, value second, char kind) {
    size_t count = doubles_in(first, kind);
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, fabs(first.numbers[i]));
    }
    bool same = first.count == second.count;
    for (size_t i = 0; same && i < count; i++) {
        same = fabs(first.numbers[i] - second.numbers[i]) <= 1e-6 + fmin(1e-4 * largest, 0.4);
    }
    return same;
}

static bool check_rotation(icp_matrix rotation, phrase *why) {
    icp_matrix error = matrix_add(multiply(rotation, transpose(rotation)), diagonal(-1));
    if (length(error.x) + length(error.y) + length(error.z) > 1e-3) {
        *why = phrase_of(
            "Its rotation stretches or shears: the rows must be perpendicular unit vectors.");
    } else if (determinant(rotation) < 0) {
        *why = phrase_of("It is a %s", mistake_texts[MIRROR_IMAGE]);
    }
    return why->text[0] == '\0';
}

// For a history, the last pose counts.
bool judge_against_truth(const question *asked, value given, phrase *why) {
    icp_pose pose = given.poses[given.count - 1];
    icp_pose truth = asked->truth;
    if (asked->half_turn && icp_rotation_difference(pose.rotation, truth.rotation) > PI / 2) {
        truth = icp_pose_compose(
            (icp_pose){icp_rotation_from_vector((icp_vector){0, 0, PI}), {0, 0, 0}}, truth);
    }
    icp_vector centroid = mean_of(asked->arguments[0]);
    icp_vector off = subtract(transform(pose, centroid), transform(truth, centroid));
    double slide = fmin(fmax(dot(off, asked->free), -asked->most_slide), asked->most_slide);
    double distance = length(subtract(off, times(slide, asked->free)));
    double degrees = icp_rotation_difference(pose.rotation, truth.rotation) / DEGREE;
    if (check_rotation(pose.rotation, why) &&
        (degrees > MOST_DEGREES || distance > MOST_DISTANCE)) {
        *why =
            phrase_of("It ends %.3g degrees and %.3g m from the true pose; %g and %g are allowed.",
                      degrees, distance, MOST_DEGREES, MOST_DISTANCE);
    }
    return why->text[0] == '\0';
}

// Points on a line leave the turn about it open, so the poses themselves may differ.
bool judge_fit(const question *asked, value given, phrase *why) {
    double farthest = 0;
    for (size_t i = 0; i < asked->arguments[0].count; i++) {
        icp_vector point = asked->arguments[0].points[i];
        farthest = fmax(farthest, distance_between(transform(given.poses[0], point),
                                                   transform(asked->expected.poses[0], point)));
    }
    if (check_rotation(given.poses[0].rotation, why) && farthest > 1e-3) {
        *why = phrase_of("It puts a point %.3g m from where the best fit does.", farthest);
    }
    return why->text[0] == '\0';
}

bool judge_either_sign(const question *asked, value given, phrase *why) {
    icp_vector expected = asked->expected.points[0];
    icp_vector found = given.points[0];
    if (fmin(distance_between(found, expected), length(add(found, expected))) > 1e-3) {
        *why = fabs(length(found) - length(expected)) > 1e-3
                   ? phrase_of("Its length is %.3g, and should be %.0f.", length(found),
                               length(expected))
                   : phrase_of("It points %.3g degrees away from the right direction.",
                               acos(fmin(fabs(dot(found, expected)), 1)) / DEGREE);
    }
    return why->text[0] == '\0';
}

icp_pose motion_to(value trajectory, size_t place) {
    return motion_between(&trajectory.poses[place - 1], &trajectory.poses[place]);
}

static bool check_motion(icp_pose expected, icp_pose given, phrase *why) {
    double distance = distance_between(given.translation, expected.translation);
    double degrees = icp_rotation_difference(given.rotation, expected.rotation) / DEGREE;
    if (check_rotation(given.rotation, why) &&
        (degrees > MOST_DEGREES_PER_SCAN || distance > MOST_DISTANCE_PER_SCAN)) {
        *why = phrase_of("It is %.3g degrees and %.3g m off; %g and %g are allowed.", degrees,
                         distance, MOST_DEGREES_PER_SCAN, MOST_DISTANCE_PER_SCAN);
    }
    return why->text[0] == '\0';
}

size_t first_wrong_motion(value expected, value given) {
    size_t place = 1;
    while (place < given.count &&
           check_motion(motion_to(expected, place), motion_to(given, place), &(phrase){""})) {
        place++;
    }
    return place;
}

// Motion by motion, since the poses of two right programs drift apart.
bool judge_motions(const question *asked, value given, phrase *why) {
    size_t place = first_wrong_motion(asked->expected, given);
    phrase fault = {""};
    if (!check_motion(icp_pose_identity(), given.poses[0], &fault)) {
        *why = phrase_of("Its first pose is not the identity.");
    } else if (place < given.count) {
        check_motion(motion_to(asked->expected, place), motion_to(given, place), &fault);
        *why = phrase_of("The motion from scan %zu to scan %zu is wrong. %s", place - 1, place,
                         fault.text);
    }
    return why->text[0] == '\0';
}

// Of two points that are equally near, either will do.
bool are_nearest(value queries, value points, value expected, value given, phrase *why) {
    size_t wrong = 0;
    for (size_t i = 0; i < queries.count; i++) {
        wrong +=
            distance_between(queries.points[i], points.points[(size_t)given.numbers[i]]) >
            distance_between(queries.points[i], points.points[(size_t)expected.numbers[i]]) + 1e-5;
    }
    if (wrong > 0) {
        *why = phrase_of("For %zu of %zu points, another is nearer than the one returned.", wrong,
                         queries.count);
    }
    return wrong == 0;
}
