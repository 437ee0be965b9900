// Works out each "auto" from the data. Every length follows from the clouds' own size and spacing,
// so the choices suit any unit. docs/parameters.md gives the rules.
#include "core/algebra.h"
#include "core/statistics.h"
#include "run/registration.h"

enum {
    FEWEST_FOR_NORMALS = 20,
    FEWEST_FOR_WIDE_NORMALS = 1000,
    MOST_WITHOUT_VOXELS_2D = 2000,
    MOST_WITHOUT_VOXELS_3D = 5000,
};

static bool is_automatic(const registration *job, const char *key) {
    return json_is_word(job->parameters, key, "auto");
}

// A number that people can read, and that does not change with the last bits of the data.
double round_length(double value) {
    static const double steps[] = {10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100};
    value = fmin(fmax(value, 10 * SHORTEST), LONGEST / 10);
    double exponent = floor(log10(value)) - 1;
    size_t i = 0;
    while (steps[i] < 100 && value / pow(10, exponent) > sqrt(steps[i] * steps[i + 1])) {
        i++;
    }
    return exponent < 0 ? steps[i] / pow(10, -exponent) : steps[i] * pow(10, exponent);
}

static void choose_number(registration *job, const char *key, double value) {
    if (is_automatic(job, key)) {
        json_set_number(job->parameters, key, value);
    }
}

static void choose_word(registration *job, const char *key, const char *word) {
    if (is_automatic(job, key)) {
        json_set_text(job->parameters, key, word);
    }
}

// The smaller cloud sets the size, so that a scan keeps its detail beside a large map.
double choose_voxel(const registration *job) {
    if (!is_automatic(job, "voxel")) {
        return json_number(job->parameters, "voxel", 0);
    }
    bool flat = job->pair.dimension == 2;
    double radius = INFINITY;
    bool large = false;
    for (cloud_side side = SOURCE; side < SIDES; side++) {
        const prepared_cloud *cloud = &job->pair.clouds[side];
        radius = fmin(radius, icp_cloud_extent(&cloud->loaded.cloud, &cloud->piles).radius);
        large |=
            cloud->loaded.cloud.count > (flat ? MOST_WITHOUT_VOXELS_2D : MOST_WITHOUT_VOXELS_3D);
    }
    return large && radius > 0 ? round_length(radius / (flat ? 100 : 35)) : 0;
}

// From `first` down to `last`, in steps of about a third.
static void set_thresholds(registration *job, double first, double last) {
    int steps = (int)fmin(ceil(log(fmax(first / last, 1)) / log(3) - 0.25), 4);
    cJSON *list = cJSON_CreateArray();
    for (int step = steps; step > 0; step--) {
        cJSON_AddItemToArray(
            list, cJSON_CreateNumber(round_length(last * pow(first / last, (double)step / steps))));
    }
    cJSON_AddItemToArray(list, cJSON_CreateNumber(last));
    json_set(job->parameters, "threshold", list);
}

void narrow_thresholds(registration *job) {
    double last = job->settings.thresholds[job->settings.stages - 1];
    set_thresholds(job, last, last);
}

// Wide enough to reach across a poor start, and in the end a little over the points' spacing.
void choose_thresholds(registration *job) {
    if (!job->automatic_thresholds) {
        return;
    }
    icp_extent source = job->pair.clouds[SOURCE].extent;
    icp_extent target = job->pair.clouds[TARGET].extent;
    double last = round_length(2 * job->pair.typical.support);
    double gap = distance_between(transform(job->init.pose, source.centre), target.centre) -
                 fmax(source.radius, target.radius);
    double first = fmin(source.radius, target.radius) / 2 + fmax(gap, 0);
    job->wide_start = first > last && !json_is_word(job->parameters, "init", "global");
    set_thresholds(job, job->wide_start ? first : last, last);
}

static void choose_method(registration *job) {
    size_t fewest =
        smaller(job->pair.clouds[SOURCE].used.count, job->pair.clouds[TARGET].used.count);
    bool normals =
        !job->pair.flat_curve && (fewest >= FEWEST_FOR_NORMALS || !is_automatic(job, "neighbors"));
    choose_word(job, "method", normals ? "symmetric" : "point_to_point");
    choose_word(job, "kernel", "geman_mcclure");
    // Ten neighbours of a LiDAR point often lie on one ring, and give a normal that is wrong.
    bool rings = job->pair.dimension == 3 && fewest >= FEWEST_FOR_WIDE_NORMALS;
    choose_number(job, "neighbors", rings ? 30 : 10);
    choose_number(job, "planarity_threshold", job->pair.dimension == 2 ? 0.1 : 0.2);
    if (is_automatic(job, "kernel_adaptive")) {
        json_set(job->parameters, "kernel_adaptive",
                 cJSON_CreateBool(is_automatic(job, "kernel_scale")));
    }
}

void choose_settings(registration *job) {
    icp_patch typical = job->pair.typical;
    icp_extent source = job->pair.clouds[SOURCE].extent;
    choose_number(job, "voxel", job->pair.voxel);
    choose_method(job);
    job->automatic_thresholds = is_automatic(job, "threshold");
    choose_thresholds(job);
    icp_kernel kernel = (icp_kernel)word_index(KERNEL_WORDS, json_text(job->parameters, "kernel"));
    double noise = fmax(typical.thickness, 0.05 * typical.support);
    double cell = (json_is_word(job->parameters, "method", "vgicp") ? 3.0 : 1.0) * typical.support;
    choose_number(job, "kernel_scale", round_length(icp_kernel_tuning(kernel) * noise));
    choose_number(job, "cell", round_length(cell));
    choose_number(job, "translation_tolerance", round_length(1e-5 * source.radius));
}
