// experiment icp: registers two clouds.
#include "cli/commands.h"
#include "run/registration.h"

// Before the run, which may be long.
static bool check_outputs(const invocation *call, failure *error) {
    cJSON *aligned = requested_value(&call->asked, icp_parameters, "aligned");
    cJSON *save = requested_value(&call->asked, icp_parameters, "save");
    const char *path = cJSON_GetStringValue(aligned);
    bool good = path == NULL || (check_cloud_name(path, error) && check_writable(path, error));
    if (!good) {
        failure_add_context(error, "aligned");
    }
    bool may_collide = (path != NULL || cJSON_IsString(save)) && call->output != NULL &&
                       has_extension(call->output, ".csv");
    cJSON_Delete(aligned);
    cJSON_Delete(save);
    return good && (!may_collide ||
                    REFUSE(error, "--output takes the JSON, so give it a name other than .csv"));
}

bool run_icp(const invocation *call, answer *reply, failure *error) {
    registration job = {0};
    bool good = check_outputs(call, error) && run_registration(&call->asked, &job, error) &&
                check_not_an_input(call->output, job.parameters, icp_parameters, error);
    if (good) {
        reply->document = registration_result(&job);
        good = write_aligned(&job, error) && save_registration(&job, reply->document, error);
    }
    print_notes(good ? reply->document : NULL);
    registration_free(&job);
    return good;
}
