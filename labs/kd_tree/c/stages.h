// The stages of this lab, in order. Each is described in the file of its name.
#ifndef STAGES_H
#define STAGES_H

#include "lab.h"

typedef struct {
    indices nearest; // one per query
    double visited;  // distances that were worked out, over all queries
} search_result;

indices brute_force(cloud points, cloud queries);
indices build_tree(cloud points);
search_result search_tree(cloud tree, cloud queries);
search_result race(cloud points, cloud queries);

#endif
