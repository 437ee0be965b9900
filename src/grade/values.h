// What goes into a stage and comes out of it. A letter says what kind a value is:
//
//   n  a number          v  a point            P  points      T  a pose
//   2  two numbers       3  three numbers      L  numbers     H  poses
//   M  a 3x3 matrix      E  a matrix and three numbers        R  three numbers and one
//   F  flags, 0 or 1     p, l, f  the same as P, L and F, one per item of the first argument
//   i  one index into the second argument per item of the first; j allows -1 too
//   q  one index into the first argument per item of the second; S is that and a number
//   o  the indices of the first argument, in any order
//   u, g  points and flags, one per item of the second argument
//   C  clouds            h  poses, one per item of the first argument
//   m  numbers, one between each two items of the first argument
#ifndef GRADE_VALUES_H
#define GRADE_VALUES_H

#include "core/algebra.h"
#include "io/memory.h"
#include "run/json.h"
#include "run/words.h"

enum { MAX_ARGUMENTS = 6, MOST_ITEMS = 100000, MOST_CLOUDS = 100, MOST_NUMBERS_SHOWN = 12 };

// Points and poses have three dimensions here, whatever the question's is.
typedef struct value {
    size_t count; // of points, poses, clouds or numbers
    union {
        double *numbers;
        icp_vector *points;
        icp_pose *poses;
        icp_matrix *matrix;
        struct value *clouds;
    };
} value;

// Values are many and small, so they are freed together.
typedef struct {
    void **blocks;
    size_t count;
} pool;

void pool_release(pool *memory, size_t kept); // frees all but the first `kept` values

value new_numbers(pool *memory, size_t count); // zeros
value new_points(pool *memory, size_t count);
value new_poses(pool *memory, size_t count);
value new_clouds(pool *memory, size_t count);
value numbers_value(pool *memory, const double *numbers, size_t count);
value number_value(pool *memory, double number);
value point_value(pool *memory, icp_vector point);
value pose_value(pool *memory, icp_pose pose);
value matrix_value(pool *memory, icp_matrix matrix);

size_t doubles_in(value given, char kind);

// Whole numbers are written with a fraction unless they are indices or flags, so that a reader that
// goes by their looks gets the types right.
void write_value(growing_text *to, value given, char kind, int dimension);

// The same with five digits, for a value of at most MOST_NUMBERS_SHOWN numbers.
phrase brief_text(value given, char kind, int dimension);

// Any nesting of the right numbers will do. `arguments` give the lengths that the kind refers to.
// `problem` continues a sentence such as "The answer ...".
bool read_value(const cJSON *json, char kind, int dimension, const value *arguments, pool *memory,
                value *read, phrase *problem);

#endif
