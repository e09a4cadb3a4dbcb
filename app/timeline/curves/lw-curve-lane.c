/* What a curve's lane shows, and at what size. */

#include "model/lw-i18n.h"
#include "timeline/curves/lw-curve-lane-private.h"

#define HEIGHT 32
#define NAME_HEIGHT 24
#define GROWN_HEIGHT 112
#define IDLE_LEVEL 0.01

G_DEFINE_FINAL_TYPE (LwCurveLane, lw_curve_lane, LW_TYPE_LANE)

/* Captured weights often stay low, so a lane may reach only to a half or a quarter. That only
 * ever grows, or a slider that lowers a curve would seem to do nothing. Angles are centred. */
static void
choose_scale (LwCurveLane *self)
{
  LwExtent extent = lw_channel_get_extent (self->plot.channel);
  gboolean is_altered = lw_plot_is_altered (&self->plot);
  LwExtent own = is_altered ? lw_channel_get_extent (self->plot.curve) : extent;
  double max = MAX (extent.max, own.max);
  double min = MIN (extent.min, own.min);
  double reach = MAX (max, -min);

  self->is_idle = MAX (extent.max, -extent.min) < IDLE_LEVEL;
  if (self->plot.channel->kind == LW_CHANNEL_WEIGHT)
    reach = max <= 0.2 ? 0.25 : max <= 0.45 ? 0.5 : MAX (1, max);

  self->top = MAX (self->top, MAX (reach, 0.15));
  self->bottom = lw_channel_is_angle (self->plot.channel) ? -self->top : MIN (0, min);
}

/* A grown lane has room for any weight. */
static double
get_span (LwCurveLane *self)
{
  gboolean is_whole = self->is_grown && self->plot.channel->kind == LW_CHANNEL_WEIGHT;

  return MAX (self->top, is_whole ? 1 : 0) - self->bottom;
}

static int
get_height (LwCurveLane *self)
{
  if (self->is_name)
    return NAME_HEIGHT;

  return MAX (lw_lane_get_wanted_height (LW_LANE (self)), self->is_grown ? GROWN_HEIGHT : 0);
}

/* The rows between which the values lie. */
static LwRange
get_rows (LwCurveLane *self)
{
  return self->is_grown ? (LwRange){ 8, get_height (self) - 8 }
                        : (LwRange){ 3, get_height (self) - 2.5 };
}

const LwPlot *
_lw_curve_lane_get_plot (LwCurveLane *self)
{
  LwRange rows = get_rows (self);
  double scale = (rows.end - rows.start) / get_span (self);

  self->plot.axis = (LwValueAxis){ rows.end + self->bottom * scale, scale };
  return &self->plot;
}

static void
describe (LwCurveLane *self)
{
  gtk_accessible_update_property (
    GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
    self->plot.source != NULL ? _ ("Editable curve") : _ ("Baked curve, read-only"), -1);
}

static void
follow_selection (LwCurveLane *self)
{
  const char *name = self->plot.channel->name;
  gboolean is_chosen = lw_curve_selection_has (self->selection, name);
  gboolean is_name = lw_curve_selection_is_graphed (self->selection);
  gboolean is_grown = !is_name && self->plot.source != NULL
                      && g_strcmp0 (name, lw_curve_selection_get_lead (self->selection)) == 0;

  if (is_chosen || self->is_chosen)
    {
      self->is_chosen = is_chosen;
      gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED, is_chosen,
                                   -1);
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }

  if (is_grown != self->is_grown || is_name != self->is_name)
    {
      self->is_name = is_name;
      self->is_grown = is_grown;
      gtk_widget_queue_resize (GTK_WIDGET (self));
      if (is_grown || lw_curve_selection_find (self->selection, name) == 0)
        lw_lane_reveal (LW_LANE (self));
      lw_lane_invalidate (LW_LANE (self));
    }
}

static void
follow_document (LwCurveLane *self)
{
  if (!lw_plot_follow_document (&self->plot, self->selection))
    return;

  describe (self);
  follow_selection (self);
  lw_lane_invalidate (LW_LANE (self));
}

void
_lw_curve_lane_settle (LwCurveLane *self)
{
  choose_scale (self);
  lw_lane_invalidate (LW_LANE (self));
}

void
lw_curve_lane_set_channel (LwCurveLane *self,
                           const LwChannel *channel,
                           LwRegion region,
                           gboolean is_partial)
{
  g_autoptr (LwChannel) old = self->plot.channel;

  self->plot.channel = lw_channel_ref (channel);
  if (channel == old && region == self->region)
    return;

  self->region = region;
  if (old == NULL)
    {
      lw_lane_set_title (LW_LANE (self), channel->name);
      describe (self);
      follow_document (self);
      follow_selection (self);
    }
  if (old == NULL || (!is_partial && !lw_key_drag_is_on (&self->drag)))
    choose_scale (self);
  lw_lane_invalidate (LW_LANE (self));
}

gboolean
lw_curve_lane_is_idle (LwCurveLane *self)
{
  return self->is_idle && !(self->is_chosen && gtk_widget_get_visible (GTK_WIDGET (self)));
}

void
_lw_curve_lane_format_value (LwCurveLane *self, char *text, gsize size)
{
  double playhead = lw_viewport_get_playhead (lw_lane_get_viewport (LW_LANE (self)));

  lw_format_value (self->plot.channel, lw_channel_sample (self->plot.channel, playhead), FALSE,
                   text, size);
}

static void
on_playhead_moved (LwCurveLane *self)
{
  char value[sizeof self->value];

  if (!lw_lane_is_in_view (LW_LANE (self)))
    return;

  _lw_curve_lane_format_value (self, value, sizeof value);
  if (!g_str_equal (value, self->value))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
lw_curve_lane_measure (GtkWidget *widget,
                       GtkOrientation orientation,
                       int for_size,
                       int *minimum,
                       int *natural,
                       int *minimum_baseline,
                       int *natural_baseline)
{
  GTK_WIDGET_CLASS (lw_curve_lane_parent_class)
    ->measure (widget, orientation, for_size, minimum, natural, minimum_baseline, natural_baseline);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = get_height (LW_CURVE_LANE (widget));
}

static void
lw_curve_lane_constructed (GObject *object)
{
  LwCurveLane *self = LW_CURVE_LANE (object);
  LwLane *lane = LW_LANE (object);

  G_OBJECT_CLASS (lw_curve_lane_parent_class)->constructed (object);

  self->selection = lw_curve_selection_get (lw_lane_get_editor (lane));
  g_signal_connect_object (lw_lane_get_viewport (lane), "marks-moved",
                           G_CALLBACK (on_playhead_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_lane_get_clip (lane), "changed", G_CALLBACK (follow_document), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "changed", G_CALLBACK (follow_selection), self,
                           G_CONNECT_SWAPPED);
}

static void
lw_curve_lane_finalize (GObject *object)
{
  LwCurveLane *self = LW_CURVE_LANE (object);

  lw_key_drag_clear (&self->drag);
  lw_plot_clear (&self->plot);

  G_OBJECT_CLASS (lw_curve_lane_parent_class)->finalize (object);
}

static void
lw_curve_lane_class_init (LwCurveLaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  object_class->constructed = lw_curve_lane_constructed;
  object_class->finalize = lw_curve_lane_finalize;
  GTK_WIDGET_CLASS (klass)->measure = lw_curve_lane_measure;
  lane_class->height = HEIGHT;
  lane_class->has_falloff = TRUE;
  lane_class->height_key = "curve-height";
  _lw_curve_lane_class_init_paint (lane_class);
  _lw_curve_lane_class_init_input (lane_class);

  g_signal_new ("chosen", LW_TYPE_CURVE_LANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, GDK_TYPE_MODIFIER_TYPE);
}

static void
lw_curve_lane_init (LwCurveLane *self)
{
  _lw_curve_lane_init_input (self);
}
