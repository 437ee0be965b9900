// How far an estimated trajectory is from the truth. Nothing here reads, writes or prints.
// A function that returns a bool returns false only when memory runs out. Undefined numbers are
// NaN.
#ifndef EVALUATE_EVALUATE_H
#define EVALUATE_EVALUATE_H

#include "core/icplab.h"

// ---- timeline.c: finding a time among times in any order ---------------------------------------

typedef struct {
    double time;
    size_t row;
} stamp;

typedef struct {
    stamp *stamps; // in order of time, and each time once, with the first row that has it
    size_t count;
    size_t place; // where the last search ended, and so where the next one starts
} timeline;

// Of at least one time. The caller frees `stamps`.
bool make_timeline(const double *stamps, size_t count, timeline *line);

// The stamps on either side of a time. Both are the same at a stamp, and beyond either end.
void stamps_around(timeline *line, double time, stamp *before, stamp *after);
stamp nearest_stamp(timeline *line, double time); // the first row on a tie

// ---- association.c: which pose goes with which -------------------------------------------------

typedef struct {
    size_t estimate, truth;
} row_pair;

typedef struct {
    const icp_trajectory *estimate, *truth;
    row_pair *rows; // the caller frees them
    size_t count;
} matches;

static inline const icp_pose *estimate_at(const matches *paired, size_t i) {
    return &paired->estimate->poses[paired->rows[i].estimate];
}

static inline const icp_pose *truth_at(const matches *paired, size_t i) {
    return &paired->truth->poses[paired->rows[i].truth];
}

bool match_by_row(const icp_trajectory *estimate, const icp_trajectory *truth, matches *paired);

// Each pose of the leading trajectory, in its order, takes the nearest in time of the other.
bool match_by_time(const icp_trajectory *estimate, const icp_trajectory *truth, bool truth_leads,
                   double tolerance, matches *paired);

// ---- alignment.c: one motion for the whole estimate --------------------------------------------

// A position p becomes R (scale p) + t.
typedef struct {
    icp_pose motion;
    double scale;
} similarity;

icp_pose apply_similarity(const similarity *by, icp_pose pose);
similarity align_first_poses(const matches *paired);

typedef enum { STILL_PATH, STRAIGHT_PATH, BENT_PATH } path_shape;

typedef struct {
    similarity rigid, scaled;
    path_shape estimate_shape, truth_shape;
    double width;    // of the shape that the paths share, as a share of its length
    double likeness; // 1 if the paths have one shape, and near 0 if they are unrelated
    bool planar;     // every z is 0, and so the fit stays in that plane
    bool mirrored;   // planar, and turning the plane over would fit better
} path_fit;

// Umeyama's least-squares fit of the positions.
path_fit fit_paths(const matches *paired);

// Compares motions as each sensor sees its own, which no choice of world frame changes.
typedef struct {
    double agreement, best_agreement;       // cosines: as they are, and after the best fixed turn
    double turn;                            // that turn's angle
    double size;                            // the estimate's motions over the truth's
    double estimate_turning, truth_turning; // the largest angle of one motion
} motion_comparison;

motion_comparison compare_motions(const matches *paired);

// ---- errors.c: APE and RPE ---------------------------------------------------------------------

typedef struct {
    double *translation, *rotation;
    size_t *rows; // the match at which each error ends; of relations, the relation
    size_t count;
} error_list;

bool reserve_errors(size_t capacity, error_list *errors);
void add_error(error_list *errors, size_t row, icp_pose first, icp_pose second);
void error_list_free(error_list *errors);

// The pose of `to` as seen from `from`.
icp_pose motion_between(const icp_pose *from, const icp_pose *to);

// The length of the path up to each match, for the caller to free; NULL without memory.
double *path_lengths(const matches *paired, bool of_truth);

bool absolute_errors(const matches *paired, const similarity *alignment, error_list *errors);
double position_error(const matches *paired, const similarity *alignment, size_t i);

typedef struct {
    double delta;
    bool is_length;   // else a number of matches
    bool along_truth; // where a length is measured
    bool all_pairs;   // one starts at every pose; else each starts where the last ended
} spacing;

bool relative_errors(const matches *paired, double scale, spacing step, error_list *errors);

typedef struct {
    double rmse, mean, median, std, min, max; // std divides by the count
} error_summary;

// Of at least one value. Reorders the values.
error_summary summarize(double *values, size_t count);

// ---- benchmarks.c: the scores that data sets define --------------------------------------------

typedef struct {
    size_t segments;
    double translation, rotation; // per unit of length
} kitti_error;

bool kitti_relative_error(const matches *paired, kitti_error *drift);

#define HILTI_TOLERANCE 2.0 // seconds
enum { HILTI_BANDS = 4 };

typedef struct {
    double score;               // from 0 to 100
    size_t within[HILTI_BANDS]; // control points under 1 cm, and from there to 3, 6 and 10 cm
} hilti_score;

// Every pose of the truth is a control point, matched or not.
hilti_score score_hilti(const matches *paired);

typedef struct {
    error_list errors;
    size_t interpolated; // relations with a time that no pose is within the tolerance of
    double widest_gap;   // between two poses that such a time fell between
} relation_errors;

// Relation i is the true motion from relations->times[i] to end_times[i]. One that reaches beyond
// the estimate by more than the tolerance is left out.
bool compare_relations(const icp_trajectory *estimate, const icp_trajectory *relations,
                       const double *end_times, double tolerance, relation_errors *found);

#endif
