// The mouse. It acts on the regions that the last drawing laid out.
#include "viewer/model/viewer.h"

const region *region_at(const viewer *state, spot at) {
    for (size_t i = state->region_count; i > 0; i--) {
        if (contains(state->regions[i - 1].box, at)) {
            return &state->regions[i - 1];
        }
    }
    return NULL;
}

static double apart(spot a, spot b) {
    return hypot(a.x - b.x, a.y - b.y);
}

// A pair can be picked by either end. The source's end wins where they coincide.
long pair_under_pointer(const viewer *state, const region *seen) {
    const recording *made = state->panes[seen->index].shown;
    if (made == NULL) {
        return -1;
    }
    moment now = moment_of(state, made);
    long found = -1;
    double least = 10;
    for (size_t i = 0; i < made->sample.count; i++) {
        const shown_pair *pair = &now.frame->pairs[i];
        spot source = project(&seen->view, transform(now.pose, made->sample.points[i]));
        spot target = project(&seen->view, made->clouds[TARGET].points[pair->target]);
        double shortest_first = fmin(1e-3 * apart(source, target), 1);
        double distance =
            fmin(apart(source, state->pointer), apart(target, state->pointer) + 1 + shortest_first);
        if (distance < least) {
            least = distance;
            found = (long)i;
        }
    }
    return found;
}

void zoom_by(viewer *state, double factor) {
    double span = state->eye.width / active_recording(state)->extent.radius;
    if (factor > 1 ? span > 1e-5 : span < 1e5) {
        state->aim = state->aim == WHOLE_PATH ? FIXED : state->aim;
        state->eye.width /= factor;
        state->eye.height /= factor;
    }
}

void pan_by(viewer *state, icp_vector shift) {
    state->eye.centre = add(state->eye.centre, shift);
    state->aim = FIXED;
}

void orbit_by(viewer *state, double azimuth, double elevation) {
    if (active_recording(state)->sample.dimension == 3) {
        state->eye.azimuth = remainder(state->eye.azimuth + azimuth, 360);
        state->eye.elevation = fmin(fmax(state->eye.elevation + elevation, -90), 90);
    }
}

// The point under the pointer stays where it is.
void pointer_wheel(viewer *state, double notches) {
    const region *under = region_at(state, state->pointer);
    if (under == NULL || under->view.scale == 0 || active_recording(state) == NULL) {
        return;
    }
    projection view = projection_of(state->eye, under->view.box);
    spot middle = spot_in(view.box, 0.5, 0.5);
    icp_vector offset =
        scene_motion(&view, state->pointer.x - middle.x, state->pointer.y - middle.y);
    double before = state->eye.width;
    zoom_by(state, pow(1.2, fmin(fmax(notches, -10), 10)));
    state->eye.centre = add(state->eye.centre, times(1 - state->eye.width / before, offset));
}

static void drag_scene(viewer *state, spot at) {
    spot moved = {at.x - state->pointer.x, at.y - state->pointer.y};
    if (state->drag.pans || active_recording(state)->sample.dimension == 2) {
        pan_by(state, scene_motion(&state->drag.from.view, -moved.x, -moved.y));
    } else {
        orbit_by(state, -0.4 * moved.x, 0.4 * moved.y);
    }
}

// In the plane of the screen, so the top view moves and turns a 3D start like a 2D one.
static void drag_start(viewer *state, spot at) {
    const projection *view = &state->drag.from.view;
    spot origin = state->drag.origin;
    icp_vector none = {0, 0, 0};
    if (state->drag.from.kind == MOVE_HANDLE) {
        move_start(state, state->drag.start, none,
                   scene_motion(view, at.x - origin.x, at.y - origin.y));
        return;
    }
    spot pivot = project(view, transform(state->drag.start, active_recording(state)->centroid));
    double angle =
        atan2(origin.y - pivot.y, origin.x - pivot.x) - atan2(at.y - pivot.y, at.x - pivot.x);
    move_start(state, state->drag.start, times(angle, view->axes.z), none);
}

static double step_at(double offset, double length, double steps) {
    return fmin(fmax(floor(offset / length * steps), 0), steps - 1);
}

static void drag_to(viewer *state, spot at) {
    area box = state->drag.from.box;
    const basin *map = &state->panes[state->active].map;
    region_kind kind = state->drag.from.kind;
    if (kind == SCENE) {
        drag_scene(state, at);
    } else if (kind == MOVE_HANDLE || kind == TURN_HANDLE) {
        drag_start(state, at);
    } else if (kind == TIMELINE) {
        double stride = state->phases ? 1 : PHASES;
        double stops = PHASES * (double)last_stop(state) / stride;
        jump_to(state, stride * round(stops * fmin(fmax((at.x - box.x) / box.width, 0), 1)));
    } else if (kind == BASIN_MAP && map->endings != NULL) {
        set_start(state,
                  basin_start(map, (size_t)step_at(at.x - box.x, box.width, (double)map->size),
                              (size_t)step_at(at.y - box.y, box.height, (double)map->size)));
    }
}

// At the first pose the source itself can be grabbed, as well as its handle.
static bool is_on_source(const viewer *state, const region *seen) {
    const recording *made = active_recording(state);
    long picked =
        state->position == 0 && !in_sequence(state) ? pair_under_pointer(state, seen) : -1;
    return picked >= 0 && made->sample.dimension == 2 &&
           state->panes[state->active].wanted.request != NULL &&
           apart(project(&seen->view, transform(made->frames[0].pose, made->sample.points[picked])),
                 state->pointer) < 10;
}

static void begin_drag(viewer *state, region from, bool secondary) {
    if (from.view.scale > 0 && from.index < state->pane_count) {
        state->active = from.index;
    }
    if (active_recording(state) == NULL) {
        return;
    }
    if (from.view.scale > 0 && secondary) {
        from.kind = SCENE;
    } else if (from.kind == SCENE && is_on_source(state, &from)) {
        from.kind = MOVE_HANDLE;
    }
    state->drag.active = true;
    state->drag.pans = secondary;
    state->drag.from = from;
    state->drag.origin = state->pointer;
    state->drag.start = start_of(&state->panes[state->active]);
    if (from.kind == TIMELINE || from.kind == BASIN_MAP) {
        drag_to(state, state->pointer);
    }
}

void pointer_down(viewer *state, spot at, bool secondary) {
    const region *under = region_at(state, at);
    state->pointer = at;
    state->notice = (phrase){""};
    if (state->help || under == NULL) {
        state->help = false;
    } else if (under->kind == BUTTON) {
        press_key(state, under->key);
    } else if (under->kind == TILE) {
        open_tile(state, under->index);
    } else {
        begin_drag(state, *under, secondary);
    }
}

void pointer_moved(viewer *state, spot at) {
    const region *under = region_at(state, at);
    state->drag.active &= active_recording(state) != NULL && !state->gallery;
    if (state->drag.active) {
        drag_to(state, at);
    } else if (under != NULL && under->kind == TILE) {
        state->chosen_tile = under->index;
    }
    state->pointer = at;
    state->inspected = -1;
}

void pointer_up(viewer *state) {
    state->drag.active = false;
}
