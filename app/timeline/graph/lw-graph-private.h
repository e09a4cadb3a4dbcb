#pragma once

#include "timeline/curves/lw-key-drag.h"
#include "timeline/graph/lw-graph.h"
#include "timeline/graph/lw-uncorrected.h"

/* The strip at each side of the graph in which an axis has its numbers. */
#define LW_GRAPH_AXIS_WIDTH 44

typedef enum
{
  LW_AXIS_WEIGHTS, /* and whatever else is no angle */
  LW_AXIS_DEGREES,
  LW_N_AXES,
} LwAxisKind;

typedef enum
{
  LW_GRAPH_IDLE,
  LW_GRAPH_MOVING, /* keys */
  LW_GRAPH_BOXING,
  LW_GRAPH_PANNING,
} LwGraphGesture;

struct _LwGraph
{
  LwLane parent_instance;

  LwCurveSelection *selection; /* the editor's */
  GArray *plots;               /* of LwPlot, in the order of the choice */
  LwUncorrected *uncorrected;  /* only while the layer is edited */
  LwRange values[LW_N_AXES];   /* from the bottom to the top */
  gboolean is_fitted;          /* so that the axes make room for a curve that outgrows them */

  LwGraphGesture gesture;
  LwKeyDrag drag;
  LwPointer press;
  LwPointer pointer;
};

static inline LwAxisKind
_lw_graph_get_axis_kind (const LwChannel *channel)
{
  return lw_channel_is_angle (channel) ? LW_AXIS_DEGREES : LW_AXIS_WEIGHTS;
}

LwValueAxis _lw_graph_get_axis (LwGraph *self, LwAxisKind kind);

/* Gives the plot its axis, and returns it. */
const LwPlot *_lw_graph_get_plot (LwGraph *self, guint index);

/* Keeps the values at @y where they are. */
void _lw_graph_zoom_at (LwGraph *self, double factor, double y);
void _lw_graph_pan (LwGraph *self, double pixels);

/* Catches up with what stands still during a drag. */
void _lw_graph_settle (LwGraph *self);

void _lw_graph_class_init_paint (LwLaneClass *klass);
void _lw_graph_class_init_input (LwLaneClass *klass);
