// The GenZ experiments as a page of Markdown.
#include "viewer/commands/genz.h"

static phrase range_text(spread values) {
    return phrase_of("%s to %s", short_number(values.lowest).text,
                     short_number(values.highest).text);
}

static phrase ape_cell(const study *work, int scene, int variant) {
    spread values = over_seeds(work, scene, variant, APE_RMSE);
    return work->seeds > 1
               ? phrase_of("%s (%s)", short_number(values.median).text, range_text(values).text)
               : short_number(values.median);
}

static void end_header(FILE *stream, int columns) {
    fputs("\n|", stream);
    for (int i = 0; i < columns; i++) {
        fputs("---|", stream);
    }
    fputc('\n', stream);
}

static void write_introduction(FILE *stream, const study *work) {
    fprintf(stream,
            "# The GenZ-ICP experiments on simulated scenes\n\n"
            "Every number here is from ICP Lab's own runs: %s. The paper's numbers are in\n"
            "[paper.md](paper.md). They come from real recordings and the authors' code, so only "
            "the order of\n"
            "the methods is compared.\n\n",
            scope_of(work).text);
    if (work->frames > 0 || work->seeds < 3) {
        fputs("**This is a quick run.** A comparison needs whole sequences and at least three "
              "seeds.\n\n",
              stream);
    }
    fputs(
        "Errors are in metres. The first poses are aligned, and the RPE is over one frame. Each "
        "number is\n"
        "the median over the seeds, and two within 10 % of each other count as level. Failed "
        "frames are\n"
        "those that the odometry itself reported as degenerate or lost. For any single run, give\n"
        "`experiment odometry` the arguments in [runs.csv](runs.csv).\n\n"
        "## APE and RPE\n\n![APE of each preset](ape.png)\n\n![RPE of each preset](rpe.png)\n\n",
        stream);
}

static void write_scene(FILE *stream, const study *work, int scene) {
    fprintf(stream,
            "### %s\n\n| Preset | APE mean | max | RMSE | std | RMSE over seeds "
            "| RPE mean | max | RMSE | std | RMSE over seeds | Failed frames |",
            word_at(GENZ_SCENES, scene).text);
    end_header(stream, 12);
    for (int preset = 0; preset < PRESETS; preset++) {
        fprintf(stream, "| `%s` |", variant_name(preset).text);
        for (int first = APE_MEAN; first <= RPE_MEAN; first += RPE_MEAN) {
            for (int i = first; i < first + RPE_MEAN; i++) {
                fprintf(stream, " %s |",
                        short_number(over_seeds(work, scene, preset, i).median).text);
            }
            fprintf(stream, " %s |",
                    range_text(over_seeds(work, scene, preset, first + APE_RMSE)).text);
        }
        fprintf(stream, " %.0f %% |\n", 100 * over_seeds(work, scene, preset, FAILED_SHARE).median);
    }
    fputc('\n', stream);
    write_order(stream, work, scene);
}

static void write_alphas(FILE *stream, const study *work) {
    fputs("## A fixed alpha\n\n![APE by alpha](ablation.png)\n\nThe APE's RMSE of `genz`, by "
          "`alpha`:\n\n| Scene |",
          stream);
    for (int i = 0; i < ABLATED; i++) {
        fprintf(stream, " %s |", alpha_name(ablated[i]).text);
    }
    fputs(" Mean adaptive alpha |", stream);
    end_header(stream, ABLATED + 2);
    for (int scene = 0; scene < SCENES; scene++) {
        fprintf(stream, "| %s |", word_at(GENZ_SCENES, scene).text);
        for (int i = 0; i < ABLATED; i++) {
            fprintf(stream, " %s |", ape_cell(work, scene, ablated[i]).text);
        }
        fprintf(stream, " %.3f |\n", over_seeds(work, scene, ICP_PRESET_GENZ, MEAN_ALPHA).median);
    }
    fputc('\n', stream);
    write_ablation_finding(stream, work);
    fputs("![The path coloured by alpha](alpha.png)\n\n", stream);
}

static void write_settings(FILE *stream, const study *work) {
    fputs("## Planarity threshold and points per voxel\n\n![APE by setting](sweep.png)\n\n"
          "The APE's RMSE of `genz` in straight_corridor, with a column for each "
          "`planarity_threshold`:\n\n"
          "| `points_per_voxel` |",
          stream);
    for (int i = 0; i < THRESHOLDS; i++) {
        fprintf(stream, " %g |", swept_threshold(FIRST_SWEPT + i));
    }
    end_header(stream, THRESHOLDS + 1);
    for (int first = FIRST_SWEPT; first < VARIANTS; first += THRESHOLDS) {
        fprintf(stream, "| %d |", swept_capacity(first));
        for (int i = 0; i < THRESHOLDS; i++) {
            fprintf(stream, " %s |", ape_cell(work, 0, first + i).text);
        }
        fputc('\n', stream);
    }
    fputc('\n', stream);
    write_sweep_finding(stream, work);
}

bool write_report(const study *work, const char *path, failure *error) {
    output_file file;
    if (!output_open(path, &file, error)) {
        return false;
    }
    write_introduction(file.stream, work);
    for (int scene = 0; scene < SCENES; scene++) {
        write_scene(file.stream, work, scene);
    }
    write_alphas(file.stream, work);
    fputs("## Condition number\n\n![Condition number of each preset](condition.png)\n\n"
          "This is the ratio of the greatest to the least eigenvalue of the Hessian's translation "
          "block.\n"
          "Point-to-point has 1 even where it is stuck, so it measures stability and not "
          "accuracy.\n\n",
          file.stream);
    write_condition_finding(file.stream, work);
    write_settings(file.stream, work);
    return output_commit(&file, error);
}
