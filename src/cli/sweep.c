// experiment sweep: one run for every combination of the varied parameters.
#include "run/sweep.h"
#include "cli/commands.h"
#include "io/io.h"

static bool check_outputs(const invocation *call, const sweep *plan, const char *figure,
                          phrase *viewer, failure *error) {
    return check_sweep_output(plan, call->output, error) &&
           (figure == NULL ||
            (check_figure_name(figure, false, error) && check_sweep_output(plan, figure, error) &&
             check_writable(figure, error) && find_viewer(call->program, viewer, error)));
}

static bool draw(const char *viewer, const cJSON *document, const char *figure, failure *error) {
    cJSON *parameters = cJSON_CreateObject();
    json_set_text(parameters, "result", "-");
    json_set_text(parameters, "export", figure);
    char *texts[] = {json_print_line(parameters), json_print_line(document)};
    int status =
        run_with_input((const char *[]){viewer, "plot", "--parameters", texts[0], NULL}, texts[1]);
    cJSON_free(texts[0]);
    cJSON_free(texts[1]);
    cJSON_Delete(parameters);
    return status == 0 || FAIL(error, "export: the sweep could not be drawn");
}

static bool wants_csv(const cJSON *own, const char *output) {
    return json_get(own, "format") ? json_is_word(own, "format", "csv")
                                   : output != NULL && has_extension(output, ".csv");
}

bool run_sweep(const invocation *call, answer *reply, failure *error) {
    divided_request divided;
    sweep plan = {0};
    phrase viewer;
    bool good = divide_request(&call->asked, call->table, icp_parameters, &divided, error) &&
                plan_sweep(&divided.rest, json_get(divided.own, "vary"), &plan, error);
    const char *figure = json_text(divided.own, "export");
    good = good && check_outputs(call, &plan, figure, &viewer, error) &&
           perform_sweep(&plan, &reply->document, error) &&
           (figure == NULL || draw(viewer.text, reply->document, figure, error));
    if (wants_csv(divided.own, call->output)) {
        reply->table = json_get(reply->document, "runs");
    }
    sweep_free(&plan);
    divided_request_free(&divided);
    return good;
}
