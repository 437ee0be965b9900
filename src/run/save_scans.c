#include "run/save_scans.h"

#include "core/algebra.h"
#include "io/progress.h"
#include "io/system.h"
#include "io/trajectory.h"
#include "run/scan_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The scans get the name that readers look for only once all are there.
#define UNFINISHED "unfinished"

typedef enum { TIMES, TRUTH_KITTI, TRUTH_TUM, WHEELS, SCANS, PARTS } part;
static const struct {
    const char *key, *name;
} NAMES[PARTS] = {{"times", "times.txt"},
                  {"truth_kitti", "poses.txt"},
                  {"truth_tum", "poses_tum.txt"},
                  {"wheels", WHEELS_FILE},
                  {"scans", "scans"}};

typedef struct {
    const char *folder, *format;
    icp_trajectory truth;
    icp_pose *wheels;
    bool has_wheels;
    size_t points;
} recorder;

static bool check_output(const char *folder, const char *output, failure *error) {
    char *parent = path_beside(output, ".");
    const char *name = last_part_of(output);
    bool clash = same_file(output, folder);
    for (part i = 0; parent != NULL && i < PARTS; i++) {
        clash |= strcmp(name, NAMES[i].name) == 0 && same_file(parent, folder);
    }
    free(parent);
    return !clash || REFUSE(error, "%.300s is also the --output; choose another name", output);
}

static bool claim_folder(const char *folder, const char *output, failure *error) {
    listing found = {0};
    bool good =
        check_folder_path(folder, error) && make_folder(folder, error) &&
        list_folder(folder, &found, error) &&
        (found.count == 0 || REFUSE(error, "%s already holds %.100s; name a new or empty folder",
                                    folder, found.names[0])) &&
        (output == NULL || check_output(folder, output, error)) &&
        make_folder(path_in(folder, UNFINISHED).text, error);
    listing_free(&found);
    if (!good) {
        failure_add_context(error, "folder");
    }
    return good;
}

// Little-endian floats x, y, z and a reflectance of 0.
static void write_kitti_scan(FILE *stream, const icp_cloud *cloud) {
    for (size_t i = 0; i < cloud->count; i++) {
        unsigned char bytes[4][4] = {{0}};
        for (int axis = 0; axis < 3; axis++) {
            float value = (float)component(cloud->points[i], axis);
            uint32_t bits = 0;
            memcpy(&bits, &value, sizeof bits);
            for (int byte = 0; byte < 4; byte++) {
                bytes[axis][byte] = (unsigned char)(bits >> 8 * byte);
            }
        }
        fwrite(bytes, sizeof bytes, 1, stream);
    }
}

static bool write_scan(const recorder *job, const loaded_cloud *points, failure *error) {
    phrase name = phrase_of(UNFINISHED "/%06zu.%s", job->truth.count, job->format);
    output_file file;
    if (!output_open(path_in(job->folder, name.text).text, &file, error)) {
        return false;
    }
    if (has_extension(name.text, ".bin")) {
        write_kitti_scan(file.stream, &points->cloud);
    } else {
        write_cloud(file.stream, name.text, points, NULL);
    }
    return output_commit(&file, error);
}

static bool write_scans(scan_stream *stream, recorder *job, failure *error) {
    progress meter = progress_start("scans", scan_count(stream));
    bool good = true;
    for (scan_record record; good && next_scan(stream, &record); job->truth.count++) {
        good = write_scan(job, &record.points, error);
        job->truth.poses[job->truth.count] = record.truth;
        job->truth.times[job->truth.count] = record.time;
        job->wheels[job->truth.count] = record.wheels;
        job->has_wheels = record.has_wheels;
        job->points += record.points.cloud.count;
        loaded_cloud_free(&record.points);
        progress_advance(&meter);
    }
    progress_finish(&meter);
    return good;
}

static bool write_part(const recorder *job, part which, const char *path, failure *error) {
    if (which == SCANS) {
        return rename(path_in(job->folder, UNFINISHED).text, path) == 0 ||
               FAIL(error, "%s: cannot write: %s", path, strerror(errno));
    }
    output_file file;
    if (!output_open(path, &file, error)) {
        return false;
    }
    icp_trajectory rows = job->truth;
    rows.poses = which == WHEELS ? job->wheels : rows.poses;
    if (which == TIMES) {
        char text[NUMBER_TEXT_SIZE];
        for (size_t i = 0; i < rows.count; i++) {
            fprintf(file.stream, "%s\n", format_number(rows.times[i], text));
        }
    } else {
        write_trajectory(file.stream, &rows, which == TRUTH_KITTI ? KITTI_FORMAT : TUM_FORMAT);
    }
    return output_commit(&file, error);
}

bool save_scans(scan_stream *stream, const char *folder, const char *format, const char *output,
                cJSON *summary, failure *error) {
    if (!claim_folder(folder, output, error)) {
        return false;
    }
    size_t count = scan_count(stream);
    recorder job = {folder, format, allocate_trajectory(count),
                    .wheels = allocate(count, sizeof(icp_pose))};
    bool good = write_scans(stream, &job, error);
    json_set_count(summary, "frames", count);
    json_set_count(summary, "points", job.points);
    cJSON *files = cJSON_AddObjectToObject(summary, "files");
    for (part i = 0; good && i < PARTS; i++) {
        phrase path = path_in(folder, NAMES[i].name);
        bool wanted = i != WHEELS || job.has_wheels;
        good = !wanted || write_part(&job, i, path.text, error);
        json_set_text(files, NAMES[i].key, wanted ? path.text : NULL);
    }
    if (!good) {
        remove_tree(path_in(folder, UNFINISHED).text);
        for (part i = 0; i < SCANS; i++) {
            remove(path_in(folder, NAMES[i].name).text);
        }
    }
    icp_trajectory_free(&job.truth);
    free(job.wheels);
    return good;
}
