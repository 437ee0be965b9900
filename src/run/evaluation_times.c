// Says what is odd about the times of an evaluation, and what may mend it.
#include "core/statistics.h"
#include "run/evaluation_job.h"

#include <math.h>

typedef struct {
    double first, last;
} time_range;

static time_range widen(time_range range, const double *stamps, size_t count) {
    for (size_t i = 0; stamps != NULL && i < count; i++) {
        range.first = stamps[i] < range.first ? stamps[i] : range.first;
        range.last = stamps[i] > range.last ? stamps[i] : range.last;
    }
    return range;
}

static time_range range_of(const pose_file *file) {
    time_range range = widen((time_range){INFINITY, -INFINITY}, file->rows.times, file->rows.count);
    return widen(range, file->end_times, file->rows.count);
}

static double duration(time_range range) {
    return range.last - range.first;
}

static double shared_duration(time_range a, time_range b) {
    return fmin(a.last, b.last) - fmax(a.first, b.first);
}

// The power of 1000, from -3 to 3, that a ratio is near; else 0.
static int thousands_in(double ratio) {
    double power = log10(ratio) / 3;
    return fabs(power) < 3.5 && fabs(power - round(power)) < 0.2 ? (int)round(power) : 0;
}

static phrase suggest_remedy(const evaluation *job, time_range estimate, time_range truth) {
    int power = thousands_in(duration(estimate) / duration(truth));
    bool apart = shared_duration(estimate, truth) < 0;
    if (power == 0 && apart && fmin(estimate.first, truth.first) > 1e8) { // both are dates
        power = thousands_in(estimate.first / truth.first);
    }
    if (power != 0) {
        const char *side = power > 0 ? "estimate" : "truth";
        phrase unit = word_at(TIME_UNIT_WORDS, power > 0 ? power : -power);
        return phrase_of(
            "If the %s's times are in %s, not seconds, set %s_time_unit=%s.", side,
            word_at("seconds milliseconds microseconds nanoseconds", power > 0 ? power : -power)
                .text,
            side, unit.text);
    }
    double offset = json_number(job->parameters, "time_offset", 0) + truth.first - estimate.first;
    return phrase_of("%s time_offset=%.6f makes them start together.",
                     apart ? "If the clocks differ,"
                           : "A larger time_tolerance pairs more; or, if the clocks differ,",
                     offset);
}

phrase explain_times(const evaluation *job) {
    time_range estimate = range_of(&job->estimate);
    time_range truth = range_of(&job->truth);
    phrase text = phrase_of("The estimate runs from %.15g to %.15g s, and the truth from %.15g to "
                            "%.15g s. %s",
                            estimate.first, estimate.last, truth.first, truth.last,
                            suggest_remedy(job, estimate, truth).text);
    if (!has_relations(job) && job->estimate.rows.count == job->truth.rows.count) {
        append(&text, " Both have %zu poses, so match=row may be what you want.",
               job->truth.rows.count);
    }
    return text;
}

// A logger's jitter does no harm to relations whose times are found exactly. A long way back does.
static void note_order(evaluation *job, const char *side, const pose_file *file, bool exact) {
    const double *stamps = file->rows.times;
    size_t backwards = 0;
    size_t repeats = 0;
    size_t worst = 0;
    double furthest = 0;
    for (size_t i = 1; i < file->rows.count; i++) {
        backwards += stamps[i] < stamps[i - 1];
        repeats += stamps[i] == stamps[i - 1];
        if (stamps[i - 1] - stamps[i] > furthest) {
            furthest = stamps[i - 1] - stamps[i];
            worst = i;
        }
    }
    bool restarts = backwards > 0 && furthest > 0.1 * duration(range_of(file));
    if (restarts || (backwards > 0 && !exact)) {
        add_note(job->notes,
                 phrase_of("The %s's time goes backwards at %zu of its poses, furthest at "
                           "pose %zu, by %.6g s. %s",
                           side, backwards, worst + 1, furthest,
                           restarts ? "Does the file hold several runs, or one run twice?"
                                    : "The errors may be wrong there; are the rows in order?"));
    }
    if (repeats > file->rows.count / (exact ? 10 : 100)) {
        add_note(job->notes,
                 phrase_of("The %s repeats the time of the pose before at %zu of its poses, "
                           "and time cannot tell those apart. Were digits lost?",
                           side, repeats));
    }
}

static void note_relations(evaluation *job) {
    const relation_errors *found = &job->relations;
    if (found->errors.count < job->truth.rows.count) {
        add_note(job->notes,
                 phrase_of("Only %zu of %zu relations lie within the estimate's time. %s",
                           found->errors.count, job->truth.rows.count, explain_times(job).text));
    }
    if (found->interpolated > 0) {
        add_note(job->notes,
                 phrase_of("The truth was read as relations, and %zu of them have a time that no "
                           "pose has. The estimate was interpolated there, across up to %.3g s. "
                           "If it has a pose for every scan, its times are not the log's.",
                           found->interpolated, found->widest_gap));
    }
    note_order(job, "estimate", &job->estimate, found->interpolated == 0);
}

void note_times(evaluation *job) {
    if (has_relations(job)) {
        note_relations(job);
        return;
    }
    size_t possible = smaller(job->estimate.rows.count, job->truth.rows.count);
    time_range truth = range_of(&job->truth);
    double covered = shared_duration(range_of(&job->estimate), truth);
    if (job->paired.count == 0) {
        add_note(job->notes,
                 phrase_of("No pose is within time_tolerance of a control point, so there is "
                           "only the HILTI score. time_tolerance=2 gives the APE too."));
    } else if (2 * job->paired.count <= possible) {
        add_note(job->notes, phrase_of("Only %zu of %zu poses matched in time. %s",
                                       job->paired.count, possible, explain_times(job).text));
    } else if (covered < 0.8 * duration(truth)) {
        add_note(job->notes,
                 phrase_of("The estimate covers only %.0f %% of the truth's %.4g s, and the "
                           "errors say nothing of the rest.",
                           100 * fmax(covered, 0) / duration(truth), duration(truth)));
    }
    note_order(job, "estimate", &job->estimate, false);
    note_order(job, "truth", &job->truth, false);
}
