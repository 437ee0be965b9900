// The one table behind JSON, key=value, validation, --help, the echo in results and the manual.
#include "run/parameters.h"

#define LENGTH .low = SHORTEST, .high = LONGEST, .unit = "length"
#define LENGTH_OR_ZERO .low = 0, .high = LONGEST, .unit = "length"
#define AUTOMATIC .words = "auto", .fallback = "\"auto\""

const field icp_parameters[] = {
    {"case", TEXT, .help = "A canned case's name, or the path of a case file."},
    {"source", POINTS | PATH, .help = "The cloud to move."},
    {"target", POINTS | PATH, .help = "The cloud that stays."},
    {"init", POSE | PATH, .words = "global",
     .help = "The starting pose; the identity if unset. global searches for one."},
    {"truth", POSE | PATH,
     .help = "The true pose, used only to report errors and to build a case's source."},
    {"method", .words = METHOD_WORDS " auto", .fallback = "\"auto\"",
     .help = "What is minimised. Naming one runs its textbook form, with no kernel unless asked."},
    {"threshold", NUMBER | NUMBERS, LENGTH, AUTOMATIC,
     .help = "Only pairs closer than this are accepted. A list runs from coarse to fine."},
    {"voxel", NUMBER, LENGTH_OR_ZERO, AUTOMATIC,
     .help =
         "Downsamples both clouds to the centroids of voxels of this size; 0 keeps every point."},
    {"drop_piles", BOOLEAN, .fallback = "true",
     .help = "Leaves out points piled in one place, such as a sensor's (0, 0, 0) for no return."},
    {"neighbors", WHOLE, 3, ICP_MAX_NEIGHBORS, .unit = "points", AUTOMATIC,
     .help = "Points per normal; 10 with a case or a named method."},
    {"kernel", .words = KERNEL_WORDS " auto", .fallback = "\"auto\"",
     .help = "Gives pairs with a large residual less weight."},
    {"kernel_scale", NUMBER, LENGTH, AUTOMATIC,
     .help =
         "The residual at which the kernel sets in. Coarse stages widen it with their threshold."},
    {"kernel_adaptive", BOOLEAN, AUTOMATIC,
     .help =
         "Widens the kernel while the median residual is large. auto: if kernel_scale is auto."},
    {"trim", NUMBER, SHORTEST, 1, .fallback = "1",
     .help = "The share of pairs to keep, nearest first."},
    {"lock", WORDS, .words = AXIS_WORDS, .fallback = "[]",
     .help = "Axes held at their values in init."},
    {"degeneracy", .words = DEGENERACY_WORDS, .fallback = "\"none\"",
     .help = "remap (Zhang) and xicp hold weak directions still; snap leaves them to the normals "
             "that face that way."},
    {"remap_threshold", NUMBER, 0, 1, .fallback = "0.02",
     .help = "remap holds a direction whose eigenvalue per pair is below this."},
    {"cell", NUMBER, LENGTH, AUTOMATIC,
     .help = "The voxel size of vgicp's target and of genz's neighbourhoods."},
    {"planarity_threshold", NUMBER, 0, 0.5, AUTOMATIC,
     .help = "genz calls a patch planar below this surface variation. auto: 0.2 in 3D, 0.1 in 2D."},
    {"alpha", NUMBER, 0, 1, .words = "adaptive", .fallback = "\"adaptive\"",
     .help = "genz's weight of planar pairs. adaptive: their share of all pairs."},
    {"max_iterations", WHOLE, 0, 10000, .fallback = "100",
     .help = "The most updates, over all stages."},
    {"translation_tolerance", NUMBER, LENGTH_OR_ZERO, AUTOMATIC,
     .help = "Stops when a step is below both tolerances. This one is measured at the pairs' "
             "centroid."},
    {"rotation_tolerance_deg", NUMBER, 0, 180, .unit = "degrees", .fallback = "0.001",
     .help = "The other tolerance."},
    {"remedy", BOOLEAN, .fallback = "false", .help = "Applies the case's remedy."},
    {"noise", NUMBER, LENGTH_OR_ZERO, .fallback = "0",
     .help = "Adds Gaussian noise of this standard deviation to both clouds."},
    {"seed", WHOLE, 0, 9007199254740991, .fallback = "0",
     .help = "Picks the noise and a case's random outliers."},
    {"rivals", BOOLEAN, .fallback = "true",
     .help = "Searches for other poses that fit as well. Without it, trusted says much less."},
    {"trace", BOOLEAN, .fallback = "false",
     .help = "Adds the points and each iteration's pairs to the result."},
    {"timing", BOOLEAN, .fallback = "false", .help = "Adds timing_ms to the result."},
    {"aligned", PATH | WRITTEN | UNECHOED,
     .help = "Writes the whole source at the final pose to this .ply, .pcd or .csv."},
    {"save", PATH | WRITTEN | UNECHOED,
     .help = "A folder for source.csv, target.csv, aligned.csv and summary.csv."},
    {"threads", WHOLE | UNECHOED, 0, 1024, .fallback = "0",
     .help = "0 uses all cores. The result is the same for any number."},
    {0},
};
