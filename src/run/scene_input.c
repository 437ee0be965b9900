// Reads the scene of a case file. docs/cases.md describes the format.
#include "core/algebra.h"
#include "run/cases.h"

#include <stdlib.h>

enum { MAX_SHAPES = 1000, MAX_SCENE_POINTS = 20000000, FACES = 6 };
#define MAX_RAY_TESTS 1e9

#define POSITIVE .low = SHORTEST, .high = LONGEST
#define COUNT .low = 1, .high = MAX_SCENE_POINTS
#define PLACE(name)                                                                                \
    { name, .kinds = VECTOR | REQUIRED }
#define SIZE(name)                                                                                 \
    { name, NUMBER | REQUIRED, POSITIVE }
#define ANGLE(name)                                                                                \
    { name, NUMBER, .low = -360, .high = 360 }
#define POINT_COUNT                                                                                \
    { "points", WHOLE, COUNT }
#define EVERY_SHAPE                                                                                \
    {"shape", .kinds = TEXT}, {"name", .kinds = TEXT}, {"spacing", NUMBER, POSITIVE},              \
        {"only", .words = "source target"}, {"frame", .words = "source target"}, {                 \
        0                                                                                          \
    }

#define SHAPE_WORDS "segment arc box scatter plane cylinder sphere"
typedef enum { SEGMENT, ARC, BOX, SCATTER, PLANE, CYLINDER, SPHERE } shape_kind;

// clang-format off
static const field shape_fields[][12] = {
    [SEGMENT] = {PLACE("from"), PLACE("to"), POINT_COUNT, EVERY_SHAPE},
    [ARC] = {PLACE("centre"), SIZE("radius"), ANGLE("from_deg"), ANGLE("to_deg"), POINT_COUNT,
             EVERY_SHAPE},
    [BOX] = {PLACE("from"), PLACE("to"), EVERY_SHAPE},
    [SCATTER] = {PLACE("from"), PLACE("to"), {"points", WHOLE | REQUIRED, COUNT}, EVERY_SHAPE},
    [PLANE] = {PLACE("corner"), PLACE("first_edge"), PLACE("second_edge"), EVERY_SHAPE},
    [CYLINDER] = {PLACE("centre"), SIZE("radius"), SIZE("height"), ANGLE("from_deg"),
                  ANGLE("to_deg"), POINT_COUNT, EVERY_SHAPE},
    [SPHERE] = {PLACE("centre"), SIZE("radius"), POINT_COUNT, EVERY_SHAPE},
};
// clang-format on

static const field scene_fields[] = {
    {"dimension", WHOLE | REQUIRED, .low = 2, .high = 3},
    {"shapes", .kinds = LIST | REQUIRED},
    {"spacing", NUMBER, POSITIVE},
    {"sensor", .kinds = OBJECT},
    {0},
};

static const field sensor_fields[] = {
    {"beams", WHOLE | REQUIRED, COUNT},
    SIZE("range"),
    {"field_of_view_deg", NUMBER, .low = SHORTEST, .high = 360},
    {"rings", WHOLE, COUNT},
    {"lowest_deg", NUMBER, .low = -90, .high = 90},
    {"highest_deg", NUMBER, .low = -90, .high = 90},
    {"no_returns", .kinds = BOOLEAN},
    {0},
};

static icp_vector vector_at(const cJSON *object, const char *key) {
    icp_vector vector;
    json_read_vector(json_get(object, key), &vector);
    return vector;
}

static surface read_geometry(const cJSON *shape, shape_kind kind) {
    if (kind == PLANE) {
        return (surface){SURFACE_FLAT, vector_at(shape, "corner"), vector_at(shape, "first_edge"),
                         .second = vector_at(shape, "second_edge")};
    }
    if (kind == ARC || kind == CYLINDER || kind == SPHERE) {
        double from = json_number(shape, "from_deg", 0);
        double to = json_number(shape, "to_deg", from + 360);
        return (surface){kind == SPHERE ? SURFACE_SPHERE : SURFACE_ROUND,
                         vector_at(shape, "centre"),
                         .second = {0, 0, json_number(shape, "height", 0)},
                         .radius = json_number(shape, "radius", 0),
                         .from_angle = from * DEGREE,
                         .to_angle = (to > from ? to : to + 360) * DEGREE};
    }
    icp_vector from = vector_at(shape, "from");
    return (surface){kind == SCATTER ? SURFACE_SCATTER : SURFACE_FLAT, from,
                     .first = subtract(vector_at(shape, "to"), from)};
}

static void add_surface(scene *world, surface made, const cJSON *shape, double spacing) {
    double sweep = made.to_angle - made.from_angle;
    double columns = round(length(made.first) / spacing) + 1;
    if (made.kind == SURFACE_ROUND) {
        columns = round(made.radius * sweep / spacing) + (sweep < 360 * DEGREE - 1e-9);
    } else if (made.kind == SURFACE_SPHERE) {
        columns = round(4 * PI * made.radius * made.radius / (spacing * spacing));
    }
    made.columns = json_number(shape, "points", fmax(columns, 1));
    made.rows = round(length(made.second) / spacing) + 1;
    made.in[SOURCE] = !json_is_word(shape, "only", "target");
    made.in[TARGET] = !json_is_word(shape, "only", "source");
    made.in_source_frame = json_is_word(shape, "frame", "source");
    world->surfaces[world->count++] = made;
}

// Two faces across each axis. In 2D they are segments, since the box has no height.
static void add_box(scene *world, surface box, const cJSON *shape, double spacing) {
    icp_vector edges[] = {{box.first.x, 0, 0}, {0, box.first.y, 0}, {0, 0, box.first.z}};
    for (int face = 0; face < 2 * world->dimension; face++) {
        int across = face / 2;
        surface side = {SURFACE_FLAT, add(box.origin, times(face % 2, edges[across])),
                        edges[across == 0], .second = edges[across == 2 ? 1 : 2]};
        add_surface(world, side, shape, spacing);
    }
}

static bool check_dimension(const cJSON *shape, shape_kind kind, int dimension, failure *error) {
    if (kind >= PLANE && dimension == 2) {
        return REFUSE(error, "a %s needs a scene of dimension 3", json_text(shape, "shape"));
    }
    for (const cJSON *item = shape->child; item != NULL; item = item->next) {
        if (cJSON_IsArray(item) && cJSON_GetArraySize(item) != dimension) {
            return REFUSE(error, "%s: must have %d coordinates, like the scene", item->string,
                          dimension);
        }
    }
    return true;
}

static bool read_shape(const cJSON *shape, double spacing, scene *world, failure *error) {
    const char *name = json_text(shape, "shape");
    int kind = name ? word_index(SHAPE_WORDS, name) : -1;
    if (kind < 0) {
        return refuse_unknown("shape", name ? name : "", SHAPE_WORDS, error);
    }
    if (!check_fields(shape, shape_fields[kind], "key", error) ||
        !check_dimension(shape, (shape_kind)kind, world->dimension, error)) {
        return false;
    }
    surface made = read_geometry(shape, (shape_kind)kind);
    (kind == BOX ? add_box : add_surface)(world, made, shape,
                                          json_number(shape, "spacing", spacing));
    return true;
}

static bool read_sensor(const cJSON *sensor, scene *world, failure *error) {
    if (!check_fields(sensor, sensor_fields, "key", error)) {
        failure_add_context(error, "sensor");
        return false;
    }
    double rings = json_number(sensor, "rings", world->dimension == 3 ? 16 : 1);
    double elevation = rings > 1 ? 15 : 0;
    world->sensor = (scanner){json_number(sensor, "beams", 0),
                              rings,
                              json_number(sensor, "range", 0),
                              json_number(sensor, "field_of_view_deg", 360) * DEGREE,
                              json_number(sensor, "lowest_deg", -elevation) * DEGREE,
                              json_number(sensor, "highest_deg", elevation) * DEGREE,
                              json_flag(sensor, "no_returns")};
    bool level = rings == 1 && world->sensor.lowest_elevation == 0;
    return level || world->dimension == 3 ||
           REFUSE(error, "sensor: rings and elevations need a scene of dimension 3");
}

static bool read_shapes(const cJSON *shapes, double spacing, scene *world, failure *error) {
    int count = cJSON_GetArraySize(shapes);
    if (count < 1 || count > MAX_SHAPES) {
        return REFUSE(error, "shapes: must hold from 1 to %d shapes, not %d", MAX_SHAPES, count);
    }
    world->surfaces = calloc((size_t)count * FACES, sizeof *world->surfaces);
    if (world->surfaces == NULL) {
        return OUT_OF_MEMORY(error);
    }
    int number = 1;
    for (const cJSON *shape = shapes->child; shape != NULL; shape = shape->next, number++) {
        if (!read_shape(shape, spacing, world, error)) {
            phrase place = {""};
            append(&place, "shape %d", number);
            failure_add_context(error, place.text);
            return false;
        }
    }
    return true;
}

static bool check_size(const scene *world, failure *error) {
    double points = scene_point_count(world);
    if (!(points <= MAX_SCENE_POINTS)) {
        return REFUSE(error, "%.3g points are more than the limit of %d; widen the spacing", points,
                      MAX_SCENE_POINTS);
    }
    double tests = world->sensor.beams * world->sensor.rings * (double)world->count;
    return tests <= MAX_RAY_TESTS ||
           REFUSE(error, "beams x rings x surfaces is %.3g, over the limit of %g", tests,
                  MAX_RAY_TESTS);
}

bool read_scene(const cJSON *description, scene *world, failure *error) {
    *world = (scene){0};
    const cJSON *sensor = json_get(description, "sensor");
    bool good = check_fields(description, scene_fields, "key", error);
    world->dimension = good ? (int)json_number(description, "dimension", 0) : 0;
    good = good && (sensor == NULL || read_sensor(sensor, world, error)) &&
           read_shapes(json_get(description, "shapes"), json_number(description, "spacing", 0.05),
                       world, error) &&
           check_size(world, error);
    if (!good) {
        failure_add_context(error, "scene");
    }
    return good;
}
