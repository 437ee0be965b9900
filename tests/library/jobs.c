#include "jobs.h"

#include "core/statistics.h"

#include <math.h>

enum { MOST_POINTS = 900, FRAMES = 4 };

// A room with a cupboard in it, seen from `sensor`. Each seed picks other points of it.
static icp_cloud room(icp_vector *points, int dimension, icp_pose sensor, uint64_t seed) {
    static const double boxes[2][3][2] = {{{-4, 5}, {-3, 2.5}, {-1, 2}}, {{2, 3}, {1, 2}, {-1, 1}}};
    random_stream stream = {seed};
    int count = dimension == 3 ? MOST_POINTS : MOST_POINTS / 3;
    for (int i = 0; i < count; i++) {
        const double(*box)[2] = boxes[i % 7 == 0];
        double at[3] = {0};
        for (int axis = 0; axis < (dimension == 3 ? 3 : 2); axis++) {
            double share =
                i % dimension == axis ? i / dimension % 2 : random_between(&stream, 0, 1);
            at[axis] = box[axis][0] + share * (box[axis][1] - box[axis][0]);
        }
        points[i] = icp_pose_apply(icp_pose_inverse(sensor), (icp_vector){at[0], at[1], at[2]});
    }
    return (icp_cloud){points, (size_t)count, dimension};
}

static icp_pose sensor_at(double step) {
    return (icp_pose){icp_rotation_from_angles((icp_vector){0, 0, 0.02 * step}),
                      {0.1 * step, 0.03 * step, 0}};
}

// ---- Pairs of clouds ---------------------------------------------------------------------------

typedef struct {
    icp_vector points[2][MOST_POINTS];
    icp_scan *scans[2];
    icp_run *run;
    icp_judge *judge;
} pair;

static icp_status open_pair(pair *made, int dimension) {
    icp_status status = ICP_OK;
    for (int side = 0; status == ICP_OK && side < 2; side++) {
        icp_cloud cloud = room(made->points[side], dimension, sensor_at(1 - side), (uint64_t)side);
        status = icp_scan_create(&cloud, 1, &made->scans[side]);
        status = status ? status : icp_scan_estimate_normals(made->scans[side], 10, 1);
    }
    return status;
}

static icp_status close_pair(pair *made, icp_status status) {
    icp_judge_destroy(made->judge);
    icp_run_destroy(made->run);
    icp_scan_destroy(made->scans[0]);
    icp_scan_destroy(made->scans[1]);
    return status;
}

static icp_status run_pair(pair *made, icp_settings settings, icp_pose init, icp_pose *found) {
    settings.threads = 1;
    icp_status status = icp_run_create(made->scans[0], made->scans[1], &settings, init, &made->run);
    while (status == ICP_OK && icp_run_step(made->run)) {
        *found = icp_run_state(made->run)->pose;
    }
    return status;
}

static icp_status thin_and_measure(int dimension, int variant, icp_pose *found) {
    icp_vector points[MOST_POINTS];
    icp_cloud cloud = room(points, dimension, sensor_at(0), 0);
    icp_piles piles = icp_cloud_find_piles(&cloud);
    icp_cloud thinned = {0};
    icp_scan *scan = NULL;
    icp_patch typical = {0};
    icp_status status = icp_cloud_downsample(&cloud, 0.05 * variant, &piles, &thinned);
    status = status ? status : icp_scan_create(&thinned, 1, &scan);
    status = status ? status : icp_scan_typical_patch(scan, 10, &typical);
    *found = sensor_at(typical.support);
    icp_scan_destroy(scan);
    icp_cloud_free(&thinned);
    return status;
}

static icp_status register_pair(int dimension, int variant, icp_pose *found) {
    icp_settings settings = icp_default_settings();
    settings.method = (icp_method)variant;
    settings.degeneracy = (icp_degeneracy)(variant % (ICP_SNAP + 1));
    settings.trim = variant % 2 ? 0.9 : 1;
    settings.thresholds[0] = settings.cell = 1;
    pair made = {0};
    icp_status status = open_pair(&made, dimension);
    return close_pair(&made, status ? status : run_pair(&made, settings, sensor_at(0), found));
}

// A right pose, one that is slightly off, and one that is turned about.
static icp_status judge_pair(int dimension, int variant, icp_pose *found) {
    icp_settings settings = icp_default_settings();
    settings.max_iterations = 1;
    icp_pose init = sensor_at(variant == 1 ? 4 : 1);
    init.rotation = variant == 2 ? sensor_at(157).rotation : init.rotation;
    pair made = {0};
    icp_diagnosis diagnosis = {0};
    bool prefers = false;
    icp_status status = open_pair(&made, dimension);
    status = status ? status : run_pair(&made, settings, init, found);
    status = status ? status : icp_judge_create(made.scans[0], made.scans[1], 1, &made.judge);
    status = status ? status : icp_judge_pose(made.judge, icp_run_state(made.run), &diagnosis);
    status = status ? status : icp_judge_prefers(made.judge, sensor_at(1), &prefers);
    status = status ? status : icp_judge_rivals(made.judge, &diagnosis);
    *found = diagnosis.has_rival ? diagnosis.rival : sensor_at(diagnosis.overlap);
    return close_pair(&made, status);
}

static icp_status search_globally(int dimension, int variant, icp_pose *found) {
    (void)variant;
    pair made = {0};
    icp_status status = open_pair(&made, dimension);
    status = status ? status : icp_find_global_pose(made.scans[0], made.scans[1], 1, found);
    return close_pair(&made, status);
}

// ---- Odometry ----------------------------------------------------------------------------------

// The last scan comes after a jump, which the default preset has to search for.
static icp_status add_scan(icp_odometry *odometry, int dimension, int number, icp_pose *found) {
    icp_vector points[MOST_POINTS];
    double times[MOST_POINTS];
    icp_pose sensor = sensor_at(number < FRAMES - 1 ? number : 15);
    icp_sweep sweep = {room(points, dimension, sensor, (uint64_t)number), times, .time = 0};
    for (size_t i = 0; i < sweep.cloud.count; i++) {
        times[i] = atan2(points[i].y, points[i].x);
    }
    icp_frame frame;
    icp_status status = icp_odometry_begin(odometry, &sweep);
    status = status ? status : icp_odometry_finish(odometry, found);
    return status ? status : icp_odometry_examine(odometry, &frame);
}

static icp_status follow_scans(int dimension, int variant, icp_pose *found) {
    icp_odometry_settings settings =
        icp_odometry_preset((icp_preset)variant, dimension, ICP_INDOORS);
    settings.registration.threads = 1;
    settings.registration.max_iterations = 3;
    settings.voxel = variant == ICP_PRESET_DEFAULT ? 0 : 2;
    icp_odometry *odometry = NULL;
    icp_cloud map = {0};
    icp_status status = icp_odometry_create(&settings, &odometry);
    for (int number = 0; status == ICP_OK && number < FRAMES; number++) {
        status = add_scan(odometry, dimension, number, found);
    }
    status = status ? status : icp_odometry_map(odometry, &map);
    icp_cloud_free(&map);
    icp_odometry_destroy(odometry);
    return status;
}

const job jobs[JOBS] = {{"scans", thin_and_measure, 2},
                        {"runs", register_pair, ICP_GENZ + 1},
                        {"judge", judge_pair, 3},
                        {"global search", search_globally, 1},
                        {"odometry", follow_scans, ICP_PRESET_XICP + 1}};
