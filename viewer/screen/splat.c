// Dense clouds as one image. Each pixel keeps its nearest point, as in a graphics card's depth
// buffer: the point's nearness is in the high bits, and its cloud in the lowest three.
#include "viewer/screen/screen.h"

#include <stdlib.h>

enum { CLOUD_BITS = 3, CLOUD_MASK = 7, LEVELS = 1 << 16, SHADES = 8, FOGS = 32 };

typedef struct {
    uint32_t *cells;
    int columns, rows; // with a margin all round, so that a stamp needs no bounds check
    int margin;
} depth_buffer;

// From a point of the cloud, less `origin`, to its column, row and nearness.
typedef struct {
    icp_matrix matrix;
    icp_vector origin, offset;
} pixel_map;

static pixel_map pixel_map_of(const stage *on, const depth_buffer *buffer, icp_pose pose) {
    const projection *view = &on->view;
    double pixels = view->scale * on->list->pixel_ratio;
    double levels = LEVELS / 8.0 * view->scale / fmax(view->box.width, view->box.height);
    icp_matrix scaled = {times(pixels, view->axes.x), times(-pixels, view->axes.y),
                         times(levels, view->axes.z)};
    spot centre = shifted(spot_in(view->box, 0.5, 0.5), -on->list->clip.x, -on->list->clip.y);
    double ratio = on->list->pixel_ratio;
    return (pixel_map){
        multiply(scaled, pose.rotation),
        transform(icp_pose_inverse(pose), view->centre),
        {buffer->margin + ratio * centre.x, buffer->margin + ratio * centre.y, LEVELS / 2.0}};
}

static void stamp(uint32_t *centre, int columns, int diameter, uint32_t value) {
    uint32_t *row = centre - (ptrdiff_t)(diameter / 2) * (columns + 1);
    for (int y = 0; y < diameter; y++, row += columns) {
        int corner = diameter > 3 && (y == 0 || y == diameter - 1) ? diameter / 4 : 0;
        for (int x = corner; x < diameter - corner; x++) {
            row[x] = row[x] > value ? row[x] : value;
        }
    }
}

// A ghost has no nearness, so it stays behind all else.
static void splat_cloud(const stage *on, const depth_buffer *buffer, const placed_cloud *placed,
                        uint32_t number, bool ghost, int diameter) {
    const pixel_map map = pixel_map_of(on, buffer, placed->pose);
    const double margin = buffer->margin;
    const double right = buffer->columns - margin;
    const double bottom = buffer->rows - margin;
    const double highest = ghost ? 0 : LEVELS - 1;
    for (size_t i = 0; i < placed->cloud->count; i++) {
        icp_vector at =
            add(apply(map.matrix, subtract(placed->cloud->points[i], map.origin)), map.offset);
        if (at.x >= margin && at.x < right && at.y >= margin && at.y < bottom) {
            double nearness = at.z > 1 ? at.z : 1;
            uint32_t value =
                (uint32_t)(nearness < highest ? nearness : highest) << CLOUD_BITS | number;
            stamp(buffer->cells + (ptrdiff_t)at.y * buffer->columns + (int)at.x, buffer->columns,
                  diameter, value);
        }
    }
}

// A pixel is darker where its neighbours lie in front of it, which outlines every edge.
static int shade_of(const uint32_t *cell, int columns) {
    const uint32_t neighbours[] = {cell[-2], cell[2], cell[-2 * (ptrdiff_t)columns],
                                   cell[2 * (ptrdiff_t)columns]};
    uint32_t ahead = 0;
    for (int i = 0; i < 4; i++) {
        ahead += neighbours[i] > *cell ? (neighbours[i] - *cell) >> CLOUD_BITS : 0;
    }
    return ahead / 48 < SHADES ? (int)(ahead / 48) : SHADES - 1;
}

typedef colour tints[FOGS][SHADES];

static void mix_tints(tints mixed, colour base, bool deep) {
    for (int fog = 0; fog < FOGS; fog++) {
        for (int shade = 0; shade < SHADES; shade++) {
            mixed[fog][shade] =
                deep ? blend(blend(base, INK, 0.055 * shade), WHITE, 0.45 * fog / FOGS) : base;
        }
    }
}

static void colour_in(const depth_buffer *buffer, tints *mixed, draw_command *image) {
    for (int y = 0; y < image->rows; y++) {
        const uint32_t *cell =
            buffer->cells + (ptrdiff_t)(y + buffer->margin) * buffer->columns + buffer->margin;
        colour *pixel = image->pixels + (ptrdiff_t)y * image->columns;
        for (int x = 0; x < image->columns; x++, cell++) {
            if (*cell != 0) {
                int fog =
                    FOGS / 2 + (LEVELS / 2 - (int)(*cell >> CLOUD_BITS)) * FOGS / (LEVELS / 12);
                fog = fog < 0 ? 0 : fog;
                pixel[x] = mixed[(*cell & CLOUD_MASK) - 1][fog < FOGS ? fog : FOGS - 1]
                                [shade_of(cell, buffer->columns)];
            }
        }
    }
}

// Points grow as they part, but all of them together may cover the image only a few times over.
static int diameter_of(const stage *on, const draw_command *image, size_t points) {
    double wanted = fmin(fmax(0.8 * on->made->spacing * on->view.scale, 2), 2 * on->radius);
    double affordable = sqrt(6.0 * image->columns * image->rows / (double)points);
    return (int)fmax(fmin(round(wanted * on->list->pixel_ratio), affordable), 1);
}

void splat_clouds(const stage *on, const placed_cloud *clouds, int count, int ghosts) {
    draw_command *image = draw_image(on->list, on->list->clip);
    size_t points = on->made->clouds[SOURCE].count + on->made->clouds[TARGET].count;
    for (int i = 0; on->map != NULL && i < count; i++) {
        points += clouds[i].cloud->count;
    }
    int diameter = diameter_of(on, image, points);
    int ghost_diameter = diameter + 2 * (int)ceil(on->list->pixel_ratio);
    int margin = ghost_diameter;
    depth_buffer buffer = {NULL, image->columns + 2 * margin, image->rows + 2 * margin, margin};
    buffer.cells = allocate_zeroed((size_t)buffer.columns * (size_t)buffer.rows, sizeof(uint32_t));
    tints mixed[CLOUD_MASK];
    for (int i = 0; i < count; i++) {
        splat_cloud(on, &buffer, &clouds[i], (uint32_t)i + 1, i < ghosts,
                    i < ghosts ? ghost_diameter : diameter);
        mix_tints(mixed[i], clouds[i].colour, i >= ghosts && on->made->sample.dimension == 3);
    }
    colour_in(&buffer, mixed, image);
    free(buffer.cells);
}
