// The GenZ experiments as figures.
#include "core/statistics.h"
#include "viewer/commands/genz.h"

#include <math.h>
#include <stdlib.h>

#define RANGE_REMARK                                                                               \
    "Dot and number: the median over the seeds. Line: the best to the worst seed. Left is better."

static bool export_page(painter *paint, const void *context, const char *path, failure *error) {
    return export_figure(&(figure){1200, 675, 2, 1, paint, (void *)context}, path, error);
}

static spread_page page_of(const study *work, const char *title, const char *remark,
                           spread_style style) {
    return (spread_page){phrase_of("%s (simulated; %s)", title, scope_of(work).text),
                         phrase_of("%s", remark), .style = style};
}

static bool draw_presets(const study *work, spread_page page, const char *axis_title, int statistic,
                         const char *path, failure *error) {
    for (int scene = 0; scene < SCENES; scene++) {
        spread_panel *panel = add_panel(&page, word_at(GENZ_SCENES, scene).text, axis_title);
        for (int preset = 0; preset < PRESETS; preset++) {
            add_row(panel, variant_name(preset).text,
                    page.style == BOXES ? conditions_of(work, scene, preset)
                                        : over_seeds(work, scene, preset, statistic),
                    preset == ICP_PRESET_GENZ);
        }
    }
    return export_page(paint_spreads, &page, path, error);
}

bool draw_ape(const study *work, const char *path, failure *error) {
    return draw_presets(work, page_of(work, "Absolute position error", RANGE_REMARK, RANGES),
                        "APE, RMSE (m)", APE_RMSE, path, error);
}

bool draw_rpe(const study *work, const char *path, failure *error) {
    return draw_presets(work,
                        page_of(work, "Error from one frame to the next", RANGE_REMARK, RANGES),
                        "RPE, RMSE (m)", RPE_RMSE, path, error);
}

bool draw_conditions(const study *work, const char *path, failure *error) {
    const char *remark =
        "Over all frames. Box: the middle half. Number: the median. Line: the whole range. "
        "A low value means a stable solve, not a right pose.";
    return draw_presets(work, page_of(work, "Condition number of the translation", remark, BOXES),
                        "condition number", 0, path, error);
}

bool draw_ablation(const study *work, const char *path, failure *error) {
    spread_page page =
        page_of(work, "genz with a fixed alpha",
                "Alpha 0 uses only the non-planar pairs, and 1 only the planar ones. " RANGE_REMARK,
                RANGES);
    for (int scene = 0; scene < SCENES; scene++) {
        spread_panel *panel = add_panel(&page, word_at(GENZ_SCENES, scene).text, "APE, RMSE (m)");
        for (int i = 0; i < ABLATED; i++) {
            add_row(panel, phrase_of("alpha %s", alpha_name(ablated[i]).text).text,
                    over_seeds(work, scene, ablated[i], APE_RMSE), ablated[i] == ICP_PRESET_GENZ);
        }
    }
    return export_page(paint_spreads, &page, path, error);
}

bool draw_sweep(const study *work, const char *path, failure *error) {
    spread_page page = page_of(work, "genz in straight_corridor, by its settings",
                               "A row for each planarity_threshold, with the mean alpha. Bold: the "
                               "preset's own setting. " RANGE_REMARK,
                               RANGES);
    icp_odometry_settings own = icp_odometry_preset(ICP_PRESET_GENZ, 3, ICP_INDOORS);
    for (int first = FIRST_SWEPT; first < VARIANTS; first += THRESHOLDS) {
        spread_panel *panel = add_panel(
            &page, phrase_of("points_per_voxel = %d", swept_capacity(first)).text, "APE, RMSE (m)");
        for (int variant = first; variant < first + THRESHOLDS; variant++) {
            add_row(panel,
                    phrase_of("%g (α %.3f)", swept_threshold(variant),
                              over_seeds(work, 0, variant, MEAN_ALPHA).median)
                        .text,
                    over_seeds(work, 0, variant, APE_RMSE),
                    swept_capacity(variant) == own.points_per_voxel &&
                        swept_threshold(variant) == own.registration.planarity_threshold);
        }
    }
    return export_page(paint_spreads, &page, path, error);
}

// ---- The path coloured by alpha ----------------------------------------------------------------

// Alpha mostly lies near 1, where a scale from 0 would show one colour. So each scene has its own,
// which leaves out the few low values of the first frames, when the map is still sparse.
static chart_axis alpha_axis(const trial *made) {
    double *values = allocate(made->frames, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < made->frames; i++) {
        values[count] = made->alphas[i];
        count += isnan(made->alphas[i]) ? 0 : 1;
    }
    double low = fmin(floor(50 * icp_quantile(values, count, 0.05)), 49);
    double high = fmax(ceil(50 * icp_quantile(values, count, 1)), low + 1);
    free(values);
    return (chart_axis){low / 50, .high = high / 50};
}

static void draw_coloured_path(draw_list *list, const trial *made, const char *name, area box) {
    chart_axis scale = alpha_axis(made);
    cut_bottom(&box, CHART_BELOW);
    cut_left(&box, CHART_LEFT);
    area bar = cut_right(&box, 66);
    draw_chart_title(list, &box, name);
    cut_left(&bar, 24);
    draw_chart_title(list, &bar, "alpha");
    draw_colour_bar(list, cut_right(&bar, 12), scale);
    ground_plan plan = plan_for(made->truth, made->truth);
    chart plot = plan_chart(&plan, box, "m");
    draw_axes(list, &plot, true);
    for (size_t i = 0; i < made->frames; i++) {
        draw_mark(list, plan_spot(&plan, &plot, made->truth.places[i]), DISC, 6,
                  heat_colour((made->alphas[i] - scale.low) / (scale.high - scale.low)));
    }
}

static double paint_alpha(void *context, draw_list *list, size_t frame) {
    (void)frame;
    const study *work = context;
    area rest =
        start_page(list, (spot){1200, 675},
                   "The share of planar pairs, alpha, along the path (simulated; genz, seed 1)");
    draw_page_remark(
        list, &rest,
        "Drawn on the true path, since an estimate that sticks has no length. Each scene "
        "has its own colour scale.");
    cut_top(&rest, 10);
    for (int scene = 0; scene < SCENES; scene++) {
        draw_coloured_path(list, trial_of(work, scene, ICP_PRESET_GENZ, 1),
                           word_at(GENZ_SCENES, scene).text,
                           grid_cell(rest, 2, SCENES / 2, scene, 14));
    }
    return 0;
}

bool draw_alpha(const study *work, const char *path, failure *error) {
    return export_page(paint_alpha, work, path, error);
}
