// A k-d tree laid out for the vector kernels.
//
// The points are ordered so that every aligned run of 8, 64, 512... of them is one cell of a k-d
// tree. Each such run has a bounding box, and box j of one level covers boxes 8j to 8j + 7 of the
// level below. So the tree needs no pointers, and a search tests eight boxes at a time.
#ifndef CORE_TREE_H
#define CORE_TREE_H

#include "core/icplab.h"

enum {
    BRANCHING = 8,    // points in a leaf, and children of a box
    MAX_LEVELS = 9,   // 8^9 points are more than ICP_MAX_POINTS
    PACKET_SIZE = 16, // the most lanes of any instruction set
};

// Far enough to lose every contest, near enough that squared distances stay finite in float.
#define TREE_LIMIT 1e18F

typedef struct {
    float low[3], high[3];
    int32_t lowest_index; // of the points inside, for breaking ties without visiting them
} tree_box;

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
    tree_box *boxes[MAX_LEVELS]; // level 0 holds the leaves
    size_t box_count[MAX_LEVELS];
} search_tree;

// The cloud must not be empty. Call icp_tree_free afterwards, whatever this returns.
icp_status icp_tree_build(const icp_cloud *cloud, icp_extent extent, int threads,
                          search_tree *tree);
void icp_tree_free(search_tree *tree);

#endif
