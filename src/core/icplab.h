// libicplab: point-cloud registration in 2D and 3D, one iteration at a time.
//
// Lengths are in any one unit and angles in radians. 2D is the plane z = 0. A pose maps source
// points into the target's frame: x = R p + t. Nothing here prints, exits or keeps global state.
#ifndef ICPLAB_H
#define ICPLAB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__ELF__) || defined(__APPLE__)
#pragma GCC visibility push(default) // the library exports what is declared here, and nothing else
#endif

#define ICP_VERSION "0.2.0"

enum { ICP_MAX_POINTS = 100000000, ICP_MAX_NEIGHBORS = 100, ICP_MAX_STAGES = 16 };

typedef enum { ICP_OK, ICP_OUT_OF_MEMORY, ICP_BAD_ARGUMENT } icp_status;

// ---- Poses -------------------------------------------------------------------------------------

typedef struct {
    double x, y, z;
} icp_vector;

typedef struct {
    icp_vector x, y, z; // the rows
} icp_matrix;

typedef struct {
    icp_matrix rotation;
    icp_vector translation;
} icp_pose;

icp_pose icp_pose_identity(void);
icp_pose icp_pose_inverse(icp_pose pose);
icp_pose icp_pose_compose(icp_pose second, icp_pose first);
icp_vector icp_pose_apply(icp_pose pose, icp_vector point);

// Turns about `centre`, then shifts.
icp_pose icp_pose_about(icp_vector centre, icp_matrix rotation, icp_vector shift);

// Angles are (roll, pitch, yaw), with R = Rz(yaw) Ry(pitch) Rx(roll). 2D has only a yaw.
icp_matrix icp_rotation_from_angles(icp_vector angles);
icp_vector icp_rotation_to_angles(icp_matrix rotation);

// A turn by the vector's length about its direction.
icp_matrix icp_rotation_from_vector(icp_vector turn);
icp_vector icp_rotation_to_vector(icp_matrix rotation);

// The angle of the turn from one rotation to the other, in [0, pi].
double icp_rotation_difference(icp_matrix first, icp_matrix second);

// The rotation nearest to a matrix that is almost one.
icp_matrix icp_rotation_repair(icp_matrix almost);

// Poses of a sensor, each from its frame to the world's. Both lists come from malloc.
typedef struct {
    icp_pose *poses;
    double *times; // seconds; NULL if there are none
    size_t count;
} icp_trajectory;

void icp_trajectory_free(icp_trajectory *trajectory);

// The pose after this share of a motion at constant speed and rate of turn: Exp(share Log motion).
icp_pose icp_pose_share(icp_pose motion, double share);

// ---- Clouds ------------------------------------------------------------------------------------

// Coordinates must be finite. The points are the caller's, and may lie anywhere. A cloud that the
// library made is released by icp_cloud_free.
typedef struct {
    icp_vector *points;
    size_t count;
    int dimension; // 2 or 3
} icp_cloud;

void icp_cloud_free(icp_cloud *cloud);
icp_vector icp_cloud_centroid(const icp_cloud *cloud);

typedef struct {
    icp_vector low, high;
} icp_box;

icp_box icp_cloud_box(const icp_cloud *cloud);

// Places where many points coincide, as when a sensor writes (0, 0, 0) for "no return".
enum { ICP_MAX_PILES = 8 };
typedef struct {
    icp_vector places[ICP_MAX_PILES];
    int count;
    size_t left_out; // set by icp_cloud_downsample
} icp_piles;

icp_piles icp_cloud_find_piles(const icp_cloud *cloud);

// Where most of a cloud is, from medians, which a few wild points cannot move.
typedef struct {
    icp_vector centre;
    double radius; // half of the points lie within it; positive unless all points coincide
} icp_extent;

icp_extent icp_cloud_extent(const icp_cloud *cloud, const icp_piles *ignored); // or NULL

// About how far apart two poses put the points of a cloud.
double icp_pose_distance(icp_pose a, icp_pose b, icp_extent source);

// Makes a new cloud of the centroid of each voxel floor(p / size), in order of first appearance;
// with size = 0, of every point. Points in `piles` (which may be NULL) are left out and counted
// there.
icp_status icp_cloud_downsample(const icp_cloud *cloud, double size, icp_piles *piles,
                                icp_cloud *result);

// ---- Scans: clouds made ready for registration
// ---------------------------------------------------

// The surface around one point, from the covariance of its nearest neighbours.
typedef struct {
    float normal[3]; // unit, of either sign; zero where the neighbours define no plane (2D: line)
    float thickness; // standard deviation of the neighbours along the normal
    float width;     // the same along the narrowest direction within the surface
    float variation; // thickness^2 / total variance: 0 on a plane, at most 1 / dimension
    float support;   // distance to the fifth nearest point, the point itself being the first
} icp_patch;

typedef struct icp_scan icp_scan;

// Builds the search tree. The scan borrows the cloud's points, which must outlive it unchanged.
// Wherever `threads` appears, 0 means all cores, and the result does not depend on it.
icp_status icp_scan_create(const icp_cloud *cloud, int threads, icp_scan **scan);
void icp_scan_destroy(icp_scan *scan);
const icp_cloud *icp_scan_cloud(const icp_scan *scan);

// `neighbors` counts the point itself. Points that tie with the last neighbour are all used.
icp_status icp_scan_estimate_normals(icp_scan *scan, int neighbors, int threads);
const icp_patch *icp_scan_patches(const icp_scan *scan); // one per point, or NULL before that

// The medians of all but the normal over a sample of the scan's patches: how finely it is sampled,
// how noisy it is, and whether it has surfaces at all.
icp_status icp_scan_typical_patch(const icp_scan *scan, int neighbors, icp_patch *typical);

typedef struct {
    int32_t target; // index of the nearest target point; -1 if too far
    float distance; // infinite if too far
    float weight;   // from the robust kernel; 0 unless accepted
    bool trimmed;
    bool planar; // GenZ's class
} icp_pair;

static inline bool icp_pair_accepted(const icp_pair *pair) {
    return pair->target >= 0 && !pair->trimmed;
}

// Sets `target` and `distance` of one pair per source point, moved by `pose`: the nearest target
// point (the lowest index on a tie) within `reach`. On entry each `target` is a guess or -1: good
// guesses make the search faster and never change its answer.
void icp_scan_find_nearest(const icp_scan *target, const icp_scan *source, icp_pose pose,
                           double reach, int threads, icp_pair *pairs);

// The instruction set of the vector kernels here: "avx512", "avx2" or "baseline". The environment
// variable ICPLAB_INSTRUCTIONS can name a narrower one. All give the same results.
const char *icp_instruction_set(void);

// ---- Registration
// --------------------------------------------------------------------------------

typedef enum {
    ICP_POINT_TO_POINT,
    ICP_POINT_TO_PLANE,
    ICP_SYMMETRIC,
    ICP_GICP,
    ICP_VGICP,
    ICP_GENZ
} icp_method;
#define ICP_METHOD_NAMES "point_to_point point_to_plane symmetric gicp vgicp genz"

typedef enum { ICP_NO_KERNEL, ICP_HUBER, ICP_CAUCHY, ICP_GEMAN_MCCLURE, ICP_TUKEY } icp_kernel;

typedef enum { ICP_NO_DEGENERACY_HANDLING, ICP_REMAP, ICP_XICP, ICP_SNAP } icp_degeneracy;

// The six ways to move, in the order of a twist. 2D has x, y and yaw.
typedef enum { ICP_X, ICP_Y, ICP_Z, ICP_ROLL, ICP_PITCH, ICP_YAW, ICP_AXES } icp_axis;

typedef struct {
    icp_method method;
    double thresholds[ICP_MAX_STAGES]; // largest accepted pair distance in each stage
    int stages;
    int max_iterations;           // over all stages
    double translation_tolerance; // of a step, measured at the centroid of the pairs
    double rotation_tolerance;

    icp_kernel kernel;
    double kernel_scale;  // in the last stage; earlier ones widen it along with their threshold
    bool kernel_adaptive; // widen it further while the median residual calls for that
    double trim;          // share of the pairs within the threshold to keep, nearest first

    // Bit (1 << icp_axis) holds that axis at its initial value. x, y and z are those of the
    // source's origin, that is of t; or of the source's centre, if the origin is far from the data.
    unsigned lock;
    icp_degeneracy degeneracy;
    double remap_threshold; // ICP_REMAP ignores directions with a smaller eigenvalue per pair

    double cell;                // voxel edge of VGICP's target and of GenZ's neighbourhoods
    double planarity_threshold; // GenZ calls a patch planar if its variation is below this
    double alpha;               // GenZ's weight of planar pairs; negative adapts it

    int threads;
    double prior; // pulls the pose toward its start, as strongly as this many pairs would
} icp_settings;

// Plain point-to-point without a gate, for data in metres.
icp_settings icp_default_settings(void);

bool icp_needs_target_normals(const icp_settings *settings);
bool icp_needs_source_normals(const icp_settings *settings);

// The scale at which a kernel is 95 % as efficient as least squares, for noise of deviation 1.
double icp_kernel_tuning(icp_kernel kernel);

typedef enum { ICP_RUNNING, ICP_CONVERGED, ICP_MAX_ITERATIONS, ICP_TOO_FEW_PAIRS } icp_stop;

typedef enum { ICP_LOCALIZABLE, ICP_PARTLY_LOCALIZABLE, ICP_NOT_LOCALIZABLE } icp_localizability;

// X-ICP's judgement of one translation direction or rotation axis.
typedef struct {
    icp_vector direction;
    bool rotation;
    icp_localizability localizability;
} icp_direction;

// Everything here describes the current pose. A number that is undefined is NaN.
typedef struct {
    icp_pose pose;
    icp_stop stop;
    int iterations; // updates made
    double threshold;
    const icp_pair *pairs;                // one per source point
    size_t accepted, trimmed, weightless; // the last are accepted, but have no normal or weight
    double rmse;                          // of the accepted pairs' distances
    double coverage;                      // accepted pairs / source points
    double objective;                     // weighted mean of the method's squared residual
    double kernel_scale;                  // in force
    double alpha;                         // GenZ only
    double condition_number; // of the Hessian's translation block; infinite if that is singular
    icp_direction directions[ICP_AXES]; // X-ICP only
    int direction_count;
} icp_state;

typedef struct icp_run icp_run;

// Allocates all that a run needs and matches at `init`. The scans must outlive the run, and have
// the normals that the settings need.
icp_status icp_run_create(const icp_scan *source, const icp_scan *target,
                          const icp_settings *settings, icp_pose init, icp_run **run);
void icp_run_destroy(icp_run *run);
void icp_run_restart(icp_run *run, icp_pose init);

// Makes one update and returns true, or returns false if the run has stopped.
bool icp_run_step(icp_run *run);
const icp_state *icp_run_state(const icp_run *run);

// The scans that the pairs refer to. In odometry the target has one point per source point: its
// partner in the map at the current pose.
const icp_scan *icp_run_source(const icp_run *run);
const icp_scan *icp_run_target(const icp_run *run);

// ---- Whether to trust a pose
// ---------------------------------------------------------------------

typedef enum { ICP_TRUSTED, ICP_DEGENERATE, ICP_AMBIGUOUS, ICP_MISALIGNED } icp_verdict;

// The reason for a verdict. Where several hold, the one listed first is given.
typedef enum {
    ICP_NO_PAIRS,       // misaligned: the run stopped with too few pairs
    ICP_BETTER_RIVAL,   // misaligned: a different pose fits clearly better
    ICP_OFF_SURFACE,    // misaligned: the surfaces are apart, and a small motion closes the gap
    ICP_LITTLE_OVERLAP, // misaligned: few points lie on the other cloud's surfaces
    ICP_SEEN_THROUGH,   // misaligned: many points lie where the other scan saw empty space
    ICP_FREE_MOTION,    // degenerate
    ICP_EQUAL_RIVAL,    // ambiguous: a different pose fits as well
    ICP_TOO_SPARSE,     // ambiguous: the points are too few to tell the pose from nearby ones
    ICP_BARE_CORNER,    // ambiguous: two scans share only a corner, and any corner would fit
    ICP_NOTHING_WRONG   // trusted
} icp_finding;

icp_verdict icp_verdict_of(icp_finding finding);

// A motion that the surfaces do not resist, in the target's frame.
typedef struct {
    double twist[ICP_AXES]; // (v, w) of length 1: a point x moves by v + w x x
    bool turns;
    icp_vector direction; // of the slide, or of the axis of the turn
    icp_vector through;   // a point on that axis
} icp_free_motion;

typedef struct {
    icp_finding finding;
    icp_free_motion free[ICP_AXES];
    int free_count;
    // Of the translation and of a small turn about the target's axes. Infinite in the rows and
    // columns of axes that a free motion moves; NaN where the pose is misaligned.
    double covariance[ICP_AXES][ICP_AXES];

    double overlap; // share of points on the other's surfaces, of the cloud with the larger one
    double seen_through; // share of points in space that the other scan saw to be empty
    double gap, noise;   // between the surfaces; of the points about them
    double uncertainty;  // a length: three deviations of the pose along its weakest motion
    bool has_rival;
    icp_pose rival; // the pose that fits better or as well

    double target_coverage;  // share of target points with a source point within the threshold
    double nearest_distance; // between the clouds, whatever the threshold
} icp_diagnosis;

// Judges poses from the geometry of two scans alone, whichever method found them.
typedef struct icp_judge icp_judge;

// The scans must outlive the judge. They need no normals.
icp_status icp_judge_create(const icp_scan *source, const icp_scan *target, int threads,
                            icp_judge **judge);
void icp_judge_destroy(icp_judge *judge);

// Examines the pose that a run has reached and its neighbourhood.
icp_status icp_judge_pose(icp_judge *judge, const icp_state *state, icp_diagnosis *diagnosis);

// After icp_judge_pose: whether the neighbourhood of another pose fits clearly better.
icp_status icp_judge_prefers(icp_judge *judge, icp_pose other, bool *prefers);

// After icp_judge_pose: searches everywhere for a pose that fits as well, and updates the
// diagnosis.
icp_status icp_judge_rivals(icp_judge *judge, icp_diagnosis *diagnosis);

// The pose that fits best, found with no guess. It is close enough for ICP to finish.
icp_status icp_find_global_pose(const icp_scan *source, const icp_scan *target, int threads,
                                icp_pose *pose);

// ---- Odometry ----------------------------------------------------------------------------------
// Each scan is registered to a map of the earlier ones. Lengths are in metres here, and a pose maps
// the sensor's frame, at the middle of its sweep, into that of the first scan.

typedef enum {
    ICP_PRESET_DEFAULT,
    ICP_PRESET_KISS,
    ICP_PRESET_GENZ,
    ICP_PRESET_GENZ_FIXED_ALPHA,
    ICP_PRESET_POINT_TO_PLANE,
    ICP_PRESET_GICP,
    ICP_PRESET_VGICP,
    ICP_PRESET_ZHANG,
    ICP_PRESET_XICP
} icp_preset;

// The published methods have a configuration for each of these. The default needs none.
typedef enum { ICP_INDOORS, ICP_OUTDOORS, ICP_KITTI } icp_surroundings;

typedef enum {
    ICP_VOXEL_THRESHOLD, // the lengths in `registration` are in voxels of the map
    ICP_KISS_THRESHOLD,  // threshold and kernel follow how far the predictions have been off
    ICP_GENZ_THRESHOLD   // the same, as GenZ-ICP does it
} icp_threshold_rule;

enum { ICP_MAX_POINTS_PER_VOXEL = 32 };

typedef struct {
    int dimension;
    double min_range, max_range; // the map keeps what lies within the second
    bool deskew;
    bool deskew_twice; // again with the motion that was found, before the scan enters the map

    double voxel; // of the map; 0 follows the size of the scene
    int points_per_voxel;
    double spacing; // the least distance between the points of a voxel, in voxels

    int averaged; // a nearer point is averaged into the one that is there, up to this many; or 0

    double source_voxel; // the scan is thinned to this many voxels for registration,
    int source_points;   // and unless this is 0, that size then adapts to leave this many points
    double map_fineness; // what enters the map is thinned this many times more finely

    int neighbors; // points per normal; 0 takes all in the 3 x 3 x 3 voxels, as GenZ-ICP does
    icp_threshold_rule threshold_rule;
    bool recover; // searches more widely at the start, and whenever a scan fits badly
    icp_settings registration;
} icp_odometry_settings;

icp_odometry_settings icp_odometry_preset(icp_preset preset, int dimension,
                                          icp_surroundings surroundings);

// One scan, which is only borrowed during icp_odometry_begin.
typedef struct {
    icp_cloud cloud;        // without points, the pose goes on by the prediction
    const double *times;    // of each point, in any unit; or NULL
    double time;            // of the scan, which shows when scans were dropped; or always 0
    const icp_pose *motion; // since the last scan, as from wheels; NULL assumes constant velocity
} icp_sweep;

typedef enum { ICP_TRACKED, ICP_SLIDING, ICP_LOST, ICP_NO_SCAN } icp_tracking;

typedef struct {
    double twists[ICP_AXES][ICP_AXES]; // each as in icp_free_motion
    int count;
} icp_twists;

typedef struct {
    icp_state state; // at the end of the registration, without pairs
    icp_tracking tracking;
    icp_twists free;   // motions that the surfaces do not resist
    double on_surface; // the share of the source that lies on the map's surfaces
    double voxel;
    size_t source_points, map_points;
    bool deskewed;
} icp_frame;

typedef struct icp_odometry icp_odometry;

icp_status icp_odometry_create(const icp_odometry_settings *settings, icp_odometry **odometry);
void icp_odometry_destroy(icp_odometry *odometry);

// Call both for every scan. In between you may step the run, which is NULL if there is no scan or
// no map yet; finishing makes the remaining steps.
icp_status icp_odometry_begin(icp_odometry *odometry, const icp_sweep *sweep);
icp_run *icp_odometry_run(const icp_odometry *odometry);
icp_status icp_odometry_finish(icp_odometry *odometry, icp_pose *found);

// Says whether the pose can be believed. Call it after every scan, or after none.
icp_status icp_odometry_examine(icp_odometry *odometry, icp_frame *frame);

// What the latest scan adds to the map, in the sensor's frame. Valid until the next scan.
const icp_cloud *icp_odometry_scan(const icp_odometry *odometry);

// Makes a new cloud of the local map.
icp_status icp_odometry_map(const icp_odometry *odometry, icp_cloud *map);

#if defined(__ELF__) || defined(__APPLE__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
