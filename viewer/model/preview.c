// Running every sequence would keep the gallery waiting. A few scans at their true poses will do.
#include "viewer/model/sequence.h"

enum { SCANS = 20, SCAN_POINTS = 3000, STEPS_PER_SCAN = 20 };

// Slow scans, each taken at an instant, spread over the whole path.
static scan_stream *open_few_scans(const char *name) {
    cJSON *parameters = default_parameters(simulate_parameters);
    scan_stream *stream = NULL;
    failure ignored;
    json_set_text(parameters, "case", name);
    json_set(parameters, "distortion", cJSON_CreateFalse());
    open_scans(parameters, &stream, &ignored);
    json_set_number(parameters, "rate",
                    json_number(parameters, "rate", 0) * SCANS / (double)scan_count(stream));
    close_scans(stream);
    open_scans(parameters, &stream, &ignored);
    cJSON_Delete(parameters);
    return stream;
}

static void extend_path(icp_cloud *path, icp_vector to) {
    icp_vector from = path->count > 0 ? path->points[path->count - 1] : to;
    for (int step = 1; step <= STEPS_PER_SCAN; step++) {
        icp_vector point = add(from, times((double)step / STEPS_PER_SCAN, subtract(to, from)));
        add_point(path, (icp_vector){point.x, point.y, 0});
    }
}

recording *preview_sequence(const char *name) {
    recording *made = allocate_zeroed(1, sizeof *made);
    scan_stream *stream = open_few_scans(name);
    growing_map map = {.voxel = 0.1};
    sequence plan = {0};
    for (scan_record scan; next_scan(stream, &scan); loaded_cloud_free(&scan.points)) {
        icp_cloud few = sample_of(&scan.points.cloud, SCAN_POINTS, NULL);
        grow_map(&map, &few, scan.truth, SIZE_MAX, plan.map);
        extend_path(&made->clouds[SOURCE], scan.truth.translation);
        icp_cloud_free(&few);
    }
    made->clouds[SOURCE].dimension = 2;
    made->sample = sample_of(&made->clouds[SOURCE], SCANS, NULL);
    made->extent = icp_cloud_extent(&made->sample, NULL);
    for (size_t i = 0; i < plan.map[WALLS].count; i++) {
        icp_vector point = plan.map[WALLS].points[i];
        if (distance_between(point, made->extent.centre) < 3 * made->extent.radius) {
            add_point(&made->clouds[TARGET], (icp_vector){point.x, point.y, -1});
        }
    }
    made->frames = copy_of(&(frame){.pose = icp_pose_identity()}, 1, sizeof(frame));
    made->frame_count = 1;
    made->result = cJSON_CreateObject();
    json_set(made->result, "case", describe_case(name, scans_case(stream)));
    icp_cells_free(&map.taken);
    sequence_clear(&plan);
    close_scans(stream);
    return made;
}
