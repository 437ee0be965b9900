// Along a corridor, thousands of wall normals each lean a little by noise. Together they outvote
// the few door frames that really face that way, and hold the pose where it is. Snapping takes the
// lean out of them, so that only steep normals have a say along the weak directions.
#include "core/run.h"

#define WEAK_SHARE 0.1 // of all normals, that a weak direction gets at most

void icp_find_weak_directions(icp_run *run) {
    icp_matrix scatter = diagonal(0);
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        if (icp_pair_accepted(&run->pairs[i])) {
            icp_vector normal = patch_normal(&run->target->patches[run->pairs[i].target]);
            scatter = matrix_add(scatter, mirror_upper(outer(normal, normal)));
        }
    }
    square block = icp_square_from_matrix(scatter, run->source->cloud.dimension);
    decomposition eigen = icp_singular_values(&block);
    run->weak_count = 0;
    for (int i = block.size - 1; i > 0 && eigen.value[i] < WEAK_SHARE * trace_of(scatter); i--) {
        run->weak[run->weak_count++] = first_half(eigen.right[i]);
    }
    // Where the floor is hardly seen, forward and up are about as weak, and the eigenvectors are
    // any mix of the two.
    icp_vector strong = first_half(eigen.right[0]);
    icp_vector level = cross(strong, transpose(run->state.pose.rotation).z);
    if (run->weak_count == 2 && eigen.value[1] < 3 * eigen.value[2] && length(level) > 0.5) {
        run->weak[0] = unit(level);
        run->weak[1] = cross(strong, run->weak[0]);
    }
}
