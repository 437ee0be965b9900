// Reads the path of a sequence case. docs/sequences.md describes the format.
#include "core/algebra.h"
#include "io/memory.h"
#include "run/cases.h"

#include <stdlib.h>

enum { MAX_WAYPOINTS = 1000 };

static const field path_fields[] = {
    {"waypoints", .kinds = LIST | REQUIRED},
    {"speed", NUMBER | REQUIRED, .low = SHORTEST, .high = LONGEST},
    {"speed_up_seconds", NUMBER, .low = 0, .high = 1000},
    {"turn_length", NUMBER, .low = 0, .high = LONGEST},
    {"sway", .kinds = OBJECT},
    {"wheels", .kinds = OBJECT},
    {0},
};

static const field sway_fields[SWAYS + 1] = {
    [SWAY_ROLL] = {"roll_deg", NUMBER, .low = 0, .high = 90},
    [SWAY_PITCH] = {"pitch_deg", NUMBER, .low = 0, .high = 90},
    [SWAY_HEADING] = {"heading_deg", NUMBER, .low = 0, .high = 180},
    [SWAY_HEIGHT] = {"height", NUMBER, .low = 0, .high = LONGEST},
};

static const field wheel_fields[] = {
    {"distance_error", NUMBER, .low = 0, .high = 1},
    {"turn_error", NUMBER, .low = 0, .high = 1},
    {"veer_deg", NUMBER, .low = 0, .high = 90},
    {0},
};

static bool read_waypoints(const cJSON *list, int dimension, route *path, failure *error) {
    int count = cJSON_GetArraySize(list);
    if (count < 2 || count > MAX_WAYPOINTS) {
        return REFUSE(error, "waypoints: must hold from 2 to %d places, not %d", MAX_WAYPOINTS,
                      count);
    }
    path->waypoints = allocate_zeroed((size_t)count, sizeof *path->waypoints);
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        waypoint *at = &path->waypoints[path->count++];
        if (json_read_vector(item, &at->place) != dimension || !(length(at->place) <= LONGEST)) {
            return REFUSE(error, "waypoints: number %zu must have %d coordinates, like the scene",
                          path->count, dimension);
        }
        if (path->count > 1 && distance_between(at->place, at[-1].place) < SHORTEST) {
            return REFUSE(error, "waypoints: number %zu is the same as the one before",
                          path->count);
        }
    }
    return true;
}

static bool check_part(const cJSON *path, const char *key, const field *table, failure *error) {
    if (json_get(path, key) != NULL && !check_fields(json_get(path, key), table, "key", error)) {
        failure_add_context(error, key);
        return false;
    }
    return true;
}

static bool read_sway(const cJSON *sway, int dimension, route *path, failure *error) {
    for (int i = 0; i < SWAYS; i++) {
        const char *name = sway_fields[i].name;
        path->sway[i].amplitude = json_number(sway, name, 0) * (i == SWAY_HEIGHT ? 1 : DEGREE);
        if (dimension == 2 && i != SWAY_HEADING && path->sway[i].amplitude > 0) {
            return REFUSE(error, "sway: %s needs a scene of dimension 3", name);
        }
    }
    return true;
}

static bool read_path(const cJSON *description, int dimension, sequence_case *plan,
                      failure *error) {
    if (!check_fields(description, path_fields, "key", error) ||
        !check_part(description, "sway", sway_fields, error) ||
        !check_part(description, "wheels", wheel_fields, error)) {
        return false;
    }
    const cJSON *wheels = json_get(description, "wheels");
    plan->has_wheels = wheels != NULL;
    plan->wheels = (wheel_errors){json_number(wheels, "distance_error", 0),
                                  json_number(wheels, "turn_error", 0),
                                  json_number(wheels, "veer_deg", 0) * DEGREE};
    plan->path = (route){.speed = json_number(description, "speed", 1),
                         .speed_up_time = json_number(description, "speed_up_seconds", 2),
                         .turn_length = json_number(description, "turn_length", 2)};
    return read_waypoints(json_get(description, "waypoints"), dimension, &plan->path, error) &&
           read_sway(json_get(description, "sway"), dimension, &plan->path, error) &&
           (wheels == NULL || dimension == 2 ||
            REFUSE(error, "wheels: need a scene of dimension 2"));
}

bool read_sequence(const cJSON *file, uint64_t seed, sequence_case *plan, failure *error) {
    *plan = (sequence_case){0};
    const cJSON *description = json_get(file, "scene");
    if (json_get(description, "sensor") == NULL) {
        return REFUSE(error, "a case with a path needs a scene with a sensor");
    }
    if (!read_scene_dimension(description, &plan->world, error)) {
        return false;
    }
    if (!read_path(json_get(file, "path"), plan->world.dimension, plan, error)) {
        failure_add_context(error, "path");
        return false;
    }
    route_prepare(&plan->path, seed);
    return read_scene_along(description, &plan->path, seed, &plan->world, error);
}

void sequence_case_free(sequence_case *plan) {
    free(plan->world.surfaces);
    free(plan->path.waypoints);
}
