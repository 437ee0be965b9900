#include "grade/conversation.h"

#include <string.h>

const lab *const all_labs[] = {&why_icp_fails_lab, &known_pairs_lab,    &loop_lab,
                               &robust_lab,        &point_to_plane_lab, &genz_lab,
                               &kd_tree_lab,       &odometry_lab,       NULL};

// By its name or its number.
const lab *find_lab(const char *name, failure *error) {
    phrase names = {""};
    for (int i = 0; all_labs[i] != NULL; i++) {
        if (strcmp(all_labs[i]->name, name) == 0 ||
            strcmp(phrase_of("%d", i + 1).text, name) == 0) {
            return all_labs[i];
        }
        append(&names, " %s", all_labs[i]->name);
    }
    refuse_unknown("lab", name, names.text, error);
    return NULL;
}

const stage *find_stage(const lab *course, const char *name) {
    for (const stage *entry = course->stages; entry->name != NULL; entry++) {
        if (strcmp(entry->name, name) == 0) {
            return entry;
        }
    }
    return NULL;
}

value use(solver *with, const char *stage_name, const value *arguments) {
    const stage *used = find_stage(with->lab, stage_name);
    value given;
    if (used == with->borrowed &&
        ask_student(with->student, arguments, with->dimension, with->memory, &given)) {
        return given;
    }
    return used->solve(with, arguments, NO_MISTAKE);
}
