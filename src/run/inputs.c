// Reads or builds the two clouds and the poses, and settles whether the run is 2D or 3D.
#include "core/algebra.h"
#include "run/notes.h"
#include "run/registration.h"

#include <stdlib.h>

bool read_inline_points(const cJSON *list, loaded_cloud *loaded, failure *error) {
    icp_cloud *cloud = &loaded->cloud;
    cloud->points = malloc(((size_t)cJSON_GetArraySize(list) + 1) * sizeof *cloud->points);
    if (cloud->points == NULL) {
        return OUT_OF_MEMORY(error);
    }
    for (const cJSON *point = list->child; point != NULL; point = point->next) {
        int columns = json_read_vector(point, &cloud->points[cloud->count++]);
        if (columns == 0) {
            return REFUSE(error, "point %zu must be [x, y] or [x, y, z], in finite numbers",
                          cloud->count);
        }
        if (cloud->count > 1 && columns != loaded->columns) {
            return REFUSE(error, "point %zu has %d coordinates, but the first has %d", cloud->count,
                          columns, loaded->columns);
        }
        loaded->columns = columns;
    }
    finish_cloud(loaded);
    return cloud->count > 0 || REFUSE(error, "the list has 0 points; at least 3 are needed");
}

static bool build_from_scene(registration *job, cloud_side side, uint64_t seed, double noise,
                             failure *error) {
    const cJSON *description = json_get(job->lesson.file, "scene");
    if (description == NULL) {
        return REFUSE(error, "missing; give source and target, or a case such as case=good_init");
    }
    typed_pose truth = job->truth; // truth=null hides the truth, and must not change the scene
    if (!truth.given &&
        !read_pose(json_get(json_get(job->lesson.file, "parameters"), "truth"), &truth, error)) {
        return false;
    }
    loaded_cloud *loaded = &job->pair.clouds[side].loaded;
    scene world;
    bool good = read_scene(description, &world, error) &&
                (scene_make_cloud(&world, side, truth.pose, seed, noise, &loaded->cloud) ||
                 OUT_OF_MEMORY(error));
    loaded->columns = world.dimension;
    free(world.surfaces);
    return good;
}

// Rounding, as from a turn by a right angle, leaves a flat cloud with traces of a height.
static void flatten_if_nearly_flat(icp_cloud *cloud) {
    if (cloud->dimension == 3 && lies_at_height(cloud, 0)) {
        for (size_t i = 0; i < cloud->count; i++) {
            cloud->points[i].z = 0;
        }
        cloud->dimension = 2;
    }
}

static bool load_cloud(registration *job, cloud_side side, failure *error) {
    const cJSON *value = json_get(job->parameters, side_name(side));
    loaded_cloud *loaded = &job->pair.clouds[side].loaded;
    uint64_t seed = (uint64_t)json_number(job->parameters, "seed", 0);
    double noise = json_number(job->parameters, "noise", 0);
    bool good = false;
    if (value == NULL) {
        good = build_from_scene(job, side, seed, noise, error);
    } else if (cJSON_IsString(value) ? read_cloud(value->valuestring, loaded, error)
                                     : read_inline_points(value, loaded, error)) {
        flatten_if_nearly_flat(&loaded->cloud);
        add_noise(&loaded->cloud, side, seed, noise);
        good = true;
    }
    if (!good) {
        failure_add_context(error, side_name(side));
    }
    return good;
}

static bool settle_dimension(registration *job, failure *error) {
    loaded_cloud *source = &job->pair.clouds[SOURCE].loaded;
    loaded_cloud *target = &job->pair.clouds[TARGET].loaded;
    bool flat = source->cloud.dimension == 2 && target->cloud.dimension == 2;
    bool has_z = source->columns == 3 && target->columns == 3;
    if (!flat && !has_z) {
        return REFUSE(error, "source has %d coordinates per point, but target has %d",
                      source->columns, target->columns);
    }
    job->pair.dimension = flat && job->init.planar && job->truth.planar ? 2 : 3;
    source->cloud.dimension = target->cloud.dimension = job->pair.dimension;
    if (job->pair.dimension == 3 && !has_z) {
        return REFUSE(error, "%s: leaves the plane, but the clouds are 2D",
                      job->init.planar ? "truth" : "init");
    }
    if (job->pair.dimension == 3 && (job->init.matrix_for_2d || job->truth.matrix_for_2d)) {
        return REFUSE(error, "%s: the clouds are 3D, so the matrix must be 4x4",
                      job->init.matrix_for_2d ? "init" : "truth");
    }
    if (job->pair.dimension == 2 && (source->columns == 3 || target->columns == 3)) {
        add_note(job->pair.notes,
                 (phrase){"Both clouds are flat at z = 0, so they are registered in 2D."});
    }
    return true;
}

static void note_repair(registration *job, const char *name, const typed_pose *typed) {
    if (typed->repaired > 1e-5) {
        phrase note = {""};
        append(&note, "%s was %.1g away from a rotation, and was repaired to the nearest one.",
               name, typed->repaired);
        add_note(job->notes, note);
    }
}

static void note_dropped(registration *job, cloud_side side) {
    size_t dropped = job->pair.clouds[side].loaded.dropped;
    if (dropped > 0) {
        phrase note = {""};
        append(&note, "Points of the %s that were dropped as not finite: %zu.", side_name(side),
               dropped);
        add_note(job->pair.notes, note);
    }
}

static void note_sizes(registration *job) {
    double ratio = icp_cloud_extent(&job->pair.clouds[SOURCE].loaded.cloud, NULL).radius /
                   icp_cloud_extent(&job->pair.clouds[TARGET].loaded.cloud, NULL).radius;
    if (isnormal(ratio) && (ratio > 20 || ratio < 1.0 / 20)) {
        phrase note = {""};
        append(&note, "The source's extent is %.4g times the target's. Are both in the same unit?",
               ratio);
        add_note(job->pair.notes, note);
    }
}

bool load_poses(registration *job, failure *error) {
    bool global = json_is_word(job->parameters, "init", "global");
    if (!read_pose(global ? NULL : json_get(job->parameters, "init"), &job->init, error) ||
        !read_pose(json_get(job->parameters, "truth"), &job->truth, error)) {
        return false;
    }
    cJSON_Delete(job->notes);
    job->notes = cJSON_CreateArray();
    note_repair(job, "init", &job->init);
    note_repair(job, "truth", &job->truth);
    return true;
}

bool load_clouds(registration *job, failure *error) {
    job->pair.notes = cJSON_CreateArray();
    if (!load_cloud(job, SOURCE, error) || !load_cloud(job, TARGET, error) ||
        !settle_dimension(job, error)) {
        return false;
    }
    note_dropped(job, SOURCE);
    note_dropped(job, TARGET);
    note_sizes(job);
    return true;
}
