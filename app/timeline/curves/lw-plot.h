#pragma once

#include "timeline/curves/lw-curve-selection.h"
#include "timeline/lanes/lw-lane.h"

/* One curve on screen: what its own lane and the graph editor both draw and pick. */

#define LW_PLOT_LINE_WIDTH 1.4

/* The pixels within which the pointer is on a key or a line. */
#define LW_PLOT_REACH 6

typedef struct
{
  double zero;  /* the y of 0 */
  double scale; /* the pixels by which 1 lies above it */
} LwValueAxis;

static inline double
lw_value_axis_to_y (LwValueAxis axis, double value)
{
  return axis.zero - value * axis.scale;
}

static inline double
lw_value_axis_to_value (LwValueAxis axis, double y)
{
  return (axis.zero - y) / axis.scale;
}

typedef struct
{
  LwChannel *channel;    /* the bake's result */
  LwChannel *source;     /* what feeds it in the document; %NULL if it is baked */
  LwChannel *curve;      /* the source as it is edited */
  LwChannel *correction; /* nullable */
  gboolean is_on_layer;  /* its keys are the correction's, and sit on the result */
  LwValueAxis axis;
} LwPlot;

void lw_plot_clear (LwPlot *self);

/* Finds the source and the correction of its channel, and returns whether either is new. */
gboolean lw_plot_follow_document (LwPlot *self, LwCurveSelection *selection);

/* Whether the result is not just the user's own curve. */
gboolean lw_plot_is_altered (const LwPlot *self);

/* The keys that can be picked, or %NULL; and the value at which those at @time are drawn. */
const LwChannel *lw_plot_get_keys (const LwPlot *self);
double lw_plot_sample (const LwPlot *self, double time);

/* Returns how far the nearest key on show is from @pointer, or infinity if it is out of reach. */
double lw_plot_pick_key (const LwPlot *self, double scale, const LwPointer *pointer, double *time);

gboolean lw_plot_has_key_in_rows (const LwPlot *self, gsize key, LwRange rows);

/* Walks a curve from one column of a tile to the next. */
typedef struct
{
  const LwChannel *channel;
  LwValueAxis axis;
  gsize key;
  double value;
} LwPlotWalk;

/* The columns of @tile that lie within @times. */
LwRange lw_plot_find_columns (const LwTile *tile, LwRange times);
LwPlotWalk
lw_plot_walk_begin (const LwChannel *channel, LwValueAxis axis, const LwTile *tile, int column);

/* Returns the rows of the most and the least that the curve reaches in @column. */
LwRange lw_plot_walk_column (LwPlotWalk *walk, const LwTile *tile, int column);

void lw_plot_paint_keys (const LwPlot *self, LwTile *tile, double radius, GdkRGBA color);

/* Marks the stretches that the layer corrects with a bar at @y. */
void lw_plot_paint_corrected (const LwPlot *self, LwTile *tile, double y, GdkRGBA color);

/* These two draw an overlay of @lane: a band behind the keys within @times, and those keys. */
void lw_plot_snapshot_band (LwLane *lane, GtkSnapshot *snapshot, LwRange times, GdkRGBA color);
void lw_plot_snapshot_selected (
  const LwPlot *self, LwLane *lane, GtkSnapshot *snapshot, LwRange times, double radius);

/* Writes a @value of @channel as the user reads it, with a plus too if it @is_change. */
void lw_format_value (
  const LwChannel *channel, double value, gboolean is_change, char *text, gsize size);
