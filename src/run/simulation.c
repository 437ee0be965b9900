#include "run/simulation.h"

#include "core/algebra.h"

#include <stdlib.h>

enum { MAX_FRAMES = 1000000 };

static void take_settings(const cJSON *parameters, simulation *run) {
    cJSON *settings = default_parameters(simulate_parameters);
    for (const field *entry = simulate_parameters; entry->name != NULL; entry++) {
        const cJSON *value = json_get(parameters, entry->name);
        value = value ? value : json_get(json_get(run->file, "parameters"), entry->name);
        if (value != NULL) {
            json_set(settings, entry->name, cJSON_Duplicate(value, true));
        }
    }
    run->seed = (uint64_t)json_number(settings, "seed", 0);
    run->noise = json_number(settings, "noise", 0);
    run->rate = json_number(settings, "rate", 10);
    run->distortion = json_flag(settings, "distortion");
    cJSON_Delete(settings);
}

bool simulation_open(const cJSON *parameters, simulation *run, failure *error) {
    *run = (simulation){.wheels = icp_pose_identity()};
    const char *name = json_text(parameters, "case");
    if (!load_case_of_kind(name, SEQUENCE_CASE, &run->file, error)) {
        return false;
    }
    take_settings(parameters, run);
    if (!read_sequence(run->file, run->seed, &run->plan, error)) {
        failure_add_context(error, name);
        return false;
    }
    double frames = fmin(ceil(route_duration(&run->plan.path) * run->rate - 1e-9) + 1,
                         json_number(parameters, "frames", INFINITY));
    if (!(frames <= MAX_FRAMES)) {
        return REFUSE(error, "frames: at this speed and rate the path takes %.3g; the limit is %d",
                      frames, MAX_FRAMES);
    }
    run->frames = (size_t)frames;
    run->sensor = lidar_create(&run->plan.world);
    return run->sensor != NULL || OUT_OF_MEMORY(error);
}

void simulation_free(simulation *run) {
    lidar_free(run->sensor);
    sequence_case_free(&run->plan);
    cJSON_Delete(run->file);
}

// The pose of one frame as seen from another.
static icp_pose motion_between(const simulation *run, size_t from, size_t to) {
    icp_pose start = route_pose(&run->plan.path, (double)from / run->rate);
    icp_pose end = route_pose(&run->plan.path, (double)to / run->rate);
    return from == to ? icp_pose_identity() : icp_pose_compose(icp_pose_inverse(start), end);
}

// Each error has a part that stays, as from a worn tyre, and one that is new in each step.
static void roll_wheels(simulation *run, size_t frame) {
    const wheel_errors *sizes = &run->plan.wheels;
    random_stream lasting = stream_of(run->seed, RANDOM_WHEELS, 0);
    random_stream passing = stream_of(run->seed, RANDOM_WHEELS, frame);
    double errors[3];
    for (int i = 0; i < 3; i++) {
        errors[i] = random_gaussian(&lasting) + random_gaussian(&passing);
    }
    icp_pose step = motion_between(run, frame - 1, frame);
    double turn = icp_rotation_to_angles(step.rotation).z * (1 + sizes->turn * errors[0]) +
                  length(step.translation) * sizes->veer * errors[1];
    step = (icp_pose){icp_rotation_from_angles((icp_vector){0, 0, turn}),
                      times(1 + sizes->distance * errors[2], step.translation)};
    run->wheels = icp_pose_compose(run->wheels, step);
}

static void take_scan(simulation *run, size_t frame, loaded_cloud *loaded) {
    const scene *world = &run->plan.world;
    size_t most = (size_t)(world->sensor.beams * world->sensor.rings);
    *loaded = (loaded_cloud){{allocate(most, sizeof(icp_vector)), 0, world->dimension},
                             world->dimension,
                             .times = allocate(most, sizeof(double))};
    sweep_order order = {&run->plan.path, (double)frame / run->rate,
                         run->distortion ? 1 / run->rate : 0, run->noise,
                         stream_of(run->seed, RANDOM_RANGES, frame)};
    loaded->cloud.count = lidar_sweep(run->sensor, order, loaded->cloud.points, loaded->times);
    if (!run->distortion) {
        free(loaded->times);
        loaded->times = NULL;
    }
}

void simulate_frame(simulation *run, size_t frame, scan_record *record) {
    record->name = phrase_of("frame %zu", frame);
    record->time = (double)frame / run->rate;
    record->has_truth = true;
    record->truth = motion_between(run, 0, frame);
    record->has_wheels = run->plan.has_wheels;
    if (record->has_wheels && frame > 0) {
        roll_wheels(run, frame);
    }
    record->wheels = run->wheels;
    take_scan(run, frame, &record->points);
    if (record->points.cloud.count == 0) {
        loaded_cloud_free(&record->points);
        failure_set(&record->why_empty, true, "frame %zu: nothing is within the sensor's range",
                    frame);
    }
}
