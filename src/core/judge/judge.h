// The inside of the judge. docs/verdict.md explains its tests and what they achieve.
#ifndef CORE_JUDGE_JUDGE_H
#define CORE_JUDGE_JUDGE_H

#include "core/run.h"
#include "core/threads.h"

// The space between two parallel planes.
typedef struct {
    icp_vector normal;
    double low, high;
} slab;

enum { SLABS = 48 };

// A cloud boiled down to a few thousand evenly spread points. Averaging takes out most of the
// noise, and the judge's cost no longer depends on the size of the scans.
typedef struct {
    icp_cloud cloud;
    icp_scan *scan; // with normals
    icp_patch typical;
    float *importance;    // per point, summing to 1: how much it says about the pose
    float *attention;     // per point: how often the search for poses picks it
    icp_vector *tangents; // per point if the cloud is made of curves in 3D, else NULL
    slab hull[SLABS];     // each holds all the points

    // The same points as directions from the origin, or NULL if no sensor can have stood there.
    icp_cloud directions;
    icp_scan *view;

    // Written by icp_weigh_evidence: each point's nearest neighbour in the other sketch, with a
    // weight above 0 if it lies on that surface.
    icp_pair *pairs;
    bool *contradicted; // the point is amid the other's surfaces, but well off them
    bool *disputed;     // the same at the pose that rivals are compared with
} sketch;

// How well two sketches agree at one pose.
typedef struct {
    icp_pose pose;
    double overlap; // share of points on the other's surfaces, of the sketch with the larger share
    double unexplained;     // share of importance that is not on them
    double seen_through;    // share of importance in space that the other sensor saw to be empty
    double contradicted;    // share of importance in contradicted points
    double median_distance; // from a source point to the nearest target point
} evidence;

enum {
    MAX_EFFORT = 3,
    CANDIDATES = 8,
    ROUNDS = 2,
    MAX_CANDIDATES = ROUNDS * CANDIDATES * MAX_EFFORT
};

struct icp_judge {
    const icp_scan *full_source, *full_target;
    sketch source, target;
    int dimension, threads;
    bool surfaces;    // false for scattered landmarks, which are judged point to point
    bool curves;      // no surfaces, but wires or outlines in 3D
    double spacing;   // about the distance between neighbours in a sketch
    double noise;     // between the two sketches
    double tolerance; // how far a point may be off a surface and still be on it
    double radius;    // of the smaller cloud
    double same_pose; // poses that put the points nearer than this count as one
    evidence judged;  // the pose under judgement, after settling onto the surfaces
    bool degenerate;

    // Other poses that fit. They do not depend on the judged one, so they are searched for once.
    evidence rivals[MAX_CANDIDATES];
    size_t rival_count;
};

// A sketch is too small to share among threads, so each takes a whole sketch, anchor or pose.
static inline int team_size(const icp_judge *judge) {
    return thread_count(judge->threads,
                        judge->full_source->cloud.count + judge->full_target->cloud.count);
}

#define IN_PARALLEL(judge) OPENMP(parallel for schedule(dynamic) num_threads(team_size(judge)))

static inline icp_status first_failure(const icp_status *outcomes, size_t count) {
    icp_status status = ICP_OK;
    for (size_t i = 0; status == ICP_OK && i < count; i++) {
        status = outcomes[i];
    }
    return status;
}

static inline bool is_flat(const icp_patch *patch) {
    return has_normal(patch) && patch->thickness < 0.4 * patch->width;
}

static inline bool is_same_pose(const icp_judge *judge, icp_pose one, icp_pose other) {
    return icp_pose_distance(one, other, judge->source.scan->extent) < judge->same_pose;
}

// A point this far from a surface is off it beyond doubt.
static inline double clearance(const icp_judge *judge) {
    return 2 * judge->tolerance;
}

// What counts against a pose. A point that should have been seen weighs more than an unmatched one,
// which may only have been out of view.
static inline double misfit(const evidence *found) {
    return found->unexplained + 3 * found->seen_through;
}

// sketch.c: picks `count` or fewer points, by their attention. Returns how many.
size_t icp_pick_points(const sketch *from, bool flat_only, size_t count, int32_t *picked);

// evidence.c
icp_status icp_weigh_evidence(icp_judge *judge, icp_pose pose, evidence *found);
icp_settings icp_settling_settings(const icp_judge *judge, double reach);
icp_status icp_settle(const icp_judge *judge, icp_pose *pose); // onto the surfaces nearby
// Lets the pose settle, and weighs the evidence there.
icp_status icp_examine(icp_judge *judge, icp_pose pose, evidence *found);

// hull.c
void icp_wrap_in_slabs(sketch *made);
bool icp_within_hull(const sketch *of, icp_vector point, double margin); // at least that deep

// free_space.c: adds to the share that is seen through, and clears hidden points of contradiction.
icp_status icp_follow_sights(const icp_judge *judge, sketch *from, const sketch *onto,
                             icp_pose pose, double *seen_through);

// compare.c: how a rival stands against the pose `own`. Call icp_note_disputes first, right after
// weighing the evidence for `own`.
typedef enum { FITS_WORSE, FITS_AS_WELL, FITS_BETTER } standing;
void icp_note_disputes(icp_judge *judge);
icp_status icp_compare_poses(icp_judge *judge, const evidence *rival, const evidence *own,
                             standing *found);

// freedom.c: uses the pairs of the latest icp_weigh_evidence, which was given `pose`.
void icp_find_freedom(const icp_judge *judge, icp_pose pose, icp_diagnosis *diagnosis);
// Weighs the evidence at a pose, and says whether no motion is free there.
icp_status icp_is_held(icp_judge *judge, icp_pose pose, bool *held);
// `motion` is a shift and a turn about `centre`, which `to_turn` makes radians.
icp_free_motion icp_describe_motion(icp_vector centre, icp_matrix to_turn, twist motion);

// corner.c: uses the pairs at the judged pose.
bool icp_shares_only_a_corner(const icp_judge *judge);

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
