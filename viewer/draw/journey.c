#include "viewer/draw/journey.h"

#include "io/memory.h"
#include "run/odometry_job.h"

#include <math.h>
#include <stdlib.h>

static const pen estimate_pen = {BLUE, 3.5, false};
static const pen truth_pen = {INK, 1.6, true};

void journey_free(journey *trip) {
    free(trip->estimate.places);
    free(trip->truth.places);
    free(trip->times);
    free(trip->failures);
    for (int i = 0; i < trip->chart_count; i++) {
        free(trip->charts[i].values);
    }
}

static colour failure_colour(icp_tracking reason) {
    static const colour hues[] = {
        [ICP_SLIDING] = ORANGE, [ICP_LOST] = PURPLE, [ICP_NO_SCAN] = MUTED};
    return blend(WHITE, hues[reason], 0.4);
}

// ---- The paths ---------------------------------------------------------------------------------

// On both paths, since an estimate that is stuck has no length to mark.
static void mark_failures(draw_list *list, const journey *trip, const ground_plan *plan,
                          const chart *plot, track path) {
    size_t first = 0;
    for (size_t i = 0; i < trip->failure_count; i++) {
        failed_stretch failed = trip->failures[i];
        while (first < path.count && trip->times[first] < failed.from) {
            first++;
        }
        size_t end = first;
        while (end < path.count && trip->times[end] <= failed.to) {
            end++;
        }
        if (end > first) {
            pen band = {failure_colour(failed.reason), 14, false};
            draw_track(list, plan, plot, (track){path.places + first, end - first}, band);
            draw_mark(list, plan_spot(plan, plot, path.places[first]), DISC, 7, band.colour);
            draw_mark(list, plan_spot(plan, plot, path.places[end - 1]), DISC, 7, band.colour);
        }
    }
}

static void draw_end(draw_list *list, spot at, bool of_truth) {
    if (!of_truth) {
        draw_mark(list, at, DISC, 7, WHITE);
    }
    draw_mark(list, at, of_truth ? RING : DISC, of_truth ? 8 : 5.5, of_truth ? INK : BLUE);
}

static void draw_paths(draw_list *list, const journey *trip, const ground_plan *plan,
                       const chart *plot) {
    draw_axes(list, plot, true);
    mark_failures(list, trip, plan, plot, trip->truth);
    mark_failures(list, trip, plan, plot, trip->estimate);
    draw_track(list, plan, plot, trip->estimate,
               trip->truth.count > 0 ? estimate_pen : (pen){BLUE, 2, false});
    draw_track(list, plan, plot, trip->truth, truth_pen);
    draw_mark(list, plan_spot(plan, plot, trip->estimate.places[0]), TRIANGLE, 10, GREEN);
    draw_end(list, plan_spot(plan, plot, trip->estimate.places[trip->estimate.count - 1]), false);
    if (trip->truth.count > 0) {
        draw_end(list, plan_spot(plan, plot, trip->truth.places[trip->truth.count - 1]), true);
    }
}

static void draw_plan(draw_list *list, const journey *trip, const ground_plan *plan, area box) {
    cut_left(&box, CHART_LEFT);
    cut_right(&box, 10);
    cut_bottom(&box, CHART_BELOW);
    draw_chart_title(list, &box, "path, at equal scale");
    // At equal scale a corridor is one line, so it is drawn again with its width stretched.
    double width = fmax(plan->high.y - plan->low.y, 0.05);
    bool stretched = plan->high.x - plan->low.x > 40 * width;
    area lower = cut_bottom(&box, stretched ? 0.7 * box.height : 0);
    chart plot = plan_chart(plan, box, trip->unit);
    chart wide = plot;
    plot.across.title = stretched ? (phrase){""} : plot.across.title;
    draw_paths(list, trip, plan, &plot);
    if (stretched) {
        double middle = (plan->low.y + plan->high.y) / 2;
        cut_top(&lower, 12);
        draw_chart_title(list, &lower, "the same, stretched sideways");
        wide.box = lower;
        wide.up.low = middle - 0.65 * width;
        wide.up.high = middle + 0.65 * width;
        draw_paths(list, trip, plan, &wide);
    }
}

// Writes the name, and returns the middle of the room for its sample.
static spot draw_key(draw_list *list, area *row, const char *name) {
    type_style style = {13.5, INK, .anchor = LEFT};
    spot at = spot_in(cut_left(row, text_width(list, name, style) + 58), 0, 0.5);
    draw_text(list, shifted(at, 40, 0), name, style);
    return shifted(at, 24, 0);
}

static void draw_legend(draw_list *list, const journey *trip, area row) {
    draw_mark(list, draw_key(list, &row, "start"), TRIANGLE, 7, GREEN);
    for (int of_truth = 0; of_truth <= (trip->truth.count > 0); of_truth++) {
        spot at = draw_key(list, &row, of_truth ? "truth" : "estimate");
        draw_line(list, shifted(at, -24, 0), at, of_truth ? truth_pen : estimate_pen);
        draw_end(list, shifted(at, 2, 0), of_truth);
    }
    unsigned shown = 0;
    for (size_t i = 0; i < trip->failure_count; i++) {
        icp_tracking reason = trip->failures[i].reason;
        if (!(shown >> reason & 1U)) {
            spot at = draw_key(list, &row, word_at(TRACKING_WORDS, (int)reason).text);
            draw_box(list, (area){at.x - 18, at.y - 7, 28, 14}, failure_colour(reason), 0);
        }
        shown |= 1U << reason;
    }
}

// ---- The charts over time ----------------------------------------------------------------------

static chart_axis time_axis(const journey *trip) {
    chart_axis scale = {INFINITY, -INFINITY, .title = trip->time_title};
    for (const series *curve = trip->charts; curve < trip->charts + trip->chart_count; curve++) {
        for (size_t i = 0; i < curve->count; i++) {
            scale.low = fmin(scale.low, curve->values[i].x);
            scale.high = fmax(scale.high, curve->values[i].x);
        }
    }
    scale.high = scale.high > scale.low ? scale.high : scale.low + 1;
    return scale;
}

static chart_axis value_axis(const series *curve) {
    double highest = curve->kind == SHARES ? 1 : 1e-6;
    for (size_t i = 0; i < curve->count; i++) {
        highest = fmax(highest, curve->values[i].y);
    }
    return curve->kind == RATIOS ? decades_around(1, highest)
                                 : (chart_axis){0, .high = 1.04 * highest};
}

// Of the values that fall on one point of the width, the least and the greatest are enough.
static void draw_thinned(draw_list *list, const chart *plot, const series *curve) {
    size_t group = 1 + curve->count / (size_t)fmax(2 * plot->box.width, 1);
    spot *kept = allocate(2 * curve->count, sizeof *kept);
    size_t count = 0;
    for (size_t first = 0; first < curve->count; first += group) {
        spot least = curve->values[first];
        spot most = least;
        for (size_t i = first; i < first + group && i < curve->count; i++) {
            least = isnan(least.y) || curve->values[i].y < least.y ? curve->values[i] : least;
            most = isnan(most.y) || curve->values[i].y > most.y ? curve->values[i] : most;
        }
        kept[count++] = least.x < most.x ? least : most;
        if (least.x != most.x) {
            kept[count++] = least.x < most.x ? most : least;
        }
    }
    draw_curve(list, plot, kept, count, (pen){BLUE, group > 1 ? 1.2 : 2, false});
    free(kept);
}

static void draw_bands(draw_list *list, const journey *trip, const chart *plot) {
    for (size_t i = 0; i < trip->failure_count; i++) {
        failed_stretch failed = trip->failures[i];
        double left = fmax(chart_spot(plot, failed.from, 1).x, plot->box.x);
        double right = fmin(chart_spot(plot, failed.to, 1).x, plot->box.x + plot->box.width);
        if (left <= right) {
            draw_box(list, (area){left - 0.75, plot->box.y, right - left + 1.5, plot->box.height},
                     failure_colour(failed.reason), 0);
        }
    }
}

static void draw_series(draw_list *list, const journey *trip, const series *curve, chart plot) {
    draw_chart_title(list, &plot.box, curve->title.text);
    plot.up = value_axis(curve);
    draw_bands(list, trip, &plot);
    draw_axes(list, &plot, true);
    if (curve->kind != SCATTERED) {
        draw_thinned(list, &plot, curve);
        return;
    }
    for (size_t i = 0; i < curve->count; i++) {
        draw_mark(list, chart_spot(&plot, curve->values[i].x, curve->values[i].y), DISC, 2, BLUE);
    }
}

// The charts of a column share the time axis of the lowest.
static void draw_charts(draw_list *list, const journey *trip, area box, int columns) {
    int rows = (trip->chart_count + columns - 1) / columns;
    chart_axis time = time_axis(trip);
    cut_bottom(&box, CHART_BELOW);
    for (int i = 0; i < trip->chart_count; i++) {
        chart plot = {grid_cell(box, columns, rows, i, 12), .across = time};
        cut_left(&plot.box, CHART_LEFT - 16);
        cut_right(&plot.box, 10);
        plot.across.title = i + columns < trip->chart_count ? (phrase){""} : time.title;
        draw_series(list, trip, &trip->charts[i], plot);
    }
}

void draw_journey(draw_list *list, const journey *trip) {
    area rest = start_page(list, (spot){900, 600}, trip->title.text);
    ground_plan plan = plan_for(trip->estimate, trip->truth);
    draw_page_remark(list, &rest, trip->remark.text);
    draw_legend(list, trip, cut_top(&rest, 22));
    cut_top(&rest, 8);
    int count = trip->chart_count;
    if (count > 0 && is_narrow(&plan)) {
        draw_charts(list, trip, cut_bottom(&rest, (count > 3 ? 0.5 : 0.42) * rest.height),
                    count > 3 ? (count + 1) / 2 : count);
        cut_bottom(&rest, 6);
    } else if (count > 0) {
        draw_charts(list, trip, cut_right(&rest, 0.44 * rest.width), 1);
    }
    draw_plan(list, trip, &plan, rest);
}
