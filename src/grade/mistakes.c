#include "grade/mistakes.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long texts take several lines
const char *const mistake_texts[MISTAKES] = {
    [INVERSE_TRANSFORM] = "inverse transform: this moves the target onto the source. Swap the "
                          "roles of the two clouds.",
    [TRANSPOSED] =
        "transposed matrix: rows and columns are swapped, which turns a rotation into its inverse.",
    [NO_CENTRING] =
        "no centring: subtract the centroid from the points before you sum their products.",
    [UNROTATED_CENTROID] = "unrotated centroid: the translation is the target's centroid less the "
                           "ROTATED centroid of the source.",
    [MIRROR_IMAGE] = "mirror image: the determinant is -1. Flip the sign that belongs to the "
                     "smallest singular value.",
    [WHOLE_MATRIX_NEGATED] = "whole matrix negated: that mends the determinant, but is far from "
                             "the best rotation. Flip only the last column of U.",
    [HALF_THE_ANGLES] = "atan for atan2: turns beyond 90 degrees come out half a turn wrong.",
    [DEGREES_FOR_RADIANS] = "degrees for radians: sin, cos and rotation_2d take radians, and the "
                            "angle is in radians already.",
    [RADIANS_FOR_DEGREES] = "radians for degrees: multiply by 180 / pi.",
    [SUM_FOR_MEAN] = "sum for mean: divide by the number of points.",
    [FIRST_ITEM_SKIPPED] = "off by one: the first point is left out.",
    [LAST_ITEM_SKIPPED] = "off by one: the last point is left out.",
    [FIRST_FOR_NEAREST] = "no search: every point has the first target point as its partner.",
    [CITY_BLOCK_DISTANCE] =
        "city-block distance: this adds |dx| and |dy|. Use the straight distance.",
    [FLAT_DISTANCE] = "z is ignored: these points are in 3D.",
    [SQUARED_AGAINST_PLAIN] =
        "a squared distance against a plain threshold: square both, or neither.",
    [PLAIN_AGAINST_SQUARED] =
        "a plain distance against a squared threshold: square both, or neither.",
    [TEST_REVERSED] = "test reversed: this keeps exactly what it should drop.",
    [REJECTED_PAIRS_USED] = "rejected pairs used: a partner of -1 means no pair. (In Python, "
                            "target[-1] is the last point.)",
    [PAIRED_BY_POSITION] =
        "paired by position: the partner of point i is target[partners[i]], not target[i].",
    [TOO_FEW_PAIRS_FITTED] =
        "too few pairs fitted: with fewer than three pairs, return the identity.",
    [WRONG_ORDER] =
        "wrong order of composition: the step comes after the pose so far, so it "
        "is the left factor of the matrix product, and the pose so far is the right one.",
    [TRANSLATIONS_ADDED] =
        "translations simply added: the step's rotation turns the earlier translation too.",
    [COVERAGE_OF_TARGET] =
        "coverage over the wrong cloud: divide by the number of source points, not target points.",
    [NO_SQUARE_ROOT] = "no square root: this is the mean of the squares.",
    [MEAN_OF_DISTANCES] =
        "mean for root mean square: square the distances before you average them.",
    [DIVIDED_BY_ALL] = "residual over all points: divide by the number of accepted pairs.",
    [SIGNED_ANGLE] = "signed angle: an error is never negative.",
    [UNWRAPPED_ANGLE] =
        "angle not wrapped: 179 and -179 degrees are 2 apart. Take the angle of R R_truth'.",
    [STOPS_EARLY] = "stops too early: the steps are right, but the pose was still moving.",
    [START_IGNORED] = "start ignored: begin at the given pose, not at the identity.",
    [STEP_REPLACES_POSE] =
        "step taken as the pose: each step must be composed with the pose so far.",
    [SOURCE_NOT_MOVED] =
        "source not moved: match the source at the CURRENT pose in every iteration.",
    [NO_GATE] = "no gate: pairs beyond the threshold still pull.",
    [WEIGHTS_IGNORED] = "weights ignored: every pair pulls alike, outliers too.",
    [FARTHEST_KEPT] = "farthest pairs kept: trimming keeps the nearest.",
    [SHARE_DROPPED] = "share dropped: `share` is the part to keep.",
    [NOT_SORTED] =
        "not sorted: this goes by the pairs' places in the list, not by their distances.",
    [MEAN_FOR_MEDIAN] = "mean for median: a few outliers move the mean as far as they like.",
    [ONE_MIDDLE_VALUE] = "median of an even count: take the mean of the two middle values.",
    [FACTOR_MISSING] = "factor missing: multiply the median by 1.4826.",
    [CAUCHY_KERNEL] = "Cauchy's weight: Geman-McClure squares the whole denominator.",
    [RATIO_NOT_SQUARED] = "u is not squared: the weight is 1 / (1 + u^2)^2.",
    [SCALE_NOT_SQUARED] = "scale not squared: u^2 is distance^2 / scale^2.",
    [EACH_FROM_THE_START] =
        "every run begins at the start: it must go on from where the last one ended.",
    [FINE_TO_COARSE] = "fine to coarse: take the thresholds in the order given.",
    [FAR_POINTS_FREE] =
        "far points cost nothing: then a pose that fits a few points beats one that fits them all.",
    [NO_CAP] = "no cap: a distance counts as the threshold at most.",
    [WORST_KEPT] = "worst outcome kept: the best has the LEAST cost.",
    [LAST_KEPT] = "last outcome kept: compare the costs, and remember the least.",
    [CENTROIDS_APART] = "centroids not laid together: each start must put the turned source's "
                        "centroid on the target's.",
    [LARGEST_EIGENVALUE] =
        "largest eigenvalue: the one that is needed is the smallest, which comes first.",
    [JACOBIAN_SIGN] =
        "a sign in the Jacobian: a small turn moves (x, y) by (-y, x) times the angle.",
    [RESIDUAL_SIGN] = "a sign in the residual: it is the point less its partner.",
    [LEVER_OF_PARTNER] =
        "lever of the partner: the step turns the point, so the Jacobian takes the point.",
    [LAST_PAIR_ONLY] = "only the last pair counts: add to the sums, with +=.",
    [GRADIENT_SIGN] = "a sign in g: it is the sum of J'e. The minus comes later, in H step = -g.",
    [STEP_SIGN] = "a sign in the step: it goes uphill. Solve H step = -g.",
    [FREE_DIRECTION_SOLVED] = "free direction solved for: dividing by a tiny eigenvalue turns "
                              "noise into motion. Leave it out.",
    [ALWAYS_FREE] = "always free: where the smallest eigenvalue is large enough, return zero.",
    [RATIO_OF_EIGENVALUES] = "ratio of the eigenvalues: divide by their sum.",
    [SPARSE_POINTS_PLANAR] = "sparse points called planar: two or three points always look like a "
                             "line. Ask for at least 5.",
    [ITSELF_NOT_COUNTED] = "the point itself is not counted: it is one of its own 5 neighbours.",
    [ALPHA_REVERSED] = "alpha and 1 - alpha swapped: alpha belongs to the planar pairs.",
    [WHOLE_DIVISION] = "division of whole numbers: the share comes out as 0 or 1.",
    [SQUARE_ROOT_TAKEN] = "square root taken: H is symmetric, so the ratio of its eigenvalues is "
                          "the condition number already.",
    [WHOLE_MATRIX] = "the whole of H: it mixes metres with radians. Take only the top left 2 x 2.",
    [UPSIDE_DOWN] =
        "upside down: a condition number is the larger over the smaller, and at least 1.",
    [ONE_AXIS_ONLY] = "one axis only: each level of the tree splits on the next axis.",
    [NO_BACKTRACKING] =
        "the far side is never searched: the nearest point can lie beyond the plane.",
    [ELEMENTWISE_PRODUCT] = "entries multiplied one by one: that is what * does in NumPy. The "
                            "product of two matrices is written with @.",
    [PER_CENT] = "per cent for a share: coverage runs from 0 to 1.",
    [RESULTS_SWAPPED] = "results swapped: both numbers are right, but in the other order.",
    [ORDER_FOR_RANK] = "order for rank: sorting gives the indices of the pairs, nearest first, and "
                       "not each pair's place. Set the weights AT the first of those indices.",
    [TRANSPOSE_FOR_V] = "V' taken as V: NumPy's svd returns V transposed already, and that of "
                        "lab.h returns V itself. R is U D V'.",
    [NOT_TRIMMED] = "no trimming: a pair's weight is its kernel weight times its trim weight.",
    [NO_KERNEL] = "no kernel: a pair's weight is its trim weight times its kernel weight.",
    [TURNS_IN_DEGREES] =
        "degrees for radians: rotation_2d takes radians, so these starts are not 30 degrees apart.",
    [UNSAFE_STEP] = "no safe step: solving H step = -g outright lets noise push the pose along the "
                    "free direction. Use safe_step.",
    [ALL_PLANAR] = "plain point-to-plane: every pair is treated as planar. A pair has the class of "
                   "its target point.",
    [NONE_PLANAR] = "plain point-to-point: no pair is treated as planar. A pair has the class of "
                    "its target point.",
    [ALPHA_FIXED] = "alpha fixed at 0.5: work it out from the accepted pairs in every iteration.",
    [ALPHA_OF_TARGET] =
        "alpha over the whole target: it is the planar share of the accepted pairs.",
    [MOTION_IN_THE_WORLD] = "motion in the world's frame: the inverse of the earlier pose is the "
                            "LEFT factor, so that the motion is seen from that pose.",
    [MOTION_BACKWARDS] = "motion backwards: this leads from the later pose to the earlier one. "
                         "Invert the earlier pose.",
    [POSITIONS_SUBTRACTED] = "positions simply subtracted: their difference is along the world's "
                             "axes. Turn it into the earlier pose's frame, with that pose's R'.",
    [INVERSE_NOT_TURNED] =
        "a wrong inverse: the inverse of (R, t) is (R', -R' t), and not (R', -t).",
    [MOTION_ON_THE_LEFT] = "wrong order of composition: a motion is in the robot's own frame, so "
                           "the pose is the left factor and the motion the right one.",
    [MOTION_NOT_TURNED] =
        "translations simply added: the pose's rotation must turn the motion's translation first.",
    [STANDING_STILL] =
        "standing still: this is the last pose. Apply the last motion to it once more.",
    [MOTION_FOR_POSE] = "a motion for a pose: compose it with the last pose.",
    [FIRST_MOTION_REPEATED] = "first motion repeated: take the motion between the LAST two poses.",
    [NO_PREDICTION] = "no prediction: ICP starts from no motion, and loses the robot once it is "
                      "fast. Start from the predicted motion.",
    [POSE_FOR_MOTION] = "a pose as ICP's start: the target is the previous scan, so start from the "
                        "MOTION between the last pose and the predicted one.",
    [SCANS_SWAPPED] =
        "scans swapped: the new scan is the source, and the previous one is the target.",
    [ONLY_SHIFTED] =
        "only shifted: the first headings must agree too, so the whole estimate turns.",
    [ALIGNED_ON_THE_RIGHT] = "correction on the right: it moves the whole estimate in the world, "
                             "so it is the left factor of every pose.",
    [ALIGNED_BY_A_MOTION] = "a motion on the right: that moves each pose in its own frame, and "
                            "bends the path. The correction is the left factor of every pose.",
    [FIRST_POSE_KEPT] = "first pose not taken out: an estimate need not begin at the identity. The "
                        "correction is truth[0] times the inverse of estimate[0].",
    [CORRECTION_REVERSED] = "factors of the correction swapped: truth[0] is on the left, and the "
                            "inverse of estimate[0] on the right.",
    [NOT_ALIGNED] =
        "not aligned: the two trajectories are in different frames. Use align_origin first.",
    [ERRORS_SQUARED] = "squared errors: return the distances themselves.",
    [STEP_LENGTHS_COMPARED] = "lengths compared: two steps can be equally long and still differ. "
                              "Take the length of their difference.",
    [FROM_THE_FIRST_POSE] =
        "motions from the first pose: that is the APE. Take each motion from the pose just before.",
    [ROOT_BEFORE_DIVISION] =
        "root taken too early: divide the sum of squares by the count, and then take the root.",
    [SAMPLE_DEVIATION] = "divided by N - 1: this standard deviation divides by N.",
    [VARIANCE_FOR_DEVIATION] = "variance for standard deviation: take the square root.",
    [MEAN_FOR_RMSE] = "mean for RMSE: take the first of the three numbers that summarise returns.",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

bool spares_last_pose(mistake slip) {
    return slip == PLAIN_AGAINST_SQUARED || slip == NOT_TRIMMED || slip == NO_KERNEL ||
           slip == ALL_PLANAR || slip == NONE_PLANAR || slip == ALPHA_FIXED ||
           slip == ALPHA_OF_TARGET;
}
