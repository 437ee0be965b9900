#include "stages.h"

// BEGIN SOLUTION
typedef struct {
    cloud tree;
    vector query;
    double least; // squared distance
    int found, visited;
} search;

static void visit(search *state, int first, int end, int axis) {
    if (first >= end) {
        return;
    }
    int middle = (first + end) / 2;
    vector apart = subtract(state->query, state->tree.at[middle]);
    state->visited++;
    if (dot(apart, apart) < state->least) {
        state->least = dot(apart, apart);
        state->found = middle;
    }
    double beyond = coordinate(apart, axis);
    visit(state, beyond < 0 ? first : middle + 1, beyond < 0 ? middle : end, (axis + 1) % 3);
    if (beyond * beyond < state->least) {
        visit(state, beyond < 0 ? middle + 1 : first, beyond < 0 ? end : middle, (axis + 1) % 3);
    }
}

// END SOLUTION
// For each query the place in `tree` of the nearest point, and the number of distances that were
// worked out over all queries. `tree` holds the points themselves, in the order of build_tree.
search_result search_tree(cloud tree, cloud queries) {
    // BEGIN SOLUTION
    search_result result = {new_indices(queries.count), 0};
    for (int i = 0; i < queries.count; i++) {
        search state = {tree, queries.at[i], INFINITY, 0, 0};
        visit(&state, 0, tree.count, 0);
        result.nearest.at[i] = state.found;
        result.visited += state.visited;
    }
    return result;
    // END SOLUTION
}
