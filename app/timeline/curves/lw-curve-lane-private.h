#pragma once

#include "timeline/curves/lw-curve-lane.h"
#include "timeline/curves/lw-curve-selection.h"

struct _LwCurveLane
{
  LwLane parent_instance;

  LwCurveSelection *selection; /* the editor's */
  LwChannel *channel;          /* the bake's result */
  LwChannel *source;           /* what feeds it in the document; %NULL if the lane is baked */
  LwChannel *curve;            /* the source as it is edited */
  LwRegion region;
  double bottom; /* the values at the lane's edges */
  double top;
  gboolean is_idle;
  gboolean is_chosen;
  gboolean is_grown;
  char value[16]; /* as last drawn */

  LwPointer miss; /* the last press, unless it was on a key */

  /* From a press on a key until its release. */
  LwKeyMove move;
  LwPointer press;
  double press_time;  /* of that key */
  double press_scale; /* the amount for each pixel */
  gboolean wants_value;
  LwDocument *latest; /* that the drag has made */
};

/* Between a value of the curve and a height in the lane. */
double _lw_curve_lane_value_to_y (LwCurveLane *self, double value);
double _lw_curve_lane_y_to_value (LwCurveLane *self, double y);

/* Whether a key of the curve has room to show, and so to be picked. */
gboolean _lw_curve_lane_shows_key (LwCurveLane *self, gsize key);

/* Catches up with the scale, which stands still during a drag. */
void _lw_curve_lane_settle (LwCurveLane *self);
void _lw_curve_lane_end_move (LwCurveLane *self);

void _lw_curve_lane_class_init_paint (LwLaneClass *klass);
void _lw_curve_lane_class_init_input (LwLaneClass *klass);
void _lw_curve_lane_init_input (LwCurveLane *self);
void _lw_curve_lane_format_value (LwCurveLane *self, char *text, gsize size);
