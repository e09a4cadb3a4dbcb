#pragma once

#include "files/lw-document-saver.h"
#include "model/lw-history.h"
#include "workspace/lw-baker.h"
#include "workspace/lw-exporter.h"
#include "workspace/lw-media-link.h"
#include "workspace/lw-opening.h"

/* One open document, which is never %NULL, with its history, its sources, its sound and character,
 * its bake, its saving and its last export.
 *
 * Signals:
 *   "changed" ()             the document, its notes or its being saved changed
 *   "sources-changed" ()     files joined it or were read again, or that was undone
 *   "disk-changed" ()        the list of files that other programs have changed may have
 *   "baked" ()               there are new tracks
 *   "sound-changed" ()
 *   "mouths-renewed" ()      the folder of drawings that is in use was given again
 *   "exported" ()            there is another last export
 *   "stepped" (before, mark) a line's history has a new step, or has crossed the one with that mark
 *   "hinted" (text, has_notes)
 *   "failed" (title, cause)
 *   "closed" ()              it is no longer in its workspace, and takes no more edits
 * Property: "busy", while it reads a linked file, splices or makes curves editable. */
#define LW_TYPE_CLIP (lw_clip_get_type ())
G_DECLARE_FINAL_TYPE (LwClip, lw_clip, LW, CLIP, GObject)

/* For its workspace. */

/* These two take the results of @opening, which has run. */
LwClip *lw_clip_new (LwOpening *opening);
void lw_clip_take_opening (LwClip *self, LwOpening *opening);

/* What the next opening builds on, borrowed. */
LwOpeningBase lw_clip_get_opening_base (LwClip *self);

/* Makes @last its own, if that was of the same file when it was open before. */
void lw_clip_resume_export (LwClip *self, const LwLastExport *last);

/* Unsaved work stays as a draft, unless it was discarded and has not changed since. */
void lw_clip_close (LwClip *self);
gboolean lw_clip_is_closed (LwClip *self);

/* Has plain @text shown for a moment, with a way to the notes if it @has_notes. */
void lw_clip_hint (LwClip *self, const char *text, gboolean has_notes);

/* For an episode. */

/* In place of a mark. */
#define LW_CLIP_NEW_STEP (-1)

/* A line's clip goes on with @history, which it takes, and is saved with its episode by @saver.
 * @opening has its media, and a bake of it or of something near. */
LwClip *lw_clip_new_for_line (LwOpening *opening, LwHistory *history, LwDocumentSaver *saver);
gboolean lw_clip_is_line (LwClip *self);

/* Once it is closed. */
LwHistory *lw_clip_steal_history (LwClip *self);

/* Has @func change the history in ways that are not the user's steps. */
void lw_clip_rewrite_history (LwClip *self, void (*func) (LwHistory *, gpointer), gpointer data);
void lw_clip_mark_step (LwClip *self, guint mark);

/* Editing */

/* Makes @document, a changed copy of the present one, the next step of the history. @label names it
 * in the Edit menu. Edits with an equal @gesture, which is nullable, are one step until sealed. */
void
lw_clip_edit (LwClip *self, const LwDocument *document, const char *label, const char *gesture);
void lw_clip_seal (LwClip *self);

/* Takes back the step that @gesture has open, if it has one. */
void lw_clip_abandon (LwClip *self, const char *gesture);
void lw_clip_undo (LwClip *self);
void lw_clip_redo (LwClip *self);

/* The same as an edit, for a copy in which only the recipe differs. It is taken back if the bake
 * cannot use the new settings. */
void lw_clip_try_recipe (LwClip *self,
                         const LwDocument *document,
                         const char *label,
                         const char *gesture);

/* Makes the lanes the document's own curves, in the background. */
void lw_clip_make_curves_editable (LwClip *self);

/* Moves the sound that is played to where the document has it. That reopens the audio device and
 * changes the clip's length, so it waits for the end of a drag. */
void lw_clip_place_sound (LwClip *self);

/* Stops whatever makes it busy. */
void lw_clip_cancel (LwClip *self);
gboolean lw_clip_is_busy (LwClip *self);

/* Files */

/* Writes the document as it is now to the project at @path, in the background. See
 * lw_document_saver_save(), whose "save-ended" follows. Returns %FALSE if it could not begin. */
gboolean lw_clip_save (LwClip *self, const char *path, gboolean replaces);

/* The project and the imported files that other programs have changed since they were read, unless
 * the user ignores that; or, if not @only_changed, all of them. */
char **lw_clip_dup_files (LwClip *self, gboolean only_changed);
void lw_clip_ignore_changes (LwClip *self);

/* Remembers an export that was written, with the @overrides of the recipe that it had. */
void lw_clip_remember_export (LwClip *self, const LwExportTask *task, GHashTable *overrides);

/* Writes that file again, of the same voice. Returns %FALSE if the user must be asked instead. */
gboolean lw_clip_export_again (LwClip *self);

/* State */

LwDocument *lw_clip_get_document (LwClip *self);
const LwHistory *lw_clip_get_history (LwClip *self);
const LwInputs *lw_clip_get_inputs (LwClip *self);
LwBaker *lw_clip_get_baker (LwClip *self);
LwDocumentSaver *lw_clip_get_saver (LwClip *self);
LwExporter *lw_clip_get_exporter (LwClip *self);
LwMediaLink *lw_clip_get_character_link (LwClip *self);

/* These three are nullable. */
LwSound *lw_clip_get_sound (LwClip *self);
LwCharacter *lw_clip_get_character (LwClip *self);
const LwLastExport *lw_clip_get_last_export (LwClip *self);

/* The latest bake, as the lanes show it, and in ARKit's weights and angles. */
LwTrack *lw_clip_get_lane_track (LwClip *self);
LwTrack *lw_clip_get_face_track (LwClip *self);

/* The longer of the track and the sound. */
double lw_clip_get_duration (LwClip *self);

/* Notes on the files, the sound, the last analysis, the bake and the last export. */
LwNotes *lw_clip_dup_notes (LwClip *self);
void lw_clip_set_speech_notes (LwClip *self, const LwNotes *notes);
