#include "viewer/model/recording.h"

#include "command/command.h"
#include "core/statistics.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_SAMPLE = 20000, SMALLEST_SAMPLE = 400, MOST_PAIRS = 2500000 };

icp_cloud sample_of(const icp_cloud *cloud, size_t most, size_t **indices) {
    size_t count = smaller(cloud->count, most);
    icp_cloud sample = {allocate(count, sizeof(icp_vector)), count, cloud->dimension};
    size_t *chosen = allocate(count, sizeof *chosen);
    for (size_t i = 0; i < count; i++) {
        chosen[i] = sample_index(i, count, cloud->count);
        sample.points[i] = cloud->points[chosen[i]];
    }
    if (indices != NULL) {
        *indices = chosen;
    } else {
        free(chosen);
    }
    return sample;
}

bool choose_sample(recording *made, size_t most_frames, failure *error) {
    const icp_cloud *source = &made->clouds[SOURCE];
    size_t most = smaller(SMALLEST_SAMPLE + MOST_PAIRS / most_frames, LARGEST_SAMPLE);
    made->extent = icp_cloud_extent(source, NULL);
    made->extent.radius = made->extent.radius > 0 ? made->extent.radius : 1;
    made->piles = icp_cloud_find_piles(source);
    made->centroid = icp_cloud_centroid(source);
    made->sample = sample_of(source, most, &made->sample_indices);
    return succeeded(icp_scan_create(&made->sample, 1, &made->sample_scan), error);
}

// The loop never looks beyond the threshold, so the rejected points are searched for here.
void add_frame(recording *made, const icp_scan *target, icp_pose pose, const icp_pair *pairs,
               bool genz) {
    size_t count = made->sample.count;
    icp_pair *own = allocate(count, sizeof *own);
    for (size_t i = 0; i < count; i++) {
        own[i] = pairs[made->sample_indices[i]];
    }
    char *classes = pair_classes(own, count, genz);
    icp_pair *nearest = copy_of(own, count, sizeof *own);
    icp_scan_find_nearest(target, made->sample_scan, pose, INFINITY, 1, nearest);
    shown_pair *shown = allocate(count, sizeof *shown);
    for (size_t i = 0; i < count; i++) {
        const icp_pair *pair = own[i].target >= 0 ? &own[i] : &nearest[i];
        shown[i] = (shown_pair){pair->target < 0 ? 0 : pair->target, pair->distance, own[i].weight,
                                classes[i]};
    }
    made->frames = with_room(made->frames, made->frame_count, sizeof(frame));
    made->frames[made->frame_count++] = (frame){pose, {NAN, NAN, NAN, NAN}, NAN, NAN, shown};
    free(nearest);
    free(classes);
    free(own);
}

void read_measures(frame *into, const cJSON *entry) {
    for (measure which = 0; which < MEASURES; which++) {
        into->measures[which] =
            json_number(entry, word_at(MEASURE_WORDS, (int)which).text, into->measures[which]);
    }
    into->threshold = json_number(entry, "threshold", into->threshold);
    into->alpha = json_number(entry, "alpha", NAN);
}

void measure_errors(frame *into, const typed_pose *truth) {
    pose_errors errors = errors_from_truth(into->pose, truth);
    into->measures[ROTATION_ERROR] = errors.degrees;
    into->measures[TRANSLATION_ERROR] = errors.distance;
}

static void forget_frames(recording *made) {
    for (; made->frame_count > 0; made->frame_count--) {
        free(made->frames[made->frame_count - 1].pairs);
    }
}

typedef struct {
    recording *made;
    iteration_watcher *watcher;
    void *context;
} recorder;

static bool observe(void *context, const registration *job, const icp_state *state) {
    const recorder *with = context;
    recording *made = with->made;
    for (cloud_side side = SOURCE; side < SIDES && made->sample_scan == NULL; side++) {
        const icp_cloud *used = &job->pair.clouds[side].used;
        made->clouds[side] = (icp_cloud){copy_of(used->points, used->count, sizeof(icp_vector)),
                                         used->count, used->dimension};
    }
    failure ignored;
    if (made->sample_scan == NULL &&
        !choose_sample(made, (size_t)job->settings.max_iterations + 1, &ignored)) {
        return false;
    }
    if (state->iterations == 0) {
        forget_frames(made);
    }
    add_frame(made, job->pair.clouds[TARGET].scan, state->pose, state->pairs,
              job->settings.method == ICP_GENZ);
    return with->watcher == NULL || with->watcher(with->context, state->iterations);
}

// Point-to-point has no normals of its own, and the layer shows them all the same.
static bool copy_normals(recording *made, registration *job, failure *error) {
    prepared_cloud *target = &job->pair.clouds[TARGET];
    int neighbors = (int)json_number(job->parameters, "neighbors", 0);
    if (target->neighbors != neighbors &&
        !succeeded(icp_scan_estimate_normals(target->scan, neighbors, threads_of(job)), error)) {
        return false;
    }
    target->neighbors =
        0; // a method that needs them checks for itself that there are enough points
    made->patches = copy_of(icp_scan_patches(target->scan), target->used.count, sizeof(icp_patch));
    return true;
}

static bool record_run(const order *wanted, registration *job, recorder *with, failure *error) {
    recording *made = with->made;
    job->observer = observe;
    job->observer_context = with;
    bool good = run_registration(&(request){wanted->request, NULL, 0}, job, error);
    job->observer = NULL;
    job->observer_context = NULL;
    if (!good) {
        return false;
    }
    made->result = registration_result(job);
    made->truth = job->truth;
    made->spacing = job->pair.typical.support / 2;
    const cJSON *entry = json_get(made->result, "history")->child;
    for (size_t i = 0; i < made->frame_count; i++, entry = entry->next) {
        read_measures(&made->frames[i], entry);
    }
    return !wanted->normals || copy_normals(made, job, error);
}

recording *record(const order *wanted, registration *job, iteration_watcher *watcher, void *context,
                  failure *error) {
    recording *made = allocate_zeroed(1, sizeof *made);
    if (!(wanted->result_path
              ? read_recording(wanted, made, error)
              : record_run(wanted, job, &(recorder){made, watcher, context}, error))) {
        recording_free(made);
        return NULL;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(made->result, "history");
    cJSON_DeleteItemFromObjectCaseSensitive(made->result, "trace");
    return made;
}

void recording_free(recording *made) {
    if (made == NULL) {
        return;
    }
    forget_frames(made);
    free(made->frames);
    cJSON_Delete(made->result);
    icp_scan_destroy(made->sample_scan);
    icp_cloud_free(&made->clouds[SOURCE]);
    icp_cloud_free(&made->clouds[TARGET]);
    icp_cloud_free(&made->sample);
    free(made->sample_indices);
    free(made->patches);
    free(made);
}
