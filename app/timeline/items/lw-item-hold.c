#include "timeline/items/lw-item-hold.h"

static LwEditor *
get_editor (const LwItemHold *self)
{
  return lw_item_selection_get_editor (self->selection);
}

void
lw_item_hold_take (LwItemHold *self,
                   LwItemSelection *selection,
                   const LwPointer *pointer,
                   guint index,
                   gboolean is_alone)
{
  lw_item_hold_clear (self);
  *self = (LwItemHold){ *pointer, selection };

  if (pointer->modifiers & GDK_CONTROL_MASK)
    lw_item_selection_toggle (selection, index);
  else if (pointer->modifiers & GDK_SHIFT_MASK)
    lw_item_selection_extend (selection, index);
  else if (is_alone || !lw_item_selection_has (selection, index))
    lw_item_selection_choose (selection, index);

  if (!lw_item_selection_has (selection, index))
    return;

  self->document = lw_document_ref (lw_clip_get_document (lw_editor_get_clip (get_editor (self))));
  self->selected = lw_item_selection_dup_selected (selection);
  self->item = lw_item_selection_get_items (selection)->pdata[index];
}

void
lw_item_hold_clear (LwItemHold *self)
{
  g_clear_pointer (&self->document, lw_document_unref);
  g_clear_pointer (&self->selected, g_ptr_array_unref);
  self->item = NULL;
}

gboolean
lw_item_hold_is_current (const LwItemHold *self)
{
  LwClip *clip;

  if (self->item == NULL)
    return FALSE;

  clip = lw_editor_get_clip (get_editor (self));
  return lw_clip_get_document (clip) == self->document
         || lw_history_is_open (lw_clip_get_history (clip), LW_GESTURE_DRAG);
}

double
lw_item_hold_get_edge (const LwItemHold *self, const LwPointer *pointer, double time)
{
  return lw_editor_snap (get_editor (self), time + pointer->time - self->pointer.time);
}

void
lw_item_hold_put (const LwItemHold *self, const GPtrArray *dragged, const char *label, double edge)
{
  const LwItemKind *kind = lw_item_selection_get_kind (self->selection);
  LwEditor *editor = get_editor (self);
  g_autoptr (LwDocument) edited =
    dragged != NULL ? kind->replace (self->document, self->selected, dragged) : NULL;

  if (edited != NULL)
    lw_clip_edit (lw_editor_get_clip (editor), edited, label, LW_GESTURE_DRAG);
  else
    lw_clip_abandon (lw_editor_get_clip (editor), LW_GESTURE_DRAG);

  lw_item_selection_set (self->selection, dragged != NULL ? dragged : self->selected);
  lw_editor_scrub (editor,
                   CLAMP (edge, 0, lw_viewport_get_duration (lw_editor_get_viewport (editor))));
}

gboolean
lw_item_hold_is_click (const LwItemHold *self, gboolean was_dragged)
{
  return !was_dragged && (self->pointer.modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) == 0;
}
