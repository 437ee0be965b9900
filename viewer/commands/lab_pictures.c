// Writes the pictures of the labs' hand-outs: screens of the viewer, and diagrams of the theory.
#include "viewer/commands/commands.h"
#include "viewer/commands/lab_diagrams.h"

enum { WIDTH = 900, DIAGRAM_HEIGHT = 340, SCREEN_HEIGHT = 520 };

#define NO_LESSON "\"layers\":[\"target\",\"source\",\"truth\",\"pairs\",\"free\",\"classes\"]"

// Each has a diagram, or else the parameters of `view`.
typedef struct {
    const char *lab, *name;
    lab_diagram *diagram;
    const char *view;
} picture;

static const picture pictures[] = {
    {"why_icp_fails", "iteration", diagram_iteration, NULL},
    {"why_icp_fails", "viewer", NULL,
     "{\"case\":\"partial_overlap\",\"threshold\":0.3,\"iteration\":0,\"init\":{\"rotation_deg\":"
     "17,\"translation\":[0.25,-0.45]}," NO_LESSON "}"},
    {"known_pairs", "centring", diagram_centring, NULL},
    {"known_pairs", "mirror", diagram_mirror, NULL},
    {"loop", "iteration", diagram_iteration, NULL},
    {"loop", "minimum", NULL, "{\"case\":\"bad_init\"," NO_LESSON "}"},
    {"robust", "outliers", NULL, "{\"case\":\"outliers\"," NO_LESSON "}"},
    {"robust", "weights", diagram_weights, NULL},
    {"point_to_plane", "lever", diagram_lever, NULL},
    {"point_to_plane", "corridor", NULL, "{\"case\":\"corridor_wall\"," NO_LESSON "}"},
    {"genz", "patches", diagram_patches, NULL},
    {"genz", "corridor", NULL,
     "{\"case\":\"corridor_door\",\"method\":\"genz\",\"noise\":0.01," NO_LESSON "}"},
    {"kd_tree", "tree", diagram_tree, NULL},
    {"odometry", "chain", diagram_chain, NULL},
    {"odometry", "errors", diagram_errors, NULL},
    {"odometry", "bare_walls", diagram_bare_walls, NULL},
};

static double paint_diagram(void *context, draw_list *list, size_t frame) {
    (void)frame;
    draw_box(list, list->page, WHITE, 0);
    ((const picture *)context)->diagram(list);
    return 0;
}

static bool write_picture(picture wanted, const char *path, failure *error) {
    if (wanted.diagram != NULL) {
        return export_figure(&(figure){WIDTH, DIAGRAM_HEIGHT, 1, 1, paint_diagram, &wanted}, path,
                             error);
    }
    cJSON *parameters = cJSON_Parse(wanted.view);
    json_set(parameters, "size", cJSON_CreateIntArray((const int[]){WIDTH, SCREEN_HEIGHT}, 2));
    json_set_number(parameters, "pixel_ratio", 1);
    return write_view(parameters, path, error);
}

bool write_lab_pictures(const char *folder, cJSON *files, failure *error) {
    bool good = true;
    for (size_t i = 0; good && i < sizeof pictures / sizeof *pictures; i++) {
        phrase place = phrase_of("%s/labs/%s/pictures", folder, pictures[i].lab);
        phrase path = phrase_of("%s/%s.png", place.text, pictures[i].name);
        cJSON_AddItemToArray(files, cJSON_CreateString(path.text));
        good = make_folder(place.text, error) && write_picture(pictures[i], path.text, error);
    }
    return good;
}
