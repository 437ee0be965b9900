// experiment simulate: writes the scans and true poses of a sequence case.
#include "cli/commands.h"
#include "run/cases.h"
#include "run/registration.h"
#include "run/save_scans.h"

bool run_simulate(const invocation *call, answer *reply, failure *error) {
    cJSON *parameters = NULL;
    scan_stream *stream = NULL;
    bool good = merge_sequence_parameters(&call->asked, call->table, &parameters, error) &&
                check_not_an_input(call->output, parameters, call->table, error) &&
                open_scans(parameters, &stream, error);
    if (good) {
        const cJSON *file = scans_case(stream);
        cJSON *document = reply->document = cJSON_CreateObject();
        json_set_number(document, "schema", 1);
        json_set_number(document, "dimension",
                        json_number(json_get(file, "scene"), "dimension", 0));
        json_set(document, "parameters", cJSON_Duplicate(parameters, true));
        json_set(document, "case", describe_case(json_text(parameters, "case"), file));
        good = save_scans(stream, json_text(parameters, "folder"), json_text(parameters, "format"),
                          call->output, document, error);
    }
    close_scans(stream);
    cJSON_Delete(parameters);
    return good;
}
