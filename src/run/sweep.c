// Runs a sweep on all cores. Each thread has one job, so it reads files and builds trees once.
#include "run/sweep.h"

#include "core/threads.h"
#include "io/progress.h"
#include "run/registration.h"

#include <stdlib.h>

// A run can be refused although its values are valid, as when a voxel swallows the cloud.
static cJSON *perform_run(const sweep *plan, size_t run, registration *job, bool *restartable) {
    const char *assignments[MAX_ASSIGNMENTS + MAX_VARIED];
    request asked = request_of_run(plan, run, assignments);
    cJSON *row = cJSON_CreateObject();
    for (size_t axis = 0; axis < plan->axis_count; axis++) { // first, to be the first columns
        cJSON_AddNullToObject(row, plan->axes[axis].values->string);
    }
    failure error;
    request change = varied_part(plan, &asked);
    bool good = (*restartable && restart_registration(&change, job)) ||
                run_registration(&asked, job, &error);
    *restartable = good && plan->varies_only_start;
    if (good) {
        add_outcome(row, job);
    }
    if (good && json_flag(job->parameters, "timing")) {
        json_set_number(row, "register_ms", job->milliseconds.registration);
    }
    json_set_text(row, "error", good ? NULL : error.message);
    for (size_t i = 0; i < plan->axis_count; i++) {
        const sweep_axis *axis = &plan->axes[i];
        json_set(row, axis->values->string,
                 cJSON_Duplicate(axis->value[place_on_axis(plan, run, i)], true));
    }
    return row;
}

static void perform_runs(const sweep *plan, cJSON **rows) {
    int threads = thread_limit((int)json_number(plan->inputs->child, "threads", 0));
    progress meter = progress_start("runs", plan->runs);
    (void)threads;
    OPENMP(parallel num_threads(threads) if (plan->runs > 1)) {
        registration job = {0};
        bool restartable = false;
        OPENMP(for schedule(dynamic))
        for (size_t run = 0; run < plan->runs; run++) {
            rows[run] = perform_run(plan, run, &job, &restartable);
            OPENMP(critical)
            progress_advance(&meter);
        }
        registration_free(&job);
    }
    progress_finish(&meter);
}

// Gives a refused run the keys of one that worked, so that every row has the same columns.
static cJSON *with_all_columns(cJSON *row, const cJSON *model) {
    cJSON *full = cJSON_CreateObject();
    for (const cJSON *column = model->child; column != NULL; column = column->next) {
        cJSON_AddNullToObject(full, column->string);
    }
    json_set_all(full, row);
    cJSON_Delete(row);
    return full;
}

static bool collect_rows(const sweep *plan, cJSON **rows, cJSON *list, failure *error) {
    const cJSON *model = NULL;
    for (size_t run = 0; model == NULL && run < plan->runs; run++) {
        model = json_get(rows[run], "error") ? NULL : rows[run];
    }
    for (size_t run = 0; run < plan->runs; run++) {
        bool refused = model != NULL && json_get(rows[run], "error") != NULL;
        cJSON_AddItemToArray(list, refused ? with_all_columns(rows[run], model) : rows[run]);
    }
    return model != NULL || REFUSE(error, "%s", json_text(list->child, "error"));
}

bool perform_sweep(const sweep *plan, cJSON **document, failure *error) {
    *document = cJSON_CreateObject();
    json_set_number(*document, "schema", 1);
    if (plan->lesson.file != NULL && json_get(plan->varied, "case") == NULL) {
        json_set(*document, "case", describe_case(plan->lesson.name, plan->lesson.file));
    }
    cJSON *fixed = NULL;
    if (!flatten_request(&plan->fixed, &fixed, error)) {
        cJSON_Delete(fixed);
        return false;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(fixed, "threads");
    json_set(*document, "parameters", fixed);
    json_set(*document, "vary", cJSON_Duplicate(plan->varied, true));
    cJSON **rows = allocate(plan->runs, sizeof(cJSON *));
    perform_runs(plan, rows);
    bool good = collect_rows(plan, rows, cJSON_AddArrayToObject(*document, "runs"), error);
    free(rows);
    return good;
}
