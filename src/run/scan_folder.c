#include "run/scan_folder.h"

#include "io/formats.h"
#include "io/paths.h"
#include "io/system.h"
#include "io/trajectory.h"

#include <stdlib.h>
#include <string.h>

// Where KITTI, its raw drives and `simulate` keep their scans.
#define INNER_FOLDERS "velodyne scans velodyne_points/data data"
// How the names of the tables that come with scans begin.
#define COMPANIONS                                                                                 \
    "pose time calib readme license expected truth ground gt trajectory oxts imu notes wheels"

enum { NAMES_SHOWN = 6, LONGEST_FOLDER = 700 };

bool check_folder_path(const char *path, failure *error) {
    return strlen(path) <= LONGEST_FOLDER ||
           REFUSE(error, "the path is longer than the limit of %d bytes", LONGEST_FOLDER);
}

phrase path_in(const char *folder, const char *name) {
    size_t size = strlen(folder);
    return phrase_of("%s%s%s", folder, size > 0 && is_separator(folder[size - 1]) ? "" : "/", name);
}

phrase find_companion(const scan_folder *folder, const char *name) {
    phrase path = path_in(folder->path.text, name);
    if (kind_of_path(path.text) != PATH_FILE) {
        path = path_in(folder->path.text, phrase_of("../%s", name).text);
    }
    return kind_of_path(path.text) == PATH_FILE ? path : (phrase){""};
}

static bool has_digit(const char *name) {
    return strpbrk(name, "0123456789") != NULL;
}

static bool is_companion(const char *name) {
    const char *rest = has_extension(name, ".txt") || has_extension(name, ".csv") ? COMPANIONS : "";
    for (phrase start; take_word(&rest, &start);) {
        // "time_1612.50.csv" or "pose_0012.txt" may well be a scan, but "poses_00.txt" is not.
        if (starts_with(span_of(name), start.text) &&
            strspn(name + strcspn(name, "0123456789"), "0123456789") <= 2) {
            return true;
        }
    }
    return false;
}

// A link that leads nowhere is an unreadable scan, but a folder or a pipe is none.
static bool is_file_or_missing(const char *path) {
    path_kind kind = kind_of_path(path);
    return kind == PATH_FILE || kind == PATH_MISSING;
}

// Files are of one kind if they share the extension, and if all or none have a number in the name:
// map.ply is no frame among 000000.ply and 000001.ply. Returns -1 for what cannot be a scan.
static int kind_of_file(const char *folder, const char *name) {
    int extension = cloud_extension_index(name);
    if (extension < 0 || name[0] == '.' || is_companion(name) ||
        !is_file_or_missing(path_in(folder, name).text)) {
        return -1;
    }
    return 2 * extension + !has_digit(name);
}

bool would_be_a_scan(const scan_folder *folder, const char *path) {
    const char *name = last_part_of(path);
    return same_destination(path, path_in(folder->path.text, name).text) &&
           kind_of_file(folder->path.text, name) ==
               kind_of_file(folder->path.text, folder->files.names[0]);
}

// Moves the files of the commonest kind to the front, and returns their number.
static size_t choose_scans(const char *folder, listing *entries) {
    size_t counts[2 * MAX_CLOUD_EXTENSIONS] = {0};
    int *kinds = allocate(entries->count + 1, sizeof *kinds);
    int commonest = 0;
    for (size_t i = 0; i < entries->count; i++) {
        int kind = kinds[i] = kind_of_file(folder, entries->names[i]);
        if (kind >= 0 && ++counts[kind] + (kind < commonest) > counts[commonest]) {
            commonest = kind;
        }
    }
    size_t chosen = 0;
    for (size_t i = 0; i < entries->count; i++) {
        if (kinds[i] == commonest) {
            char *name = entries->names[i];
            entries->names[i] = entries->names[chosen];
            entries->names[chosen++] = name;
        }
    }
    free(kinds);
    return chosen;
}

static int in_natural_order(const void *first, const void *second) {
    return compare_naturally(*(char *const *)first, *(char *const *)second);
}

// The times and the wheels are not listed: they are used, or get a note that says why not.
static void drop_others(listing *entries, size_t scans, cJSON *notes) {
    qsort(entries->names + scans, entries->count - scans, sizeof(char *), in_natural_order);
    phrase note = phrase_of("Not read as scans, unlike the %zu files such as %.100s:", scans,
                            entries->names[0]);
    size_t count = 0;
    for (size_t i = scans; i < entries->count; i++) {
        char *name = entries->names[i];
        bool unused = strcmp(name, TIMES_FILE) != 0 && strcmp(name, WHEELS_FILE) != 0;
        if (unused && count < NAMES_SHOWN) {
            append(&note, "%s %.100s", count > 0 ? "," : "", name);
        }
        count += unused;
        free(name);
    }
    if (count > NAMES_SHOWN) {
        append(&note, " and %zu more", count - NAMES_SHOWN);
    }
    if (count > 0) {
        append(&note, ".");
        add_note(notes, note);
    }
    entries->count = scans;
}

// Changes to an inner folder if that has more scans.
static size_t look_inside(const char *path, scan_folder *folder, size_t scans) {
    const char *rest = INNER_FOLDERS;
    for (phrase name; take_word(&rest, &name);) {
        scan_folder inner = {.path = path_in(path, name.text)};
        size_t count = list_folder(inner.path.text, &inner.files, &(failure){0})
                           ? choose_scans(inner.path.text, &inner.files)
                           : 0;
        scan_folder_free(count > scans ? folder : &inner);
        if (count > scans) {
            *folder = inner;
            scans = count;
        }
    }
    return scans;
}

static void find_wheels(scan_folder *folder, cJSON *notes) {
    phrase path = find_companion(folder, WHEELS_FILE);
    failure error;
    if (path.text[0] == '\0') {
        return;
    }
    if (!read_trajectory(path.text, &folder->wheels, &error)) {
        add_note(notes, phrase_of("Not used: %s.", error.message));
    } else if (folder->wheels.count != folder->files.count) {
        add_note(notes, phrase_of("Not used: %s: it has %zu poses for %zu scans.", path.text,
                                  folder->wheels.count, folder->files.count));
        icp_trajectory_free(&folder->wheels);
    }
}

bool find_scans(const char *path, scan_folder *folder, cJSON *notes, failure *error) {
    *folder = (scan_folder){.path = phrase_of("%s", path)};
    if (!check_folder_path(path, error) || !list_folder(path, &folder->files, error)) {
        return false;
    }
    size_t outer = choose_scans(path, &folder->files);
    size_t scans = look_inside(path, folder, outer);
    if (outer > 0 && scans > outer) {
        add_note(notes, phrase_of("The scans are those in %s; clouds outside it are not read.",
                                  folder->path.text));
    }
    if (scans == 0) {
        return REFUSE(error,
                      "%s: this folder has no scans (such as .ply, .pcd, .bin or .csv files), and "
                      "no folder velodyne or scans that has. Name a CARMEN log by its own path",
                      path);
    }
    qsort(folder->files.names, scans, sizeof(char *), in_natural_order);
    drop_others(&folder->files, scans, notes);
    folder->times = find_scan_times(folder, notes);
    find_wheels(folder, notes);
    return true;
}

void scan_folder_free(scan_folder *folder) {
    listing_free(&folder->files);
    free(folder->times);
    icp_trajectory_free(&folder->wheels);
}
