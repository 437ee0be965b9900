// experiment view: the window, or one figure of it.
#include "viewer/commands/commands.h"
#include "viewer/screen/screen.h"
#include "viewer/window/window.h"

#include <stdlib.h>

typedef struct {
    viewer *state;
    double end;    // on the timeline
    size_t frames; // from 0 to there
} animation;

// Whole iterations fall on frames, unless there are too many of them.
static size_t frames_for(const viewer *state, double end) {
    enum { MOST_STEPS = 72, MOST_PER_STOP = 12 };
    double stops = ceil(state->phases ? end : end / PHASES);
    double per_stop = fmin(floor(MOST_STEPS / fmax(stops, 1)), MOST_PER_STOP);
    per_stop = over_scans(state) ? 0 : per_stop; // nothing lies between two scans
    return 1 + (size_t)(per_stop >= 1 ? per_stop * stops : fmin(stops, 2 * MOST_STEPS));
}

static double paint_view(void *context, draw_list *list, size_t index) {
    const animation *film = context;
    bool last = index + 1 == film->frames;
    jump_to(film->state, last ? film->end : film->end * (double)index / (double)(film->frames - 1));
    draw_screen(film->state, list);
    if (last || index == 0) {
        return last ? 3 : 1;
    }
    return film->state->phases ? 0.12 : 0.06;
}

static bool export_view(viewer *state, const cJSON *own, figure drawing, failure *error) {
    const char *path = json_text(own, "export");
    if (!work_at_once(state, error)) {
        return false;
    }
    if (json_number(own, "frame", 0) > 0 &&
        json_number(own, "frame", 0) >= (double)sequence_of(state)->total) {
        return REFUSE(error, "frame: the last is %zu", sequence_of(state)->total - 1);
    }
    bool animated = has_extension(path, ".gif") && !state->gallery;
    bool to_the_end = animated && !over_scans(state) && !json_get(own, "iteration");
    double end = to_the_end ? PHASES * (double)last_iteration(state) : timeline_position(state);
    drawing.frames = animated ? frames_for(state, end) : 1;
    drawing.paint = paint_view;
    drawing.context = &(animation){state, end, drawing.frames};
    return export_figure(&drawing, path, error);
}

// A failure before anything was shown is the command's own, as it would be for `icp`.
static bool show_window(viewer *state, figure drawing, cJSON *document, failure *error) {
    window shell;
    bool good = window_open(&shell, state, (int)drawing.width, (int)drawing.height, error);
    if (!window_is_visible()) {
        good = FAIL(error, "there is no display to open a window on. Add export=FILE.png (or .svg, "
                           ".pdf, .gif) to draw into a file instead");
    }
    while (good && !state->quit) {
        window_turn(&shell, -1);
        good = !state->refused || REFUSE(error, "%s", state->notice.text);
    }
    window_close(&shell);
    if (good && !state->gallery && active_recording(state) != NULL) {
        char *line = reproducing_command(state);
        json_set_text(document, "command", line);
        free(line);
    }
    return good;
}

static bool check_not_a_scan(const cJSON *asked, const char *path, failure *error) {
    odometry_job job;
    bool good = open_odometry(&(request){asked, NULL, 0}, &job, error) &&
                check_not_an_input(path, job.parameters, odometry_parameters, error) &&
                (!scans_include(job.scans, path) ||
                 REFUSE(error, "%.300s is read with the scans, and is not overwritten", path));
    odometry_job_free(&job);
    return good;
}

static bool check_output(const viewer *state, const invocation *call, const cJSON *own,
                         const char *path, failure *error) {
    if (in_sequence(state)) {
        return path == NULL || !file_exists(path) ||
               check_not_a_scan(state->panes[0].wanted.request, path, error);
    }
    bool good = check_not_an_input(path, own, call->table, error);
    for (int i = 0; good && i < state->pane_count; i++) {
        good = check_not_an_input(path, state->panes[i].wanted.request, icp_parameters, error);
    }
    return good;
}

bool run_view(const invocation *call, answer *reply, failure *error) {
    divided_request divided;
    viewer state = {0};
    figure drawing = {0};
    bool good = divide_view_request(&call->asked, &divided, error);
    const char *path = json_text(divided.own, "export");
    reply->document = list_of_files(path);
    good =
        good && read_figure_size(divided.own, &drawing, error) &&
        (path == NULL || (check_figure_name(path, true, error) && check_writable(path, error))) &&
        viewer_open(&state, divided.own, &divided.rest, error) &&
        check_output(&state, call, divided.own, call->output, error) &&
        check_output(&state, call, divided.own, path, error) &&
        (path ? export_view(&state, divided.own, drawing, error)
              : show_window(&state, drawing, reply->document, error));
    viewer_free(&state);
    divided_request_free(&divided);
    return good;
}
