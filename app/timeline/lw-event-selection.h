#pragma once

#include "timeline/lw-editor.h"

/* The events that can be edited, which of them are selected, and the Edit menu's commands on them.
 * It follows the session, and selects what an edit or an undo brings while it is the editor's
 * target.
 *
 * Signal: "events-changed" (). */
#define LW_TYPE_EVENT_SELECTION (lw_event_selection_get_type ())
G_DECLARE_FINAL_TYPE (LwEventSelection, lw_event_selection, LW, EVENT_SELECTION, GObject)

/* @owner, which must outlive it, shows the selection, and lends its window and clipboard. */
LwEventSelection *lw_event_selection_new (LwEditor *editor, GtkWidget *owner);

/* All of them, by time. An index is a place in this. */
const GPtrArray *lw_event_selection_get_events (LwEventSelection *self);
gboolean lw_event_selection_has (LwEventSelection *self, guint index);
GPtrArray *lw_event_selection_dup_selected (LwEventSelection *self);

/* Each of these makes @self the editor's target. */
void lw_event_selection_set (LwEventSelection *self, const GPtrArray *events);
void lw_event_selection_choose (LwEventSelection *self, guint index);
void lw_event_selection_toggle (LwEventSelection *self, guint index);

/* Selects from the last one chosen to @index. */
void lw_event_selection_extend (LwEventSelection *self, guint index);
