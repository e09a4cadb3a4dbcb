#pragma once

#include "timeline/curves/lw-curve-lane.h"
#include "timeline/curves/lw-key-drag.h"

struct _LwCurveLane
{
  LwLane parent_instance;

  LwCurveSelection *selection; /* the editor's */
  LwPlot plot;
  LwRegion region;
  double bottom; /* the values at the lane's edges */
  double top;
  gboolean is_idle;
  gboolean is_chosen;
  gboolean is_grown;
  gboolean is_name; /* in the list beside the graph editor */
  char value[16];   /* as last drawn */

  LwPointer miss; /* the last press, unless it was on a key */

  LwKeyDrag drag;
};

/* Gives the plot the axis that suits the lane's scale and height, and returns it. */
const LwPlot *_lw_curve_lane_get_plot (LwCurveLane *self);

/* Catches up with the scale, which stands still during a drag. */
void _lw_curve_lane_settle (LwCurveLane *self);

void _lw_curve_lane_class_init_paint (LwLaneClass *klass);
void _lw_curve_lane_class_init_input (LwLaneClass *klass);
void _lw_curve_lane_init_input (LwCurveLane *self);
void _lw_curve_lane_format_value (LwCurveLane *self, char *text, gsize size);
