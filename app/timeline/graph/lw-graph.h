#pragma once

#include "timeline/lanes/lw-lane.h"

/* The graph editor: the chosen curves, overlaid on one axis for weights and one for degrees. It
 * leaves its header to the list of curves, and does nothing while it is hidden. */
#define LW_TYPE_GRAPH (lw_graph_get_type ())
G_DECLARE_FINAL_TYPE (LwGraph, lw_graph, LW, GRAPH, LwLane)

/* Fits the axes to the part of the curves that is in view. */
void lw_graph_fit (LwGraph *self);

/* Zooms them about their middle. */
void lw_graph_zoom (LwGraph *self, double factor);
