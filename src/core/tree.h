// A k-d tree laid out for the vector kernels.
//
// The points are ordered so that every aligned run of 8, 128, 2048... of them is one cell of a k-d
// tree. Each such run has a bounding box, and box j of one level covers group j of the level below:
// its boxes 16j to 16j + 15. So the tree needs no pointers, and a search tests a group at a time.
#ifndef CORE_TREE_H
#define CORE_TREE_H

#include "core/icplab.h"

enum {
    LEAF_SIZE = 8,    // points
    BRANCHING = 16,   // boxes in a group
    MAX_LEVELS = 6,   // 8 x 16^6 points are more than ICP_MAX_POINTS
    PACKET_SIZE = 16, // the most lanes of any instruction set
};

// Far enough to lose every contest, near enough that squared distances stay finite in float.
#define TREE_LIMIT 1e18F

// Sibling boxes as columns.
typedef struct {
    float low[3][BRANCHING], high[3][BRANCHING];
    int32_t lowest_index[BRANCHING]; // of the points inside, for breaking ties without a visit
} box_group;

// Points as columns, each with PACKET_SIZE spare places at its end.
typedef struct {
    float *along[3];
    int32_t *index;
} point_columns;

// The tree holds floats, (point - origin) * scale: as exact for map coordinates and in any unit
// as near the origin in metres. A point's position is its place in tree order, and its index is
// its place in the cloud.
typedef struct {
    icp_vector origin;
    double scale; // a power of two
    size_t count;
    point_columns points; // by position; the spare places repeat the last point
    int32_t *position;    // by index
    int levels;
    box_group *groups[MAX_LEVELS]; // level 0 holds the leaves, and the last has one group
    size_t box_count[MAX_LEVELS];
} search_tree;

// The cloud must not be empty. Call icp_tree_free afterwards, whatever this returns.
icp_status icp_tree_build(const icp_cloud *cloud, icp_extent extent, int threads,
                          search_tree *tree);
void icp_tree_free(search_tree *tree);

#endif
