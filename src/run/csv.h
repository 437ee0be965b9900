// A list of flat JSON objects as CSV. The first object's keys are the header.
#ifndef RUN_CSV_H
#define RUN_CSV_H

#include "run/json.h"

// Null is an empty cell. Text stays text in a spreadsheet, even if it looks like a formula.
void write_csv(FILE *stream, const cJSON *rows);
bool write_csv_file(const cJSON *rows, const char *path, failure *error);

#endif
