// From `vary` to the request of each run.
#include "run/registration.h"
#include "run/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const field range_fields[] = {
    {"from", NUMBER | REQUIRED, .low = -LONGEST, .high = LONGEST},
    {"to", NUMBER | REQUIRED, .low = -LONGEST, .high = LONGEST},
    {"steps", WHOLE | REQUIRED, .low = 1, .high = MAX_SWEEP_RUNS},
    {"scale", .words = "linear log"},
    {0},
};

// Both ends are included. Fifteen digits make the third of 0, 0.1, ... 1 read 0.3.
static double range_value(const cJSON *range, int step) {
    double from = json_number(range, "from", 0);
    double to = json_number(range, "to", 0);
    double last = json_number(range, "steps", 1) - 1;
    if (step == 0 || step == last) {
        return step == 0 ? from : to;
    }
    double value = json_is_word(range, "scale", "log") ? from * pow(to / from, step / last)
                                                       : (from * (last - step) + to * step) / last;
    return strtod(phrase_of("%.15g", value).text, NULL);
}

static bool list_range(const cJSON *range, cJSON *list, failure *error) {
    if (!check_fields(range, range_fields, "key", error)) {
        return false;
    }
    if (json_is_word(range, "scale", "log") &&
        !(json_number(range, "from", 0) > 0 && json_number(range, "to", 0) > 0)) {
        return REFUSE(error, "a log scale needs from and to above 0");
    }
    for (int step = 0; step < json_number(range, "steps", 0); step++) {
        cJSON_AddItemToArray(list, cJSON_CreateNumber(range_value(range, step)));
    }
    return true;
}

static bool is_range(const cJSON *value) {
    return json_get(value, "from") || json_get(value, "to") || json_get(value, "steps");
}

// {"init": {"rotation_deg": ...}} means the same as {"init.rotation_deg": ...}.
static bool list_values(const cJSON *value, const char *key, cJSON *varied, failure *error) {
    if (cJSON_IsObject(value) && !is_range(value)) {
        bool good = true;
        for (const cJSON *item = value->child; good && item != NULL; item = item->next) {
            good = list_values(item, phrase_of("%s%s%s", key, *key ? "." : "", item->string).text,
                               varied, error);
        }
        return good;
    }
    if (cJSON_GetArraySize(varied) == MAX_VARIED) {
        return REFUSE(error, "at most %d parameters can be varied", MAX_VARIED);
    }
    cJSON *list = cJSON_IsArray(value) ? cJSON_Duplicate(value, true) : cJSON_CreateArray();
    cJSON_AddItemToObject(varied, key, list);
    bool good =
        (!cJSON_IsObject(value) || list_range(value, list, error)) &&
        (list->child != NULL ||
         REFUSE(error, "must be a list of values, or {\"from\": 0, \"to\": 1, \"steps\": 11}"));
    if (!good && *key != '\0') {
        failure_add_context(error, key);
    }
    return good;
}

static void add_axis(sweep *plan, const cJSON *values) {
    sweep_axis *axis = &plan->axes[plan->axis_count++];
    size_t count = (size_t)cJSON_GetArraySize(values);
    *axis =
        (sweep_axis){values, allocate(count, sizeof(cJSON *)), allocate(count, sizeof(char *)), 0};
    for (const cJSON *value = values->child; value != NULL; value = value->next) {
        char *text = json_print_line(value);
        size_t size = strlen(values->string) + strlen(text) + 2;
        axis->value[axis->count] = value;
        axis->assignment[axis->count] = allocate(size, 1);
        snprintf(axis->assignment[axis->count++], size, "%s=%s", values->string, text);
        cJSON_free(text);
    }
}

static bool add_axes(sweep *plan, failure *error) {
    double runs = 1;
    for (const cJSON *values = plan->varied->child; values != NULL; values = values->next) {
        runs *= cJSON_GetArraySize(values);
        for (const cJSON *earlier = plan->varied->child; earlier != values;
             earlier = earlier->next) {
            size_t size = strlen(values->string);
            if (strncmp(earlier->string, values->string, size) == 0 &&
                earlier->string[size] == '.') {
                return REFUSE(error, "%s would replace %s; list it first", values->string,
                              earlier->string);
            }
        }
    }
    if (plan->varied->child == NULL) {
        return REFUSE(error, "name a parameter, as in {\"threshold\": [0.5, 10]}");
    }
    if (runs > MAX_SWEEP_RUNS) {
        return REFUSE(error, "%.0f runs are more than the limit of %d", runs, MAX_SWEEP_RUNS);
    }
    plan->runs = (size_t)runs;
    plan->varies_only_start = true;
    for (const cJSON *values = plan->varied->child; values != NULL; values = values->next) {
        add_axis(plan, values);
        plan->varies_only_start &= strcmp(values->string, "init") == 0 ||
                                   strncmp(values->string, "init.", strlen("init.")) == 0;
    }
    return true;
}

// A varied parameter takes the place of the same one given alone.
static void keep_fixed(sweep *plan, const request *fixed) {
    plan->fixed = (request){fixed->object, plan->fixed_assignments, 0};
    for (size_t i = 0; i < fixed->assignment_count; i++) {
        const char *assignment = fixed->assignments[i];
        if (!json_get(plan->varied,
                      phrase_of("%.*s", (int)strcspn(assignment, "="), assignment).text)) {
            plan->fixed_assignments[plan->fixed.assignment_count++] = assignment;
        }
    }
}

size_t place_on_axis(const sweep *plan, size_t run, size_t axis) {
    for (size_t later = axis + 1; later < plan->axis_count; later++) {
        run /= plan->axes[later].count;
    }
    return run % plan->axes[axis].count;
}

request request_of_run(const sweep *plan, size_t run,
                       const char *assignments[MAX_ASSIGNMENTS + MAX_VARIED]) {
    size_t count = plan->fixed.assignment_count;
    memcpy(assignments, plan->fixed_assignments, count * sizeof *assignments);
    for (size_t axis = 0; axis < plan->axis_count; axis++) {
        assignments[count++] = plan->axes[axis].assignment[place_on_axis(plan, run, axis)];
    }
    return (request){plan->fixed.object, assignments, count};
}

request varied_part(const sweep *plan, const request *of_run) {
    return (request){NULL, of_run->assignments + plan->fixed.assignment_count, plan->axis_count};
}

// `job` holds the parameters of the run that was checked before.
static bool find_parameters(sweep *plan, size_t run, registration *job, failure *error) {
    const char *assignments[MAX_ASSIGNMENTS + MAX_VARIED];
    request asked = request_of_run(plan, run, assignments);
    if (run > 0 && plan->varies_only_start) {
        request change = varied_part(plan, &asked);
        return apply_request(&change, icp_parameters, job->parameters, error);
    }
    cJSON_Delete(job->parameters);
    return merge_parameters(&asked, &job->parameters, &plan->lesson, error);
}

static bool check_run(sweep *plan, size_t run, bool names_files, registration *job,
                      failure *error) {
    bool good =
        find_parameters(plan, run, job, error) && load_poses(job, error) &&
        check_writes_nothing(job->parameters, error) &&
        (!json_flag(job->parameters, "trace") || REFUSE(error, "trace is for one run of icp"));
    if (good && names_files) {
        cJSON_AddItemToArray(plan->inputs,
                             json_pick(job->parameters, "case source target init truth threads"));
    }
    return good;
}

static bool check_each_value(sweep *plan, failure *error) {
    registration job = {0};
    bool good = check_run(plan, 0, true, &job, error);
    size_t stride = plan->runs;
    for (const sweep_axis *axis = plan->axes; axis < plan->axes + plan->axis_count; axis++) {
        stride /= axis->count;
        for (size_t i = 1; good && i < axis->count; i++) {
            good = check_run(plan, i * stride, cJSON_IsString(axis->value[i]), &job, error);
        }
    }
    registration_free(&job);
    return good;
}

bool plan_sweep(const request *fixed, const cJSON *vary, sweep *plan, failure *error) {
    *plan = (sweep){.varied = cJSON_CreateObject(), .inputs = cJSON_CreateArray()};
    if (!list_values(vary, "", plan->varied, error) || !add_axes(plan, error)) {
        failure_add_context(error, "vary");
        return false;
    }
    keep_fixed(plan, fixed);
    return check_each_value(plan, error);
}

bool check_sweep_output(const sweep *plan, const char *output, failure *error) {
    bool good = true;
    for (const cJSON *inputs = plan->inputs->child; good && inputs != NULL; inputs = inputs->next) {
        good = check_not_an_input(output, inputs, icp_parameters, error);
    }
    return good;
}

void sweep_free(sweep *plan) {
    for (sweep_axis *axis = plan->axes; axis < plan->axes + plan->axis_count; axis++) {
        for (size_t i = 0; i < axis->count; i++) {
            free(axis->assignment[i]);
        }
        free(axis->assignment);
        free(axis->value);
    }
    cJSON_Delete(plan->varied);
    cJSON_Delete(plan->inputs);
    forget_case(&plan->lesson);
}
