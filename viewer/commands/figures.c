// What the commands that write a figure have in common.
#include "viewer/commands/commands.h"
#include "viewer/draw/spreads.h"

enum { SMALLEST_SIDE = 320, LARGEST_SIDE = 4000 };

bool read_figure_size(const cJSON *own, figure *drawing, failure *error) {
    const char *path = json_text(own, "export");
    icp_vector size;
    if (json_read_vector(json_get(own, "size"), &size) != 2 || size.x < SMALLEST_SIDE ||
        size.y < SMALLEST_SIDE || size.x > LARGEST_SIDE || size.y > LARGEST_SIDE) {
        return REFUSE(error, "size: must be [width, height], each from %d to %d", SMALLEST_SIDE,
                      LARGEST_SIDE);
    }
    drawing->width = size.x;
    drawing->height = size.y;
    drawing->pixel_ratio =
        json_number(own, "pixel_ratio", path && has_extension(path, ".gif") ? 1 : 2);
    drawing->frames = 1;
    return true;
}

cJSON *list_of_files(const char *path) {
    cJSON *document = cJSON_CreateObject();
    json_set_number(document, "schema", 1);
    json_set(document, "files", cJSON_CreateStringArray(&path, path != NULL));
    return document;
}

double paint_spreads(void *page, draw_list *list, size_t frame) {
    (void)frame;
    draw_spreads(list, page);
    return 0;
}
