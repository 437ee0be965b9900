// An evaluation as JSON.
#include "core/algebra.h"
#include "run/evaluation_job.h"
#include "run/poses.h"

#include <stdlib.h>

enum { MOST_TRACED = 100000 }; // more than a plot can show

// ---- Summaries ---------------------------------------------------------------------------------

static error_summary summary_of(const double *values, size_t count, double factor, int power) {
    double *converted = allocate(count, sizeof *converted);
    for (size_t i = 0; i < count; i++) {
        double value = factor * values[i];
        converted[i] = power == 2 ? value * value : value;
    }
    error_summary summary = summarize(converted, count);
    free(converted);
    return summary;
}

static cJSON *json_summary(const double *values, size_t count, double factor) {
    if (count == 0) {
        return cJSON_CreateNull();
    }
    error_summary summary = summary_of(values, count, factor, 1);
    cJSON *object = cJSON_CreateObject();
    json_set_number(object, "rmse", summary.rmse);
    json_set_number(object, "mean", summary.mean);
    json_set_number(object, "median", summary.median);
    json_set_number(object, "std", summary.std);
    json_set_number(object, "min", summary.min);
    json_set_number(object, "max", summary.max);
    return object;
}

static void set_errors(cJSON *result, const char *name, const error_list *errors) {
    json_set(result, name, json_summary(errors->translation, errors->count, 1));
    json_set(result, phrase_of("%s_rotation_deg", name).text,
             json_summary(errors->rotation, errors->count, 1 / DEGREE));
}

static cJSON *json_kitti(const kitti_error *drift) {
    bool defined = drift->segments > 0;
    cJSON *object = cJSON_CreateObject();
    json_set_number(object, "translation_percent", defined ? 100 * drift->translation : NAN);
    json_set_number(object, "rotation_deg_per_m", defined ? drift->rotation / DEGREE : NAN);
    json_set_count(object, "segments", drift->segments);
    return object;
}

static cJSON *json_hilti_points(const evaluation *job) {
    static const char *const BANDS[HILTI_BANDS] = {"under_1_cm", "from_1_to_3_cm", "from_3_to_6_cm",
                                                   "from_6_to_10_cm"};
    cJSON *object = cJSON_CreateObject();
    json_set_count(object, "total", job->truth.rows.count);
    json_set_count(object, "matched", job->hilti_matched);
    for (int band = 0; band < HILTI_BANDS; band++) {
        json_set_count(object, BANDS[band], job->hilti.within[band]);
    }
    return object;
}

// The tables of this benchmark give the sample deviation, which divides by one less.
static cJSON *json_relations(const relation_errors *found) {
    static const char *const NAMES[] = {"translation", "translation_squared", "rotation_deg",
                                        "rotation_deg_squared"};
    const error_list *errors = &found->errors;
    double count = (double)errors->count;
    cJSON *object = cJSON_CreateObject();
    for (int i = 0; i < 4; i++) {
        error_summary summary = summary_of(i < 2 ? errors->translation : errors->rotation,
                                           errors->count, i < 2 ? 1 : 1 / DEGREE, 1 + i % 2);
        json_set_number(object, phrase_of("%s_mean", NAMES[i]).text, summary.mean);
        json_set_number(object, phrase_of("%s_std", NAMES[i]).text,
                        count > 1 ? summary.std * sqrt(count / (count - 1)) : NAN);
        if (i % 2 == 0) {
            json_set_number(object, phrase_of("%s_max", NAMES[i]).text, summary.max);
        }
    }
    json_set_count(object, "interpolated", found->interpolated);
    return object;
}

static cJSON *json_input(const pose_file *file) {
    cJSON *object = cJSON_CreateObject();
    json_set_text(object, "format", file->format);
    json_set_count(object, "count", file->rows.count);
    return object;
}

static cJSON *json_alignment(const similarity *alignment) {
    cJSON *object = cJSON_CreateObject();
    json_set(object, "T_truth_estimate", json_pose(alignment->motion, 3));
    json_set_number(object, "scale", alignment->scale);
    return object;
}

// ---- The trace ---------------------------------------------------------------------------------

typedef void traced_reader(const evaluation *job, size_t row, double numbers[3]);

typedef struct {
    const evaluation *job;
    traced_reader *read;
    size_t stride;
} traced_column;

static void read_traced(const void *context, size_t row, double numbers[3]) {
    const traced_column *traced = context;
    traced->read(traced->job, row * traced->stride, numbers);
}

static cJSON *json_traced(const evaluation *job, size_t rows, int columns, traced_reader *read) {
    traced_column traced = {job, read, rows > 0 ? 1 + (rows - 1) / MOST_TRACED : 1};
    return json_table(&traced, (rows + traced.stride - 1) / traced.stride, columns, read_traced);
}

static void put_vector(icp_vector vector, double numbers[3]) {
    for (int axis = 0; axis < 3; axis++) {
        numbers[axis] = component(vector, axis);
    }
}

static void read_estimate(const evaluation *job, size_t row, double numbers[3]) {
    const icp_pose *pose =
        has_relations(job) ? &job->estimate.rows.poses[row] : estimate_at(&job->paired, row);
    put_vector(apply_similarity(&job->alignment, *pose).translation, numbers);
}

static void read_truth(const evaluation *job, size_t row, double numbers[3]) {
    put_vector(truth_at(&job->paired, row)->translation, numbers);
}

static void read_time(const evaluation *job, size_t row, double numbers[3]) {
    const double *stamps = job->estimate.rows.times;
    size_t frame = job->paired.rows[row].estimate;
    numbers[0] = stamps ? stamps[frame] : (double)frame;
}

static void read_ape(const evaluation *job, size_t row, double numbers[3]) {
    numbers[0] = job->absolute.translation[row];
}

static int compare_rows(const void *first, const void *second) {
    const size_t *a = first;
    const size_t *b = second;
    return (*a > *b) - (*a < *b);
}

// Of a step that ends at this pose, if one does.
static void read_rpe(const evaluation *job, size_t row, double numbers[3]) {
    const error_list *errors = &job->relative;
    const size_t *found = bsearch(&row, errors->rows, errors->count, sizeof row, compare_rows);
    numbers[0] = found ? errors->translation[found - errors->rows] : NAN;
}

static void read_relation_time(const evaluation *job, size_t row, double numbers[3]) {
    numbers[0] = job->truth.end_times[job->relations.errors.rows[row]];
}

static void read_relation_error(const evaluation *job, size_t row, double numbers[3]) {
    numbers[0] = job->relations.errors.translation[row];
}

static void add_trace(evaluation *job, cJSON *result) {
    cJSON *positions = cJSON_AddObjectToObject(result, "positions");
    cJSON *errors = cJSON_AddObjectToObject(result, "errors");
    size_t poses = has_relations(job) ? job->estimate.rows.count : job->paired.count;
    size_t relations = job->relations.errors.count;
    json_set(positions, "estimate", json_traced(job, poses, 3, read_estimate));
    if (has_relations(job)) {
        json_set(positions, "truth", cJSON_CreateNull());
        json_set(errors, "time", json_traced(job, relations, 1, read_relation_time));
        json_set(errors, "ape", cJSON_CreateNull());
        json_set(errors, "rpe", json_traced(job, relations, 1, read_relation_error));
    } else {
        json_set(positions, "truth", json_traced(job, poses, 3, read_truth));
        json_set(errors, job->estimate.rows.times ? "time" : "frame",
                 json_traced(job, poses, 1, read_time));
        json_set(errors, "ape", json_traced(job, poses, 1, read_ape));
        json_set(errors, "rpe", json_traced(job, poses, 1, read_rpe));
    }
    if (poses > MOST_TRACED || relations > MOST_TRACED) {
        add_note(job->notes,
                 phrase_of("The trace is thinned evenly to at most %d rows. The statistics "
                           "use all.",
                           MOST_TRACED));
    }
}

cJSON *evaluation_result(evaluation *job) {
    bool scored = job->hilti_matched > 0;
    cJSON *result = cJSON_CreateObject();
    json_set_number(result, "schema", 1);
    json_set(result, "parameters", cJSON_Duplicate(job->parameters, true));
    json_set(result, "estimate", json_input(&job->estimate));
    json_set(result, "truth", json_input(&job->truth));
    json_set_count(result, "matched",
                   has_relations(job) ? job->relations.errors.count : job->paired.count);
    json_set_text(result, "matched_by", job->by_time ? "time" : "row");
    json_set_text(result, "frame",
                  json_get(job->parameters, "calibration") ? "camera" : "as_given");
    json_set(result, "alignment", json_alignment(&job->alignment));
    set_errors(result, "ape", &job->absolute);
    set_errors(result, "rpe", &job->relative);
    json_set_count(result, "rpe_steps", job->relative.count);
    json_set(result, "kitti", json_kitti(&job->kitti));
    json_set_number(result, "hilti", scored ? job->hilti.score : NAN);
    json_set(result, "hilti_points", scored ? json_hilti_points(job) : cJSON_CreateNull());
    json_set(result, "relations",
             has_relations(job) ? json_relations(&job->relations) : cJSON_CreateNull());
    if (json_flag(job->parameters, "trace")) {
        add_trace(job, result);
    }
    json_set(result, "notes", cJSON_Duplicate(job->notes, true));
    return result;
}
