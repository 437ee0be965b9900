// The files of cases/, which the Makefile compiles in.
#ifndef RUN_CANNED_CASES_H
#define RUN_CANNED_CASES_H

typedef struct {
    const char *name, *json;
} canned_case;

extern const canned_case canned_cases[]; // ends with a NULL name

#endif
