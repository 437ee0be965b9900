#ifndef ICPLAB_H
#define ICPLAB_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ICP_MAX_POINTS = 100000000 };

typedef struct {
    double x, y, z;
} icp_vector;

// 2D clouds have z = 0. `points` comes from malloc and belongs to the cloud.
typedef struct {
    icp_vector *points;
    size_t count;
    int dimension; // 2 or 3
} icp_cloud;

#endif
