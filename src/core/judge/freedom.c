// Which motions the matched surfaces leave free, and how certain the pose is along the others.
//
// This always looks at the point-to-plane Hessian. Point-to-point's takes the pairs as fixed, and
// so looks healthy even in an endless corridor.
#include "core/judge/judge.h"

// A pair resists a motion only if that moves the point this steeply into both its surfaces.
// Otherwise thousands of slightly noisy wall normals would outvote the one door.
#define STEEP 0.3
#define VERY_STEEP 0.7 // for a poor witness, whose normal may be tilted by tens of degrees
#define GLIDING 0.1    // a surface at a smaller slope to the motion lies along it
#define RAIL_REACH 3   // spacings, for which such a surface is taken to go on sideways
#define SLOW 0.5 // of the mean speed; a point near the axis of a turn is taken to be this fast

// A motion is held if its eigenvalue per contact is this large, or else if enough points resist.
#define PLAINLY_HELD 0.05
#define FEWEST_WITNESSES 3
#define LEAST_WITNESS_SHARE 0.003

// What makes a patch a poor witness.
#define BLOB 0.6    // thickness over width: there is no surface at all
#define NARROW 0.55 // width over support
#define SPARSE 3    // support over the typical one
#define POOR_CREDIT 0.4

// Coordinates for motions in which equal steps move the matched points equally far.
typedef struct {
    const icp_judge *judge;
    icp_pose pose;
    double count;
    icp_vector centre;
    icp_matrix to_turn; // from the second half of a twist in these coordinates to a turn
    icp_vector line;    // the direction of the matched points if they lie on a line, else zero
} motion_frame;

typedef struct {
    icp_vector lever, error;
    icp_vector normal, own_normal;
    double credit; // as a witness against a free motion
} contact;

static icp_vector moved_point(const motion_frame *frame, size_t i) {
    return transform(frame->pose, frame->judge->source.cloud.points[i]);
}

static icp_matrix scatter_of_matches(motion_frame *frame) {
    const sketch *source = &frame->judge->source;
    icp_vector anchor = transform(frame->pose, source->scan->extent.centre);
    icp_vector sum = {0, 0, 0};
    icp_matrix squares = diagonal(0);
    for (size_t i = 0; i < source->cloud.count; i++) {
        if (source->pairs[i].weight > 0) {
            icp_vector offset = subtract(moved_point(frame, i), anchor);
            sum = add(sum, offset);
            squares = matrix_add(squares, outer(offset, offset));
            frame->count++;
        }
    }
    double share = 1 / fmax(frame->count, 1);
    icp_vector mean = times(share, sum);
    frame->centre = add(anchor, mean);
    return matrix_add(matrix_times(share, squares), outer(times(-1, mean), mean));
}

// A turn about a principal axis moves the points by their spread across that axis.
static motion_frame make_frame(const icp_judge *judge, icp_pose pose) {
    motion_frame frame = {judge, pose, .to_turn = diagonal(0)};
    square scatter = icp_square_from_matrix(scatter_of_matches(&frame), 3);
    decomposition axes = icp_singular_values(&scatter);
    double total = axes.value[0] + axes.value[1] + axes.value[2];
    bool on_a_line =
        total - axes.value[0] < 1e-3 * total && !(judge->surfaces && judge->dimension == 3);
    for (int i = 0; i < 3; i++) {
        icp_vector axis = first_half(axes.right[i]);
        double across = on_a_line ? total : fmax(total - axes.value[i], 1e-6 * total);
        frame.to_turn =
            matrix_add(frame.to_turn,
                       outer(times(1 / (total > 0 ? sqrt(across) : judge->radius), axis), axis));
    }
    frame.line = times(on_a_line, first_half(axes.right[0]));
    return frame;
}

// Far from a sensor, a point's neighbours can lie on different walls. One scan line that runs
// around a corner even looks like a flat patch across the corridor, though a narrow one.
static double credit_of(const icp_patch *patch, const sketch *from) {
    if (!has_normal(patch) || patch->thickness > BLOB * patch->width) {
        return 0;
    }
    bool narrow = from->cloud.dimension == 3 && patch->width < NARROW * patch->support;
    bool sparse = patch->support > SPARSE * from->typical.support;
    if (narrow && sparse) {
        return 0;
    }
    return narrow || sparse ? POOR_CREDIT : 1;
}

// The directions in which point i is held: across its surface, across its curve or, for a landmark,
// along each axis.
static int contacts_of(const motion_frame *frame, size_t i, contact contacts[3]) {
    const sketch *source = &frame->judge->source;
    const sketch *target = &frame->judge->target;
    if (source->pairs[i].weight == 0) {
        return 0;
    }
    int32_t j = source->pairs[i].target;
    icp_vector x = moved_point(frame, i);
    contact held = {subtract(x, frame->centre), subtract(x, target->cloud.points[j]),
                    patch_normal(&target->scan->patches[j]),
                    apply(frame->pose.rotation, patch_normal(&source->scan->patches[i])), 1};
    if (frame->judge->surfaces) {
        held.own_normal = times(copysign(1, dot(held.normal, held.own_normal)), held.own_normal);
        held.credit = fmin(credit_of(&source->scan->patches[i], source),
                           credit_of(&target->scan->patches[j], target));
        contacts[0] = held;
        return held.credit > 0;
    }
    icp_vector along =
        source->tangents ? apply(frame->pose.rotation, source->tangents[i]) : frame->line;
    for (int axis = 0; axis < frame->judge->dimension; axis++) {
        held.normal = subtract(axis_vector(axis), times(component(along, axis), along));
        held.own_normal = held.normal;
        contacts[axis] = held;
    }
    return frame->judge->dimension;
}

static twist row_of(const motion_frame *frame, icp_vector lever, icp_vector normal) {
    return make_twist(normal, apply(frame->to_turn, cross(lever, normal)));
}

typedef struct {
    square hessian;
    double squared_residual, contacts;
} fit_summary;

static fit_summary summarise_fit(const motion_frame *frame) {
    fit_summary fit = {.hessian.size = ICP_AXES};
    for (size_t i = 0; i < frame->judge->source.cloud.count; i++) {
        contact held[3];
        for (int k = contacts_of(frame, i, held) - 1; k >= 0; k--) {
            square_add_outer(&fit.hessian, 1, row_of(frame, held[k].lever, held[k].normal));
            fit.squared_residual +=
                dot(held[k].error, held[k].normal) * dot(held[k].error, held[k].normal);
            fit.contacts++;
        }
    }
    // 2D has no other motions: a large eigenvalue keeps them out of the weak ones.
    for (int axis = ICP_Z; frame->judge->dimension == 2 && axis <= ICP_PITCH; axis++) {
        fit.hessian.row[axis].at[axis] = 10 * (fit.contacts + 1);
    }
    return fit;
}

static icp_vector velocity_at(const motion_frame *frame, twist motion, icp_vector lever) {
    return add(first_half(motion), cross(apply(frame->to_turn, second_half(motion)), lever));
}

// Whether the motion pushes the point steeply into its surface, as both clouds see that.
static bool pushes_steeply(const contact *held, icp_vector velocity) {
    double steep = (held->credit < 1 ? VERY_STEEP : STEEP) * fmax(length(velocity), SLOW);
    double first = dot(held->normal, velocity);
    double second = dot(held->own_normal, velocity);
    return first * second > 0 && fmin(fabs(first), fabs(second)) > steep;
}

// Far down a corridor, a scan line across the floor and up the walls looks like a surface that
// faces the sensor. Seen along the corridor, though, its points lie on the walls, and a door's do
// not. So: does moving the point along `direction` take it onto a surface that lets it glide?
static bool lies_on_a_rail(const motion_frame *frame, icp_vector point, icp_vector direction) {
    const icp_judge *judge = frame->judge;
    const sketch *target = &judge->target;
    double reach = RAIL_REACH * judge->spacing;
    for (size_t j = 0; j < target->cloud.count; j++) {
        const icp_patch *patch = &target->scan->patches[j];
        icp_vector offset = subtract(point, target->cloud.points[j]);
        offset = subtract(offset, times(dot(offset, direction), direction));
        if (dot(offset, offset) < reach * reach &&
            fabs(dot(patch_normal(patch), direction)) < GLIDING && is_flat(patch) &&
            fabs(dot(offset, patch_normal(patch))) < judge->tolerance) {
            return true;
        }
    }
    return false;
}

static bool is_resisted(const motion_frame *frame, twist motion, double contacts) {
    double needed = fmax(FEWEST_WITNESSES, LEAST_WITNESS_SHARE * contacts);
    double resisting = 0;
    for (size_t i = 0; i < frame->judge->source.cloud.count && resisting < needed; i++) {
        contact held[3];
        for (int k = contacts_of(frame, i, held) - 1; k >= 0; k--) {
            icp_vector velocity = velocity_at(frame, motion, held[k].lever);
            if (pushes_steeply(&held[k], velocity) &&
                !(frame->judge->surfaces &&
                  lies_on_a_rail(frame, moved_point(frame, i), unit(velocity)))) {
                resisting += held[k].credit;
            }
        }
    }
    return resisting >= needed;
}

// The free motions are any mix of each other. Eliminating on the largest entries, turns first,
// leaves pure slides and turns about single axes, which can be put into words.
static void untangle(twist *motions, int count) {
    for (int done = 0; done < count; done++) {
        int best_row = done;
        int best_axis = 0;
        double best = -1;
        for (int entry = done * ICP_AXES; entry < count * ICP_AXES; entry++) {
            int axis = entry % ICP_AXES;
            double size = fabs(motions[entry / ICP_AXES].at[axis]);
            size += axis >= ICP_ROLL && size > 0.25 ? 100 : 0;
            if (size > best) {
                best = size, best_row = entry / ICP_AXES, best_axis = axis;
            }
        }
        twist pivot = twist_times(1 / motions[best_row].at[best_axis], motions[best_row]);
        motions[best_row] = motions[done];
        for (int row = 0; row < count; row++) {
            motions[row] =
                row == done ? pivot : twist_add(motions[row], -motions[row].at[best_axis], pivot);
        }
    }
}

icp_free_motion icp_describe_motion(icp_vector centre, icp_matrix to_turn, twist motion) {
    // A slide found from noisy normals has a trace of a turn, which far from the origin would swamp
    // it.
    bool turns = length(second_half(motion)) > 0.1 * length(first_half(motion));
    icp_vector turn = times(turns, apply(to_turn, second_half(motion)));
    icp_vector shift = first_half(motion);
    icp_free_motion described = {
        .turns = turns, .direction = unit(turns ? turn : shift), .through = centre};
    if (turns) {
        described.through = add(centre, times(1 / dot(turn, turn), cross(turn, shift)));
    }
    twist about_origin = make_twist(subtract(shift, cross(turn, centre)), turn);
    for (int axis = 0; axis < ICP_AXES; axis++) {
        described.twist[axis] = about_origin.at[axis] / sqrt(twist_dot(about_origin, about_origin));
    }
    return described;
}

// How a motion changes the pose's translation and rotation.
static twist change_of_pose(const motion_frame *frame, twist motion) {
    icp_vector turn = apply(frame->to_turn, second_half(motion));
    return make_twist(
        add(first_half(motion), cross(turn, subtract(frame->pose.translation, frame->centre))),
        turn);
}

static void mark_unbounded(const motion_frame *frame, const icp_free_motion *motion,
                           icp_diagnosis *diagnosis) {
    icp_vector lever = subtract(frame->pose.translation, motion->through);
    twist change = make_twist(motion->direction, (icp_vector){0, 0, 0});
    if (motion->turns) {
        change = make_twist(times(1 / frame->judge->radius, cross(motion->direction, lever)),
                            motion->direction);
    }
    for (int axis = 0; axis < ICP_AXES; axis++) {
        for (int other = 0; fabs(change.at[axis]) > 0.1 && other < ICP_AXES; other++) {
            diagnosis->covariance[axis][other] = diagnosis->covariance[other][axis] = INFINITY;
        }
    }
}

void icp_find_freedom(const icp_judge *judge, icp_pose pose, icp_diagnosis *diagnosis) {
    motion_frame frame = make_frame(judge, pose);
    fit_summary fit = summarise_fit(&frame);
    decomposition eigen = icp_singular_values(&fit.hessian);
    int first = judge->dimension == 2 ? 3 : 0; // skips the motions out of the plane
    double variance = fit.squared_residual / fmax(fit.contacts - (ICP_AXES - first), 1);

    twist free_motions[ICP_AXES];
    int count = 0;
    square covariance = {.size = ICP_AXES}; // variance H^-1, over the motions that are not free
    for (int i = first; i < ICP_AXES; i++) {
        if (eigen.value[i] > PLAINLY_HELD * fit.contacts ||
            is_resisted(&frame, eigen.right[i], fit.contacts)) {
            square_add_outer(&covariance, variance / eigen.value[i],
                             change_of_pose(&frame, eigen.right[i]));
            diagnosis->uncertainty = 3 * sqrt(variance / eigen.value[i]); // the weakest comes last
        } else {
            free_motions[count++] = eigen.right[i];
        }
    }
    for (int i = 0; i < ICP_AXES * ICP_AXES; i++) {
        diagnosis->covariance[i / ICP_AXES][i % ICP_AXES] =
            covariance.row[i / ICP_AXES].at[i % ICP_AXES];
    }
    untangle(free_motions, count);
    diagnosis->free_count = count;
    for (int i = 0; i < count; i++) {
        diagnosis->free[i] = icp_describe_motion(frame.centre, frame.to_turn,
                                                 free_motions[count - 1 - i]); // slides first
        mark_unbounded(&frame, &diagnosis->free[i], diagnosis);
    }
}

icp_status icp_is_held(icp_judge *judge, icp_pose pose, bool *held) {
    evidence unused;
    icp_diagnosis diagnosis = {0};
    icp_status status = icp_weigh_evidence(judge, pose, &unused);
    icp_find_freedom(judge, pose, &diagnosis);
    *held = diagnosis.free_count == 0;
    return status;
}
