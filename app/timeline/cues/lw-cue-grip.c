#include "timeline/cues/lw-cue-grip.h"

#include <math.h>

#define EDGE_PIXELS 5

static LwEditor *
get_editor (const LwCueGrip *self)
{
  return lw_cue_selection_get_editor (self->selection);
}

static gboolean
is_selected (const LwCueGrip *self, double time)
{
  return lw_cue_selection_get_index (self->selection) == self->index
         && lw_ranges_contain (lw_cue_selection_get_ranges (self->selection), time);
}

/* A narrow item keeps its middle for being picked up whole. */
static gboolean
find_edge (const LwCueGrip *self, const LwPointer *pointer, LwRange item, double *edge)
{
  double reach =
    MIN (EDGE_PIXELS / lw_viewport_get_scale (lw_editor_get_viewport (get_editor (self))),
         (item.end - item.start) / 4);

  *edge = pointer->time < (item.start + item.end) / 2 ? item.start : item.end;
  return fabs (pointer->time - *edge) <= reach;
}

const char *
lw_cue_grip_get_cursor (const LwCueGrip *self, const LwPointer *pointer, LwRange item)
{
  double edge;

  return find_edge (self, pointer, item, &edge) ? "col-resize" : NULL;
}

void
lw_cue_grip_clear (LwCueGrip *self)
{
  g_clear_pointer (&self->held, lw_held_voice_unref);
  g_clear_pointer (&self->ranges, g_array_unref);
}

void
lw_cue_grip_press (LwCueGrip *self, const LwPointer *pointer, LwRange item, gboolean is_blank)
{
  gboolean was_selected = is_selected (self, pointer->time);
  LwSelectMode mode = pointer->modifiers & GDK_SHIFT_MASK     ? LW_SELECT_EXTEND
                      : pointer->modifiers & GDK_CONTROL_MASK ? LW_SELECT_TOGGLE
                                                              : LW_SELECT_ONLY;

  self->start = *pointer;
  self->item = item;
  self->kind = mode != LW_SELECT_ONLY                         ? LW_GRIP_SWEEP
               : find_edge (self, pointer, item, &self->edge) ? LW_GRIP_BOUNDARY
               : is_blank && !was_selected                    ? LW_GRIP_SWEEP
                                                              : LW_GRIP_RUN;

  if (self->kind == LW_GRIP_BOUNDARY && self->stretches && item.start < item.end)
    self->kind = LW_GRIP_STRETCH;
  if (self->kind != LW_GRIP_RUN || !was_selected)
    lw_cue_selection_select (self->selection, self->index, item, mode);

  lw_cue_grip_clear (self);
  self->held = lw_held_voice_ref (lw_cue_selection_get_held (self->selection, self->index));
  self->ranges = g_array_copy ((GArray *) lw_cue_selection_get_ranges (self->selection));
}

/* The document may have been closed, or lost this voice, while the button was down. */
static gboolean
is_held (const LwCueGrip *self)
{
  return self->held != NULL && lw_cue_selection_get_voice (self->selection) != NULL
         && lw_cue_selection_get_index (self->selection) == self->index;
}

void
lw_cue_grip_drag (LwCueGrip *self, const LwPointer *pointer, LwRange item)
{
  double from, to;

  if (!is_held (self))
    return;

  if (self->kind == LW_GRIP_SWEEP || self->ranges->len == 0)
    {
      lw_cue_selection_select (self->selection, self->index, item, LW_SELECT_EXTEND);
      return;
    }

  from = self->kind != LW_GRIP_RUN ? self->edge : lw_ranges_get_extent (self->ranges).start;
  to = lw_cue_selection_snap (self->selection, from + pointer->time - self->start.time);
  if (self->kind == LW_GRIP_STRETCH)
    to = from
         + lw_cue_selection_stretch (self->selection, self->held, self->item,
                                     from > self->item.start ? 1 : -1, to - from, LW_GESTURE_DRAG);
  else if (self->kind == LW_GRIP_BOUNDARY)
    to = from
         + lw_cue_selection_move_boundary (self->selection, self->held, self->ranges, from, to,
                                           LW_GESTURE_DRAG);
  else
    to = from
         + lw_cue_selection_move (self->selection, self->held, self->ranges, to - from,
                                  LW_GESTURE_DRAG);

  lw_editor_scrub (get_editor (self), to);
}

gboolean
lw_cue_grip_release (LwCueGrip *self, gboolean was_dragged)
{
  gboolean is_click = is_held (self) && !was_dragged
                      && (self->start.modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) == 0;

  if (is_click)
    {
      lw_cue_selection_select (self->selection, self->index, self->item, LW_SELECT_ONLY);
      lw_editor_scrub (get_editor (self), self->start.time);
    }

  lw_cue_grip_clear (self);
  return is_click && self->start.n_presses >= 2;
}

GMenuModel *
lw_cue_grip_create_menu (LwCueGrip *self, const LwPointer *pointer, LwRange item)
{
  g_autoptr (GtkBuilder) builder =
    gtk_builder_new_from_resource ("/org/lipwright/Lipwright/ui/lw-cue-menus.ui");

  if (pointer->is_on_header || !is_selected (self, pointer->time))
    lw_cue_selection_select (self->selection, self->index,
                             pointer->is_on_header ? (LwRange){ 0 } : item, LW_SELECT_ONLY);

  /* Split and Paste work at the playhead, which is where the user pointed. */
  if (!pointer->is_on_header)
    lw_editor_scrub (get_editor (self), pointer->time);

  return g_object_ref (G_MENU_MODEL (
    gtk_builder_get_object (builder, pointer->is_on_header ? "voice_menu" : "cue_menu")));
}

void
lw_cue_grip_snapshot (const LwCueGrip *self, GtkSnapshot *snapshot, float height)
{
  const LwRanges *ranges = lw_cue_selection_get_ranges (self->selection);
  LwViewport *viewport = lw_editor_get_viewport (get_editor (self));
  LwRange visible = lw_viewport_get_visible (viewport);
  double margin = 10 / lw_viewport_get_scale (viewport);
  GdkRGBA line = lw_palette_get (LW_COLOR_TEXT);

  if (lw_cue_selection_get_index (self->selection) != self->index)
    return;

  for (guint i = lw_ranges_search (ranges, visible.start);
       i < ranges->len && lw_ranges_get (ranges, i).start < visible.end; i++)
    {
      LwRange range = lw_ranges_get (ranges, i);
      double left =
        round (lw_viewport_time_to_x (viewport, MAX (range.start, visible.start - margin)));
      double right =
        round (lw_viewport_time_to_x (viewport, MIN (range.end, visible.end + margin)));
      GskRoundedRect frame;

      gsk_rounded_rect_init_from_rect (
        &frame, &GRAPHENE_RECT_INIT (left - 1, 1, MAX (right - left + 1, 4), height - 3), 5);
      gsk_rounded_rect_normalize (&frame);
      gtk_snapshot_append_border (snapshot, &frame, (float[]){ 2, 2, 2, 2 },
                                  (GdkRGBA[]){ line, line, line, line });
    }
}
