/* What the graph editor shows, and on what axes. */

#include "model/lw-i18n.h"
#include "timeline/graph/lw-graph-private.h"

#define MIN_HEIGHT 150
#define MARGIN 14

/* The least that a fitted axis spans, so that jitter is not blown up to look like a move. */
static const double least_spans[LW_N_AXES] = { 0.2, 5 };

/* How far zooming goes from that, in and out. */
#define MIN_SPAN_FACTOR 0.05
#define MAX_SPAN_FACTOR 1000

G_DEFINE_FINAL_TYPE (LwGraph, lw_graph, LW_TYPE_LANE)

static int
get_height (LwGraph *self)
{
  return MAX (gtk_widget_get_height (GTK_WIDGET (self)), MIN_HEIGHT);
}

LwValueAxis
_lw_graph_get_axis (LwGraph *self, LwAxisKind kind)
{
  LwRange values = self->values[kind];
  double scale = (get_height (self) - 2 * MARGIN) / (values.end - values.start);

  return (LwValueAxis){ MARGIN + values.end * scale, scale };
}

const LwPlot *
_lw_graph_get_plot (LwGraph *self, guint index)
{
  LwPlot *plot = &g_array_index (self->plots, LwPlot, index);

  plot->axis = _lw_graph_get_axis (self, _lw_graph_get_axis_kind (plot->channel));
  plot->axis.scale /= lw_channel_get_edit_unit (plot->channel);

  return plot;
}

static void
take_in (LwRange *values, const LwChannel *channel, LwRange times)
{
  g_autoptr (LwChannel) slice = lw_channel_new_slice (channel, times);
  LwExtent extent = lw_channel_get_extent (slice);
  double unit = lw_channel_get_edit_unit (channel);

  *values =
    (LwRange){ MIN (values->start, extent.min / unit), MAX (values->end, extent.max / unit) };
}

/* Has each axis hold 0, and its curves within @times. If it @only_grows, it keeps what it holds. */
static void
fit (LwGraph *self, LwRange times, gboolean only_grows)
{
  if (!only_grows)
    memset (self->values, 0, sizeof self->values);

  for (guint i = 0; i < self->plots->len; i++)
    {
      const LwPlot *plot = &g_array_index (self->plots, LwPlot, i);
      LwRange *values = &self->values[_lw_graph_get_axis_kind (plot->channel)];
      LwRange baked;
      const LwChannel *plain =
        plot->is_on_layer && plot->correction != NULL
          ? lw_uncorrected_find (self->uncorrected, plot->channel->name, &baked)
          : NULL;

      take_in (values, plot->channel, times);
      if (plain != NULL)
        take_in (values, plain, times);
      if (lw_plot_is_altered (plot) && !plot->is_on_layer)
        take_in (values, plot->curve, times);
    }

  for (int kind = 0; kind < LW_N_AXES; kind++)
    self->values[kind].end =
      MAX (self->values[kind].end, self->values[kind].start + least_spans[kind]);

  self->is_fitted = TRUE;
  lw_lane_invalidate (LW_LANE (self));
}

static LwRange
get_visible (LwGraph *self)
{
  return lw_viewport_get_visible (lw_lane_get_viewport (LW_LANE (self)));
}

void
lw_graph_fit (LwGraph *self)
{
  fit (self, get_visible (self), FALSE);
}

void
_lw_graph_zoom_at (LwGraph *self, double factor, double y)
{
  for (int kind = 0; kind < LW_N_AXES; kind++)
    {
      LwRange *values = &self->values[kind];
      double pivot = lw_value_axis_to_value (_lw_graph_get_axis (self, kind), y);
      double span = values->end - values->start;
      double ratio = CLAMP (span / factor, MIN (span, least_spans[kind] * MIN_SPAN_FACTOR),
                            MAX (span, least_spans[kind] * MAX_SPAN_FACTOR))
                     / span;

      *values =
        (LwRange){ pivot + (values->start - pivot) * ratio, pivot + (values->end - pivot) * ratio };
    }

  self->is_fitted = FALSE;
  lw_lane_invalidate (LW_LANE (self));
}

void
lw_graph_zoom (LwGraph *self, double factor)
{
  _lw_graph_zoom_at (self, factor, get_height (self) / 2.0);
}

void
_lw_graph_pan (LwGraph *self, double pixels)
{
  if (pixels == 0)
    return;

  for (int kind = 0; kind < LW_N_AXES; kind++)
    {
      double change = pixels / _lw_graph_get_axis (self, kind).scale;

      self->values[kind].start += change;
      self->values[kind].end += change;
    }

  self->is_fitted = FALSE;
  lw_lane_invalidate (LW_LANE (self));
}

static void
update_uncorrected (LwGraph *self)
{
  if (self->uncorrected != NULL && self->gesture != LW_GRAPH_MOVING)
    lw_uncorrected_update (self->uncorrected);
}

static void
make_room (LwGraph *self)
{
  if (self->is_fitted && self->gesture == LW_GRAPH_IDLE && self->plots->len > 0)
    fit (self, get_visible (self), TRUE);
}

void
_lw_graph_settle (LwGraph *self)
{
  make_room (self);
  update_uncorrected (self);
}

static const LwChannel *
find_lane (LwGraph *self, const char *name)
{
  const GPtrArray *lanes = lw_clip_get_lane_track (lw_lane_get_clip (LW_LANE (self)))->channels;
  int index = -1;

  /* Two lanes may mean the same and differ in their spelling. */
  for (guint i = 0; i < lanes->len && index < 0; i++)
    if (g_str_equal (((const LwChannel *) lanes->pdata[i])->name, name))
      index = i;

  return index >= 0 ? lanes->pdata[index] : NULL;
}

/* Returns whether the plots are of other curves now. */
static gboolean
follow_choice (LwGraph *self)
{
  gboolean is_graphed = lw_curve_selection_is_graphed (self->selection);
  gboolean is_new = FALSE;
  guint n_plots = 0;

  for (const char *const *name = lw_curve_selection_get_names (self->selection);
       *name != NULL && is_graphed; name++)
    {
      const LwChannel *lane = find_lane (self, *name);

      if (n_plots < self->plots->len
          && g_str_equal (g_array_index (self->plots, LwPlot, n_plots).channel->name, *name))
        {
          n_plots++;
        }
      else if (lane != NULL)
        {
          LwPlot plot = { .channel = lw_channel_ref (lane) };

          lw_plot_follow_document (&plot, self->selection);
          g_array_set_size (self->plots, n_plots++);
          g_array_append_val (self->plots, plot);
          is_new = TRUE;
        }
    }

  is_new |= n_plots < self->plots->len;
  g_array_set_size (self->plots, n_plots);

  return is_new;
}

static void
on_uncorrected (LwGraph *self)
{
  make_room (self);
  lw_lane_invalidate (LW_LANE (self));
}

static void
follow_layer (LwGraph *self)
{
  gboolean is_on_layer = lw_curve_selection_is_on_layer (self->selection);

  for (guint i = 0; i < self->plots->len; i++)
    g_array_index (self->plots, LwPlot, i).is_on_layer = is_on_layer;
  if (is_on_layer == (self->uncorrected != NULL))
    return;

  g_clear_object (&self->uncorrected);
  if (is_on_layer)
    {
      self->uncorrected = lw_uncorrected_new (lw_lane_get_editor (LW_LANE (self)));
      g_signal_connect_object (self->uncorrected, "changed", G_CALLBACK (on_uncorrected), self,
                               G_CONNECT_SWAPPED);
      lw_uncorrected_update (self->uncorrected);
    }
  lw_lane_invalidate (LW_LANE (self));
}

static void
follow_selection (LwGraph *self)
{
  gboolean is_new = follow_choice (self);

  follow_layer (self);
  if (is_new)
    fit (self, (LwRange){ 0, lw_clip_get_duration (lw_lane_get_clip (LW_LANE (self))) }, FALSE);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
follow_document (LwGraph *self)
{
  for (guint i = 0; i < self->plots->len; i++)
    if (lw_plot_follow_document (&g_array_index (self->plots, LwPlot, i), self->selection))
      lw_lane_invalidate (LW_LANE (self));

  follow_layer (self);
}

static void
follow_bake (LwGraph *self)
{
  follow_selection (self);
  for (guint i = 0; i < self->plots->len; i++)
    {
      LwPlot *plot = &g_array_index (self->plots, LwPlot, i);
      const LwChannel *lane = find_lane (self, plot->channel->name);

      if (lane == NULL || lane == plot->channel)
        continue;

      lw_channel_unref (plot->channel);
      plot->channel = lw_channel_ref (lane);
      lw_lane_invalidate (LW_LANE (self));
    }

  follow_document (self);
  _lw_graph_settle (self);
}

static void
lw_graph_constructed (GObject *object)
{
  LwGraph *self = LW_GRAPH (object);
  LwLane *lane = LW_LANE (object);

  G_OBJECT_CLASS (lw_graph_parent_class)->constructed (object);

  self->selection = lw_curve_selection_get (lw_lane_get_editor (lane));
  fit (self, (LwRange){ 0 }, FALSE);
  g_signal_connect_object (self->selection, "changed", G_CALLBACK (follow_selection), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_lane_get_clip (lane), "changed", G_CALLBACK (follow_document), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_lane_get_clip (lane), "baked", G_CALLBACK (follow_bake), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_lane_get_viewport (lane), "moved", G_CALLBACK (update_uncorrected),
                           self, G_CONNECT_SWAPPED);
}

static void
lw_graph_finalize (GObject *object)
{
  LwGraph *self = LW_GRAPH (object);

  lw_key_drag_clear (&self->drag);
  g_array_unref (self->plots);
  g_clear_object (&self->uncorrected);

  G_OBJECT_CLASS (lw_graph_parent_class)->finalize (object);
}

static void
lw_graph_class_init (LwGraphClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lw_graph_constructed;
  G_OBJECT_CLASS (klass)->finalize = lw_graph_finalize;
  lane_class->height = MIN_HEIGHT;
  lane_class->has_falloff = TRUE;
  _lw_graph_class_init_paint (lane_class);
  _lw_graph_class_init_input (lane_class);
}

static void
lw_graph_init (LwGraph *self)
{
  self->plots = g_array_new (FALSE, TRUE, sizeof (LwPlot));
  g_array_set_clear_func (self->plots, (GDestroyNotify) lw_plot_clear);

  lw_lane_set_title (LW_LANE (self), _ ("Graph Editor"));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}
