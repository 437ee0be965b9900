#include "stages.h"

// For the leaderboard: for each query the index in `points` of the nearest point, and the number of
// distances that were worked out. Begin with your own build_tree and search_tree, and then try
// anything that is faster and still exact.
search_result race(cloud points, cloud queries) {
    // BEGIN SOLUTION
    indices order = build_tree(points);
    cloud tree = new_cloud(points.count);
    for (int i = 0; i < points.count; i++) {
        tree.at[i] = points.at[order.at[i]];
    }
    search_result result = search_tree(tree, queries);
    for (int i = 0; i < queries.count; i++) {
        result.nearest.at[i] = order.at[result.nearest.at[i]];
    }
    return result;
    // END SOLUTION
}
