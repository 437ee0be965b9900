// experiment cases: lists the canned cases, or prints one.
#include "cli/commands.h"
#include "run/canned_cases.h"
#include "run/registration.h"

static bool list_cases(const canned_case *cases, cJSON *list, failure *error) {
    bool good = true;
    for (const canned_case *canned = cases; good && canned->name != NULL; canned++) {
        cJSON *file = NULL;
        good = load_case(canned->name, &file, error);
        cJSON *entry = describe_case(canned->name, file);
        json_set_number(entry, "dimension", json_number(json_get(file, "scene"), "dimension", 0));
        json_set(entry, "parameters", cJSON_Duplicate(json_get(file, "parameters"), true));
        cJSON_AddItemToArray(list, entry);
        cJSON_Delete(file);
    }
    return good;
}

bool run_cases(const invocation *call, answer *reply, failure *error) {
    cJSON *parameters = NULL;
    bool good = read_own_parameters(call, &parameters, error);
    const char *name = json_text(parameters, "case");
    if (good && name != NULL) {
        good = load_case(name, &reply->document, error);
    } else if (good) {
        reply->document = cJSON_CreateObject();
        json_set_number(reply->document, "schema", 1);
        good = list_cases(canned_cases, cJSON_AddArrayToObject(reply->document, "cases"), error) &&
               list_cases(canned_sequences, cJSON_AddArrayToObject(reply->document, "sequences"),
                          error);
    }
    cJSON_Delete(parameters);
    return good;
}
