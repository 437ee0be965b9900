// Seeded clouds and poses for the questions.
#include "grade/lab.h"
#include "scene/scene.h"

icp_vector random_offset(random_stream *random, int dimension, double reach) {
    icp_vector offset = {0, 0, 0};
    offset.x = random_between(random, -reach, reach);
    offset.y = random_between(random, -reach, reach);
    offset.z = dimension == 3 ? random_between(random, -reach, reach) : 0;
    return offset;
}

// It turns by half to all of `degrees`, either way.
icp_pose random_motion(random_stream *random, int dimension, double degrees, double reach) {
    icp_vector axis = unit(random_offset(random, 3, 1));
    axis = dimension == 3 ? axis : (icp_vector){0, 0, copysign(1, axis.z)};
    icp_matrix rotation =
        icp_rotation_from_vector(times(random_between(random, 0.5, 1) * degrees * DEGREE, axis));
    return (icp_pose){rotation, random_offset(random, dimension, reach)};
}

// Four decimals keep the messages short, and readable when a student prints them.
static icp_vector shortened(icp_vector point) {
    return (icp_vector){round(1e4 * point.x) / 1e4, round(1e4 * point.y) / 1e4,
                        round(1e4 * point.z) / 1e4};
}

value scattered_points(solver *with, random_stream *random, size_t count, double reach) {
    value points = new_points(with->memory, count);
    icp_vector centre = random_offset(random, with->dimension, reach);
    for (size_t i = 0; i < count; i++) {
        points.points[i] = shortened(add(centre, random_offset(random, with->dimension, reach)));
    }
    return points;
}

value moved_points(solver *with, value points, icp_pose pose) {
    value moved = new_points(with->memory, points.count);
    for (size_t i = 0; i < points.count; i++) {
        moved.points[i] = transform(pose, points.points[i]);
    }
    return moved;
}

value noisy_points(solver *with, random_stream *random, value points, double noise) {
    value noisy = new_points(with->memory, points.count);
    for (size_t i = 0; i < points.count; i++) {
        noisy.points[i] =
            shortened(add(points.points[i], random_offset(random, with->dimension, noise)));
    }
    return noisy;
}

// Neighbouring points, squeezed toward a line that lies anywhere within `reach`.
value flat_patch(solver *with, random_stream *random, size_t count, double thinness, double reach) {
    value patch = scattered_points(with, random, count, 0.3);
    for (size_t i = 0; i < patch.count; i++) {
        patch.points[i].y *= thinness;
    }
    return moved_points(with, patch, random_motion(random, 2, 170, reach));
}

// Points at random places on five walls. Even spacing would make minima a step away from the truth.
value room_outline(solver *with, random_stream *random, size_t count) {
    enum { WALLS = 5 };
    icp_vector corners[WALLS];
    for (int i = 0; i < WALLS; i++) {
        double angle = (i + random_between(random, 0, 0.6)) * 2 * PI / WALLS;
        corners[i] = times(random_between(random, 0.8, 3), (icp_vector){cos(angle), sin(angle), 0});
    }
    value room = new_points(with->memory, count);
    for (size_t i = 0; i < count; i++) {
        icp_vector from = corners[i % WALLS];
        room.points[i] = add(
            from, times(random_between(random, 0, 1), subtract(corners[(i + 1) % WALLS], from)));
    }
    return room;
}

// The source sees most of the room from far away, and a bunch of outliers beside it.
void ask_about_room(solver *with, random_stream *random, value room, size_t outliers,
                    question *made) {
    size_t shared = room.count - 8;
    value seen = new_points(with->memory, shared + outliers);
    icp_vector bunch = times(3.8, unit(random_offset(random, 2, 1)));
    for (size_t i = 0; i < seen.count; i++) {
        seen.points[i] = i < shared ? room.points[room.count - 1 - i]
                                    : add(bunch, random_offset(random, 2, 0.5));
    }
    made->truth = random_motion(random, 2, 170, 2);
    made->arguments[0] =
        noisy_points(with, random, moved_points(with, seen, icp_pose_inverse(made->truth)), 0.003);
    made->arguments[1] = noisy_points(with, random, room, 0.003);
}

icp_pose near_truth(const question *asked, random_stream *random, double degrees, double reach) {
    return icp_pose_compose(random_motion(random, 2, degrees, reach), asked->truth);
}

static surface wall(icp_matrix heading, icp_vector from, icp_vector along) {
    return (surface){SURFACE_FLAT, apply(heading, from), apply(heading, along), .in = {true, true}};
}

static value scan_of(solver *with, random_stream *random, const scene *world, cloud_side side,
                     icp_pose truth) {
    icp_cloud cloud = {0};
    scene_make_cloud(world, side, truth, random_bits(random), 0.002, &cloud);
    value points = noisy_points(with, random, (value){cloud.count, .points = cloud.points}, 0);
    icp_cloud_free(&cloud);
    return points;
}

static value normals_of(solver *with, value points) {
    value normals = new_points(with->memory, points.count);
    icp_scan *scan = NULL;
    if (icp_scan_create(&(icp_cloud){points.points, points.count, 2}, 1, &scan) == ICP_OK &&
        icp_scan_estimate_normals(scan, 5, 1) == ICP_OK) {
        for (size_t i = 0; i < points.count; i++) {
            const float *normal = icp_scan_patches(scan)[i].normal;
            normals.points[i] = unit((icp_vector){normal[0], normal[1], 0});
        }
    }
    icp_scan_destroy(scan);
    return normals;
}

// Two laser scans, a start, a threshold and the target's normals. The source also sees a passer-by.
void ask_about_corridor(solver *with, random_stream *random, corridor_kind kind, question *made) {
    icp_matrix heading = random_motion(random, 2, 80, 0).rotation;
    double left = random_between(random, 0.9, 1.3);
    double right = random_between(random, 0.9, 1.3);
    double ahead = random_between(random, 1.5, 2.5);
    surface walls[] = {wall(heading, (icp_vector){-20, left, 0}, (icp_vector){40, 0, 0}),
                       wall(heading, (icp_vector){-20, -right, 0}, (icp_vector){40, 0, 0}),
                       wall(heading, (icp_vector){-1, -0.1, 0}, (icp_vector){0.2, 0.3, 0}),
                       wall(heading, (icp_vector){ahead, left, 0},
                            (icp_vector){0, kind == CLOSED ? -3 : -0.8, 0})};
    walls[2].in[TARGET] = false;
    scene world = {2,
                   walls,
                   kind == ENDLESS ? 3 : 4,
                   {.beams = 140, .rings = 1, .range = 5, .field_of_view = 2 * PI}};
    made->truth = random_motion(random, 2, 170, 0.25);
    made->free = kind == ENDLESS ? apply(heading, axis_vector(0)) : made->free;
    made->most_slide = 1; // further, and the scans hardly overlap
    made->arguments[0] = scan_of(with, random, &world, SOURCE, made->truth);
    made->arguments[1] = scan_of(with, random, &world, TARGET, made->truth);
    made->arguments[2] = pose_value(with->memory, near_truth(made, random, 4, 0.15));
    made->arguments[3] = number_value(with->memory, 0.4);
    made->arguments[4] = normals_of(with, made->arguments[1]);
}

value corridor_scans(solver *with, random_stream *random, value path, double last_door) {
    enum { MOST_WALLS = 40 };
    double half_width = random_between(random, 1, 1.3);
    surface walls[MOST_WALLS];
    scene world = {2, walls, 0, {.beams = 160, .rings = 1, .range = 3, .field_of_view = 2 * PI}};
    for (int side = -1; side <= 1; side += 2) {
        walls[world.count++] =
            wall(diagonal(1), (icp_vector){-20, side * half_width, 0}, (icp_vector){60, 0, 0});
    }
    for (double x = -3; x < last_door && world.count < MOST_WALLS; world.count++) {
        double side = world.count % 2 ? 1 : -1;
        walls[world.count] = wall(diagonal(1), (icp_vector){x, side * half_width, 0},
                                  (icp_vector){0, -side * random_between(random, 0.4, 0.6), 0});
        x += random_between(random, 0.5, 0.9);
    }
    value scans = new_clouds(with->memory, path.count);
    for (size_t i = 0; i < path.count; i++) {
        scans.clouds[i] = scan_of(with, random, &world, SOURCE, path.poses[i]);
    }
    return scans;
}
