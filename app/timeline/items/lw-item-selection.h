#pragma once

#include "timeline/lanes/lw-lane.h"

/* A kind of thing that lies at a time in a document and is edited whole, such as an event. Items
 * are counted and read-only; arrays of them own them, and are in order of time. */
typedef struct
{
  GPtrArray *(*array_new) (void);
  gpointer (*ref) (gconstpointer item);
  double (*get_time) (gconstpointer item);
  GPtrArray *(*dup_all) (const LwDocument *document);

  /* As lw_events_match(), lw_events_move() and lw_document_replace_events(). */
  gboolean *(*match) (const GPtrArray *items, const GPtrArray *wanted);
  GPtrArray *(*move) (const GPtrArray *items, double seconds, double duration);
  LwDocument *(*replace) (const LwDocument *document,
                          const GPtrArray *removed,
                          const GPtrArray *added);

  /* The history's name for pasting, deleting or nudging. */
  const char *(*get_label) (LwCommand command, guint n_items);
  void (*insert) (LwLane *lane, double time);
  void (*change) (LwLane *lane, gconstpointer item);
} LwItemKind;

/* The items of one kind, which of them are selected, and the Edit menu's commands on them. It
 * follows the clip, and selects what an edit or an undo brings while it is the editor's target.
 *
 * Signal: "items-changed" (). */
#define LW_TYPE_ITEM_SELECTION (lw_item_selection_get_type ())
G_DECLARE_FINAL_TYPE (LwItemSelection, lw_item_selection, LW, ITEM_SELECTION, GObject)

/* @lane, which must outlive it, shows the selection, and makes it the target by taking the focus.
 * @kind must be static. */
LwItemSelection *lw_item_selection_new (LwLane *lane, const LwItemKind *kind);
const LwItemKind *lw_item_selection_get_kind (LwItemSelection *self);
LwEditor *lw_item_selection_get_editor (LwItemSelection *self);

/* All of them, by time. An index is a place in this. */
const GPtrArray *lw_item_selection_get_items (LwItemSelection *self);
gboolean lw_item_selection_has (LwItemSelection *self, guint index);
GPtrArray *lw_item_selection_dup_selected (LwItemSelection *self);

/* Each of these makes @self the editor's target. */
void lw_item_selection_set (LwItemSelection *self, const GPtrArray *items);
void lw_item_selection_choose (LwItemSelection *self, guint index);
void lw_item_selection_toggle (LwItemSelection *self, guint index);

/* Selects from the last one chosen to @index. */
void lw_item_selection_extend (LwItemSelection *self, guint index);
