#include "timeline/curves/lw-group-lane.h"

#include "model/lw-i18n.h"
#include "timeline/curves/lw-curve-menu.h"

#define HEIGHT 24
#define TITLE_X 26
#define INDENT 10

struct _LwGroupLane
{
  LwLane parent_instance;

  guint n_shown;
  guint n_hidden;
  guint n_chosen;
  gboolean is_folded;
  gboolean has_counts;
};

G_DEFINE_FINAL_TYPE (LwGroupLane, lw_group_lane, LW_TYPE_LANE)

void
lw_group_lane_set_counts (LwGroupLane *self, guint n_shown, guint n_hidden)
{
  self->has_counts = TRUE;
  self->n_shown = n_shown;
  self->n_hidden = n_hidden;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lw_group_lane_set_n_chosen (LwGroupLane *self, guint n_chosen)
{
  self->n_chosen = n_chosen;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lw_group_lane_set_folded (LwGroupLane *self, gboolean is_folded)
{
  self->is_folded = is_folded;
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED, !is_folded,
                               -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
lw_group_lane_is_folded (LwGroupLane *self)
{
  return self->is_folded;
}

static void
snapshot_arrow (LwGroupLane *self, GtkSnapshot *snapshot)
{
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, TITLE_X, HEIGHT));
  GdkRGBA color = lw_palette_get (LW_COLOR_DIM_TEXT);

  cairo_translate (cr, LW_LANE_PADDING + 3, HEIGHT / 2.0 - 0.5);
  cairo_rotate (cr, self->is_folded ? -G_PI_2 : 0);
  cairo_move_to (cr, -3.5, -1.75);
  cairo_line_to (cr, 0, 1.75);
  cairo_line_to (cr, 3.5, -1.75);
  cairo_set_line_width (cr, 1.6);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
lw_group_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  LwGroupLane *self = LW_GROUP_LANE (lane);
  g_autoptr (GString) counts = g_string_new (NULL);

  g_string_printf (counts, P_ ("%u curve", "%u curves", self->n_shown), self->n_shown);
  if (self->n_hidden > 0)
    g_string_append_printf (
      counts, P_ (", and %u idle one hidden", ", and %u idle ones hidden", self->n_hidden),
      self->n_hidden);

  if (self->n_chosen > 0)
    g_string_append_printf (counts, P_ ("; %u chosen", "; %u chosen", self->n_chosen),
                            self->n_chosen);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (self->has_counts ? INDENT : 0, 0));
  snapshot_arrow (self, snapshot);
  lw_lane_snapshot_text (
    lane, snapshot, lw_lane_get_title (lane), GRAPHENE_POINT_INIT (TITLE_X, HEIGHT / 2.0f),
    LW_LANE_HEADER_WIDTH - TITLE_X, LW_TEXT_BOLD, lw_palette_get (LW_COLOR_TEXT));
  gtk_snapshot_restore (snapshot);
  if (self->has_counts && lw_lane_has_body (lane))
    lw_lane_snapshot_text (
      lane, snapshot, counts->str,
      GRAPHENE_POINT_INIT (LW_LANE_HEADER_WIDTH + 2 * LW_LANE_PADDING, HEIGHT / 2.0f), -1,
      LW_TEXT_SMALL, lw_palette_get (LW_COLOR_DIM_TEXT));
}

static GMenuModel *
lw_group_lane_create_menu (LwLane *lane, const LwPointer *pointer)
{
  GMenu *menu = g_menu_new ();

  g_signal_emit_by_name (lane, "chosen");
  lw_curve_menu_fill (menu);

  return G_MENU_MODEL (menu);
}

static void
lw_group_lane_class_init (LwGroupLaneClass *klass)
{
  g_signal_new ("chosen", LW_TYPE_GROUP_LANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);

  LW_LANE_CLASS (klass)->create_menu = lw_group_lane_create_menu;
  LW_LANE_CLASS (klass)->height = HEIGHT;
  LW_LANE_CLASS (klass)->snapshot_header = lw_group_lane_snapshot_header;
}

static void
lw_group_lane_init (LwGroupLane *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  lw_group_lane_set_folded (self, FALSE);
}
