#pragma once

#include <gio/gio.h>

#include "files/lw-draft.h"
#include "model/lw-settings.h"

/* Keeps one document on disk: in its project when asked, and in a draft while it has unsaved
 * changes. It writes one at a time, on another thread, and outlives a closed document and window
 * for as long as that takes. The document may be a whole episode, whose file is then the project.
 *
 * Signals:
 *   "changed" ()    whether it is modified or being saved, or its project's state
 *   "save-ended" (path, error)
 *                   the GError is %NULL after a success, and %G_IO_ERROR_WRONG_ETAG if the save
 *                   spared another version
 *   "draft-failed" (cause)
 *                   once, until a draft has been written again
 *   "closed" ()     all is written, and any draft is free to be recovered */
#define LW_TYPE_DOCUMENT_SAVER (lw_document_saver_get_type ())
G_DECLARE_FINAL_TYPE (LwDocumentSaver, lw_document_saver, LW, DOCUMENT_SAVER, GObject)

/* Takes @draft, from which the document was recovered, or %NULL. */
LwDocumentSaver *lw_document_saver_new (const LwWorkKind *kind, LwDraft *draft);

/* @is_imported says that opening its files again would give the same document. */
void lw_document_saver_set_document (LwDocumentSaver *self,
                                     gconstpointer document,
                                     gboolean is_imported);

/* Says that the work goes on from @version of the project at @path, which holds the nullable
 * @document. */
void lw_document_saver_set_project (LwDocumentSaver *self,
                                    const char *path,
                                    const LwFileVersion *version,
                                    gconstpointer document);

/* Looks whether the project still holds that version. If not, the work counts as unsaved. */
void lw_document_saver_check_project (LwDocumentSaver *self);
LwFileState lw_document_saver_get_project_state (LwDocumentSaver *self);

/* Export settings are saved with the document, but are no part of its history. */
void
lw_document_saver_set_export (LwDocumentSaver *self, const char *id, const LwSettings *settings);
const LwSettings *lw_document_saver_get_export (LwDocumentSaver *self, const char *id);

/* What the name of its project ends with. */
const char *lw_document_saver_get_suffix (LwDocumentSaver *self);

/* %NULL until there is a project. */
const char *lw_document_saver_get_project_path (LwDocumentSaver *self);

/* The file that names the document: its project, its first track or its sound. Nullable. */
const char *lw_document_saver_get_path (LwDocumentSaver *self);
char *lw_document_saver_dup_name (LwDocumentSaver *self);

/* Whether it was edited since it was opened or saved. It is modified also if its project has
 * changed. */
gboolean lw_document_saver_has_unsaved_edits (LwDocumentSaver *self);
gboolean lw_document_saver_is_modified (LwDocumentSaver *self);
gboolean lw_document_saver_is_saving (LwDocumentSaver *self);

/* A %NULL @path is the project as it is when this save's turn comes. Unless it @replaces, a save
 * spares any file but the version of the project from which the work began. */
void lw_document_saver_save (LwDocumentSaver *self, const char *path, gboolean replaces);

/* Lets the document, as it is now, be closed without leaving a draft; or takes that back. */
void lw_document_saver_set_discarded (LwDocumentSaver *self, gboolean is_discarded);

/* Finishes the saves, and leaves a draft of what is then unsaved. */
void lw_document_saver_close (LwDocumentSaver *self);
