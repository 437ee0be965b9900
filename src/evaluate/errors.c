// The absolute and the relative pose error, as evo defines them.
#include "core/algebra.h"
#include "core/statistics.h"
#include "evaluate/evaluate.h"

#include <stdlib.h>

// With all pairs, the share by which a pair's length may miss the one asked for.
#define LENGTH_TOLERANCE 0.1

bool reserve_errors(size_t capacity, error_list *errors) {
    *errors = (error_list){malloc(capacity * sizeof(double)), malloc(capacity * sizeof(double)),
                           malloc(capacity * sizeof(size_t)), 0};
    return errors->translation != NULL && errors->rotation != NULL && errors->rows != NULL;
}

// The distance and the angle between two poses are those of first^-1 second.
void add_error(error_list *errors, size_t row, icp_pose first, icp_pose second) {
    errors->translation[errors->count] = distance_between(first.translation, second.translation);
    errors->rotation[errors->count] = icp_rotation_difference(first.rotation, second.rotation);
    errors->rows[errors->count++] = row;
}

void error_list_free(error_list *errors) {
    free(errors->translation);
    free(errors->rotation);
    free(errors->rows);
    *errors = (error_list){0};
}

icp_pose motion_between(const icp_pose *from, const icp_pose *to) {
    icp_matrix back = transpose(from->rotation);
    return (icp_pose){multiply(back, to->rotation),
                      apply(back, subtract(to->translation, from->translation))};
}

// From the previous match to this one.
static double step_length(const matches *paired, bool of_truth, size_t i) {
    const icp_pose *from = of_truth ? truth_at(paired, i - 1) : estimate_at(paired, i - 1);
    const icp_pose *to = of_truth ? truth_at(paired, i) : estimate_at(paired, i);
    return distance_between(from->translation, to->translation);
}

double *path_lengths(const matches *paired, bool of_truth) {
    double *lengths = calloc(paired->count, sizeof *lengths);
    for (size_t i = 1; lengths != NULL && i < paired->count; i++) {
        lengths[i] = lengths[i - 1] + step_length(paired, of_truth, i);
    }
    return lengths;
}

// ---- APE ---------------------------------------------------------------------------------------

bool absolute_errors(const matches *paired, const similarity *alignment, error_list *errors) {
    if (!reserve_errors(paired->count, errors)) {
        return false;
    }
    for (size_t i = 0; i < paired->count; i++) {
        add_error(errors, i, apply_similarity(alignment, *estimate_at(paired, i)),
                  *truth_at(paired, i));
    }
    return true;
}

double position_error(const matches *paired, const similarity *alignment, size_t i) {
    icp_vector scaled = times(alignment->scale, estimate_at(paired, i)->translation);
    return distance_between(transform(alignment->motion, scaled), truth_at(paired, i)->translation);
}

// ---- RPE ---------------------------------------------------------------------------------------

static void add_relative_error(const matches *paired, double scale, size_t from, size_t to,
                               error_list *errors) {
    icp_pose estimated = motion_between(estimate_at(paired, from), estimate_at(paired, to));
    estimated.translation = times(scale, estimated.translation);
    add_error(errors, to, estimated, motion_between(truth_at(paired, from), truth_at(paired, to)));
}

// Marks a pose whenever the path since the last mark reaches the length. The start is no mark.
static void add_consecutive_lengths(const matches *paired, double scale, spacing step,
                                    error_list *errors) {
    size_t mark = 0;
    double travelled = 0;
    for (size_t i = 1; i < paired->count; i++) {
        travelled += step_length(paired, step.along_truth, i) * (step.along_truth ? 1 : scale);
        if (travelled >= step.delta) {
            if (mark > 0) {
                add_relative_error(paired, scale, mark, i, errors);
            }
            mark = i;
            travelled = 0;
        }
    }
}

// Lengths along a path rise as times do, so a timeline finds the nearest.
static bool add_all_lengths(const matches *paired, double scale, spacing step, error_list *errors) {
    double delta = step.along_truth ? step.delta : step.delta / scale;
    double *lengths = path_lengths(paired, step.along_truth);
    timeline line = {0};
    bool good = lengths != NULL && make_timeline(lengths, paired->count, &line);
    for (size_t i = 0; good && i < paired->count; i++) {
        stamp end = nearest_stamp(&line, lengths[i] + delta);
        if (fabs(end.time - lengths[i] - delta) <= LENGTH_TOLERANCE * delta) {
            add_relative_error(paired, scale, i, end.row, errors);
        }
    }
    free(line.stamps);
    free(lengths);
    return good;
}

bool relative_errors(const matches *paired, double scale, spacing step, error_list *errors) {
    if (!reserve_errors(paired->count, errors)) {
        return false;
    }
    if (step.is_length && step.all_pairs) {
        return add_all_lengths(paired, scale, step, errors);
    }
    if (step.is_length) {
        add_consecutive_lengths(paired, scale, step, errors);
        return true;
    }
    size_t frames = (size_t)step.delta;
    for (size_t i = frames; i < paired->count; i += step.all_pairs ? 1 : frames) {
        add_relative_error(paired, scale, i - frames, i, errors);
    }
    return true;
}

// ---- Statistics --------------------------------------------------------------------------------

error_summary summarize(double *values, size_t count) {
    error_summary summary = {.min = values[0], .max = values[0]};
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        summary.min = values[i] < summary.min ? values[i] : summary.min;
        summary.max = values[i] > summary.max ? values[i] : summary.max;
    }
    summary.mean = sum / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (values[i] - summary.mean) * (values[i] - summary.mean);
    }
    summary.std = sqrt(squares / (double)count);
    summary.rmse = hypot(summary.mean, summary.std);
    summary.median =
        (icp_select(values, count, (count - 1) / 2) + icp_select(values, count, count / 2)) / 2;
    return summary;
}
