// Vectors, matrices and lists for the labs. 2D is the plane z = 0, and angles are in radians.
#ifndef LAB_H
#define LAB_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define PI 3.14159265358979323846

typedef struct {
    double x, y, z;
} vector;

typedef struct {
    double at[3][3]; // at[row][column]
} matrix;

// Moves a point p to rotation * p + translation.
typedef struct {
    matrix rotation;
    vector translation;
} pose;

// The equations H step = -g of one Gauss-Newton step. The step is (x, y, angle) as a vector.
typedef struct {
    matrix H;
    vector g;
} equations;

// ---- Lists ----
// New ones are filled with zeros. Never call free() on one: that crashes. They are freed for you
// when the program ends.

typedef struct {
    vector *at;
    int count;
} cloud;

typedef struct {
    double *at;
    int count;
} numbers;

typedef struct {
    int *at;
    int count;
} indices;

typedef struct {
    pose *at;
    int count;
} poses;

cloud new_cloud(int count);
numbers new_numbers(int count);
indices new_indices(int count);
void add_pose(poses *history, pose next); // begin with: poses history = {0};

// ---- Vectors ----

static inline vector add(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector subtract(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vector times(double factor, vector a) {
    return (vector){factor * a.x, factor * a.y, factor * a.z};
}

static inline double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// In 2D only its z is not zero: a.x * b.y - a.y * b.x.
static inline vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length(vector a) {
    return sqrt(dot(a, a));
}

// x, y or z for axis 0, 1 or 2.
static inline double coordinate(vector a, int axis) {
    double in_plane = axis == 0 ? a.x : a.y;
    return axis == 2 ? a.z : in_plane;
}

// ---- Matrices ----

matrix diagonal(double first, double second, double third);
matrix outer(vector a, vector b); // a b', whose entry [i][j] is a_i b_j
matrix matrix_add(matrix a, matrix b);
matrix transpose(matrix m);
matrix multiply(matrix a, matrix b);
vector apply(matrix m, vector a); // m a
double determinant(matrix m);

// m = U diag(values) V', with the largest value first. U and V may be mirror images.
typedef struct {
    matrix U, V;
    double values[3];
} singular_values;
singular_values svd(matrix m);

// Of the top left size x size block of a symmetric matrix, with the smallest value first.
typedef struct {
    double values[3];
    vector vectors[3]; // of length 1
} eigenpairs;
eigenpairs eigen(matrix m, int size);

// ---- Poses ----

pose identity(void);
matrix rotation_2d(double angle);
double angle_2d(matrix rotation); // from -PI to PI
cloud moved(cloud points, pose by);

// Stands in for the code that you have yet to write.
_Noreturn void not_written(void);

#endif
