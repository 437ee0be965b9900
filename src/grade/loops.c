// A loop is judged by where it ends and by its first step. The contract fixes that step, and leaves
// open when to stop, so a question must give every sensible stopping rule the right pose.
#include "grade/lab.h"

#define MOST_APART 3e-4 // metres; single precision stays far below this
#define SMALL_STEP 2e-3
#define SMALL_FALL 1e-3 // of the RMSE
#define TIE 1e-5        // between two distances

static double farthest_apart(value points, icp_pose first, icp_pose second) {
    double farthest = 0;
    for (size_t i = 0; i < points.count; i++) {
        farthest = fmax(farthest, distance_between(transform(first, points.points[i]),
                                                   transform(second, points.points[i])));
    }
    return farthest;
}

// A history may begin with its start any number of times.
bool judge_first_step(const question *asked, value given, phrase *why) {
    value source = asked->arguments[0];
    size_t first = 0;
    while (first + 1 < given.count &&
           farthest_apart(source, given.poses[first], asked->expected.poses[0]) <= MOST_APART) {
        first++;
    }
    double apart = farthest_apart(source, given.poses[first], asked->expected.poses[1]);
    if (apart <= MOST_APART) {
        return true;
    }
    bool only_last = farthest_apart(source, given.poses[first], given.poses[given.count - 1]) == 0;
    *why = phrase_of(
        "It ends well, but its first step puts a point %.2g m from where it should. %s", apart,
        only_last ? "Return every pose, and do not change one that is in the list already."
                  : "Make each step just as the hand-out says.");
    return false;
}

// Where a point is as near to two partners, or just at the gate, rounding decides the step.
static bool has_tie(value points, value target, double threshold) {
    for (size_t i = 0; i < points.count; i++) {
        double nearest = INFINITY;
        double second = INFINITY;
        for (size_t j = 0; j < target.count; j++) {
            double distance = distance_between(points.points[i], target.points[j]);
            second = fmin(second, fmax(nearest, distance));
            nearest = fmin(nearest, distance);
        }
        if (second - nearest < TIE || fabs(nearest - threshold) < TIE) {
            return true;
        }
    }
    return false;
}

// Over the pairs that pass the gate. A loop without one trims, and has the share in its place.
static double rmse_at(solver *with, const stage *asked, const question *posed, icp_pose pose) {
    value points = moved_points(with, posed->arguments[0], pose);
    value target = posed->arguments[1];
    value distances = pair_distances(
        with, points, picked_points(with, target, nearest_points(with, points, target)));
    double limit = posed->arguments[3].numbers[0];
    if (asked->threshold_argument == 0) {
        limit = icp_select(distances.numbers, distances.count,
                           (size_t)(limit * (double)distances.count));
    }
    double squares = 0;
    double pairs = 0;
    for (size_t i = 0; i < distances.count; i++) {
        if (distances.numbers[i] < limit) {
            squares += distances.numbers[i] * distances.numbers[i];
            pairs++;
        }
    }
    return sqrt(squares / fmax(pairs, 1));
}

static bool has_arrived(const question *posed, size_t iteration) {
    phrase why = {""};
    return judge_against_truth(
        posed,
        (value){1, .poses = posed->expected.poses + smaller(iteration, posed->expected.count - 1)},
        &why);
}

// The RMSE can rise on the way, when more pairs pass the gate. A student who stops on that may do
// so before or after the next step.
bool is_fair_to_loops(solver *with, const stage *asked, const question *posed) {
    const icp_pose *poses = posed->expected.poses;
    value source = posed->arguments[0];
    bool fair = !asked->is_loop ||
                !has_tie(moved_points(with, source, poses[0]), posed->arguments[1],
                         asked->threshold_argument ? posed->arguments[3].numbers[0] : INFINITY);
    for (size_t i = 1; fair && i < posed->expected.count; i++) {
        if (!has_arrived(posed, i) || !has_arrived(posed, i + 1)) {
            bool slow = icp_pose_distance(poses[i], poses[i - 1],
                                          (icp_extent){mean_of(source), 1}) < SMALL_STEP;
            fair = !slow && (!asked->is_loop || rmse_at(with, asked, posed, poses[i - 1]) -
                                                        rmse_at(with, asked, posed, poses[i]) >
                                                    SMALL_FALL);
        }
    }
    return fair;
}
