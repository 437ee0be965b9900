// experiment plot: a result's history, or a sweep, as charts for a report.
#include "viewer/commands/commands.h"
#include "viewer/draw/report.h"
#include "viewer/model/recording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_full_list(const cJSON *list) {
    return cJSON_IsArray(list) && list->child != NULL;
}

// A history is a sweep over the iteration.
static cJSON *varied_of(const cJSON *document) {
    if (json_get(document, "runs") != NULL) {
        return cJSON_Duplicate(json_get(document, "vary"), true);
    }
    cJSON *varied = cJSON_CreateObject();
    cJSON *iterations = cJSON_AddArrayToObject(varied, "iteration");
    int count = cJSON_GetArraySize(json_get(document, "history"));
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(iterations, cJSON_CreateNumber(i));
    }
    return varied;
}

static bool read_rows(const cJSON *document, report *charts, failure *error) {
    const cJSON *rows = json_get(document, json_get(document, "runs") ? "runs" : "history");
    if (!is_full_list(rows)) {
        return REFUSE(error, "this is no result of icp, sweep, odometry or evaluate, so there "
                             "is nothing to draw");
    }
    double combinations = cJSON_IsObject(charts->varied) && charts->varied->child ? 1 : 0;
    for (const cJSON *values = combinations > 0 ? charts->varied->child : NULL; values != NULL;
         values = values->next) {
        combinations *= is_full_list(values) ? cJSON_GetArraySize(values) : 0;
    }
    if (combinations != cJSON_GetArraySize(rows)) {
        return REFUSE(error, "vary and runs do not match: there must be one run per combination");
    }
    charts->rows = allocate((size_t)combinations, sizeof(cJSON *));
    for (const cJSON *row = rows->child; row != NULL; row = row->next) {
        charts->rows[charts->row_count++] = row;
    }
    return true;
}

static bool choose_measures(const cJSON *own, report *charts, failure *error) {
    unsigned present = 0;
    for (int which = 0; word_at(MEASURE_WORDS, which).text[0] != '\0'; which++) {
        phrase key = word_at(MEASURE_WORDS, which);
        for (size_t row = 0; row < charts->row_count && !(present >> which & 1U); row++) {
            present |= (unsigned)cJSON_IsNumber(json_get(charts->rows[row], key.text)) << which;
        }
    }
    unsigned asked = 0;
    read_words(json_get(own, "measures"), MEASURE_WORDS, &asked, error);
    if (asked & ~present) {
        return REFUSE(error, "this holds no %s to draw",
                      word_at(MEASURE_WORDS, __builtin_ctz(asked & ~present)).text);
    }
    charts->measures = asked ? asked : present & ((1U << MEASURES) - 1);
    return charts->measures != 0 ||
           REFUSE(error, "this holds no residual, coverage or error to draw");
}

static phrase title_for(const cJSON *document) {
    const cJSON *parameters = json_get(document, "parameters");
    const char *title = json_text(json_get(document, "case"), "title");
    const char *method = json_text(parameters, "method");
    const char *verdict = json_text(document, "verdict");
    phrase text = phrase_of("%.200s", title ? title : "ICP");
    if (method != NULL) {
        append(&text, ", %.40s", method);
    }
    if (verdict != NULL) {
        append(&text, ": %.40s", verdict);
    }
    return text;
}

static double paint_report(void *charts, draw_list *list, size_t index) {
    (void)index;
    draw_report(list, charts);
    return 0;
}

bool plot_document(const cJSON *document, const cJSON *own, failure *error) {
    const char *unit = json_text(own, "unit");
    cJSON *varied = varied_of(document);
    report charts = {title_for(document), unit ? unit : usual_unit(document), .varied = varied};
    figure drawing = {.paint = paint_report, .context = &charts};
    bool good = read_rows(document, &charts, error) && choose_measures(own, &charts, error);
    if (!good) {
        failure_add_context(error, "result");
    }
    good = good && read_figure_size(own, &drawing, error) &&
           export_figure(&drawing, json_text(own, "export"), error);
    free(charts.rows);
    cJSON_Delete(varied);
    return good;
}

// A student's program may have written only points and poses. A replay works out the rest.
static bool complete_history(cJSON *document, const char *path, failure *error) {
    cJSON *entry = cJSON_GetArrayItem(json_get(document, "history"), 0);
    if (json_get(document, "trace") == NULL || cJSON_HasObjectItem(entry, "rmse") ||
        strcmp(path, "-") == 0) {
        return true;
    }
    recording *made =
        record(&(order){.result_path = phrase_of("%s", path).text}, NULL, NULL, NULL, error);
    for (size_t i = 0; made != NULL && entry != NULL && i < made->frame_count;
         i++, entry = entry->next) {
        for (int which = 0; which < MEASURES; which++) {
            double value = made->frames[i].measures[which];
            json_set(entry, word_at(MEASURE_WORDS, which).text,
                     isnan(value) ? cJSON_CreateNull() : cJSON_CreateNumber(value));
        }
    }
    bool good = made != NULL;
    recording_free(made);
    return good;
}

bool run_plot(const invocation *call, answer *reply, failure *error) {
    cJSON *own = NULL;
    cJSON *document = NULL;
    bool good = read_own_parameters(call, &own, error);
    const char *result = json_text(own, "result");
    const char *path = json_text(own, "export");
    good =
        good && check_figure_name(path, false, error) &&
        check_not_an_input(path, own, call->table, error) &&
        (!has_extension(result, ".csv") ||
         REFUSE(
             error,
             "result: plot reads JSON, not CSV; sweep can also draw at once, with export=FILE")) &&
        json_read_object(result, RESULT_SIZE_LIMIT, &document, error) &&
        (is_of_a_trajectory(document)
             ? plot_trajectory(document, own, error)
             : complete_history(document, result, error) && plot_document(document, own, error));
    reply->document = list_of_files(path);
    cJSON_Delete(document);
    cJSON_Delete(own);
    return good;
}
