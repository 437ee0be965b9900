#include "clouds.h"

#include <stdlib.h>

typedef struct kept {
    void *memory;
    void (*release)(void *);
    struct kept *next;
} kept;

static kept *everything;

static void release_everything(void) {
    while (everything != NULL) {
        kept *first = everything;
        everything = first->next;
        first->release(first->memory);
        free(first);
    }
}

void release_at_exit(void *memory, void (*release)(void *)) {
    if (everything == NULL) {
        atexit(release_everything);
    }
    kept *added = malloc(sizeof *added);
    if (added == NULL || memory == NULL) {
        abort();
    }
    *added = (kept){memory, release, everything};
    everything = added;
}

icp_cloud empty_cloud(size_t count, int dimension) {
    icp_cloud cloud = {calloc(count + 1, sizeof(icp_vector)), count, dimension};
    release_at_exit(cloud.points, free);
    return cloud;
}

icp_vector random_vector(random_stream *stream, int dimension) {
    double x = random_between(stream, -1, 1);
    double y = random_between(stream, -1, 1);
    return (icp_vector){x, y, dimension == 3 ? random_between(stream, -1, 1) : 0};
}

icp_cloud random_cloud(size_t count, int dimension, uint64_t seed) {
    random_stream stream = {seed};
    icp_cloud cloud = empty_cloud(count, dimension);
    for (size_t i = 0; i < count; i++) {
        icp_vector point = random_vector(&stream, dimension);
        cloud.points[i] = (icp_vector){fabs(point.x), fabs(point.y), fabs(point.z)};
    }
    return cloud;
}

icp_cloud lattice_cloud(size_t side, int dimension, double spacing) {
    icp_cloud cloud = empty_cloud(side * side, dimension);
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++) {
            cloud.points[row * side + column] =
                times(spacing, (icp_vector){(double)column, (double)row, 0});
        }
    }
    return cloud;
}

icp_cloud corner_cloud(size_t count, int dimension, uint64_t seed) {
    icp_cloud cloud = random_cloud(count, dimension, seed);
    for (size_t i = 0; i < count; i++) {
        icp_vector point = cloud.points[i];
        point.x *= 1.5; // unequal faces, so that the corner fits itself in one way only
        point.z *= 0.7;
        int face = (int)(i % (size_t)dimension);
        cloud.points[i] = subtract(point, times(component(point, face), axis_vector(face)));
    }
    return cloud;
}

icp_cloud moved_cloud(icp_cloud cloud, icp_pose pose) {
    icp_cloud moved = empty_cloud(cloud.count, cloud.dimension);
    for (size_t i = 0; i < cloud.count; i++) {
        moved.points[i] = transform(pose, cloud.points[i]);
    }
    return moved;
}

icp_cloud scaled_cloud(icp_cloud cloud, double factor) {
    return moved_cloud(cloud, (icp_pose){diagonal(factor), {0, 0, 0}});
}

icp_cloud joined_clouds(icp_cloud first, icp_cloud second) {
    icp_cloud both = empty_cloud(first.count + second.count, first.dimension);
    for (size_t i = 0; i < both.count; i++) {
        both.points[i] = i < first.count ? first.points[i] : second.points[i - first.count];
    }
    return both;
}

icp_cloud pile_cloud(size_t count, int dimension, icp_vector place) {
    return moved_cloud(empty_cloud(count, dimension), (icp_pose){diagonal(1), place});
}

icp_pose random_pose(random_stream *stream, int dimension, double angle, double shift) {
    icp_vector axis = unit(random_vector(stream, 3));
    axis = dimension == 3 ? axis : (icp_vector){0, 0, copysign(1, axis.z)};
    icp_matrix rotation = icp_rotation_from_vector(times(angle, axis));
    return (icp_pose){rotation, times(shift, unit(random_vector(stream, dimension)))};
}

icp_pose shift_by(double x, double y, double z) {
    return (icp_pose){diagonal(1), {x, y, z}};
}

void assert_same_pose(icp_pose actual, icp_pose expected, double tolerance) {
    assert_near(determinant(actual.rotation), 1, 1e-12);
    assert_near(icp_rotation_difference(actual.rotation, expected.rotation), 0, tolerance);
    assert_near(distance_between(actual.translation, expected.translation), 0, tolerance);
}
