// The GenZ experiments as CSV.
#include "run/csv.h"
#include "viewer/commands/genz.h"

static cJSON *start_row(cJSON *rows, int scene) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(rows, row);
    json_set_text(row, "scene", word_at(GENZ_SCENES, scene).text);
    return row;
}

static bool finish_table(cJSON *rows, const char *path, failure *error) {
    bool good = write_csv_file(rows, path, error);
    cJSON_Delete(rows);
    return good;
}

// The median over the seeds has the plain name.
static void add_statistics(cJSON *row, const study *work, int scene, int variant) {
    json_set_number(row, "seeds", work->seeds);
    for (int i = 0; i < STATISTICS; i++) {
        phrase name = word_at(STATISTIC_WORDS, i);
        spread found = over_seeds(work, scene, variant, i);
        json_set_number(row, name.text, found.median);
        json_set_number(row, phrase_of("%s_lowest", name.text).text, found.lowest);
        json_set_number(row, phrase_of("%s_highest", name.text).text, found.highest);
    }
}

bool write_runs(const study *work, const char *path, failure *error) {
    cJSON *rows = cJSON_CreateArray();
    for (int i = 0; i < SCENES * VARIANTS; i++) {
        int scene = i / VARIANTS;
        int variant = i % VARIANTS;
        for (int seed = 1; is_run(scene, variant) && seed <= work->seeds; seed++) {
            const trial *made = trial_of(work, scene, variant, seed);
            cJSON *row = start_row(rows, scene);
            json_set_text(row, "method", variant_name(variant).text);
            json_set_number(row, "seed", seed);
            json_set_count(row, "frames", made->frames);
            for (int which = 0; which < STATISTICS; which++) {
                json_set_number(row, word_at(STATISTIC_WORDS, which).text, made->statistics[which]);
            }
            json_set_text(row, "arguments", trial_arguments(work, scene, variant, seed).text);
        }
    }
    return finish_table(rows, path, error);
}

bool write_table(const study *work, const char *path, failure *error) {
    cJSON *rows = cJSON_CreateArray();
    for (int i = 0; i < SCENES * PRESETS; i++) {
        cJSON *row = start_row(rows, i / PRESETS);
        json_set_text(row, "preset", variant_name(i % PRESETS).text);
        add_statistics(row, work, i / PRESETS, i % PRESETS);
    }
    return finish_table(rows, path, error);
}

bool write_ablation(const study *work, const char *path, failure *error) {
    cJSON *rows = cJSON_CreateArray();
    for (int i = 0; i < SCENES * ABLATED; i++) {
        cJSON *row = start_row(rows, i / ABLATED);
        json_set_text(row, "alpha_setting", alpha_name(ablated[i % ABLATED]).text);
        add_statistics(row, work, i / ABLATED, ablated[i % ABLATED]);
    }
    return finish_table(rows, path, error);
}

bool write_conditions(const study *work, const char *path, failure *error) {
    cJSON *rows = cJSON_CreateArray();
    for (int i = 0; i < SCENES * PRESETS; i++) {
        cJSON *row = start_row(rows, i / PRESETS);
        spread found = conditions_of(work, i / PRESETS, i % PRESETS);
        json_set_text(row, "preset", variant_name(i % PRESETS).text);
        json_set_number(row, "lowest", found.lowest);
        json_set_number(row, "lower_quartile", found.lower);
        json_set_number(row, "median", found.median);
        json_set_number(row, "upper_quartile", found.upper);
        json_set_number(row, "highest", found.highest);
    }
    return finish_table(rows, path, error);
}

bool write_sweep(const study *work, const char *path, failure *error) {
    cJSON *rows = cJSON_CreateArray();
    for (int variant = FIRST_SWEPT; variant < VARIANTS; variant++) {
        cJSON *row = start_row(rows, 0);
        json_set_number(row, "points_per_voxel", swept_capacity(variant));
        json_set_number(row, "planarity_threshold", swept_threshold(variant));
        add_statistics(row, work, 0, variant);
    }
    return finish_table(rows, path, error);
}
