// experiment: links neither SDL2 nor cairo, so it starts at once and builds on a grading server.
// Whatever draws is handed over to experiment-viewer.
#include "cli/commands.h"
#include "io/io.h"

#include <stdlib.h>

bool find_viewer(const char *called_as, phrase *path, failure *error) {
    char *found = program_beside(called_as,
                                 phrase_of("experiment-viewer%s", conventions.program_suffix).text);
    *path = phrase_of("%s", found ? found : "");
    free(found);
    return file_exists(path->text) ||
           FAIL(error,
                "drawing needs experiment-viewer, which is not beside this program. Install SDL2, "
                "cairo and giflib (`make deps` does; on Debian they are libsdl2-dev, libcairo2-dev "
                "and libgif-dev), and run make in ICP Lab's source; or install its Debian package");
}

void print_notes(const cJSON *result) {
    const cJSON *note = NULL;
    cJSON_ArrayForEach(note, json_get(result, "notes")) {
        fprintf(stderr, "note: %s\n", note->valuestring);
    }
}

static bool hand_over_to_viewer(char **arguments, failure *error) {
    phrase viewer;
    return find_viewer(arguments[0], &viewer, error) &&
           become_program(viewer.text, arguments, error);
}

int main(int count, char **arguments) {
    static const program self = {{[ICP] = run_icp,
                                  [CASES] = run_cases,
                                  [INSPECT] = run_inspect,
                                  [SWEEP] = run_sweep,
                                  [SIMULATE] = run_simulate,
                                  [ODOMETRY] = run_odometry,
                                  [EVALUATE] = run_evaluate,
                                  [LAB_LIST] = run_lab_list,
                                  [LAB_NEW] = run_lab_new,
                                  [LAB_CHECK] = run_lab_check,
                                  [LAB_GRADE] = run_lab_grade,
                                  [LAB_PACKAGE] = run_lab_package},
                                 hand_over_to_viewer};
    return run_program(count, arguments, &self);
}
