// Describes the keys of a JSON object once, for checking it and for explaining it.
#ifndef RUN_FIELDS_H
#define RUN_FIELDS_H

#include "run/json.h"
#include "run/words.h"

// What a value may be, besides one of the field's words. Several can be combined with |.
enum {
    NUMBER = 1 << 0,  // from `low` to `high`
    WHOLE = 1 << 1,   // the same, without a fraction
    NUMBERS = 1 << 2, // a list of up to ICP_MAX_STAGES such numbers
    BOOLEAN = 1 << 3,
    TEXT = 1 << 4,
    PATH = 1 << 5,
    WORDS = 1 << 6,  // any of the words, as a list or in one string
    VECTOR = 1 << 7, // [x, y] or [x, y, z]
    // What is inside these is checked by whoever reads them.
    OBJECT = 1 << 8,
    LIST = 1 << 9,
    POINTS = 1 << 10,
    POSE = 1 << 11,

    REQUIRED = 1 << 12,
    UNECHOED = 1 << 13, // changes nothing in the result, which therefore does not repeat it
    WRITTEN = 1 << 14,  // a path that is no input
};

// The range of a length in any unit. Floats can hold it.
#define SHORTEST 1e-30
#define LONGEST 1e30

typedef struct {
    const char *name; // NULL ends a table
    unsigned kinds;
    double low, high;
    const char *words;
    const char *unit;
    const char *fallback; // the default, as JSON; without one the value may be null
    const char *help;
} field;

const field *find_field(const field *table, const char *name);
phrase field_names(const field *table); // as a list of words

// Refuses unknown keys, which are called `what`, and values of the wrong type or out of range.
bool check_values(const cJSON *object, const field *table, const char *what, failure *error);
bool check_member(const cJSON *item, const field *table, const char *what, failure *error);

bool check_required(const cJSON *object, const field *table, failure *error);

// Both check_values and check_required.
bool check_fields(const cJSON *object, const field *table, const char *what, failure *error);

// Such as: a number from 0 to 1, or "auto".
phrase describe_field(const field *entry);

// A WORDS value as bits, the first word's being the lowest.
bool read_words(const cJSON *value, const char *words, unsigned *bits, failure *error);

#endif
