/* The pointer in the graph editor. */

#include <math.h>

#include "model/lw-correction.h"
#include "timeline/curves/lw-curve-menu.h"
#include "timeline/graph/lw-graph-private.h"

/* What is under the pointer. */
typedef struct
{
  int plot; /* -1 for nothing */
  gboolean is_key;
  double time;
} Hit;

static double
get_scale (LwGraph *self)
{
  return lw_viewport_get_scale (lw_lane_get_viewport (LW_LANE (self)));
}

static gboolean
is_on_axis (LwGraph *self, const LwPointer *pointer)
{
  return lw_viewport_time_to_x (lw_lane_get_viewport (LW_LANE (self)), pointer->time)
         < LW_GRAPH_AXIS_WIDTH;
}

/* A steep line is within reach from its side too. */
static double
get_distance_to_line (LwGraph *self, const LwPlot *plot, const LwPointer *pointer)
{
  double nearest = INFINITY;

  for (int x = -LW_PLOT_REACH; x < LW_PLOT_REACH; x++)
    {
      double from = lw_value_axis_to_y (
        plot->axis, lw_plot_sample (plot, pointer->time + x / get_scale (self)));
      double to = lw_value_axis_to_y (
        plot->axis, lw_plot_sample (plot, pointer->time + (x + 1) / get_scale (self)));

      nearest = fmin (
        nearest, hypot (x + 0.5, pointer->y - CLAMP (pointer->y, MIN (from, to), MAX (from, to))));
    }

  return nearest;
}

/* Keys come before lines, and the axis before the lines behind it. */
static Hit
pick (LwGraph *self, const LwPointer *pointer)
{
  double duration = lw_clip_get_document (lw_lane_get_clip (LW_LANE (self)))->duration;
  double nearest = LW_PLOT_REACH;
  Hit hit = { .plot = -1 };

  for (guint i = 0; i < self->plots->len; i++)
    {
      double time = 0;
      double distance =
        lw_plot_pick_key (_lw_graph_get_plot (self, i), get_scale (self), pointer, &time);

      if (distance < nearest)
        {
          nearest = distance;
          hit = (Hit){ i, TRUE, time };
        }
    }

  if (hit.is_key || is_on_axis (self, pointer)
      || pointer->time > duration + LW_PLOT_REACH / get_scale (self))
    return hit;

  for (guint i = 0; i < self->plots->len; i++)
    {
      double distance = get_distance_to_line (self, _lw_graph_get_plot (self, i), pointer);

      if (distance < nearest)
        {
          nearest = distance;
          hit = (Hit){ i, FALSE,
                       MIN (lw_editor_snap (lw_lane_get_editor (LW_LANE (self)), pointer->time),
                            duration) };
        }
    }

  return hit;
}

static const char *
get_cursor (LwLane *lane, const LwPointer *pointer)
{
  Hit hit = pick (LW_GRAPH (lane), pointer);

  if (hit.plot >= 0)
    return hit.is_key ? "move" : "ns-resize";

  return is_on_axis (LW_GRAPH (lane), pointer) ? "grab" : NULL;
}

static void
select_alone (LwGraph *self, const LwPlot *plot, double time)
{
  lw_curve_selection_set_keys_of (self->selection, (LwRange){ time, time },
                                  (const char *const[]){ plot->channel->name, NULL });
}

/* Selects what a press on a line takes hold of, and returns whether there is anything. The layer
 * gets a key as the line is dragged, and a keyed curve by a double click. */
static gboolean
grip_line (LwGraph *self, Hit *hit, const LwPointer *pointer, LwKeyGrip *grip)
{
  const LwPlot *plot = _lw_graph_get_plot (self, hit->plot);

  /* A baked curve can only be corrected. */
  if (plot->curve == NULL && lw_correction_suits (plot->channel->name))
    lw_curve_selection_want_layer (self->selection, TRUE);

  if (plot->is_on_layer && lw_correction_suits (plot->channel->name))
    {
      *grip = LW_GRIP_RESULT;
      select_alone (self, plot, hit->time);
      return TRUE;
    }
  if (plot->is_on_layer || plot->curve == NULL)
    return FALSE;

  if (plot->curve->keying == LW_KEYS_SAMPLED)
    {
      *grip = LW_GRIP_FRAME;
      hit->time = plot->curve->times[lw_channel_find_nearest_key (plot->curve, pointer->time)];
      lw_curve_selection_pick_key (self->selection, plot->channel->name, hit->time,
                                   (pointer->modifiers & GDK_SHIFT_MASK) != 0);
      return TRUE;
    }
  if (pointer->n_presses != 2)
    return FALSE;

  select_alone (self, plot, hit->time);
  lw_curve_selection_add_keys (self->selection, hit->time, NAN);
  return TRUE;
}

static gboolean
press (LwLane *lane, const LwPointer *pointer)
{
  LwGraph *self = LW_GRAPH (lane);
  gboolean has_shift = (pointer->modifiers & GDK_SHIFT_MASK) != 0;
  Hit hit = pick (self, pointer);
  LwKeyGrip grip = LW_GRIP_KEY;

  self->press = self->pointer = *pointer;
  if (hit.is_key)
    lw_curve_selection_pick_key (
      self->selection, _lw_graph_get_plot (self, hit.plot)->channel->name, hit.time, has_shift);

  if (hit.is_key || (hit.plot >= 0 && grip_line (self, &hit, pointer, &grip)))
    {
      self->gesture = LW_GRAPH_MOVING;
      lw_key_drag_begin (&self->drag, lane, _lw_graph_get_plot (self, hit.plot), pointer, hit.time,
                         grip);
      self->drag.wants_value = hit.is_key && pointer->n_presses == 2;
    }
  else if (is_on_axis (self, pointer))
    {
      self->gesture = LW_GRAPH_PANNING;
      if (pointer->n_presses == 2)
        lw_graph_fit (self);
    }
  else if (!has_shift)
    {
      self->gesture = LW_GRAPH_BOXING;
      lw_curve_selection_set_keys (self->selection, NULL);
    }

  return self->gesture != LW_GRAPH_IDLE;
}

/* Widens @found by the first and the last of the keys that lie in the box, if any do. */
static gboolean
find_boxed_keys (const LwPlot *plot, LwRange times, LwRange rows, LwRange *found)
{
  const LwChannel *keys = lw_plot_get_keys (plot);
  LwKeySpan span = keys != NULL ? lw_channel_find_keys (keys, times) : (LwKeySpan){ 0 };

  while (span.first < span.end && !lw_plot_has_key_in_rows (plot, span.first, rows))
    span.first++;
  while (span.first < span.end && !lw_plot_has_key_in_rows (plot, span.end - 1, rows))
    span.end--;
  if (span.first == span.end)
    return FALSE;

  *found = (LwRange){ MIN (found->start, keys->times[span.first]),
                      MAX (found->end, keys->times[span.end - 1]) };
  return TRUE;
}

static void
select_box (LwGraph *self)
{
  LwRange times = { MIN (self->press.time, self->pointer.time),
                    MAX (self->press.time, self->pointer.time) };
  LwRange rows = { MIN (self->press.y, self->pointer.y), MAX (self->press.y, self->pointer.y) };
  LwRange found = { INFINITY, -INFINITY };
  g_autoptr (GPtrArray) holders = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (guint i = 0; i < self->plots->len; i++)
    {
      const LwPlot *plot = _lw_graph_get_plot (self, i);

      if (find_boxed_keys (plot, times, rows, &found))
        g_ptr_array_add (holders, plot->channel->name);
    }

  if (holders->len > 0)
    lw_curve_selection_set_keys_of (self->selection, found, (const char *const *) holders->pdata);
  else
    lw_curve_selection_set_keys (self->selection, NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
drag (LwLane *lane, const LwPointer *pointer)
{
  LwGraph *self = LW_GRAPH (lane);
  double down = pointer->y - self->pointer.y;

  self->pointer = *pointer;
  if (self->gesture == LW_GRAPH_MOVING)
    lw_key_drag_update (&self->drag, pointer);
  else if (self->gesture == LW_GRAPH_PANNING)
    _lw_graph_pan (self, down);
  else
    select_box (self);
}

/* A click on nothing brings the playhead there, as in any lane. */
static void
release (LwLane *lane, gboolean was_dragged)
{
  LwGraph *self = LW_GRAPH (lane);

  if (self->gesture == LW_GRAPH_MOVING)
    lw_key_drag_end (&self->drag, was_dragged);
  else if (self->gesture == LW_GRAPH_BOXING && !was_dragged)
    lw_editor_scrub (
      lw_lane_get_editor (lane),
      CLAMP (self->press.time, 0, lw_viewport_get_duration (lw_lane_get_viewport (lane))));

  self->gesture = LW_GRAPH_IDLE;
  _lw_graph_settle (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
zoom_values (LwLane *lane, const LwPointer *pointer, double factor)
{
  if (!is_on_axis (LW_GRAPH (lane), pointer) && (pointer->modifiers & GDK_ALT_MASK) == 0)
    return FALSE;

  _lw_graph_zoom_at (LW_GRAPH (lane), factor, pointer->y);
  return TRUE;
}

static void
pan_values (LwLane *lane, double pixels)
{
  _lw_graph_pan (LW_GRAPH (lane), pixels);
}

static GMenuModel *
create_menu (LwLane *lane, const LwPointer *pointer)
{
  LwGraph *self = LW_GRAPH (lane);
  Hit hit = pick (self, pointer);

  if (hit.is_key)
    lw_curve_selection_pick_key (
      self->selection, _lw_graph_get_plot (self, hit.plot)->channel->name, hit.time, FALSE);

  return lw_curve_menu_new (self->plots->len > 0);
}

void
_lw_graph_class_init_input (LwLaneClass *klass)
{
  klass->get_cursor = get_cursor;
  klass->press = press;
  klass->drag = drag;
  klass->release = release;
  klass->zoom_values = zoom_values;
  klass->pan_values = pan_values;
  klass->create_menu = create_menu;
}
