// What a lab is made of. labs/ in this folder has one file for each.
#ifndef GRADE_LAB_H
#define GRADE_LAB_H

#include "core/algebra.h"
#include "core/statistics.h"
#include "grade/mistakes.h"
#include "grade/values.h"

enum { MAX_QUESTIONS = 6, MAX_MISTAKES = 12 };

typedef struct {
    value arguments[MAX_ARGUMENTS];
    int dimension;
    value expected;

    // For an answer that is judged against the truth.
    icp_pose truth;
    icp_vector free;   // a direction along which the clouds fix nothing, or zero
    double most_slide; // along `free`, from the truth
    bool half_turn;    // the target looks the same when turned by 180 degrees about its origin
} question;

typedef struct lab lab;
typedef struct stage stage;
typedef struct conversation conversation;

// Works out answers. With `borrowed` set, the student's code answers for that stage.
typedef struct {
    const lab *lab;
    pool *memory;
    int dimension;
    const stage *borrowed;
    conversation *student;
} solver;

// Makes up question number `number`. Returning false throws it away, and another is drawn.
typedef bool question_maker(solver *with, random_stream *random, int number, question *made);
typedef value reference(solver *with, const value *arguments, mistake slip);
typedef bool answer_judge(const question *asked, value given, phrase *why);

// Recognises a mistake that does not always give the same answer.
typedef bool resemblance(const question *asked, value given, mistake slip);

struct stage {
    const char *name; // NULL ends a table
    double points;
    const char *arguments;
    char result;            // kinds, as in values.h
    bool is_leaderboard;    // runs on the student's own code alone, and is ranked
    bool is_loop;           // its result is a history, whose first step must be the reference's
    int threshold_argument; // the place of its gate's thresholds, or 0 if it has no gate
    int dimension, questions;
    question_maker *make;
    reference *solve;
    mistake mistakes[MAX_MISTAKES];
    answer_judge *judge;    // NULL: the answer must equal the reference's
    resemblance *resembles; // or NULL
    const char *shown_by;   // the stage whose poses show a fault in this one, or NULL
};

struct lab {
    const char *name, *title;
    const stage *stages; // NULL for the lab without programming
    bool has_given_code;
};

extern const lab *const all_labs[]; // ends with NULL
extern const lab why_icp_fails_lab, known_pairs_lab, loop_lab, robust_lab, point_to_plane_lab,
    genz_lab, kd_tree_lab, odometry_lab;

// lab.c
const lab *find_lab(const char *name, failure *error);
const stage *find_stage(const lab *course, const char *name); // or NULL
value use(solver *with, const char *stage_name, const value *arguments);

// scenes.c: the data of the questions.
icp_vector random_offset(random_stream *random, int dimension, double reach);
icp_pose random_motion(random_stream *random, int dimension, double degrees, double reach);
value scattered_points(solver *with, random_stream *random, size_t count, double reach);
value moved_points(solver *with, value points, icp_pose pose);
value noisy_points(solver *with, random_stream *random, value points, double noise);
value flat_patch(solver *with, random_stream *random, size_t count, double thinness, double reach);
value room_outline(solver *with, random_stream *random, size_t count);
void ask_about_room(solver *with, random_stream *random, value room, size_t outliers,
                    question *made);
icp_pose near_truth(const question *asked, random_stream *random, double degrees, double reach);

typedef enum { ENDLESS, WITH_DOOR, CLOSED } corridor_kind;
void ask_about_corridor(solver *with, random_stream *random, corridor_kind kind, question *made);

// Laser scans from each pose of a path along the x axis. Doors stand open up to x = `last_door`.
value corridor_scans(solver *with, random_stream *random, value path, double last_door);

// steps.c: what several references share.
icp_vector mean_of(value points);
icp_matrix scatter_of(value points, mistake slip);
value nearest_points(solver *with, value points, value target);
value picked_points(solver *with, value from, value indices);
value pair_distances(solver *with, value points, value partners);
icp_pose fit_pairs(value points, value partners, const double *weights, int dimension,
                   mistake slip);
icp_pose composed(icp_pose step, icp_pose before, mistake slip);
icp_pose pose_of_step(const double step[3], mistake slip);
void add_term(double sums[12], const double row[4], double weight);
icp_vector eigenvector(icp_matrix symmetric, int size, int rank,
                       double *eigenvalue); // rank 0: the smallest

// The pairs within the threshold, for a loop whose arguments begin source, target, start,
// threshold.
typedef struct {
    value points, partners, indices;
} gated_pairs;
gated_pairs pairs_within(solver *with, const value *arguments, value points, mistake slip);

// Runs a loop whose arguments begin source, target, start. `points` is the source at the pose so
// far.
typedef icp_pose step_rule(solver *with, const value *arguments, value points, mistake slip);
value iterate(solver *with, const value *arguments, step_rule *rule, mistake slip);
icp_pose plain_icp(solver *with, const value *clouds, icp_pose start, double threshold);

// loops.c: what is asked of a loop besides its last pose.
bool judge_first_step(const question *asked, value given, phrase *why);
bool is_fair_to_loops(solver *with, const stage *asked, const question *posed);

// judges.c
bool same_values(value first, value second, char kind);
answer_judge judge_against_truth, judge_fit, judge_either_sign, judge_motions;
bool are_nearest(value queries, value points, value expected, value given, phrase *why);

// The motion that ends at this pose of a trajectory, in the frame of the pose before.
icp_pose motion_to(value trajectory, size_t place);

// The first pose that the two trajectories reach by different motions, or their count if none.
size_t first_wrong_motion(value expected, value given);

#endif
