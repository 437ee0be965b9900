// Times the viewer's frames in a real window of 1280 x 800, and its convergence basin.
// A frame is all that the user waits for: laying out, drawing, and showing the pixels.
#include "core/statistics.h"
#include "run/canned_cases.h"
#include "viewer/window/window.h"

#include <stdlib.h>

enum { FRAMES = 60 };

static void require(bool good, const failure *error) {
    if (!good) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

// The timeline runs from end to end while the camera turns, so no frame is like the last.
static void time_frames(const char *label, request asked) {
    cJSON *own = default_parameters(commands[VIEW].parameters);
    viewer state;
    window shell;
    failure error;
    require(viewer_open(&state, own, &asked, &error) && work_at_once(&state, &error) &&
                window_open(&shell, &state, 1280, 800, &error),
            &error);
    double times[FRAMES];
    window_draw(&shell);
    for (int i = 0; i < FRAMES; i++) {
        jump_to(&state, PHASES * (double)last_iteration(&state) * i / FRAMES);
        orbit_by(&state, 3, 0);
        double started = clock_milliseconds();
        window_draw(&shell);
        times[i] = clock_milliseconds() - started;
    }
    double median = icp_quantile(times, FRAMES, 0.5);
    printf("| %s | %.1f | %.1f | %.0f |\n", label, median, icp_quantile(times, FRAMES, 0.95),
           1000 / median);
    window_close(&shell);
    viewer_free(&state);
    cJSON_Delete(own);
}

// The corner of good_init_3d, sampled more finely. Its three faces have 11 square metres.
static void time_large_cloud(double points) {
    const char *path = "build/dense_case.json";
    cJSON *file = NULL;
    failure error;
    require(load_case("good_init_3d", &file, &error), &error);
    json_set_number(json_get(file, "scene"), "spacing", sqrt(11 / points));
    require(json_write_file(file, path, &error), &error);
    phrase name = phrase_of("case=%s", path);
    time_frames(phrase_of("%.0f points in each cloud", points).text,
                (request){NULL, (const char *[]){name.text, "max_iterations=3", "noise=0.003"}, 3});
    cJSON_Delete(file);
}

static void time_basin(const char *assignment) {
    registration job = {0};
    failure error;
    require(run_registration(&(request){NULL, &assignment, 1}, &job, &error), &error);
    double best = INFINITY;
    basin map = {0};
    for (int round = 0; round < 3; round++) {
        double started = clock_milliseconds();
        require(map_basin_of_kind(&job, ANGLE_AND_X, NULL, NULL, &map, &error), &error);
        best = fmin(best, clock_milliseconds() - started);
        free(map.endings);
    }
    printf("A %zu x %zu basin of %s: %.0f ms\n", map.size, map.size, assignment, best);
    registration_free(&job);
}

int main(void) {
    printf("| Scene | Median (ms) | 95th percentile (ms) | Frames a second |\n|---|---|---|---|\n");
    for (const canned_case *canned = canned_cases; canned->name != NULL; canned++) {
        phrase name = phrase_of("case=%s", canned->name);
        time_frames(canned->name, (request){NULL, (const char *[]){name.text}, 1});
    }
    time_large_cloud(1e5);
    time_large_cloud(1e6);
    time_basin("case=good_init");
    time_basin("case=bad_init");
    return 0;
}
