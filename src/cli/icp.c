// experiment icp: registers two clouds.
#include "cli/commands.h"
#include "run/registration.h"

// Before the run, which may be long.
static bool check_outputs(const invocation *call, failure *error) {
    cJSON *asked = cJSON_CreateObject();
    bool good = apply_request(&call->asked, icp_parameters, asked, error);
    const char *path = json_text(asked, "aligned");
    if (good && path != NULL && !(check_cloud_name(path, error) && check_writable(path, error))) {
        failure_add_context(error, "aligned");
        good = false;
    }
    bool may_collide = (path != NULL || json_get(asked, "save")) && call->output != NULL &&
                       has_extension(call->output, ".csv");
    cJSON_Delete(asked);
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
