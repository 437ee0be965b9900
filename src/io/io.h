// Reading and writing files. Every failure names the file and, in text, the line.
#ifndef IO_IO_H
#define IO_IO_H

#include "core/icplab.h"
#include "io/failure.h"
#include "io/memory.h"
#include "io/paths.h"
#include "io/system.h"

#include <stdio.h>

// ---- Clouds ------------------------------------------------------------------------------------

typedef struct {
    icp_cloud cloud;     // dimension 2 if the file has two columns or every z is 0
    int columns;         // coordinates per point in the file: 2 or 3
    size_t dropped;      // points left out for a coordinate that is NaN, infinite or beyond 1e100
    icp_vector *normals; // as in the file, where it has them; else NULL
    double *times;       // likewise, in the file's own unit
} loaded_cloud;

void loaded_cloud_free(loaded_cloud *loaded);

// A file without any finite point is refused.
bool read_cloud(const char *path, loaded_cloud *loaded, failure *error);

// Drops and counts the unusable points in place, and sets the dimension from those that remain.
void finish_cloud(loaded_cloud *loaded);

// In the format that the extension of `name` stands for, and moved by `pose` unless that is NULL.
// Reading it back gives the same doubles.
bool check_cloud_name(const char *path, failure *error);
void write_cloud(FILE *stream, const char *name, const loaded_cloud *loaded, const icp_pose *pose);

// ---- Text --------------------------------------------------------------------------------------

typedef struct {
    int rows, columns; // at most 4 each
    double at[4][4];
} small_matrix;

bool read_matrix(const char *path, small_matrix *matrix, failure *error);

// The whole file with a NUL after it, for the caller to free. The path "-" is standard input.
// A file of over `limit` bytes, or with a NUL byte in it, is refused.
bool read_text(const char *path, size_t limit, char **text, failure *error);

// Writes a short text that reads back as the same finite double, and returns `text`.
enum { NUMBER_TEXT_SIZE = 32 };
char *format_number(double number, char text[NUMBER_TEXT_SIZE]);

// ---- Output that is complete or absent ---------------------------------------------------------

typedef struct {
    FILE *stream;
    char *path, *temporary_path;
} output_file;

// Writes go to a temporary file beside `path`, and output_commit renames it into place.
bool output_open(const char *path, output_file *file, failure *error);
bool output_commit(output_file *file, failure *error); // closes and frees, also when it fails
void output_discard(output_file *file);
bool output_finish(output_file *file, bool written, failure *error); // commits, or else discards

void discard_outputs_on_interrupt(void);               // for a program to call once
bool check_writable(const char *path, failure *error); // before long work; leaves nothing behind

bool make_folder(const char *path, failure *error); // with its parents; fine if it exists
bool file_exists(const char *path);

// Whether the name ends in `extension`, such as ".ply", in any letter case.
bool has_extension(const char *path, const char *extension);

#endif
