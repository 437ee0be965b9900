// Which files of a folder are the scans of a sequence, their order and their times.
#ifndef RUN_SCAN_FOLDER_H
#define RUN_SCAN_FOLDER_H

#include "io/folders.h"
#include "run/fields.h"
#include "run/notes.h"

#define TIMES_FILE "times.txt"
#define WHEELS_FILE "wheels.txt"

typedef struct {
    phrase path;   // of the folder that holds the scans, which may lie inside the one asked for
    listing files; // in natural order
    double *times; // seconds; NULL if nothing gives them
    icp_trajectory wheels; // one pose for each scan, or none
} scan_folder;

// Adds a text to `notes` for what it passes over. Call scan_folder_free afterwards, whatever this
// returns.
bool find_scans(const char *path, scan_folder *folder, cJSON *notes, failure *error);
void scan_folder_free(scan_folder *folder);

// A path that passes the check leaves room for any name in it.
bool check_folder_path(const char *path, failure *error);
phrase path_in(const char *folder, const char *name);

// The path of a file in the folder, or else beside it; empty if it is in neither place.
phrase find_companion(const scan_folder *folder, const char *name);

// Whether a file written here would be read as one more scan next time.
bool would_be_a_scan(const scan_folder *folder, const char *path);

// scan_names.c
// Like strcmp, but numbers count by their value: scan2 before scan10, and 7.25 before 7.5.
int compare_naturally(const char *first, const char *second);
// From times.txt, else from the names, else NULL. The caller frees them.
double *find_scan_times(const scan_folder *folder, cJSON *notes);

#endif
