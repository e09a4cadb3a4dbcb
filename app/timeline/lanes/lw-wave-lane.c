#include "timeline/lanes/lw-wave-lane.h"

#include <math.h>

#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "workspace/lw-clip-edits.h"

/* A quiet recording is drawn full height, but noise is not blown up to look like speech. */
#define QUIETEST_PEAK 1024

#define GRIP_HEIGHT 17
#define GRIP_MARGIN 2
#define GRIP_PADDING 7

struct _LwWaveLane
{
  LwLane parent_instance;

  LwSound *sound; /* where the document has it, even in the middle of a drag */
  double press_time;
  double press_offset;
};

G_DEFINE_FINAL_TYPE (LwWaveLane, lw_wave_lane, LW_TYPE_LANE)

static const LwDocument *
get_document (LwWaveLane *self)
{
  return lw_clip_get_document (lw_lane_get_clip (LW_LANE (self)));
}

static double
get_offset (LwWaveLane *self)
{
  return get_document (self)->sound_offset;
}

/* What the document calls its sound, whether or not that was found. Nullable. */
static const char *
get_wanted_name (LwWaveLane *self)
{
  const LwDocument *document = get_document (self);

  return document->sound_path != NULL ? document->sound_path : document->sound_name;
}

static void
update_title (LwWaveLane *self)
{
  const char *path = self->sound != NULL ? self->sound->path : get_wanted_name (self);
  g_autofree char *name =
    path != NULL ? g_filename_display_name (lw_path_get_last_part (path)) : NULL;

  lw_lane_set_title (LW_LANE (self), name != NULL ? name : _ ("No sound"));
}

void
lw_wave_lane_set_sound (LwWaveLane *self, const LwSound *sound)
{
  g_autoptr (LwSound) old = self->sound;

  self->sound = sound != NULL ? lw_sound_new_at (sound, get_offset (self)) : NULL;
  update_title (self);
  if (self->sound != old)
    lw_lane_invalidate (LW_LANE (self));
}

static void
on_changed (LwWaveLane *self)
{
  LwClip *clip = lw_lane_get_clip (LW_LANE (self));

  if (!lw_history_is_open (lw_clip_get_history (clip), LW_GESTURE_DRAG))
    lw_clip_place_sound (clip);
  lw_wave_lane_set_sound (self, self->sound);
}

/* The grip, which without a sound is a button that asks for one. */

static gboolean
is_reading (LwWaveLane *self)
{
  return self->sound == NULL && lw_clip_is_busy (lw_lane_get_clip (LW_LANE (self)));
}

gboolean
lw_wave_lane_offers_offset (const LwDocument *document)
{
  return (document->duration > 0 || document->sound_offset != 0);
}

static gboolean
can_move (LwWaveLane *self)
{
  return self->sound != NULL && lw_wave_lane_offers_offset (get_document (self));
}

static gboolean
has_grip (LwWaveLane *self)
{
  return self->sound != NULL ? can_move (self) : !is_reading (self);
}

static const char *
get_relink_label (LwWaveLane *self)
{
  return get_wanted_name (self) != NULL ? _ ("Relink the Sound…") : _ ("Choose a Sound…");
}

static const char *
get_grip_text (LwWaveLane *self)
{
  return self->sound != NULL ? _ ("↔ Offset") : get_relink_label (self);
}

/* It sits on the sound's start, and stays in view when that is not. */
static graphene_rect_t
get_grip (LwWaveLane *self)
{
  LwLane *lane = LW_LANE (self);
  g_autoptr (PangoLayout) layout =
    lw_lane_create_layout (lane, get_grip_text (self), -1, LW_TEXT_SMALL);
  double start = MAX (get_offset (self), 0);
  double x = round (lw_viewport_time_to_x (lw_lane_get_viewport (lane), start));
  int room = gtk_widget_get_width (GTK_WIDGET (self)) - LW_LANE_HEADER_WIDTH - 2 * GRIP_MARGIN;
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  width += 2 * GRIP_PADDING;

  return GRAPHENE_RECT_INIT (CLAMP (x, 0, room - width) + GRIP_MARGIN, GRIP_MARGIN, width,
                             GRIP_HEIGHT);
}

static gboolean
is_on_grip (LwWaveLane *self, double time, double y)
{
  graphene_rect_t grip = get_grip (self);
  double x = lw_viewport_time_to_x (lw_lane_get_viewport (LW_LANE (self)), time);

  return has_grip (self) && graphene_rect_contains_point (&grip, &GRAPHENE_POINT_INIT (x, y));
}

/* The pointer */

static gboolean
lw_wave_lane_press (LwLane *lane, const LwPointer *pointer)
{
  LwWaveLane *self = LW_WAVE_LANE (lane);

  self->press_time = pointer->time;
  self->press_offset = get_offset (self);

  return is_on_grip (self, pointer->time, pointer->y)
         || (can_move (self) && pointer->modifiers & GDK_CONTROL_MASK);
}

static void
lw_wave_lane_drag (LwLane *lane, const LwPointer *pointer)
{
  LwWaveLane *self = LW_WAVE_LANE (lane);
  LwClip *clip = lw_lane_get_clip (lane);
  double offset = lw_editor_snap (lw_lane_get_editor (lane),
                                  self->press_offset + pointer->time - self->press_time);

  if (self->sound == NULL)
    return;

  if (offset == self->press_offset)
    lw_clip_abandon (clip, LW_GESTURE_DRAG);
  else
    lw_clip_offset_sound (clip, offset, LW_GESTURE_DRAG);
}

static void
on_activated (LwWaveLane *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self),
                              self->sound != NULL ? "win.offset-sound" : "win.relink-sound", NULL);
}

static void
lw_wave_lane_release (LwLane *lane, gboolean was_dragged)
{
  LwWaveLane *self = LW_WAVE_LANE (lane);

  if (was_dragged)
    lw_clip_place_sound (lw_lane_get_clip (lane));
  else if (self->sound == NULL)
    on_activated (self);
}

static const char *
lw_wave_lane_get_cursor (LwLane *lane, const LwPointer *pointer)
{
  LwWaveLane *self = LW_WAVE_LANE (lane);
  gboolean is_on = is_on_grip (self, pointer->time, pointer->y);

  if (!can_move (self))
    return is_on ? "pointer" : NULL;

  return is_on || pointer->modifiers & GDK_CONTROL_MASK ? "ew-resize" : NULL;
}

static void
append_offset (GMenu *menu, const char *label, double offset)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "win.set-sound-offset", "d", offset);
  g_menu_append_item (menu, item);
}

static GMenuModel *
lw_wave_lane_create_menu (LwLane *lane, const LwPointer *pointer)
{
  LwWaveLane *self = LW_WAVE_LANE (lane);
  double playhead = lw_viewport_get_playhead (lw_lane_get_viewport (lane));
  double latest = lw_clip_get_offset_range (lw_lane_get_clip (lane)).end;
  GMenu *menu = g_menu_new ();

  g_menu_append (menu, get_relink_label (self), "win.relink-sound");
  g_menu_append (menu, _ ("Offset the Sound…"), "win.offset-sound");
  if (can_move (self))
    append_offset (menu, _ ("Begin at the Playhead"),
                   MIN (lw_editor_snap (lw_lane_get_editor (lane), playhead), latest));
  if (get_offset (self) != 0)
    append_offset (menu, _ ("Remove the Offset"), 0);

  return G_MENU_MODEL (menu);
}

static gboolean
lw_wave_lane_query_tooltip (
  GtkWidget *widget, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  LwWaveLane *self = LW_WAVE_LANE (widget);
  double time =
    lw_viewport_x_to_time (lw_lane_get_viewport (LW_LANE (self)), x - LW_LANE_HEADER_WIDTH);

  gtk_tooltip_set_text (
    tooltip, _ ("Drag this, or Ctrl+drag the waveform, to move the sound against the track"));
  return self->sound != NULL && is_on_grip (self, time, y);
}

/* Drawing */

static void
lw_wave_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  const LwSound *sound = LW_WAVE_LANE (lane)->sound;
  GdkRGBA color = lw_palette_get (LW_COLOR_WAVE);
  double middle = tile->n_rows / 2.0;

  for (int column = 0; sound != NULL && column < tile->n_columns; column++)
    {
      double start = lw_tile_get_column_time (tile, column);
      LwPeak peak = lw_sound_get_peak (sound, start, lw_tile_get_column_time (tile, column + 1));
      double rows_per_level = (middle - 3 * tile->density) / MAX (sound->loudest, QUIETEST_PEAK);

      if (start * sound->rate >= (double) MAX (sound->lead, 0)
          && start < lw_sound_get_duration (sound))
        lw_tile_fill_column (tile, column, middle - peak.max * rows_per_level - tile->density / 2.0,
                             middle - peak.min * rows_per_level + tile->density / 2.0, &color);
    }
}

static void
lw_wave_lane_snapshot_overlay (LwLane *lane, GtkSnapshot *snapshot)
{
  LwWaveLane *self = LW_WAVE_LANE (lane);
  graphene_rect_t grip = get_grip (self);
  GdkRGBA fill = lw_color_with_alpha (lw_palette_get (LW_COLOR_HEADER), 0.85f);
  GdkRGBA edge = lw_color_with_alpha (lw_palette_get (LW_COLOR_DIM_TEXT), 0.6f);
  GskRoundedRect outline;

  if (!has_grip (self))
    return;

  gsk_rounded_rect_init_from_rect (&outline, &grip, 5);
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  gtk_snapshot_append_color (snapshot, &fill, &grip);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_append_border (snapshot, &outline, (float[4]){ 1, 1, 1, 1 },
                              (GdkRGBA[4]){ edge, edge, edge, edge });
  lw_lane_snapshot_text (
    lane, snapshot, get_grip_text (self),
    GRAPHENE_POINT_INIT (grip.origin.x + GRIP_PADDING, grip.origin.y + GRIP_HEIGHT / 2.0f), -1,
    LW_TEXT_SMALL, lw_palette_get (LW_COLOR_TEXT));
}

static char *
describe (LwWaveLane *self)
{
  const LwSound *sound = self->sound;

  if (sound != NULL && sound->lead != 0)
    return g_strdup_printf (_ ("%.2f s, offset %+.3f s"), lw_sound_get_length (sound),
                            get_offset (self));
  if (sound != NULL)
    return g_strdup_printf (_ ("%.2f s, %g kHz"), lw_sound_get_length (sound),
                            sound->rate / 1000.0);
  if (get_wanted_name (self) == NULL)
    return g_strdup (_ ("Drop one here to hear it"));

  return g_strdup (is_reading (self) ? _ ("Reading…") : _ ("Missing or unreadable"));
}

static void
lw_wave_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  g_autofree char *detail = describe (LW_WAVE_LANE (lane));

  lw_lane_snapshot_titles (lane, snapshot, detail,
                           LW_WAVE_LANE (lane)->sound != NULL ? LW_COLOR_TEXT : LW_COLOR_DIM_TEXT);
}

static void
lw_wave_lane_constructed (GObject *object)
{
  LwClip *clip = lw_lane_get_clip (LW_LANE (object));

  G_OBJECT_CLASS (lw_wave_lane_parent_class)->constructed (object);

  g_signal_connect_object (clip, "changed", G_CALLBACK (on_changed), object, G_CONNECT_SWAPPED);
  g_signal_connect_object (clip, "notify::busy", G_CALLBACK (gtk_widget_queue_draw), object,
                           G_CONNECT_SWAPPED);
  update_title (LW_WAVE_LANE (object));
}

static void
lw_wave_lane_finalize (GObject *object)
{
  g_clear_pointer (&LW_WAVE_LANE (object)->sound, lw_sound_unref);

  G_OBJECT_CLASS (lw_wave_lane_parent_class)->finalize (object);
}

static void
lw_wave_lane_class_init (LwWaveLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lw_wave_lane_constructed;
  G_OBJECT_CLASS (klass)->finalize = lw_wave_lane_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = lw_wave_lane_query_tooltip;
  lane_class->height = 56;
  lane_class->min_height = 36;
  lane_class->height_key = "sound-height";
  lane_class->paint_tile = lw_wave_lane_paint_tile;
  lane_class->snapshot_header = lw_wave_lane_snapshot_header;
  lane_class->snapshot_overlay = lw_wave_lane_snapshot_overlay;
  lane_class->get_cursor = lw_wave_lane_get_cursor;
  lane_class->press = lw_wave_lane_press;
  lane_class->drag = lw_wave_lane_drag;
  lane_class->release = lw_wave_lane_release;
  lane_class->create_menu = lw_wave_lane_create_menu;
}

static void
lw_wave_lane_init (LwWaveLane *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "activated", G_CALLBACK (on_activated), NULL);
}
