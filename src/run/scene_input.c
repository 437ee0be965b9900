// Reads the scene of a case file. docs/cases.md describes the format.
#include "core/algebra.h"
#include "io/memory.h"
#include "run/cases.h"
#include "scene/repeat.h"

enum {
    MAX_SHAPES = 1000,
    MAX_SCENE_POINTS = 20000000,
    MAX_COPIES = 20000,
    MAX_SWEEP_RAYS = 2000000
};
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
        {"repeat", .kinds = OBJECT}, {"only", .words = "source target"},                           \
        {"frame", .words = "source target"}, {                                                     \
        0                                                                                          \
    }

#define SHAPE_WORDS "segment arc box scatter plane cylinder sphere"
typedef enum { SEGMENT, ARC, BOX, SCATTER, PLANE, CYLINDER, SPHERE } shape_kind;

// clang-format off
static const field shape_fields[][13] = {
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

static const field repeat_fields[] = {
    {"along", .kinds = VECTOR},
    {"every", NUMBER | NUMBERS, POSITIVE},
    {"count", WHOLE, .low = 1, .high = MAX_COPIES},
    {"shift", .kinds = VECTOR},
    {"grow", .kinds = VECTOR},
    {"grow_radius", NUMBER, .low = 0, .high = LONGEST},
    {"clearance", NUMBER, .low = 0, .high = LONGEST},
    {"either_side", .kinds = BOOLEAN},
    {"pattern", WHOLE, .low = 1, .high = MAX_SHAPES},
    {0},
};

typedef struct {
    scene *world;
    double spacing;
    const route *path; // only of a sequence
    uint64_t seed;
    int number;    // of the shape being read
    double copies; // the most that the shapes so far can have, with any seed
} scene_reader;

static icp_vector vector_at(const cJSON *object, const char *key) {
    icp_vector vector = {0, 0, 0};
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
    world->surfaces = with_room(world->surfaces, world->count, sizeof made);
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

static bool check_vectors(const cJSON *object, const field *table, int dimension, failure *error) {
    for (const cJSON *item = object->child; item != NULL; item = item->next) {
        if (cJSON_IsArray(item) && find_field(table, item->string)->kinds & VECTOR &&
            cJSON_GetArraySize(item) != dimension) {
            return REFUSE(error, "%s: must have %d coordinates, like the scene", item->string,
                          dimension);
        }
    }
    return true;
}

static bool read_repetition(const cJSON *repeat, const surface *shape, scene_reader *job,
                            repetition *rule, failure *error) {
    if (!check_fields(repeat, repeat_fields, "key", error) ||
        !check_vectors(repeat, repeat_fields, job->world->dimension, error)) {
        return false;
    }
    const cJSON *every = json_get(repeat, "every");
    double steps[2] = {json_number(repeat, "every", 0), json_number(repeat, "every", 0)};
    if (cJSON_IsArray(every) && (json_read_numbers(every, steps, 2) != 2 || steps[0] > steps[1])) {
        return REFUSE(error, "every: must be a length, or [least, most]");
    }
    double pattern = json_number(repeat, "pattern", job->number);
    *rule = (repetition){vector_at(repeat, "along"),
                         steps[0],
                         steps[1],
                         (size_t)json_number(repeat, "count", 0),
                         vector_at(repeat, "shift"),
                         vector_at(repeat, "grow"),
                         json_number(repeat, "grow_radius", 0),
                         json_number(repeat, "clearance", 0),
                         json_flag(repeat, "either_side"),
                         .stream = stream_of(job->seed, RANDOM_SHAPES, (uint64_t)pattern)};
    bool lined = length(rule->along) > 0;
    if (lined != (every != NULL) || lined == (rule->count > 0)) {
        return REFUSE(error, "needs either along and every, or count");
    }
    if (shape->kind == SURFACE_FLAT && rule->grow_radius > 0) {
        return REFUSE(error, "grow_radius: this shape has no radius");
    }
    if (shape->kind != SURFACE_FLAT && (rule->grow.x != 0 || rule->grow.y != 0 ||
                                        (rule->grow.z != 0 && shape->kind == SURFACE_SPHERE))) {
        return REFUSE(error, "grow: only changes the height of a round shape; use grow_radius");
    }
    job->copies += repetition_limit(rule);
    return job->copies <= MAX_COPIES ||
           REFUSE(error, "up to %.3g copies are over the limit of %d", job->copies, MAX_COPIES);
}

static bool check_use(const cJSON *shape, shape_kind kind, const surface *made,
                      const scene_reader *job, failure *error) {
    const char *name = json_text(shape, "shape");
    if (kind >= PLANE && job->world->dimension == 2) {
        return REFUSE(error, "a %s needs a scene of dimension 3", name);
    }
    if (job->path == NULL) {
        return !json_get(shape, "repeat") || REFUSE(error, "repeat: needs a case with a path");
    }
    if (kind != BOX && is_too_thin(made, job->world->dimension)) {
        return REFUSE(error, "beams cannot hit this %s, so a case with a path cannot use it", name);
    }
    return (!json_get(shape, "only") && !json_get(shape, "frame")) ||
           REFUSE(error, "only and frame are for a pair of clouds, not for a case with a path");
}

static bool read_shape(const cJSON *shape, scene_reader *job, failure *error) {
    const char *name = json_text(shape, "shape");
    int kind = name ? word_index(SHAPE_WORDS, name) : -1;
    if (kind < 0) {
        return refuse_unknown("shape", name ? name : "", SHAPE_WORDS, error);
    }
    if (!check_fields(shape, shape_fields[kind], "key", error)) {
        return false;
    }
    surface made = read_geometry(shape, (shape_kind)kind);
    if (!check_use(shape, (shape_kind)kind, &made, job, error) ||
        !check_vectors(shape, shape_fields[kind], job->world->dimension, error)) {
        return false;
    }
    void (*add_shape)(scene *, surface, const cJSON *, double) =
        kind == BOX ? add_box : add_surface;
    double spacing = json_number(shape, "spacing", job->spacing);
    if (json_get(shape, "repeat") == NULL) {
        add_shape(job->world, made, shape, spacing);
        return true;
    }
    repetition rule;
    if (!read_repetition(json_get(shape, "repeat"), &made, job, &rule, error)) {
        failure_add_context(error, "repeat");
        return false;
    }
    for (surface copy; next_copy(&rule, job->path, made, &copy);) {
        add_shape(job->world, copy, shape, spacing);
    }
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

static bool read_shapes(const cJSON *shapes, scene_reader *job, failure *error) {
    int count = cJSON_GetArraySize(shapes);
    if (count < 1 || count > MAX_SHAPES) {
        return REFUSE(error, "shapes: must hold from 1 to %d shapes, not %d", MAX_SHAPES, count);
    }
    for (const cJSON *shape = shapes->child; shape != NULL; shape = shape->next) {
        job->number++;
        if (!read_shape(shape, job, error)) {
            failure_add_context(error, phrase_of("shape %d", job->number).text);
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

static bool check_sweep_size(const scene *world, failure *error) {
    double rays = world->sensor.beams * world->sensor.rings;
    return rays <= MAX_SWEEP_RAYS ||
           REFUSE(error, "beams x rings is %.3g, over the limit of %d", rays, MAX_SWEEP_RAYS);
}

bool read_scene_dimension(const cJSON *description, scene *world, failure *error) {
    *world = (scene){0};
    if (!check_fields(description, scene_fields, "key", error)) {
        failure_add_context(error, "scene");
        return false;
    }
    world->dimension = (int)json_number(description, "dimension", 0);
    return true;
}

bool read_scene_along(const cJSON *description, const route *path, uint64_t seed, scene *world,
                      failure *error) {
    const cJSON *sensor = json_get(description, "sensor");
    scene_reader job = {world, json_number(description, "spacing", 0.05), path, .seed = seed};
    bool good = (sensor == NULL || read_sensor(sensor, world, error)) &&
                read_shapes(json_get(description, "shapes"), &job, error) &&
                (path ? check_sweep_size : check_size)(world, error);
    if (!good) {
        failure_add_context(error, "scene");
    }
    return good;
}

bool read_scene(const cJSON *description, scene *world, failure *error) {
    return read_scene_dimension(description, world, error) &&
           read_scene_along(description, NULL, 0, world, error);
}
