// A recording from a saved result. A student's own program may have written it, so only the points
// and the poses are required. What else is missing is worked out from them.
#include "core/algebra.h"
#include "viewer/model/recording.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_POSES = 10001 };

static bool read_clouds(recording *made, failure *error) {
    const cJSON *trace = json_get(made->result, "trace");
    if (trace == NULL) {
        return REFUSE(
            error, "this result has no trace to replay; make it with `experiment icp trace=true`");
    }
    for (cloud_side side = SOURCE; side < SIDES; side++) {
        const cJSON *points = json_get(trace, side_name(side));
        loaded_cloud loaded = {0};
        bool good = cJSON_IsArray(points) ? read_inline_points(points, &loaded, error)
                                          : REFUSE(error, "must be a list of points");
        made->clouds[side] = loaded.cloud;
        made->clouds[side].dimension = loaded.columns;
        if (!good) {
            failure_add_context(error, phrase_of("trace.%s", side_name(side)).text);
            return false;
        }
    }
    return made->clouds[SOURCE].dimension == made->clouds[TARGET].dimension ||
           REFUSE(error,
                  "trace: the points of source and target differ in their number of coordinates");
}

// A pose that is no rigid motion is shown all the same: that may be the very mistake to see.
static bool read_written_pose(const cJSON *value, typed_pose *pose, failure *error) {
    return (cJSON_IsObject(value) ? read_pose : read_any_matrix)(value, pose, error);
}

static bool check_column(const cJSON *column, size_t count, double low, double high,
                         failure *error) {
    size_t fitting = 0;
    for (const cJSON *item = cJSON_IsArray(column) ? column->child : NULL; item != NULL;
         item = item->next) {
        fitting += cJSON_IsNumber(item) && item->valuedouble >= low && item->valuedouble <= high;
    }
    return column == NULL || (fitting == count && (size_t)cJSON_GetArraySize(column) == count) ||
           REFUSE(error,
                  "correspondences.%s: must be %zu numbers from %g to %g, one per source point",
                  column->string, count, low, high);
}

static double take_number(const cJSON **item, double absent) {
    double number = *item ? (*item)->valuedouble : absent;
    *item = *item ? (*item)->next : NULL;
    return number;
}

// Lays what the entry says over the nearest neighbours in `pairs`.
static bool read_pairs(const recording *made, const cJSON *entry, icp_pose pose, double threshold,
                       icp_pair *pairs, failure *error) {
    const icp_cloud *clouds = made->clouds;
    size_t count = clouds[SOURCE].count;
    const cJSON *target = json_get(json_get(entry, "correspondences"), "target");
    const cJSON *weight = json_get(json_get(entry, "correspondences"), "weight");
    const char *classes = json_text(entry, "classes");
    if (classes != NULL && (strlen(classes) != count || strspn(classes, "apnft") != count)) {
        return REFUSE(error, "classes: must be %zu of the letters a, p, n, f and t", count);
    }
    if (!check_column(target, count, -1, (double)clouds[TARGET].count - 1, error) ||
        !check_column(weight, count, 0, LONGEST, error)) {
        return false;
    }
    target = target ? target->child : NULL;
    weight = weight ? weight->child : NULL;
    for (size_t i = 0; i < count; i++) {
        int32_t partner = (int32_t)take_number(&target, pairs[i].target);
        double distance = partner < 0 ? INFINITY
                                      : distance_between(transform(pose, clouds[SOURCE].points[i]),
                                                         clouds[TARGET].points[partner]);
        double pull = take_number(&weight, 1);
        char by_rule = distance >= threshold || pull == 0 ? 'f' : 'a';
        char class = (char)(classes ? classes[i] : by_rule);
        pairs[i] =
            (icp_pair){class == 'f' ? -1 : partner, (float)distance, 0, class == 't', class == 'p'};
        pairs[i].weight = icp_pair_accepted(&pairs[i]) ? (float)pull : 0;
    }
    return true;
}

static void work_out_measures(const recording *made, const icp_pair *pairs, frame *into) {
    size_t count = made->clouds[SOURCE].count;
    double accepted = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        accepted += icp_pair_accepted(&pairs[i]);
        squares += icp_pair_accepted(&pairs[i]) ? (double)pairs[i].distance * pairs[i].distance : 0;
    }
    into->measures[RESIDUAL] = sqrt(squares / accepted);
    into->measures[COVERAGE] = accepted / (double)count;
    measure_errors(into, &made->truth);
}

static bool read_frame(recording *made, const cJSON *entry, icp_scan *const scans[SIDES],
                       icp_pair *pairs, failure *error) {
    const cJSON *parameters = json_get(made->result, "parameters");
    double threshold = json_number(entry, "threshold", json_number(parameters, "threshold", NAN));
    typed_pose typed;
    if (!read_written_pose(json_get(entry, "T_target_source"), &typed, error) ||
        !(typed.given || REFUSE(error, "T_target_source is missing"))) {
        return false;
    }
    icp_scan_find_nearest(scans[TARGET], scans[SOURCE], typed.pose, INFINITY, 0, pairs);
    if (!read_pairs(made, entry, typed.pose, threshold, pairs, error)) {
        return false;
    }
    const char *classes = json_text(entry, "classes");
    add_frame(made, scans[TARGET], typed.pose, pairs,
              classes != NULL && strpbrk(classes, "pn") != NULL);
    frame *added = &made->frames[made->frame_count - 1];
    added->threshold = threshold;
    work_out_measures(made, pairs, added);
    read_measures(added, entry);
    return true;
}

static bool read_frames(recording *made, icp_scan *const scans[SIDES], failure *error) {
    const cJSON *history = json_get(made->result, "history");
    size_t poses = cJSON_IsArray(history) ? (size_t)cJSON_GetArraySize(history) : 0;
    if (poses == 0 || poses > MAX_POSES ||
        (double)poses * (double)made->clouds[SOURCE].count > MAX_TRACED_PAIRS) {
        return REFUSE(error,
                      "history: must be a list of 1 to %d entries with T_target_source, for at "
                      "most %.0f pairs in all",
                      MAX_POSES, MAX_TRACED_PAIRS);
    }
    icp_pair *pairs = allocate_zeroed(made->clouds[SOURCE].count, sizeof *pairs);
    bool good = choose_sample(made, poses, error);
    for (const cJSON *entry = history->child; good && entry != NULL; entry = entry->next) {
        good = read_frame(made, entry, scans, pairs, error);
    }
    if (!good) {
        failure_add_context(error, phrase_of("history[%zu]", made->frame_count).text);
    }
    free(pairs);
    return good;
}

static bool describe_target(recording *made, icp_scan *target, bool normals, failure *error) {
    double asked = json_number(json_get(made->result, "parameters"), "neighbors", 10);
    icp_patch typical = {0};
    if (!succeeded(icp_scan_typical_patch(target, 10, &typical), error) ||
        (normals && !succeeded(icp_scan_estimate_normals(
                                   target, (int)fmin(fmax(asked, 3), ICP_MAX_NEIGHBORS), 0),
                               error))) {
        return false;
    }
    made->spacing = typical.support / 2;
    made->patches =
        normals ? copy_of(icp_scan_patches(target), made->clouds[TARGET].count, sizeof(icp_patch))
                : NULL;
    return true;
}

bool read_recording(const order *wanted, recording *made, failure *error) {
    if (!json_read_object(wanted->result_path, RESULT_SIZE_LIMIT, &made->result, error)) {
        return false;
    }
    icp_scan *scans[SIDES] = {NULL, NULL};
    bool good = read_clouds(made, error) &&
                read_written_pose(json_get(json_get(made->result, "trace"), "truth"), &made->truth,
                                  error) &&
                succeeded(icp_scan_create(&made->clouds[SOURCE], 0, &scans[SOURCE]), error) &&
                succeeded(icp_scan_create(&made->clouds[TARGET], 0, &scans[TARGET]), error) &&
                describe_target(made, scans[TARGET], wanted->normals, error) &&
                read_frames(made, scans, error);
    if (!good) {
        failure_add_context(error, wanted->result_path);
    }
    icp_scan_destroy(scans[SOURCE]);
    icp_scan_destroy(scans[TARGET]);
    return good;
}
