// Everything that the viewer shows and remembers. Input changes it, and screen/ draws it.
#ifndef VIEWER_MODEL_VIEWER_H
#define VIEWER_MODEL_VIEWER_H

#include "command/command.h"
#include "viewer/model/camera.h"

// In the order of PHASE_WORDS, LAYER_WORDS and BASIN_WORDS.
typedef enum { MATCHING, REJECTING, MOVING, PHASES } phase;
typedef enum {
    TARGET_LAYER,
    SOURCE_LAYER,
    TRUTH_LAYER,
    PAIRS_LAYER,
    FREE_LAYER,
    CLASSES_LAYER,
    NORMALS_LAYER,
    GATE_LAYER,
    START_LAYER,
    LESSON_LAYER,
    CEILING_LAYER,
    LAYERS
} layer;
typedef enum { NO_BASIN = -1, ANGLE_AND_X, ANGLE_AND_Y, X_AND_Y, BASIN_KINDS } basin_kind;

typedef enum { FIXED, FOLLOWING, WHOLE_PATH } camera_aim;

#define LAYER_KEYS "1 2 3 4 5 6 7 8 9 0 u"

enum { PANES = 2, GALLERY_COLUMNS = 4 };

typedef struct {
    order wanted;
    cJSON *original;  // the request that the pane was opened with
    cJSON *working;   // the request behind `shown`, to fall back on if a change is refused
    cJSON *set_aside; // the settings that the remedy has replaced, while it is on
    bool stale;       // `wanted` has changed, and nobody has begun on it
    bool new_files;   // so clouds from earlier runs must not be used again
    bool from_command_line;
    bool busy;        // a recording is on its way
    int iteration;    // that it has reached
    recording *shown; // NULL before the first; only borrowed if there is a sequence
    sequence series;
    basin map; // its `endings` are NULL until there is one
} pane;

// A part of the page that answers to the mouse. Drawing lays these out.
typedef enum { BUTTON, SCENE, MOVE_HANDLE, TURN_HANDLE, TIMELINE, BASIN_MAP, TILE } region_kind;
typedef struct {
    region_kind kind;
    area box;
    char key[16];    // a button presses this
    int index;       // of the pane or the tile
    projection view; // of a scene or a handle
} region;

typedef struct {
    pane panes[PANES];
    int pane_count, active; // no panes: only the gallery

    // The timeline counts in thirds of an iteration, or of a scan. Either may lie past the end, to
    // stay there.
    double position, goal;
    bool playing, phases;

    camera eye;
    camera_aim aim; // in a sequence
    bool eye_given; // by a parameter, so the first recording does not move it
    unsigned layers;
    basin_kind basin_shown;
    bool large, help, gallery;
    bool is_figure; // no controls
    char *unit;     // NULL picks one

    recording **tiles; // one per canned case, each NULL until it is first drawn
    int tile_count, pair_tiles, chosen_tile; // the sequences follow the pairs

    phrase notice; // until the next key or click
    char *dropped; // a source that waits for its target
    char *copied;  // for the window to put on the clipboard
    bool quit;
    bool refused; // what the command line asked for cannot be shown; the notice says why

    region *regions;
    size_t region_count;
    spot pointer; // in points of the page; NaN outside the window
    struct {
        bool active, pans;
        region from;
        spot origin;
        icp_pose start;
    } drag;
    long inspected; // a point of the sample that was picked by key, or -1
} viewer;

// A recording at the timeline's position.
typedef struct {
    size_t index;
    const frame *frame; // the last pose reached, with its pairs
    icp_pose pose;      // on the way to the next
    phase phase;
} moment;

static inline bool shows(const viewer *state, layer which) {
    return state->layers >> which & 1U;
}

static inline const recording *active_recording(const viewer *state) {
    return state->panes[state->active].shown;
}

// The tiles on the chosen one's page of the gallery.
typedef struct {
    int first, count;
} gallery_page;

static inline gallery_page page_of(const viewer *state) {
    int pairs = state->pair_tiles;
    return state->chosen_tile < pairs ? (gallery_page){0, pairs}
                                      : (gallery_page){pairs, state->tile_count - pairs};
}

static inline bool in_sequence(const viewer *state) {
    return state->panes[0].wanted.kind == WHOLE_SEQUENCE;
}

static inline const sequence *sequence_of(const viewer *state) {
    return &state->panes[0].series;
}

// Whether the timeline is that of one scan's iterations, or else that of the scans.
static inline bool in_iterations(const viewer *state) {
    return state->panes[1].wanted.kind == ONE_SCAN;
}

static inline bool over_scans(const viewer *state) {
    return in_sequence(state) && !in_iterations(state);
}

// opening.c: `own` holds the parameters of `view`. Call viewer_free whatever this returns.
bool divide_view_request(const request *asked, divided_request *divided, failure *error);
bool viewer_open(viewer *state, const cJSON *own, const request *asked, failure *error);
void viewer_free(viewer *state);
void open_gallery(viewer *state);
const recording *tile_recording(viewer *state, int tile);
void open_tile(viewer *state, int tile);
void drop_file(viewer *state, const char *path);
void open_pane(viewer *state, int index, cJSON *asked, const char *result_path); // takes `asked`
void close_pane(pane *side);

// work.c
void accept_recording(viewer *state, int index, recording *made);
void accept_failure(viewer *state, int index, const failure *error);
void accept_basin(pane *side, basin map);
bool map_basin_of_kind(const registration *job, basin_kind kind, still_wanted *wanted,
                       void *context, basin *map, failure *error);
bool work_at_once(viewer *state, failure *error); // without threads, for a figure
camera fitted_camera(const viewer *state, camera direction);

// playback.c: all but accept_scans, show_current_scan and open_iterations need a scan to have come.
void accept_scans(viewer *state, sequence *part);
void show_current_scan(
    viewer *state); // makes the first pane and the camera keep up with the timeline
void open_iterations(viewer *state, size_t scan);
size_t current_scan(const viewer *state);
bool has_iterations(const viewer *state); // they have come, and are shown
void toggle_iterations(viewer *state);
void aim_camera(viewer *state, camera_aim aim);
void step_scan(viewer *state, int direction);
void find_failed_stretch(viewer *state, int direction);
void step_preset(viewer *state, int direction);

// timeline.c
size_t last_stop(const viewer *state); // an iteration, or a scan that may be still to come
size_t last_iteration(const viewer *state);
double timeline_position(const viewer *state);
moment moment_of(const viewer *state, const recording *made);
void jump_to(viewer *state, double position);
void step_timeline(viewer *state, int direction);
void toggle_playing(viewer *state);
bool is_animating(const viewer *state);
void advance_timeline(viewer *state, double seconds);

// settings.c: each changes the active pane's request. `direction` is 1 or -1.
const cJSON *setting_of(const pane *side, const char *key);
void step_length(viewer *state, const char *key, int direction);
void step_word(viewer *state, const char *key, const char *words, int direction);
bool has_remedy_on(const pane *side);
void toggle_remedy(viewer *state);
void reset_settings(viewer *state);
void toggle_comparison(viewer *state);
cJSON *differences(const cJSON *first, const cJSON *second); // null where only the first has a key
icp_pose start_of(const pane *side);
void set_start(viewer *state, icp_pose start);
void move_start(viewer *state, icp_pose from, icp_vector turn,
                icp_vector shift); // to round numbers

// keys.c
typedef enum { GALLERY = 1, PAIR = 2, SEQUENCE = 4, RUNS = PAIR | SEQUENCE, ANYWHERE = 7 } scope;
typedef struct {
    const char *keys, *label, *help; // NULL keys end the table
    void (*act)(viewer *state, int which_key);
    scope where;
} action;
extern const action actions[];
bool is_listed(const viewer *state, const action *entry); // in the help
const action *action_of(const viewer *state, const char *key);
void press_key(viewer *state, const char *key);

// pointer.c
const region *region_at(const viewer *state, spot at);
void pointer_down(viewer *state, spot at, bool secondary);
void pointer_moved(viewer *state, spot at);
void pointer_up(viewer *state);
void pointer_wheel(viewer *state, double notches);
void zoom_by(viewer *state, double factor);
void pan_by(viewer *state, icp_vector shift);
void orbit_by(viewer *state, double azimuth, double elevation);
long pair_under_pointer(const viewer *state, const region *seen); // in the sample, or -1

// command_line.c: for the caller to free.
char *reproducing_command(const viewer *state);

#endif
