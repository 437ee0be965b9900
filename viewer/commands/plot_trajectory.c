// experiment plot, for the results of `odometry` and `evaluate`.
#include "core/algebra.h"
#include "run/odometry_job.h"
#include "viewer/commands/commands.h"
#include "viewer/commands/traces.h"
#include "viewer/draw/journey.h"
#include "viewer/draw/report.h"
#include "viewer/draw/spreads.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_MEASURES "translation_error rmse coverage alpha condition_number"

typedef struct {
    const cJSON *result;
    const cJSON *traced; // holds `positions` and `errors`; or NULL
    double start;        // the time that is drawn as 0
    journey trip;
} plotting;

bool is_of_a_trajectory(const cJSON *result) {
    return json_get(result, "failed_intervals") != NULL || json_get(result, "matched_by") != NULL;
}

static double drawable(const cJSON *number) {
    double value = cJSON_GetNumberValue(number); // NaN for anything else
    return fabs(value) <= LONGEST ? value : NAN;
}

static const cJSON *first_of(const cJSON *list) {
    return cJSON_IsArray(list) ? list->child : NULL;
}

// ---- Reading -----------------------------------------------------------------------------------

static bool read_track(const cJSON *list, track *path, failure *error) {
    path->places = allocate((size_t)cJSON_GetArraySize(list), sizeof *path->places);
    for (const cJSON *row = first_of(list); row != NULL; row = row->next) {
        icp_vector *place = &path->places[path->count++];
        if (json_read_vector(row, place) == 0 || !(length(*place) <= LONGEST)) {
            return REFUSE(error, "position %zu is not [x, y] or [x, y, z]", path->count - 1);
        }
    }
    return true;
}

static const cJSON *error_times(const plotting *job) {
    const cJSON *errors = json_get(job->traced, "errors");
    return json_get(errors, json_get(errors, "time") ? "time" : "frame");
}

static bool read_paths(plotting *job, failure *error) {
    journey *trip = &job->trip;
    const cJSON *positions = json_get(job->traced, "positions");
    if (!read_track(json_get(positions, "estimate"), &trip->estimate, error) ||
        !read_track(json_get(positions, "truth"), &trip->truth, error)) {
        return false;
    }
    if (trip->estimate.count == 0 ||
        (trip->truth.count > 0 && trip->truth.count != trip->estimate.count)) {
        return REFUSE(error,
                      "positions: there must be an estimate, and as many true positions or none");
    }
    const cJSON *time =
        first_of(json_get(positions, "time") ? json_get(positions, "time") : error_times(job));
    job->start = drawable(json_get(first_of(json_get(job->result, "history")), "time"));
    job->start = isnan(job->start) ? drawable(time) : job->start;
    trip->times = allocate(trip->estimate.count, sizeof *trip->times);
    for (size_t i = 0; i < trip->estimate.count; i++, time = time ? time->next : NULL) {
        trip->times[i] = drawable(time) - job->start;
    }
    return true;
}

static void read_failures(plotting *job) {
    journey *trip = &job->trip;
    for (const cJSON *interval = first_of(json_get(job->result, "failed_intervals"));
         interval != NULL; interval = interval->next) {
        const char *word = json_text(interval, "reason");
        int reason = word ? word_index(TRACKING_WORDS, word) : -1;
        double from = drawable(json_get(interval, "first_time")) - job->start;
        double to = drawable(json_get(interval, "last_time")) - job->start;
        if (reason > ICP_TRACKED && !isnan(from + to)) {
            trip->failures = with_room(trip->failures, trip->failure_count, sizeof *trip->failures);
            trip->failures[trip->failure_count++] =
                (failed_stretch){(icp_tracking)reason, fmin(from, to), fmax(from, to)};
        }
    }
}

// Each time and value is an item of its list or, with a key, a part of that item. Returns whether
// there was any value.
static bool add_series(plotting *job, series curve, const cJSON *times, const cJSON *values,
                       const char *key) {
    size_t present = 0;
    const cJSON *time = first_of(times);
    curve.values = allocate((size_t)cJSON_GetArraySize(values), sizeof *curve.values);
    for (const cJSON *value = first_of(values); value != NULL && time != NULL;
         value = value->next, time = time->next) {
        spot at = {drawable(key ? json_get(time, "time") : time) - job->start,
                   drawable(key ? json_get(value, key) : value)};
        at.y = at.y >= 0 ? fmax(at.y, curve.kind == RATIOS) : NAN;
        if (!isnan(at.x) && (key != NULL || !isnan(at.y))) { // an RPE has gaps between its steps
            curve.values[curve.count++] = at;
            present += isnan(at.y) ? 0 : 1;
        }
    }
    if (present > 0) {
        job->trip.charts[job->trip.chart_count++] = curve;
    } else {
        free(curve.values);
    }
    return present > 0;
}

static phrase rpe_step(const cJSON *result) {
    const cJSON *parameters = json_get(result, "parameters");
    double delta = json_number(parameters, "delta", 1);
    const char *frames = delta == 1 ? "frame" : "frames";
    return phrase_of("RPE over %g %s", delta,
                     json_is_word(parameters, "delta_unit", "m") ? "m" : frames);
}

static bool add_errors(plotting *job) {
    const cJSON *errors = json_get(job->traced, "errors");
    const char *unit = job->trip.unit;
    if (json_get(job->result, "relations") != NULL) {
        series each = {phrase_of("error of each relation (%.20s)", unit), .kind = SCATTERED};
        return add_series(job, each, error_times(job), json_get(errors, "rpe"), NULL);
    }
    series absolute = {phrase_of("position error, APE (%.20s)", unit), .kind = LENGTHS};
    series relative = {phrase_of("%s (%.20s)", rpe_step(job->result).text, unit), .kind = LENGTHS};
    bool added = add_series(job, absolute, error_times(job), json_get(errors, "ape"), NULL);
    if (json_get(job->result, "history") == NULL) {
        add_series(job, relative, error_times(job), json_get(errors, "rpe"), NULL);
    }
    return added;
}

static bool add_measure(plotting *job, const char *key) {
    if (strcmp(key, "translation_error") == 0) {
        return add_errors(job);
    }
    const cJSON *history = json_get(job->result, "history");
    series curve = {measure_title(word_index(MEASURE_WORDS, key), job->trip.unit),
                    .kind = word_index("coverage alpha", key) >= 0 ? SHARES : LENGTHS};
    curve.kind = strcmp(key, "condition_number") == 0 ? RATIOS : curve.kind;
    return add_series(job, curve, history, history, key);
}

static bool add_measures(plotting *job, const cJSON *own, failure *error) {
    unsigned asked = 0;
    read_words(json_get(own, "measures"), MEASURE_WORDS, &asked, error);
    const char *rest = asked ? MEASURE_WORDS : USUAL_MEASURES;
    for (phrase key; take_word(&rest, &key);) {
        bool wanted = asked >> word_index(MEASURE_WORDS, key.text) & 1U;
        if ((wanted || !asked) && !add_measure(job, key.text) && wanted) {
            return REFUSE(error, "this holds no %s to draw over time", key.text);
        }
    }
    return true;
}

// ---- Words -------------------------------------------------------------------------------------

static const char *file_name(const cJSON *parameters, const char *key, const char *absent) {
    const char *path = json_text(parameters, key);
    if (path != NULL && *last_part_of(path) != '\0') {
        return last_part_of(path);
    }
    return path ? path : absent;
}

static phrase title_of(const cJSON *result) {
    const cJSON *parameters = json_get(result, "parameters");
    if (json_get(result, "history") == NULL) {
        return phrase_of("%.100s against %.100s", file_name(parameters, "estimate", "The estimate"),
                         file_name(parameters, "truth", "the truth"));
    }
    const char *title = json_text(json_get(result, "case"), "title");
    return phrase_of("%.200s, preset %.40s",
                     title ? title : file_name(parameters, "scans", "Odometry"),
                     file_name(parameters, "preset", "unknown"));
}

static phrase remark_on(const cJSON *result, const char *unit, const char *missing) {
    phrase text = {""};
    const char *align = json_text(json_get(result, "parameters"), "align");
    if (json_get(result, "relations") != NULL) {
        append(
            &text, "Mean error over %.0f relations: %s %.20s. ", json_number(result, "matched", 0),
            short_number(json_number(json_get(result, "relations"), "translation_mean", NAN)).text,
            unit);
    } else if (json_get(result, "ape") != NULL) {
        append(&text, "RMSE of the APE: %s %.20s, with align=%.20s. ",
               short_number(json_number(json_get(result, "ape"), "rmse", NAN)).text, unit,
               align ? align : "origin");
    }
    append(&text, "%s%.400s", json_flag(result, "interrupted") ? "The run was interrupted. " : "",
           missing);
    return text;
}

// ---- Without positions -------------------------------------------------------------------------

static void add_statistics(spread_page *page, const cJSON *from, const char *prefix,
                           const char *title, const char *unit) {
    spread_panel *panel = NULL;
    const char *rest = "rmse mean median std min max";
    for (phrase name; take_word(&rest, &name);) {
        double value = drawable(json_get(from, phrase_of("%s%s", prefix, name.text).text));
        if (value >= 0) {
            panel = panel ? panel : add_panel(page, title, phrase_of("error (%.20s)", unit).text);
            add_row(panel, name.text, (spread){value, value, value, value, value}, false);
        }
    }
}

static bool plot_statistics(plotting *job, const cJSON *own, failure *error) {
    if (!add_measures(job, own, error)) { // which refuses any that were asked for
        failure_add_context(error, "result");
        return false;
    }
    const cJSON *result = job->result;
    const char *unit = job->trip.unit;
    phrase step = rpe_step(result);
    spread_page page = {job->trip.title, job->trip.remark, .style = BARS};
    add_statistics(&page, json_get(result, "ape"), "", "APE", unit);
    add_statistics(&page, json_get(result, "ape_rotation_deg"), "", "APE, rotation", "°");
    add_statistics(&page, json_get(result, "rpe"), "", step.text, unit);
    add_statistics(&page, json_get(result, "rpe_rotation_deg"), "",
                   phrase_of("%s, rotation", step.text).text, "°");
    add_statistics(&page, json_get(result, "relations"), "translation_", "relations", unit);
    add_statistics(&page, json_get(result, "relations"), "rotation_deg_", "relations, rotation",
                   "°");
    figure drawing = {.paint = paint_spreads, .context = &page};
    return (page.panel_count > 0 ||
            REFUSE(error, "result: this holds no APE, RPE or relations to draw")) &&
           read_figure_size(own, &drawing, error) &&
           export_figure(&drawing, json_text(own, "export"), error);
}

// ---- The whole ---------------------------------------------------------------------------------

static double paint_journey(void *trip, draw_list *list, size_t index) {
    (void)index;
    draw_journey(list, trip);
    return 0;
}

static bool plot_journey(plotting *job, const cJSON *own, failure *error) {
    if (!read_paths(job, error) || !add_measures(job, own, error)) {
        failure_add_context(error, "result");
        return false;
    }
    read_failures(job);
    bool by_frame = json_get(json_get(job->traced, "errors"), "frame") != NULL;
    job->trip.time_title = phrase_of("%s", by_frame ? "frame" : "time (s)");
    figure drawing = {.paint = paint_journey, .context = &job->trip};
    return read_figure_size(own, &drawing, error) &&
           export_figure(&drawing, json_text(own, "export"), error);
}

bool plot_trajectory(const cJSON *result, const cJSON *own, failure *error) {
    const char *unit = json_text(own, "unit") ? json_text(own, "unit") : "m";
    cJSON *made = NULL;
    phrase missing = {""};
    bool has_trace = first_of(json_get(json_get(result, "positions"), "estimate")) != NULL;
    if (!has_trace && !make_trace(result, &made, &missing, error)) {
        failure_add_context(error, "result");
        return false;
    }
    plotting job = {
        result, has_trace ? result : made,
        .trip = {title_of(result), remark_on(result, unit, missing.text), .unit = unit}};
    bool good = job.traced ? plot_journey(&job, own, error) : plot_statistics(&job, own, error);
    journey_free(&job.trip);
    cJSON_Delete(made);
    return good;
}
