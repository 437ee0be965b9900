// Students' folders in the scratch folder.
#ifndef TESTS_SUBMISSIONS_H
#define TESTS_SUBMISSIONS_H

#include "program.h"

// Makes the solution of a lab in a new folder, and returns its name.
phrase new_solution(const char *lab_name, const char *language);

// Replaces the first `from` that is not in a comment on a line of its own.
void edit_file(const char *folder, const char *file, const char *from, const char *to);

const cJSON *test_named(const cJSON *results, const char *name);

// Fails unless that check, and no other, has lost points.
void assert_only_loss(const cJSON *results, const char *name);

#endif
