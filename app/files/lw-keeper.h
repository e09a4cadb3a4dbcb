#pragma once

#include <gio/gio.h>

#include "files/lw-draft.h"

/* Keeps one document on disk: in its project when asked, and in a draft while it has unsaved
 * changes. It writes one file at a time, on another thread, and outlives a closed document and
 * window for as long as that takes.
 *
 * Signals:
 *   "save-ended" (path, cause)  the cause is %NULL after a success
 *   "draft-failed" (cause)      once, until a draft has been written again
 *   "draft-left" ()             it was closed, and its draft is free to be recovered */
#define LW_TYPE_KEEPER (lw_keeper_get_type ())
G_DECLARE_FINAL_TYPE (LwKeeper, lw_keeper, LW, KEEPER, GObject)

/* Takes @draft, from which the document was recovered, or %NULL. */
LwKeeper *lw_keeper_new (LwDraft *draft);

/* @is_imported says that opening its files again would give the same document. */
void lw_keeper_set_document (LwKeeper *self, const LwDocument *document, gboolean is_imported);

/* Says that @document is what the project at @path holds. */
void lw_keeper_set_project (LwKeeper *self, const char *path, const LwDocument *document);

/* Says that the project holds something else now. */
void lw_keeper_mark_unsaved (LwKeeper *self);

/* Export settings are saved with the document, but are no part of its history. */
void lw_keeper_set_export (LwKeeper *self, const char *id, const LwSettings *settings);
const LwSettings *lw_keeper_get_export (LwKeeper *self, const char *id);

/* %NULL until there is a project. */
const char *lw_keeper_get_project_path (LwKeeper *self);

/* The file that names the document: its project, its first track or its sound. Nullable. */
const char *lw_keeper_get_path (LwKeeper *self);
char *lw_keeper_dup_name (LwKeeper *self);

gboolean lw_keeper_is_modified (LwKeeper *self);
gboolean lw_keeper_is_saving (LwKeeper *self);
void lw_keeper_save (LwKeeper *self, const char *path);

/* Lets the document, as it is now, be closed without leaving a draft. */
void lw_keeper_discard (LwKeeper *self);

/* Finishes the saves, leaves a draft of what is then unsaved, and drops the caller's reference. */
void lw_keeper_close (LwKeeper *self);
