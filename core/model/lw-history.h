#pragma once

#include "model/lw-document.h"

/* Undo and redo: a list of snapshots, which share whatever an edit left alone. */
typedef struct _LwHistory LwHistory;

/* The oldest steps are forgotten once what they alone hold passes this. */
#define LW_HISTORY_MAX_BYTES ((gsize) 1 << 30)

LwHistory *lw_history_new (const LwDocument *document);
void lw_history_free (LwHistory *self);

LwDocument *lw_history_get_document (const LwHistory *self);

/* Adds a step named @label, in place of any that could be redone. With a @gesture the step stays
 * open, and the next push with an equal @gesture replaces it, so that a drag is one step. */
void lw_history_push (LwHistory *self,
                      const LwDocument *document,
                      const char *label,
                      const char *gesture);

/* Gives @data to the present step, and to the steps that will be pushed onto it. */
void lw_history_attach (LwHistory *self, gpointer data, GDestroyNotify destroy);
gpointer lw_history_get_attachment (const LwHistory *self);

/* A number that is the caller's to give to the present step. A new step has 0. */
void lw_history_set_mark (LwHistory *self, guint mark);
guint lw_history_get_mark (const LwHistory *self);

/* Puts what @func returns, which it takes, in place of each step's document: for a change that was
 * made elsewhere, and that undoing must leave alone. */
typedef LwDocument *(*LwHistoryMapFunc) (const LwDocument *document, gpointer data);
void lw_history_map (LwHistory *self, LwHistoryMapFunc func, gpointer data);

/* Closes the open step, if there is one. */
void lw_history_seal (LwHistory *self);
gboolean lw_history_is_open (const LwHistory *self, const char *gesture);

/* Undoes the last step for good. Returns %FALSE if there is none. */
gboolean lw_history_retract (LwHistory *self);

/* Each returns %FALSE if there is no such step. */
gboolean lw_history_undo (LwHistory *self);
gboolean lw_history_redo (LwHistory *self);

/* Each returns %NULL if there is no such step. */
const char *lw_history_get_undo_label (const LwHistory *self);
const char *lw_history_get_redo_label (const LwHistory *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwHistory, lw_history_free)
