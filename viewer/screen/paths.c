// A sequence's trajectory beside the truth, and the stretches where the odometry failed.
#include "viewer/screen/screen.h"

colour tracking_colour(icp_tracking tracking) {
    static const colour colours[] = {GREEN, PURPLE, RED, MUTED};
    return colours[tracking];
}

static size_t end_of_stretch(const sequence *series, size_t first, size_t limit) {
    size_t end = first;
    while (end < limit && series->scans[end].tracking == series->scans[first].tracking) {
        end++;
    }
    return end;
}

void draw_failed_stretches(draw_list *list, const sequence *series, area box, double opacity) {
    double step = box.width / fmax((double)series->total - 1, 1);
    for (size_t first = 0, end = 0; first < series->count; first = end) {
        end = end_of_stretch(series, first, series->count);
        double left = fmax(step * ((double)first - 0.5), 0);
        double right = fmin(step * ((double)end - 0.5), box.width);
        if (series->scans[first].tracking != ICP_TRACKED) {
            draw_box(list, (area){box.x + left, box.y, fmax(right - left, 1.5), box.height},
                     blend(WHITE, tracking_colour(series->scans[first].tracking), opacity), 0);
        }
    }
}

// Thousands of poses may fall on one pixel, so those too near to the last are passed over.
static void draw_path(const stage *on, const sequence *series, size_t first, size_t end, bool truth,
                      pen stroke) {
    spot from = {NAN, NAN};
    for (size_t i = first; i < end; i++) {
        const typed_pose *known = &series->scans[i].truth;
        spot to = project(&on->view, (truth ? known->pose : pose_of_scan(series, i)).translation);
        bool near = fabs(to.x - from.x) + fabs(to.y - from.y) < 3 && i + 1 < end;
        if (!near && (known->given || !truth)) {
            draw_line(on->list, from, to, stroke);
            from = to;
        }
    }
}

// A disc marks each start too, since a failed stretch may well seem to stand still.
static void draw_failures(const stage *on, const sequence *series, size_t limit) {
    for (size_t first = 0, end = 0; first < limit; first = end) {
        end = end_of_stretch(series, first, limit);
        colour halo = blend(WHITE, tracking_colour(series->scans[first].tracking), 0.75);
        if (series->scans[first].tracking != ICP_TRACKED) {
            draw_mark(on->list, project(&on->view, pose_of_scan(series, first).translation), DISC,
                      6, halo);
            draw_path(on, series, first, end, false, (pen){halo, 12, false});
        }
    }
}

static spot draw_sensor(const stage *on, icp_pose pose, colour ink) {
    spot at = project(&on->view, pose.translation);
    icp_vector ahead = {34 / on->view.scale, 0, 0};
    draw_mark(on->list, at, DISC, 8.5, WHITE);
    draw_arrow(on->list, at, project(&on->view, transform(pose, ahead)), (pen){ink, 3, false});
    draw_mark(on->list, at, DISC, 6.5, ink);
    return at;
}

void draw_paths(const stage *on, const sequence *series, size_t scan) {
    const typed_pose *truth = &series->scans[scan].truth;
    bool with_truth = has_layer(on, TRUTH_LAYER);
    draw_failures(on, series, scan + 1);
    if (with_truth) {
        draw_path(on, series, 0, scan + 1, true, (pen){TRUE_PATH, 7, false});
    }
    draw_path(on, series, 0, scan + 1, false, (pen){BROWN, 3, false});
    if (with_truth && truth->given) {
        draw_label(on, shifted(draw_sensor(on, truth->pose, MUTED), 0, 24), "truth", MUTED, 0);
    }
    draw_label(on, shifted(draw_sensor(on, on->now.pose, BROWN), 0, -24), "estimate", BROWN, 0);
}
