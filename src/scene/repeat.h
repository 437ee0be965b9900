// Copies of a shape at random places and in random sizes, such as pilasters or trees.
#ifndef SCENE_REPEAT_H
#define SCENE_REPEAT_H

#include "scene/route.h"
#include "scene/scene.h"

typedef struct {
    icp_vector along;              // the stretch that the copies line
    double least_step, most_step;  // from one to the next
    size_t count;                  // in place of a stretch: so many, at the shape's own place
    icp_vector shift, grow;        // each copy gets a random share of each coordinate of these
    double grow_radius, clearance; // a copy nearer than that to the route is left out
    bool either_side;              // half of the copies are mirrored in y = 0

    random_stream stream;
    size_t made;
    double covered;
} repetition;

// The most copies that it can give.
double repetition_limit(const repetition *rule);

// False after the last. The `first` edge of a flat shape grows, and the height of a round one.
bool next_copy(repetition *rule, const route *path, surface original, surface *copy);

#endif
