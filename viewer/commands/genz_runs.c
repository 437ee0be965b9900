// Which runs the GenZ experiments make, and what is kept of each.
#include "core/threads.h"
#include "io/progress.h"
#include "run/odometry_job.h"
#include "viewer/commands/genz.h"

#include <math.h>
#include <stdlib.h>

static const double further_alphas[FURTHER_ALPHAS] = {0, 0.9, 1};
const int ablated[ABLATED] = {PRESETS, ICP_PRESET_GENZ_FIXED_ALPHA, PRESETS + 1, PRESETS + 2,
                              ICP_PRESET_GENZ};

bool is_run(int scene, int variant) {
    return scene == 0 || variant < FIRST_SWEPT;
}

double swept_threshold(int variant) {
    static const double thresholds[THRESHOLDS] = {0.01, 0.03, 0.1, 0.2, 0.3};
    return thresholds[(variant - FIRST_SWEPT) % THRESHOLDS];
}

int swept_capacity(int variant) {
    static const int capacities[CAPACITIES] = {1, 2, 3, 10};
    return capacities[(variant - FIRST_SWEPT) / THRESHOLDS];
}

phrase variant_name(int variant) {
    if (variant < PRESETS) {
        return word_at(PRESET_WORDS, variant);
    }
    return variant < FIRST_SWEPT ? phrase_of("genz alpha=%g", further_alphas[variant - PRESETS])
                                 : phrase_of("genz planarity_threshold=%g points_per_voxel=%d",
                                             swept_threshold(variant), swept_capacity(variant));
}

phrase alpha_name(int variant) {
    return variant == ICP_PRESET_GENZ
               ? phrase_of("adaptive")
               : phrase_of("%g", variant < PRESETS ? 0.5 : further_alphas[variant - PRESETS]);
}

// The configuration is named, since `auto` might choose differently from seed to seed.
phrase trial_arguments(const study *work, int scene, int variant, int seed) {
    phrase text =
        phrase_of("case=%s preset=%s configuration=%s seed=%d", word_at(GENZ_SCENES, scene).text,
                  variant_name(variant).text, scene < CORRIDORS ? "corridor" : "outdoor", seed);
    if (work->frames > 0) {
        append(&text, " frames=%d", work->frames);
    }
    return text;
}

phrase scope_of(const study *work) {
    phrase text = phrase_of("%d seed%s, ", work->seeds, work->seeds == 1 ? "" : "s");
    if (work->frames > 0) {
        append(&text, "at most %d frames", work->frames);
    } else {
        append(&text, "whole sequences");
    }
    return text;
}

// ---- Running -----------------------------------------------------------------------------------

static void keep_frames(const odometry_job *job, int variant, int seed, trial *kept) {
    size_t count = kept->frames = job->estimate.count;
    double *conditions = allocate(count, sizeof *conditions);
    double *alphas = allocate(count, sizeof *alphas);
    icp_vector *places = allocate(count, sizeof *places);
    double failed = 0;
    double alpha_sum = 0;
    double with_alpha = 0;
    for (size_t i = 0; i < count; i++) {
        const icp_frame *frame = &job->frames[i];
        bool registered = was_registered(frame);
        conditions[i] = registered ? frame->state.condition_number : NAN;
        alphas[i] = registered ? frame->state.alpha : NAN;
        places[i] = job->truth.poses[i].translation;
        failed += frame->tracking != ICP_TRACKED;
        alpha_sum += isnan(alphas[i]) ? 0 : alphas[i];
        with_alpha += !isnan(alphas[i]);
    }
    kept->statistics[FAILED_SHARE] = failed / (double)count;
    kept->statistics[MEAN_ALPHA] = with_alpha > 0 ? alpha_sum / with_alpha : NAN;
    kept->conditions = variant < PRESETS ? copy_of(conditions, count, sizeof *conditions) : NULL;
    if (variant == ICP_PRESET_GENZ && seed == 1) {
        kept->alphas = copy_of(alphas, count, sizeof *alphas);
        kept->truth = (track){copy_of(places, count, sizeof *places), count};
    }
    free(conditions);
    free(alphas);
    free(places);
}

static void keep_errors(const odometry_job *job, trial *kept) {
    cJSON *result = odometry_result(job);
    for (int i = 0; i < FAILED_SHARE; i++) {
        phrase key = word_at(STATISTIC_WORDS, i);
        kept->statistics[i] = json_number(json_get(result, i < RPE_MEAN ? "ape" : "rpe"),
                                          key.text + sizeof "ape", NAN);
    }
    cJSON_Delete(result);
}

static bool run_trial(const study *work, int scene, int variant, int seed, trial *kept,
                      failure *error) {
    enum { MOST_WORDS = 8 };
    phrase arguments = trial_arguments(work, scene, variant, seed);
    phrase words[MOST_WORDS];
    const char *assignments[MOST_WORDS + 1] = {"threads=1"};
    size_t count = 0;
    for (const char *rest = arguments.text; count < MOST_WORDS && take_word(&rest, &words[count]);
         count++) {
        assignments[count + 1] = words[count].text;
    }
    odometry_job job;
    bool good = open_odometry(&(request){NULL, assignments, count + 1}, &job, error);
    while (good && has_more_frames(&job)) {
        good = begin_frame(&job, error) && finish_frame(&job, error);
    }
    if (good) {
        keep_frames(&job, variant, seed, kept);
        keep_errors(&job, kept);
    } else {
        failure_add_context(error, arguments.text);
    }
    odometry_job_free(&job);
    return good;
}

static int trial_count(const study *work) {
    return SCENES * VARIANTS * work->seeds;
}

bool run_study(study *work, failure *error) {
    int count = trial_count(work);
    work->trials = allocate_zeroed((size_t)count, sizeof *work->trials);
    progress meter =
        progress_start("runs", (size_t)work->seeds * ((SCENES - 1) * FIRST_SWEPT + VARIANTS));
    int first_failed = count;
    OPENMP(parallel for schedule(dynamic))
    for (int i = 0; i < count; i++) {
        int scene = i / work->seeds / VARIANTS;
        int variant = i / work->seeds % VARIANTS;
        bool wanted;
        OPENMP(critical)
        wanted = is_run(scene, variant) && i < first_failed;
        failure own;
        bool good =
            !wanted || run_trial(work, scene, variant, 1 + i % work->seeds, &work->trials[i], &own);
        OPENMP(critical) {
            if (!good && i < first_failed) {
                first_failed = i;
                *error = own;
            }
            if (wanted) {
                progress_advance(&meter);
            }
        }
    }
    progress_finish(&meter);
    return first_failed == count;
}

void study_free(study *work) {
    for (int i = 0; work->trials != NULL && i < trial_count(work); i++) {
        free(work->trials[i].conditions);
        free(work->trials[i].alphas);
        free(work->trials[i].truth.places);
    }
    free(work->trials);
}

// ---- Looking up --------------------------------------------------------------------------------

const trial *trial_of(const study *work, int scene, int variant, int seed) {
    return &work->trials[(scene * VARIANTS + variant) * work->seeds + seed - 1];
}

spread over_seeds(const study *work, int scene, int variant, int statistic) {
    double *values = allocate((size_t)work->seeds, sizeof *values);
    for (int seed = 1; seed <= work->seeds; seed++) {
        values[seed - 1] = trial_of(work, scene, variant, seed)->statistics[statistic];
    }
    spread found = spread_of(values, (size_t)work->seeds);
    free(values);
    return found;
}

spread conditions_of(const study *work, int scene, int variant) {
    double *values = NULL;
    size_t count = 0;
    for (int seed = 1; seed <= work->seeds; seed++) {
        const trial *made = trial_of(work, scene, variant, seed);
        for (size_t i = 0; i < made->frames; i++) {
            values = with_room(values, count, sizeof *values);
            values[count++] = made->conditions[i];
        }
    }
    spread found = spread_of(values, count);
    free(values);
    return found;
}
