// Stepping and playing. An iteration takes three units of the timeline, one per phase.
#include "viewer/model/viewer.h"

enum { SCANS_PER_SECOND = 20, LONGEST_SECONDS = 120 }; // of playing a sequence

size_t last_iteration(const viewer *state) {
    size_t last = 0;
    for (int i = 0; i < state->pane_count; i++) {
        const recording *made = state->panes[i].shown;
        last = made != NULL && made->frame_count - 1 > last ? made->frame_count - 1 : last;
    }
    return last;
}

size_t last_stop(const viewer *state) {
    size_t scans = sequence_of(state)->total;
    return over_scans(state) && scans > 0 ? scans - 1 : last_iteration(state);
}

static double end_of_timeline(const viewer *state) {
    size_t scans = sequence_of(state)->count;
    return PHASES * (double)(over_scans(state) && scans > 0 ? scans - 1 : last_iteration(state));
}

static bool is_growing(const viewer *state) {
    return in_sequence(state) && state->panes[in_iterations(state)].busy;
}

double timeline_position(const viewer *state) {
    return fmin(state->position, end_of_timeline(state));
}

// The centroid goes in a straight line, however far away the origin is.
static icp_pose pose_between(icp_pose from, icp_pose to, icp_vector centroid, double share) {
    icp_matrix mixed =
        matrix_add(matrix_times(1 - share, from.rotation), matrix_times(share, to.rotation));
    icp_matrix rotation = determinant(mixed) > 1e-3 ? icp_rotation_repair(mixed) : to.rotation;
    icp_vector place =
        add(times(1 - share, transform(from, centroid)), times(share, transform(to, centroid)));
    return icp_pose_about(centroid, rotation, subtract(place, centroid));
}

moment moment_of(const viewer *state, const recording *made) {
    double position = fmin(state->position, PHASES * (double)(made->frame_count - 1));
    size_t index = (size_t)(position / PHASES);
    double within = position - PHASES * (double)index;
    double moved = state->phases ? within - MOVING : within / PHASES;
    bool last = index + 1 == made->frame_count;
    const frame *reached = &made->frames[index];
    return (moment){index, reached,
                    moved > 0 ? pose_between(reached->pose, reached[1].pose, made->centroid, moved)
                              : reached->pose,
                    state->phases && !last ? (phase)within : REJECTING};
}

void jump_to(viewer *state, double position) {
    state->position = state->goal = position;
    state->playing = false;
}

void step_timeline(viewer *state, int direction) {
    double stride = state->phases ? 1 : PHASES;
    state->position = timeline_position(state);
    double from =
        (state->playing ? state->position : fmin(state->goal, end_of_timeline(state))) / stride;
    double to = stride * (direction > 0 ? floor(from) + 1 : ceil(from) - 1);
    state->goal = fmin(fmax(to, 0), end_of_timeline(state));
    state->position = over_scans(state) ? state->goal : state->position; // nothing lies between
    state->playing = false;
}

void toggle_playing(viewer *state) {
    if (state->playing && over_scans(state)) {
        jump_to(state, PHASES * floor(timeline_position(state) / PHASES));
        return;
    }
    if (state->playing) {
        step_timeline(state, 1); // comes to rest on a whole step
        return;
    }
    state->position =
        timeline_position(state) < PHASES * (double)last_stop(state) ? timeline_position(state) : 0;
    state->goal = INFINITY;
    state->playing = true;
}

bool is_animating(const viewer *state) {
    return state->playing || timeline_position(state) != fmin(state->goal, end_of_timeline(state));
}

// A long run plays faster, and so does a step that has fallen behind the keys.
void advance_timeline(viewer *state, double seconds) {
    double end = end_of_timeline(state);
    double position = timeline_position(state);
    double remaining = fmin(state->goal, end) - position;
    double playing_speed = state->phases ? 1.5 : fmax(5, end / 8);
    if (over_scans(state)) {
        playing_speed = PHASES * fmax(SCANS_PER_SECOND, (double)last_stop(state) / LONGEST_SECONDS);
    }
    double stepping_speed = fmax(state->phases ? 3 : 10, 6 * fabs(remaining) - 10);
    double stride = seconds * (state->playing ? playing_speed : stepping_speed);
    if (stride >= fabs(remaining) && state->playing && is_growing(state)) {
        state->position = end; // and plays on when more has come
    } else if (stride >= fabs(remaining)) {
        jump_to(state, state->goal);
    } else {
        state->position = position + copysign(stride, remaining);
    }
}
