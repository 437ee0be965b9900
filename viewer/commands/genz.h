// reproduce --experiment genz: the experiments of the GenZ-ICP paper, on simulated scenes.
#ifndef VIEWER_COMMANDS_GENZ_H
#define VIEWER_COMMANDS_GENZ_H

#include "viewer/commands/commands.h"
#include "viewer/draw/paths.h"
#include "viewer/draw/spreads.h"

#define GENZ_SCENES                                                                                \
    "straight_corridor zigzag_corridor long_corridor featureless_corridor street forest"
#define STATISTIC_WORDS                                                                            \
    "ape_mean ape_max ape_rmse ape_std rpe_mean rpe_max rpe_rmse rpe_std failed_share alpha"

// A variant is one setting of the odometry. The presets come first, then genz with further fixed
// alphas, then genz with each pair of the sweep, which runs only in the first scene.
enum {
    SCENES = 6,
    CORRIDORS = 4, // the first scenes
    PRESETS = ICP_PRESET_XICP + 1,
    FURTHER_ALPHAS = 3,
    THRESHOLDS = 5,
    CAPACITIES = 4,
    FIRST_SWEPT = PRESETS + FURTHER_ALPHAS,
    VARIANTS = FIRST_SWEPT + THRESHOLDS * CAPACITIES,
    ABLATED = FURTHER_ALPHAS + 2
};

// Places in STATISTIC_WORDS.
enum {
    APE_MEAN = 0,
    APE_RMSE = 2,
    RPE_MEAN = 4,
    RPE_RMSE = 6,
    FAILED_SHARE = 8,
    MEAN_ALPHA,
    STATISTICS
};

typedef struct {
    double statistics[STATISTICS];
    size_t frames;
    double *conditions; // per frame; only of the presets
    double *alphas;     // per frame, with the true path; only of genz with the first seed
    track truth;
} trial;

typedef struct {
    int seeds;  // 1 to this
    int frames; // 0 for whole sequences
    trial *trials;
} study;

// ---- genz_runs.c ----

extern const int ablated[ABLATED]; // the variants with a fixed alpha, rising; then genz itself

bool run_study(study *work, failure *error); // call study_free afterwards, whatever this returns
void study_free(study *work);

bool is_run(int scene, int variant);
phrase variant_name(int variant);
phrase alpha_name(int variant);
double swept_threshold(int variant);
int swept_capacity(int variant);
phrase trial_arguments(const study *work, int scene, int variant, int seed); // of `odometry`

const trial *trial_of(const study *work, int scene, int variant, int seed);
spread over_seeds(const study *work, int scene, int variant, int statistic);
spread conditions_of(const study *work, int scene, int variant); // over all frames and seeds
phrase scope_of(const study *work);                              // "3 seeds, whole sequences"

// ---- Each of these writes one file ----

typedef bool study_writer(const study *work, const char *path, failure *error);

study_writer write_runs, write_table, write_ablation, write_conditions,
    write_sweep; // genz_tables.c
study_writer draw_ape, draw_rpe, draw_ablation, draw_conditions, draw_sweep,
    draw_alpha;            // genz_figures.c
study_writer write_report; // genz_report.c
study_writer write_paper;  // genz_paper.c

// genz_paper.c: the presets that the paper ranks in a scene of this kind, the best first.
typedef struct {
    const char *presets, *where; // both NULL if it has no such scene
} ranking;

extern const ranking paper_rankings[SCENES];

// genz_findings.c: sentences in Markdown, worked out from the runs.
void write_order(FILE *stream, const study *work, int scene);
void write_ablation_finding(FILE *stream, const study *work);
void write_condition_finding(FILE *stream, const study *work);
void write_sweep_finding(FILE *stream, const study *work);

#endif
