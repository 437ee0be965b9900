// Where a ray meets a surface.
#include "core/algebra.h"
#include "scene/scene.h"

// So that no ray slips between two surfaces that share an edge.
#define SEAM 1e-9

static bool between_0_and_1(double share) {
    return share >= -SEAM && share <= 1 + SEAM;
}

// Solves start + distance direction = origin + u first + v second.
static double distance_to_flat(const surface *shape, icp_vector offset, icp_vector direction) {
    bool segment = length(shape->second) == 0; // which a level ray meets as if it stood upright
    icp_vector second = segment ? axis_vector(2) : shape->second;
    icp_matrix system = transpose((icp_matrix){shape->first, second, times(-1, direction)});
    if (determinant(system) == 0) {
        return INFINITY;
    }
    icp_vector solution = apply(inverse(system), offset);
    bool hit = between_0_and_1(solution.x) && between_0_and_1(solution.y) && solution.z > 0;
    return hit ? solution.z : INFINITY;
}

static bool within_arc(const surface *shape, icp_vector offset) {
    double turned = fmod(atan2(offset.y, offset.x) - shape->from_angle, 2 * PI);
    turned += turned < 0 ? 2 * PI : 0;
    return turned <= shape->to_angle - shape->from_angle + SEAM;
}

static bool within_round(const surface *shape, icp_vector offset) {
    bool closed = shape->to_angle - shape->from_angle + SEAM >= 2 * PI;
    return offset.z >= -SEAM && offset.z <= shape->second.z + SEAM &&
           (closed || within_arc(shape, offset));
}

// A cylinder is a sphere seen from above, so one quadratic equation serves both.
static double distance_to_curved(const surface *shape, icp_vector offset, icp_vector direction) {
    bool sphere = shape->kind == SURFACE_SPHERE;
    icp_vector from = {offset.x, offset.y, sphere ? offset.z : 0};
    icp_vector along = {direction.x, direction.y, sphere ? direction.z : 0};
    double middle = -dot(from, along) / dot(along, along);
    double squared =
        middle * middle - (dot(from, from) - shape->radius * shape->radius) / dot(along, along);
    for (int sign = -1; sign <= 1 && squared >= 0; sign += 2) {
        double distance = middle + sign * sqrt(squared);
        if (distance > 0 &&
            (sphere || within_round(shape, add(offset, times(distance, direction))))) {
            return distance;
        }
    }
    return INFINITY;
}

double ray_distance(const surface *shape, icp_vector start, icp_vector direction) {
    icp_vector offset = subtract(start, shape->origin);

    return shape->kind == SURFACE_FLAT ? distance_to_flat(shape, offset, direction)
                                       : distance_to_curved(shape, offset, direction);
}
