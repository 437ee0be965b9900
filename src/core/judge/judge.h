// The inside of the judge. docs/verdict.md explains its tests and what they achieve.
#ifndef CORE_JUDGE_JUDGE_H
#define CORE_JUDGE_JUDGE_H

#include "core/run.h"

// A cloud boiled down to a few thousand evenly spread points. Averaging takes out most of the
// noise, and the judge's cost no longer depends on the size of the scans.
typedef struct {
    icp_cloud cloud;
    icp_scan *scan; // with normals
    icp_patch typical;
    float *importance; // per point, summing to 1: how much it says about the pose

    // The same points as directions from the origin, or NULL if no sensor can have stood there.
    icp_cloud directions;
    icp_scan *view;

    // Written by icp_weigh_evidence: each point's nearest neighbour in the other sketch, with a
    // weight above 0 if it lies on that surface.
    icp_pair *pairs;
} sketch;

// How well two sketches agree at one pose.
typedef struct {
    icp_pose pose;
    double overlap; // share of points on the other's surfaces, of the sketch with the larger share
    double unexplained;     // share of importance that is not on them
    double seen_through;    // share of importance in space that the other sensor saw to be empty
    double median_distance; // from a source point to the nearest target point
} evidence;

enum { MAX_EFFORT = 3, CANDIDATES = 8, MAX_CANDIDATES = CANDIDATES * MAX_EFFORT };

struct icp_judge {
    const icp_scan *full_source, *full_target;
    sketch source, target;
    int dimension, threads;
    bool surfaces;    // false for scattered landmarks, which are judged point to point
    double spacing;   // about the distance between neighbours in a sketch
    double noise;     // between the two sketches
    double tolerance; // how far a point may be off a surface and still be on it
    double radius;    // of the smaller cloud
    evidence judged;  // the pose under judgement, after settling onto the surfaces
    bool degenerate;

    // Other poses that fit. They do not depend on the judged one, so they are searched for once.
    evidence rivals[MAX_CANDIDATES];
    size_t rival_count;
};

static inline bool is_flat(const icp_patch *patch) {
    return has_normal(patch) && patch->thickness < 0.4 * patch->width;
}

// What counts against a pose. A point that should have been seen weighs more than an unmatched one,
// which may only have been out of view.
static inline double misfit(const evidence *found) {
    return found->unexplained + 3 * found->seen_through;
}

// sketch.c: picks `count` or fewer points, the important ones more often. Returns how many.
size_t icp_pick_points(const sketch *from, bool flat_only, size_t count, int32_t *picked);

// evidence.c
icp_status icp_weigh_evidence(icp_judge *judge, icp_pose pose, evidence *found);
icp_settings icp_settling_settings(const icp_judge *judge, double reach);
// Lets the pose settle onto the surfaces nearby, and weighs the evidence there.
icp_status icp_examine(icp_judge *judge, icp_pose pose, evidence *found);

// free_space.c
icp_status icp_add_seen_through(const icp_judge *judge, const sketch *from, const sketch *onto,
                                icp_pose pose, double *share);

// freedom.c: uses the pairs of the latest icp_weigh_evidence, which was given `pose`.
void icp_find_freedom(const icp_judge *judge, icp_pose pose, icp_diagnosis *diagnosis);

// votes.c: rough poses under which parts of the sketches match, and how far off they may be.
// An effort of 1 is enough to find most rivals. A search for the pose itself takes the most.
enum { MAX_PROPOSALS = 128 * MAX_EFFORT };
typedef struct {
    icp_pose pose;
    double support;
} proposal;
typedef struct {
    proposal list[MAX_PROPOSALS];
    size_t count;
    double error;
} proposals;
icp_status icp_propose_poses(const icp_judge *judge, size_t effort, proposals *found);

// search.c: distinct poses at which the sketches fit, the best first.
icp_status icp_search_poses(icp_judge *judge, size_t effort, evidence candidates[MAX_CANDIDATES],
                            size_t *count);

#endif
