// Lab 1: one student's cases and questions. labs/why_icp_fails.c makes them, and answers.c marks
// them.
#ifndef GRADE_WORKSHEET_H
#define GRADE_WORKSHEET_H

#include "grade/grade.h"

enum { ANGLE, OUTLIERS, RING, CASES };
enum { OPTIONS = 3, ITEMS = 13 };

typedef enum {
    NEAR_RUN,
    FAR_RUN,
    WIDE_RUN,
    NARROW_RUN,
    RING_RUN,
    RUNS,
    EDGE,
    CHOICE
} source_of_answer;

typedef struct {
    const char *check, *key;
    double points;
    source_of_answer source;
    const char *measure, *text;
    const char *options[OPTIONS];
} worksheet_item;

extern const char *const case_names[CASES];
extern const worksheet_item worksheet_items[ITEMS];

typedef struct {
    cJSON *cases[CASES];
    cJSON *results[RUNS];
    double edge;
    size_t right_option[ITEMS];
} worksheet;

// Call worksheet_free afterwards, whatever this returns.
bool draw_worksheet(worksheet *sheet, uint64_t seed, failure *error);
void worksheet_free(worksheet *sheet);

double worksheet_outcome(const worksheet *sheet, source_of_answer run, const char *key);
double expected_number(const worksheet *sheet, size_t item);

#endif
