// What the GenZ experiments show, in sentences that follow from the numbers.
#include "run/odometry_job.h"
#include "viewer/commands/genz.h"

#include <math.h>

#define CLEAR_RATIO 1.1 // values nearer to each other than this count as level

typedef enum { LOWER, LEVEL, HIGHER } comparison;

// A run without a figure counts as the worst.
static double ape_of(const study *work, int scene, int variant) {
    double median = over_seeds(work, scene, variant, APE_RMSE).median;
    return isnan(median) ? INFINITY : median;
}

static comparison compare(double first, double second) {
    if (CLEAR_RATIO * first < second) {
        return LOWER;
    }
    return first > CLEAR_RATIO * second ? HIGHER : LEVEL;
}

static void write_ranking(FILE *stream, const study *work, int scene) {
    int order[PRESETS];
    for (int preset = 0; preset < PRESETS; preset++) {
        int place = preset;
        for (; place > 0 && ape_of(work, scene, order[place - 1]) > ape_of(work, scene, preset);
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = preset;
    }
    fputs("By the APE's RMSE, the best first:", stream);
    for (int i = 0; i < PRESETS; i++) {
        fprintf(stream, " `%s`%c", variant_name(order[i]).text, i + 1 < PRESETS ? ',' : '.');
    }
}

// Returns whether ours differs from the paper, which has `better` ahead.
static bool write_difference(FILE *stream, const study *work, int scene, int better, int worse) {
    comparison found = compare(ape_of(work, scene, better), ape_of(work, scene, worse));
    if (found == LOWER) {
        return false;
    }
    fprintf(stream, "\n- The paper has `%s` ahead of `%s`. Here ", variant_name(better).text,
            variant_name(worse).text);
    bool apart = over_seeds(work, scene, better, APE_RMSE).lowest >
                 over_seeds(work, scene, worse, APE_RMSE).highest;
    const char *certainty = apart ? ", on every seed" : ", though the seeds overlap";
    fprintf(stream, "%s (%s against %s m)%s.", found == LEVEL ? "they are level" : "it is behind",
            short_number(ape_of(work, scene, better)).text,
            short_number(ape_of(work, scene, worse)).text,
            found == HIGHER && work->seeds > 1 ? certainty : "");
    return true;
}

void write_order(FILE *stream, const study *work, int scene) {
    write_ranking(stream, work, scene);
    ranking paper = paper_rankings[scene];
    if (paper.presets == NULL) {
        fputs("\n\nThe paper ranks these methods in no such scene.\n\n", stream);
        return;
    }
    fprintf(stream, "\n\nCompared with the paper's order %s:\n", paper.where);
    int pairs = 0;
    int differences = 0;
    const char *rest = paper.presets;
    for (phrase better; take_word(&rest, &better);) {
        const char *later = rest;
        for (phrase worse; take_word(&later, &worse); pairs++) {
            differences +=
                write_difference(stream, work, scene, word_index(PRESET_WORDS, better.text),
                                 word_index(PRESET_WORDS, worse.text));
        }
    }
    fprintf(stream, "\n- The order is the paper's in %d of %d pairs.\n\n", pairs - differences,
            pairs);
}

// One line for each outcome that some scene has.
static void list_scenes(FILE *stream, const comparison *found, int scenes,
                        const char *const openings[3]) {
    for (comparison outcome = LOWER; outcome <= HIGHER; outcome++) {
        phrase names = {""};
        for (int scene = 0; scene < scenes; scene++) {
            if (found[scene] == outcome) {
                append(&names, "%s%s", names.text[0] ? ", " : "", word_at(GENZ_SCENES, scene).text);
            }
        }
        if (names.text[0] != '\0') {
            fprintf(stream, "- %s: %s.\n", openings[outcome], names.text);
        }
    }
    fputc('\n', stream);
}

void write_ablation_finding(FILE *stream, const study *work) {
    comparison found[SCENES];
    for (int scene = 0; scene < SCENES; scene++) {
        found[scene] = compare(ape_of(work, scene, ICP_PRESET_GENZ),
                               ape_of(work, scene, ICP_PRESET_GENZ_FIXED_ALPHA));
    }
    fputs("The paper finds the adaptive alpha better than a fixed 0.5. Here it is:\n\n", stream);
    list_scenes(stream, found, SCENES,
                (const char *[]){"Better, as in the paper", "Level, unlike in the paper",
                                 "Worse, unlike in the paper"});
}

void write_condition_finding(FILE *stream, const study *work) {
    static const int others[] = {ICP_PRESET_POINT_TO_PLANE, ICP_PRESET_ZHANG};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        comparison found[CORRIDORS];
        for (int scene = 0; scene < CORRIDORS; scene++) {
            found[scene] = compare(conditions_of(work, scene, ICP_PRESET_GENZ).median,
                                   conditions_of(work, scene, others[i]).median);
        }
        fprintf(stream, "Against `%s`, the median of `genz` is:\n\n", variant_name(others[i]).text);
        list_scenes(stream, found, CORRIDORS,
                    (const char *[]){"Lower, as in the paper's corridors",
                                     "Level, unlike in the paper's corridors",
                                     "Higher, unlike in the paper's corridors"});
    }
}

void write_sweep_finding(FILE *stream, const study *work) {
    int best = FIRST_SWEPT;
    int worst = FIRST_SWEPT;
    for (int variant = FIRST_SWEPT; variant < VARIANTS; variant++) {
        best = ape_of(work, 0, variant) < ape_of(work, 0, best) ? variant : best;
        worst = ape_of(work, 0, variant) > ape_of(work, 0, worst) ? variant : worst;
    }
    int near = 0;
    for (int variant = FIRST_SWEPT; variant < VARIANTS; variant++) {
        near += ape_of(work, 0, variant) <= 2 * ape_of(work, 0, best);
    }
    fprintf(stream,
            "- Best: `%s`, with %s m.\n- Worst: `%s`, with %s m.\n- The preset's own setting gives "
            "%s m.\n"
            "- Within twice the best: %d of %d settings.\n",
            variant_name(best).text, short_number(ape_of(work, 0, best)).text,
            variant_name(worst).text, short_number(ape_of(work, 0, worst)).text,
            short_number(ape_of(work, 0, ICP_PRESET_GENZ)).text, near, VARIANTS - FIRST_SWEPT);
}
