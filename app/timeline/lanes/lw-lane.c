#include "timeline/lanes/lw-lane.h"

#include <adwaita.h>
#include <math.h>

#include "lw-follow.h"
#include "lw-preferences.h"
#include "model/lw-string.h"

/* Tiles this far out of view are kept, for scrolling back. */
#define SPARE_TILES 4

#define MAX_HEIGHT 400

typedef struct
{
  LwEditor *editor;
  char *title;
  GHashTable *tiles; /* from an index to its GskRenderNode */
  int tile_height;
  int own_height; /* the user's, or 0 */
} LwLanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LwLane, lw_lane, GTK_TYPE_WIDGET)

enum
{
  PROP_EDITOR = 1
};

static guint activated_signal;

static LwLanePrivate *
get_private (LwLane *self)
{
  return lw_lane_get_instance_private (self);
}

LwEditor *
lw_lane_get_editor (LwLane *self)
{
  return get_private (self)->editor;
}

LwClip *
lw_lane_get_clip (LwLane *self)
{
  return lw_editor_get_clip (get_private (self)->editor);
}

LwViewport *
lw_lane_get_viewport (LwLane *self)
{
  return lw_editor_get_viewport (get_private (self)->editor);
}

void
lw_lane_set_title (LwLane *self, const char *title)
{
  LwLanePrivate *priv = get_private (self);

  lw_set_string (&priv->title, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const char *
lw_lane_get_title (LwLane *self)
{
  return get_private (self)->title;
}

void
lw_lane_invalidate (LwLane *self)
{
  g_hash_table_remove_all (get_private (self)->tiles);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static int
get_min_height (LwLane *self)
{
  LwLaneClass *klass = LW_LANE_GET_CLASS (self);

  return klass->min_height > 0 ? klass->min_height : klass->height;
}

int
lw_lane_get_wanted_height (LwLane *self)
{
  int own = get_private (self)->own_height;

  return own > 0 ? CLAMP (own, get_min_height (self), MAX_HEIGHT)
                 : LW_LANE_GET_CLASS (self)->height;
}

void
lw_lane_set_wanted_height (LwLane *self, int height)
{
  g_settings_set_int (lw_preferences_get (), LW_LANE_GET_CLASS (self)->height_key,
                      height != 0 ? CLAMP (height, get_min_height (self), MAX_HEIGHT) : 0);
}

/* Until the user gives it a height, a lane that gives up room also takes what is spare. */
static void
follow_height (LwLane *self)
{
  LwLaneClass *klass = LW_LANE_GET_CLASS (self);
  int own = g_settings_get_int (lw_preferences_get (), klass->height_key);

  get_private (self)->own_height = own;
  gtk_widget_set_vexpand (GTK_WIDGET (self), own == 0 && klass->min_height > 0);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

gboolean
lw_lane_has_body (LwLane *self)
{
  return gtk_widget_get_width (GTK_WIDGET (self)) > LW_LANE_HEADER_WIDTH;
}

gboolean
lw_lane_is_in_view (LwLane *self)
{
  GtkWidget *window = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return FALSE;

  return window == NULL
         || (gtk_widget_compute_bounds (GTK_WIDGET (self), window, &bounds)
             && bounds.origin.y + bounds.size.height > 0
             && bounds.origin.y < gtk_widget_get_height (window));
}

PangoLayout *
lw_lane_create_layout (LwLane *self, const char *text, int width, LwTextStyle style)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (style & LW_TEXT_SMALL ? 0.78 : 0.9));
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (style & LW_TEXT_BOLD)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));

  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_alignment (layout, style & LW_TEXT_RIGHT ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_width (layout, width < 0 ? -1 : width * PANGO_SCALE);

  return layout;
}

void
lw_lane_snapshot_text (LwLane *self,
                       GtkSnapshot *snapshot,
                       const char *text,
                       graphene_point_t start,
                       int width,
                       LwTextStyle style,
                       GdkRGBA color)
{
  g_autoptr (PangoLayout) layout = lw_lane_create_layout (self, text, width, style);
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (start.x, roundf (start.y - height / 2.0f)));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

void
lw_lane_snapshot_titles (LwLane *self,
                         GtkSnapshot *snapshot,
                         const char *detail,
                         LwColor title_color)
{
  float middle = gtk_widget_get_height (GTK_WIDGET (self)) / 2.0f;
  int width = LW_LANE_HEADER_WIDTH - 2 * LW_LANE_PADDING;

  lw_lane_snapshot_text (self, snapshot, lw_lane_get_title (self),
                         GRAPHENE_POINT_INIT (LW_LANE_PADDING, middle - 8), width, LW_TEXT_BOLD,
                         lw_palette_get (title_color));
  lw_lane_snapshot_text (self, snapshot, detail, GRAPHENE_POINT_INIT (LW_LANE_PADDING, middle + 9),
                         width, LW_TEXT_SMALL, lw_palette_get (LW_COLOR_DIM_TEXT));
}

static gboolean
scroll_into_view (GtkWidget *lane, GdkFrameClock *clock, gpointer data)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (lane, GTK_TYPE_VIEWPORT);
  double top;

  if (viewport != NULL && gtk_widget_get_mapped (lane)
      && gtk_widget_translate_coordinates (lane, gtk_viewport_get_child (GTK_VIEWPORT (viewport)),
                                           0, 0, NULL, &top))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), top,
                               top + gtk_widget_get_height (lane));

  return G_SOURCE_REMOVE;
}

/* A frame's ticks come before its layout. */
static gboolean
await_layout (GtkWidget *lane, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_add_tick_callback (lane, scroll_into_view, NULL, NULL);
  return G_SOURCE_REMOVE;
}

void
lw_lane_reveal (LwLane *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self), await_layout, NULL, NULL);
}

static void
paint_background (LwLane *self, LwTile *tile)
{
  LwViewport *viewport = lw_lane_get_viewport (self);
  double major = lw_viewport_get_ticks (viewport).major;
  double duration = lw_viewport_get_duration (viewport);

  if (LW_LANE_GET_CLASS (self)->is_plain)
    {
      lw_tile_fill_span (tile, 0, LW_TILE_WIDTH, lw_palette_get (LW_COLOR_HEADER));
      return;
    }

  lw_tile_fill_span (tile, 0, LW_TILE_WIDTH, lw_palette_get (LW_COLOR_OUTSIDE));
  lw_tile_fill_span (tile, lw_tile_time_to_x (tile, 0), round (lw_tile_time_to_x (tile, duration)),
                     lw_palette_get (LW_COLOR_BODY));

  for (gint64 mark = MAX (1, lw_tile_x_to_time (tile, 0) / major);
       mark * major < MIN (duration, lw_tile_x_to_time (tile, LW_TILE_WIDTH)); mark++)
    {
      double x = floor (lw_tile_time_to_x (tile, mark * major));

      lw_tile_fill_span (tile, x, x + 1, lw_palette_get (LW_COLOR_GRID));
    }
}

static GskRenderNode *
get_tile (LwLane *self, int index)
{
  LwLanePrivate *priv = get_private (self);
  GskRenderNode *node = g_hash_table_lookup (priv->tiles, GINT_TO_POINTER (index));
  GtkWidget *widget = GTK_WIDGET (self);
  LwTile tile;

  if (node != NULL)
    return node;

  lw_tile_begin (&tile, index, lw_viewport_get_scale (lw_lane_get_viewport (self)),
                 gtk_widget_get_height (widget) - 1, gtk_widget_get_scale_factor (widget));
  paint_background (self, &tile);
  cairo_surface_flush (cairo_get_target (tile.cr));
  LW_LANE_GET_CLASS (self)->paint_tile (self, &tile);

  node = lw_tile_finish (&tile);
  g_hash_table_insert (priv->tiles, GINT_TO_POINTER (index), node);
  return node;
}

static gboolean
is_far_away (gpointer index, gpointer node, gpointer data)
{
  const int *shown = data;

  return GPOINTER_TO_INT (index) < shown[0] - SPARE_TILES
         || GPOINTER_TO_INT (index) > shown[1] + SPARE_TILES;
}

static void
snapshot_tiles (LwLane *self, GtkSnapshot *snapshot, const graphene_rect_t *body)
{
  double offset = lw_viewport_get_offset (lw_lane_get_viewport (self));
  int shown[2] = { floor (offset / LW_TILE_WIDTH),
                   floor ((offset + body->size.width - 1) / LW_TILE_WIDTH) };

  gtk_snapshot_push_clip (snapshot, body);
  for (int index = shown[0]; index <= shown[1]; index++)
    {
      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (
        snapshot,
        &GRAPHENE_POINT_INIT (body->origin.x + ((double) index * LW_TILE_WIDTH - offset), 0));
      gtk_snapshot_append_node (snapshot, get_tile (self, index));
      gtk_snapshot_restore (snapshot);
    }

  if (LW_LANE_GET_CLASS (self)->snapshot_overlay != NULL)
    {
      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (snapshot, &body->origin);
      LW_LANE_GET_CLASS (self)->snapshot_overlay (self, snapshot);
      gtk_snapshot_restore (snapshot);
    }
  gtk_snapshot_pop (snapshot);

  g_hash_table_foreach_remove (get_private (self)->tiles, is_far_away, shown);
}

static void
lw_lane_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LwLane *self = LW_LANE (widget);
  LwLaneClass *klass = LW_LANE_GET_CLASS (self);
  float width = gtk_widget_get_width (widget);
  float height = gtk_widget_get_height (widget);
  GdkRGBA header = lw_palette_get (LW_COLOR_HEADER);
  GdkRGBA line = lw_palette_get (LW_COLOR_LINE);

  if (!lw_lane_is_in_view (self))
    {
      g_hash_table_remove_all (get_private (self)->tiles);
      return;
    }

  gtk_snapshot_append_color (
    snapshot, &header,
    &GRAPHENE_RECT_INIT (0, 0, klass->paint_tile != NULL ? LW_LANE_HEADER_WIDTH : width, height));
  if (klass->paint_tile != NULL && lw_lane_has_body (self))
    snapshot_tiles (
      self, snapshot,
      &GRAPHENE_RECT_INIT (LW_LANE_HEADER_WIDTH, 0, width - LW_LANE_HEADER_WIDTH, height));
  if (klass->paint_tile != NULL || !lw_lane_has_body (self))
    gtk_snapshot_append_color (snapshot, &line,
                               &GRAPHENE_RECT_INIT (LW_LANE_HEADER_WIDTH - 1, 0, 1, height - 1));

  gtk_snapshot_append_color (snapshot, &line, &GRAPHENE_RECT_INIT (0, height - 1, width, 1));
  if (klass->snapshot_header != NULL)
    klass->snapshot_header (self, snapshot);
}

static void
lw_lane_measure (GtkWidget *widget,
                 GtkOrientation orientation,
                 int for_size,
                 int *minimum,
                 int *natural,
                 int *minimum_baseline,
                 int *natural_baseline)
{
  LwLane *self = LW_LANE (widget);

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *minimum = *natural = LW_LANE_HEADER_WIDTH;
      return;
    }

  *natural = lw_lane_get_wanted_height (self);
  *minimum = get_private (self)->own_height > 0 ? *natural : get_min_height (self);
}

static void
lw_lane_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LwLanePrivate *priv = get_private (LW_LANE (widget));

  if (height != priv->tile_height)
    g_hash_table_remove_all (priv->tiles);
  priv->tile_height = height;
}

static void
lw_lane_constructed (GObject *object)
{
  const char *key = LW_LANE_GET_CLASS (object)->height_key;
  g_autofree char *signal = g_strconcat ("changed::", key, NULL);

  G_OBJECT_CLASS (lw_lane_parent_class)->constructed (object);
  if (key != NULL)
    lw_follow (lw_preferences_get (), signal, follow_height, LW_LANE (object));
}

static void
on_released (GtkGestureClick *click, int n_presses, double x, double y, LwLane *self)
{
  if (x < LW_LANE_HEADER_WIDTH)
    g_signal_emit (self, activated_signal, 0);
}

static void
lw_lane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  LwViewport *viewport = lw_editor_get_viewport (g_value_get_object (value));

  g_assert (id == PROP_EDITOR);
  get_private (LW_LANE (object))->editor = g_value_dup_object (value);
  g_signal_connect_object (viewport, "moved", G_CALLBACK (gtk_widget_queue_draw), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (viewport, "rescaled", G_CALLBACK (lw_lane_invalidate), object,
                           G_CONNECT_SWAPPED);
}

static void
lw_lane_finalize (GObject *object)
{
  LwLanePrivate *priv = get_private (LW_LANE (object));

  g_object_unref (priv->editor);
  g_free (priv->title);
  g_hash_table_unref (priv->tiles);

  G_OBJECT_CLASS (lw_lane_parent_class)->finalize (object);
}

static void
lw_lane_class_init (LwLaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = lw_lane_set_property;
  object_class->constructed = lw_lane_constructed;
  object_class->finalize = lw_lane_finalize;
  widget_class->snapshot = lw_lane_snapshot;
  widget_class->measure = lw_lane_measure;
  widget_class->size_allocate = lw_lane_size_allocate;

  g_object_class_install_property (
    object_class, PROP_EDITOR,
    g_param_spec_object ("editor", NULL, NULL, LW_TYPE_EDITOR,
                         G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));

  activated_signal = g_signal_new ("activated", LW_TYPE_LANE, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
                                   0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_Return, 0, "activated", NULL);
  gtk_widget_class_set_css_name (widget_class, "lane");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ROW);
}

static void
lw_lane_init (LwLane *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  get_private (self)->tiles =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) gsk_render_node_unref);

  g_signal_connect (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));

  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (lw_lane_invalidate), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (lw_lane_invalidate), self, G_CONNECT_SWAPPED);
}
