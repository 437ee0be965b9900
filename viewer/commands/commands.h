// The commands that draw. `experiment` hands them over to `experiment-viewer`.
#ifndef VIEWER_COMMANDS_COMMANDS_H
#define VIEWER_COMMANDS_COMMANDS_H

#include "command/command.h"
#include "viewer/draw/canvas.h"

command_function run_view, run_plot, run_reproduce;

// figures.c: reads `size`, and `pixel_ratio` for the file `export`.
bool read_figure_size(const cJSON *own, figure *drawing, failure *error);
cJSON *list_of_files(const char *path); // the answer of a command that wrote this file
painter paint_spreads;                  // its context is a spread_page

// plot.c: `own` holds the parameters of `plot`; its `result` is not read.
bool plot_document(const cJSON *document, const cJSON *own, failure *error);

// plot_trajectory.c: the same for a result of `odometry` or `evaluate`.
bool is_of_a_trajectory(const cJSON *result);
bool plot_trajectory(const cJSON *result, const cJSON *own, failure *error);

// reproduce.c: runs `view` into this file, and takes over `parameters`.
bool write_view(cJSON *parameters, const char *path, failure *error);

// lab_pictures.c: writes into FOLDER/labs/LAB/pictures, and adds each path to `files`.
bool write_lab_pictures(const char *folder, cJSON *files, failure *error);

#endif
