#include "stages.h"

// The one pose that does first `before`, and then `step`.
pose compose(pose step, pose before) {
    // BEGIN SOLUTION
    return (pose){multiply(step.rotation, before.rotation),
                  add(apply(step.rotation, before.translation), step.translation)};
    // END SOLUTION
}
