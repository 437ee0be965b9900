// The diagrams of the labs' hand-outs. One with numbers shows the example that is worked by hand.
#ifndef VIEWER_COMMANDS_LAB_DIAGRAMS_H
#define VIEWER_COMMANDS_LAB_DIAGRAMS_H

#include "viewer/draw/draw.h"

typedef void lab_diagram(draw_list *list);

lab_diagram diagram_iteration, diagram_centring, diagram_mirror, diagram_weights, diagram_lever,
    diagram_patches, diagram_tree, diagram_chain, diagram_errors, diagram_bare_walls;

#endif
