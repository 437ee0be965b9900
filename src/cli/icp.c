// experiment icp: registers two clouds.
#include "cli/commands.h"
#include "run/registration.h"

// Before the run, which may be long.
static bool check_aligned(const invocation *call, failure *error) {
    cJSON *asked = cJSON_CreateObject();
    const char *path = apply_request(&call->asked, icp_parameters, asked, error)
                           ? json_text(asked, "aligned")
                           : NULL;
    bool good = path == NULL ||
                (check_cloud_name(path, error) && check_writable(path, error) &&
                 (call->output == NULL || !has_extension(call->output, ".csv") ||
                  REFUSE(error, "--output takes the JSON, so give it a name other than .csv")));
    if (!good) {
        failure_add_context(error, "aligned");
    }
    cJSON_Delete(asked);
    return good;
}

bool run_icp(const invocation *call, answer *reply, failure *error) {
    registration job = {0};
    bool good = check_aligned(call, error) && run_registration(&call->asked, &job, error) &&
                check_not_an_input(call->output, job.parameters, icp_parameters, error);
    if (good) {
        reply->document = registration_result(&job);
        good = write_aligned(&job, error) && save_registration(&job, reply->document, error);
    }
    for (const cJSON *note = good ? json_get(reply->document, "notes")->child : NULL; note != NULL;
         note = note->next) {
        fprintf(stderr, "note: %s\n", note->valuestring);
    }
    registration_free(&job);
    return good;
}
