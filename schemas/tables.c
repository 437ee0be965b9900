// Prints the tables of fields as JSON, for generate.py.
#include "command/command.h"
#include "run/odometry_job.h"

// NOLINTBEGIN(bugprone-suspicious-include): each table is private to the file that reads its object
#include "run/cases.c"
#include "run/path_input.c"
#include "run/poses.c"
#include "run/scene_input.c"
#include "run/sweep_plan.c"

#include "grade/submission.c" // last, since the others use the name of its type `value`
// NOLINTEND(bugprone-suspicious-include)

#define KIND(name)                                                                                 \
    { name, #name }

static cJSON *json_field(const field *entry) {
    static const struct {
        unsigned bit;
        const char *name;
    } kinds[] = {KIND(NUMBER), KIND(WHOLE), KIND(NUMBERS),  KIND(BOOLEAN), KIND(TEXT),
                 KIND(PATH),   KIND(WORDS), KIND(VECTOR),   KIND(OBJECT),  KIND(LIST),
                 KIND(POINTS), KIND(POSE),  KIND(REQUIRED), KIND(WRITTEN)};
    phrase names = {""};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        append(&names, " %s", entry->kinds & kinds[i].bit ? kinds[i].name : "");
    }
    cJSON *object = cJSON_CreateObject();
    json_set_text(object, "kinds", names.text);
    json_set_number(object, "low", entry->low);
    json_set_number(object, "high", entry->high);
    json_set_text(object, "words", entry->words);
    json_set_text(object, "unit", entry->unit);
    json_set_text(object, "default", entry->fallback);
    json_set_text(object, "help", entry->help);
    return object;
}

static void add_table(cJSON *tables, const char *name, const field *table) {
    cJSON *object = cJSON_AddObjectToObject(tables, name);
    for (; table->name != NULL; table++) {
        json_set(object, table->name, json_field(table));
    }
}

int main(void) {
    cJSON *document = cJSON_CreateObject();
    json_set_count(document, "most_numbers", ICP_MAX_STAGES);
    json_set_text(document, "tracking", TRACKING_WORDS);
    cJSON *own = cJSON_AddObjectToObject(document, "commands");
    cJSON *extended = cJSON_AddObjectToObject(document, "extends");
    for (const command *known = commands; known < commands + COMMANDS; known++) {
        add_table(own, known->name, known->parameters);
        json_set_text(extended, known->name,
                      phrase_of("%s %s", known->extends_icp ? "icp" : "",
                                known->extends_odometry ? "odometry" : "")
                          .text);
    }
    cJSON *shapes = cJSON_AddObjectToObject(document, "shapes");
    for (int i = 0; i < (int)(sizeof shape_fields / sizeof *shape_fields); i++) {
        add_table(shapes, word_at(SHAPE_WORDS, i).text, shape_fields[i]);
    }
    cJSON *parts = cJSON_AddObjectToObject(document, "parts");
    add_table(parts, "case", case_fields);
    add_table(parts, "scene", scene_fields);
    add_table(parts, "sensor", sensor_fields);
    add_table(parts, "repeat", repeat_fields);
    add_table(parts, "path", path_fields);
    add_table(parts, "sway", sway_fields);
    add_table(parts, "wheels", wheel_fields);
    add_table(parts, "pose", pose_fields);
    add_table(parts, "range", range_fields);
    add_table(parts, "lab", identity_fields);
    failure error;
    bool good = json_write(document, stdout, &error);
    cJSON_Delete(document);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
