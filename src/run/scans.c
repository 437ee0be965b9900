#include "run/scans.h"

#include "io/carmen.h"
#include "io/system.h"
#include "run/scan_folder.h"
#include "run/simulation.h"

#include <math.h>
#include <stdlib.h>

struct scan_stream {
    void (*read)(scan_stream *stream, scan_record *record);
    size_t count, next;
    double rate;
    cJSON *notes;
    phrase path;
    scan_folder folder;
    carmen_log *log;
    simulation simulated;
};

static void read_from_folder(scan_stream *stream, scan_record *record) {
    const scan_folder *folder = &stream->folder;
    const char *name = folder->files.names[stream->next];
    record->name = phrase_of("%s", name);
    record->time = folder->times ? folder->times[stream->next] : record->time;
    record->has_wheels = folder->wheels.count > 0;
    record->wheels = record->has_wheels ? folder->wheels.poses[stream->next] : record->wheels;
    read_cloud(path_in(folder->path.text, name).text, &record->points, &record->why_empty);
}

// A damaged line keeps the time of the scan before it.
static void read_from_log(scan_stream *stream, scan_record *record) {
    carmen_log *log = stream->log;
    record->has_wheels = carmen_next_readings(log, &record->why_empty);
    record->name = phrase_of("line %zu", log->lines.number);
    record->time = log->laser.time;
    record->wheels = record->has_wheels ? log->laser.pose : record->wheels;
    if (!record->has_wheels || !carmen_points(log, &record->points, &record->why_empty)) {
        failure_add_context(&record->why_empty, record->name.text);
        failure_add_context(&record->why_empty, stream->path.text);
    }
}

static void read_from_case(scan_stream *stream, scan_record *record) {
    simulate_frame(&stream->simulated, stream->next, record);
}

static bool open_case(const cJSON *parameters, scan_stream *stream, failure *error) {
    bool good = simulation_open(parameters, &stream->simulated, error);
    stream->path = phrase_of("%s", json_text(parameters, "case"));
    stream->read = read_from_case;
    stream->count = stream->simulated.frames;
    return good;
}

static bool open_folder(const char *path, scan_stream *stream, failure *error) {
    bool good = find_scans(path, &stream->folder, stream->notes, error);
    stream->read = read_from_folder;
    stream->count = stream->folder.files.count;
    return good;
}

static bool open_log(const char *path, scan_stream *stream, failure *error) {
    carmen_log *log = stream->log = allocate_zeroed(1, sizeof *log);
    if (!carmen_open(path, log, error)) {
        failure_add_context(error, path);
        return false;
    }
    stream->read = read_from_log;
    stream->count = log->counts[log->kind];
    laser_message other = log->kind == FLASER ? ROBOTLASER1 : FLASER;
    if (log->counts[other] > 0) {
        add_note(stream->notes,
                 phrase_of("The log's %zu %s lines are read, and not its %zu %s lines.",
                           stream->count, laser_message_names[log->kind], log->counts[other],
                           laser_message_names[other]));
    }
    if (isfinite(log->no_return)) {
        add_note(stream->notes,
                 phrase_of("Readings from %.2f m on count as no return, since the log's "
                           "greatest readings pile up there.",
                           log->no_return));
    }
    return true;
}

bool open_scans(const cJSON *parameters, scan_stream **stream, failure *error) {
    scan_stream *opened = *stream = allocate_zeroed(1, sizeof *opened);
    opened->notes = cJSON_CreateArray();
    opened->rate = json_number(parameters, "rate", 10);
    const char *path = json_text(parameters, "scans");
    if (path == NULL) {
        return json_text(parameters, "case")
                   ? open_case(parameters, opened, error)
                   : REFUSE(error, "scans: give a folder of scans or a CARMEN log, or else a case");
    }
    opened->path = phrase_of("%s", path);
    if (!(kind_of_path(path) == PATH_FOLDER ? open_folder : open_log)(path, opened, error)) {
        failure_add_context(error, "scans");
        return false;
    }
    opened->count =
        (size_t)fmin((double)opened->count, json_number(parameters, "frames", INFINITY));
    return true;
}

void close_scans(scan_stream *stream) {
    if (stream == NULL) {
        return;
    }
    if (stream->log != NULL) {
        carmen_close(stream->log);
    }
    free(stream->log);
    scan_folder_free(&stream->folder);
    simulation_free(&stream->simulated);
    cJSON_Delete(stream->notes);
    free(stream);
}

size_t scan_count(const scan_stream *stream) {
    return stream->count;
}

const cJSON *scans_case(const scan_stream *stream) {
    return stream->simulated.file;
}

const cJSON *scans_notes(const scan_stream *stream) {
    return stream->notes;
}

// The truth that `simulate` wrote, or that came with KITTI's scans.
static bool is_their_truth(const scan_folder *folder, const char *path) {
    bool simulated = find_companion(folder, "poses_tum.txt").text[0] &&
                     find_companion(folder, "poses.txt").text[0];
    return (simulated || find_companion(folder, "calib.txt").text[0]) &&
           (same_file(path, find_companion(folder, "poses.txt").text) ||
            same_file(path, find_companion(folder, "poses_tum.txt").text));
}

bool scans_include(const scan_stream *stream, const char *path) {
    const scan_folder *folder = &stream->folder;
    if (same_file(path, stream->path.text) || folder->files.count == 0) {
        return same_file(path, stream->path.text);
    }
    bool found = is_their_truth(folder, path) || would_be_a_scan(folder, path);
    for (size_t i = 0; !found && file_exists(path) && i < folder->files.count; i++) {
        found = same_file(path, path_in(folder->path.text, folder->files.names[i]).text);
    }
    const char *rest = TIMES_FILE " " WHEELS_FILE;
    for (phrase name; !found && take_word(&rest, &name);) {
        found = same_file(path, find_companion(folder, name.text).text);
    }
    return found;
}

bool next_scan(scan_stream *stream, scan_record *record) {
    if (stream->next == stream->count) {
        return false;
    }
    *record = (scan_record){.time = (double)stream->next / stream->rate,
                            .wheels = icp_pose_identity(),
                            .truth = icp_pose_identity()};
    stream->read(stream, record);
    stream->next++;
    return true;
}
