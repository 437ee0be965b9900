// The hues are Okabe and Ito's, which stay apart under the common kinds of colour blindness.
// Nothing is told by colour alone: shapes, dashes and words say it too.
#ifndef VIEWER_DRAW_COLOURS_H
#define VIEWER_DRAW_COLOURS_H

#include <stdint.h>

typedef uint32_t colour; // 0xAARRGGBB

#define WHITE 0xFFFFFFFFU
#define BACKDROP 0xFFF1F3F6U
#define GRID 0xFFE9ECF0U
#define EDGE 0xFFD3D9E0U
#define GHOST 0xFFD5D9DEU
#define MUTED 0xFF566170U
#define INK 0xFF1B2430U
#define BLUE 0xFF0072B2U
#define SKY 0xFF56B4E9U
#define ORANGE 0xFFE69F00U
#define BROWN 0xFF955F00U // orange, dark enough for text
#define GREEN 0xFF008560U
#define RED 0xFFC44A00U
#define PURPLE 0xFFA8508BU

static inline colour blend(colour from, colour to, double share) {
    colour mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double channel = (1 - share) * (from >> shift & 255) + share * (to >> shift & 255);
        mixed |= (colour)(channel + 0.5)
                 << shift; // NOLINT(bugprone-incorrect-roundings): not negative
    }
    return mixed;
}

static inline colour translucent(colour solid, double opacity) {
    return blend(solid & 0xFFFFFFU, solid, opacity);
}

#endif
