// The files of cases/, which the Makefile compiles in.
#ifndef RUN_CANNED_CASES_H
#define RUN_CANNED_CASES_H

typedef struct {
    const char *name, *json;
} canned_case;

// Both end with a NULL name. The sequences are those of cases/sequences/.
extern const canned_case canned_cases[], canned_sequences[];

#endif
