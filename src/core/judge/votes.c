// Proposes poses without a guess, by voting with pairs of points (Drost et al., 2010).
//
// The distance and angles within a pair of points with normals are the same in any pose. Take one
// source point as an anchor. If it were a certain target point, only a turn about the normal would
// be left open. Each source pair from the anchor looks up the target pairs of the same shape, and
// votes for their anchor and turn. The choice with the most votes is a proposal.
#include "core/judge/judge.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_PICKS = 400,
    DISTANCES = 32,
    ELEVATIONS = 9,
    TILTS = 4,
    SHAPES = DISTANCES * ELEVATIONS * TILTS * TILTS,
    TURNS = 32,
};

// How many points take part, by dimension. The step of distances is a share of the radius.
static const struct {
    size_t source_anchors, source_partners, target_anchors, target_partners;
    double step;
} turnout[] = {[2] = {32, 100, 128, 80, 0.1}, [3] = {48, 200, 400, 150, 0.15}};

// A point, with axes of which the first is its normal.
typedef struct {
    icp_vector point;
    icp_matrix axes;
} anchor;

typedef struct {
    uint16_t shape, turn;
} pair_feature;

typedef struct {
    const icp_judge *judge;
    double step; // of distances
    int32_t anchors[MAX_PICKS];
    size_t anchor_count;
    uint32_t starts[SHAPES + 2]; // where each shape's entries begin
    uint16_t *entries;           // anchor * TURNS + turn
} ballot;

static anchor anchor_at(const sketch *from, int32_t i, double side) {
    icp_vector normal = times(side, patch_normal(&from->scan->patches[i]));
    icp_vector across = any_perpendicular(normal);
    return (anchor){from->cloud.points[i], {normal, across, cross(normal, across)}};
}

static int bin(double share, int bins) {
    return share < 1 ? (int)(share * bins) : bins - 1;
}

// The angle of (x, y) in steps of 1 / TURNS of a full turn, good to a fifth of a degree.
static uint16_t turn_of(double x, double y) {
    double ratio = (fabs(x) - fabs(y)) / (fabs(x) + fabs(y) + 1e-300);
    double eighths = 1 - ratio * (1.25 - 0.25 * ratio * ratio);
    eighths = 2 - copysign(2 - eighths, x);
    return (uint16_t)((int)(copysign(eighths, y) * TURNS / 8 + TURNS + 0.5) % TURNS);
}

// The shape SHAPES stands for a pair that says nothing: too short, too long, or within one plane.
static pair_feature feature_of(const anchor *from, const sketch *in, int32_t partner, double step) {
    icp_vector offset = subtract(in->cloud.points[partner], from->point);
    icp_vector normal = patch_normal(&in->scan->patches[partner]);
    double distance = length(offset);
    if (!(distance > step / 2 && distance < DISTANCES * step)) {
        return (pair_feature){SHAPES, 0};
    }
    icp_vector local = times(1 / distance, apply(from->axes, offset));
    int elevation = bin(fabs(local.x + 1) / 2, ELEVATIONS);
    int own_tilt = bin(fabs(dot(normal, offset)) / distance, TILTS);
    double cosine = dot(normal, from->axes.x);
    int relative_tilt = bin(cosine * cosine, TILTS);
    if (elevation == ELEVATIONS / 2 && own_tilt == 0 && relative_tilt == TILTS - 1) {
        return (pair_feature){SHAPES, 0};
    }
    int shape = ((bin(distance / (DISTANCES * step), DISTANCES) * ELEVATIONS + elevation) * TILTS +
                 own_tilt) *
                    TILTS +
                relative_tilt;
    return (pair_feature){(uint16_t)shape, turn_of(local.y, local.z)};
}

// Sorts the target's pairs by shape, by counting.
static icp_status file_target_pairs(ballot *box, const int32_t *partners, size_t partner_count) {
    const sketch *target = &box->judge->target;
    size_t count = box->anchor_count * partner_count;
    pair_feature *features = malloc((count + 1) * sizeof *features);
    box->entries = malloc((count + 1) * sizeof *box->entries);
    if (features == NULL || box->entries == NULL) {
        free(features);
        return ICP_OUT_OF_MEMORY;
    }
    IN_PARALLEL(box->judge)
    for (size_t a = 0; a < box->anchor_count; a++) {
        anchor from = anchor_at(target, box->anchors[a], 1);
        for (size_t p = 0; p < partner_count; p++) {
            features[a * partner_count + p] = feature_of(&from, target, partners[p], box->step);
        }
    }
    for (size_t i = 0; i < count; i++) {
        box->starts[features[i].shape]++;
    }
    for (size_t shape = 1; shape <= SHAPES + 1; shape++) {
        box->starts[shape] += box->starts[shape - 1];
    }
    for (size_t a = 0, i = 0; a < box->anchor_count; a++) {
        for (size_t p = 0; p < partner_count; p++, i++) {
            box->entries[--box->starts[features[i].shape]] =
                (uint16_t)(a * TURNS + features[i].turn);
        }
    }
    free(features);
    return ICP_OK;
}

static void cast_votes(const ballot *box, const anchor *from, const int32_t *partners,
                       size_t partner_count, uint16_t *votes) {
    memset(votes, 0, box->anchor_count * TURNS * sizeof *votes);
    for (size_t p = 0; p < partner_count; p++) {
        pair_feature feature = feature_of(from, &box->judge->source, partners[p], box->step);
        uint32_t end = feature.shape < SHAPES ? box->starts[feature.shape + 1] : 0;
        for (uint32_t i = box->starts[feature.shape]; i < end; i++) {
            unsigned entry = box->entries[i];
            votes[entry / TURNS * TURNS + (entry - feature.turn) % TURNS]++;
        }
    }
}

static proposal count_votes(const ballot *box, const anchor *from, const uint16_t *votes) {
    // In 2D the only other turn about a normal is the one that flips the plane over.
    size_t stride = box->judge->dimension == 2 ? TURNS : 1;
    size_t best = 0;
    uint16_t most = 0;
    for (size_t choice = 0; choice < box->anchor_count * TURNS; choice += stride) {
        if (votes[choice] > most) {
            best = choice;
            most = votes[choice];
        }
    }
    anchor onto = anchor_at(&box->judge->target, box->anchors[best / TURNS], 1);
    icp_matrix turn =
        icp_rotation_from_vector((icp_vector){2 * PI * (double)(best % TURNS) / TURNS, 0, 0});
    icp_matrix rotation =
        icp_rotation_repair(multiply(transpose(onto.axes), multiply(turn, from->axes)));
    if (box->judge->dimension == 2) {
        rotation = icp_rotation_from_angles((icp_vector){0, 0, icp_rotation_to_angles(rotation).z});
    }
    return (proposal){{rotation, subtract(onto.point, apply(rotation, from->point))}, most};
}

static void hold_elections(const ballot *box, size_t effort, proposals *found) {
    const icp_judge *judge = box->judge;
    int32_t anchors[MAX_PROPOSALS / 2];
    int32_t partners[MAX_PICKS];
    size_t anchor_count =
        icp_pick_points(&judge->source, judge->surfaces,
                        effort * turnout[judge->dimension].source_anchors, anchors);
    size_t partner_count = icp_pick_points(&judge->source, judge->surfaces,
                                           turnout[judge->dimension].source_partners, partners);
    IN_PARALLEL(judge)
    for (size_t i = 0; i < 2 * anchor_count; i++) {
        anchor from =
            anchor_at(&judge->source, anchors[i / 2], i % 2 ? -1 : 1); // normals have no sign
        uint16_t votes[MAX_PICKS * TURNS];
        cast_votes(box, &from, partners, partner_count, votes);
        found->list[i] = count_votes(box, &from, votes);
    }
    for (size_t i = 0; i < 2 * anchor_count; i++) {
        proposal winner = found->list[i];
        if (winner.support > 0 && isfinite(length(winner.pose.translation))) {
            found->list[found->count++] = winner;
        }
    }
}

icp_status icp_propose_poses(const icp_judge *judge, size_t effort, proposals *found) {
    ballot *box = calloc(1, sizeof *box);
    if (box == NULL) {
        return ICP_OUT_OF_MEMORY;
    }
    const sketch *target = &judge->target;
    box->judge = judge;
    box->anchor_count = icp_pick_points(target, judge->surfaces,
                                        turnout[judge->dimension].target_anchors, box->anchors);
    box->step = judge->radius * turnout[judge->dimension].step;
    found->count = 0;
    found->error = box->step;

    int32_t partners[MAX_PICKS];
    size_t partner_count = icp_pick_points(target, judge->surfaces,
                                           turnout[judge->dimension].target_partners, partners);
    icp_status status = file_target_pairs(box, partners, partner_count);
    if (status == ICP_OK && box->anchor_count > 0) {
        hold_elections(box, effort, found);
    }
    free(box->entries);
    free(box);
    return status;
}
