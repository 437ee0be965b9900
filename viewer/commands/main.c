// experiment-viewer: the commands that need SDL2 and cairo.
#include "viewer/commands/commands.h"

static bool send_back(char **arguments, failure *error) {
    return REFUSE(error, "run this as `experiment %s`", arguments[1]);
}

int main(int count, char **arguments) {
    static const program self = {
        {[VIEW] = run_view, [PLOT] = run_plot, [REPRODUCE] = run_reproduce}, send_back};
    return run_program(count, arguments, &self);
}
