#pragma once

#include "audio/lw-sound.h"
#include "face/lw-character.h"
#include "files/lw-draft.h"
#include "jobs/lw-open.h"
#include "model/lw-history.h"

/* What one window has open: the files, their document and sound, and its latest bake. Reading and
 * baking happen on other threads; a failure leaves everything as it was.
 *
 * Signals:
 *   "closing" ()              the document is about to be closed or replaced
 *   "opened" ()               another document is open, or none
 *   "sources-changed" ()      also when files joined it or were read again, and when that is undone
 *   "file-used" (path)        a file of the user's was read or saved
 *   "changed" ()              the document, its recipe, its notes or its being saved changed
 *   "baked" ()                there are new tracks
 *   "sound-changed" ()
 *   "save-ended" (is_saved)
 *   "draft-left" ()           a closed document left a draft
 *   "draft-failed" (cause)
 *   "hinted" (text)
 *   "failed" (title, cause)
 * Property: "busy". */
#define LW_TYPE_SESSION (lw_session_get_type ())
G_DECLARE_FINAL_TYPE (LwSession, lw_session, LW, SESSION, GObject)

LwSession *lw_session_new (void);

/* Tracks make a new document, unless @adds. A sound joins the open track, and tracks join an open
 * sound that has none; each of those is a step of the history. @recipe is a nullable list of
 * NAME=VALUE for a new document. Without one, or a project, that keeps the character and the mouth
 * drawings. Unsaved work that is replaced stays as a draft. */
void lw_session_open (LwSession *self,
                      const char *const *paths,
                      gboolean adds,
                      const char *const *recipe);

gboolean lw_session_would_replace (LwSession *self, const char *const *paths);

/* Takes @draft, and opens it as unsaved work. */
void lw_session_recover (LwSession *self, LwDraft *draft);

/* Reads the source at @index again, with one of its reader's options changed. */
void lw_session_reread (LwSession *self, guint index, const char *option, const char *value);

/* Reads the sources at @paths again; or, if the project is among them, goes back to that. */
void lw_session_reload (LwSession *self, const char *const *paths);

/* Unsaved work stays as a draft, unless it was discarded and has not changed since. */
void lw_session_close (LwSession *self);
void lw_session_discard (LwSession *self);

/* Writes the document as it is now to the project at @path, in the background. */
void lw_session_save (LwSession *self, const char *path);
gboolean lw_session_is_saving (LwSession *self);
gboolean lw_session_is_modified (LwSession *self);

/* For when another program has written over the project. */
void lw_session_mark_unsaved (LwSession *self);

/* %NULL unless the document was saved, or opened from a project. */
const char *lw_session_get_project_path (LwSession *self);

/* The file that names the document: its project, its first track or its sound. Nullable. */
const char *lw_session_get_path (LwSession *self);

/* That file's name for display, or %NULL while nothing is open. */
char *lw_session_dup_name (LwSession *self);

/* The open document's settings for the writer @id, or %NULL. They are saved, but never undone. */
const LwSettings *lw_session_get_export (LwSession *self, const char *id);
void lw_session_set_export (LwSession *self, const char *id, const LwSettings *settings);

/* Stops reading files and sound, and making curves editable. */
void lw_session_cancel (LwSession *self);
gboolean lw_session_is_busy (LwSession *self);

/* Whether the tracks are yet to catch up with the recipe. */
gboolean lw_session_is_baking (LwSession *self);

/* Makes @document, a changed copy of the open one, the next step of the history. @label names it
 * in the Edit menu. Edits with an equal @gesture, which is nullable, are one step until sealed. */
void lw_session_edit (LwSession *self,
                      const LwDocument *document,
                      const char *label,
                      const char *gesture);
void lw_session_seal (LwSession *self);

/* Takes back the step that @gesture has open, if it has one. */
void lw_session_abandon (LwSession *self, const char *gesture);
void lw_session_undo (LwSession *self);
void lw_session_redo (LwSession *self);

/* A %NULL @value restores the option's initial one. */
void lw_session_set_recipe (LwSession *self, const char *option, const char *value);

/* Several settings in one step. @document is an unshared copy in which only the recipe differs. */
void lw_session_try_recipe (LwSession *self,
                            LwDocument *document,
                            const char *label,
                            const char *gesture);

/* The model that the recipe names, once it is loaded, or %NULL. An automatic rig is picked for it.
 */
void lw_session_set_character (LwSession *self, LwCharacter *character);
LwCharacter *lw_session_get_character (LwSession *self);

/* For when a file that the recipe names has changed. */
void lw_session_bake_again (LwSession *self);

/* The part of a long clip that is baked first. */
void lw_session_set_focus (LwSession *self, LwRange range);

/* These are %NULL while nothing is open, and the sound also while there is none. */
const LwInputs *lw_session_get_inputs (LwSession *self);
const LwHistory *lw_session_get_history (LwSession *self);
LwDocument *lw_session_get_document (LwSession *self);
LwSound *lw_session_get_sound (LwSession *self);

/* The bake in the recipe's rig, and in ARKit's. */
LwTrack *lw_session_get_lane_track (LwSession *self);
LwTrack *lw_session_get_face_track (LwSession *self);

/* Whether those cover only the focus so far. */
gboolean lw_session_is_partial (LwSession *self);

/* The longer of the track and the sound. */
double lw_session_get_duration (LwSession *self);

/* Notes on the open files, the sound, the bake and the last export. */
LwNotes *lw_session_dup_notes (LwSession *self);

/* @notes may be %NULL. */
void lw_session_set_speech_notes (LwSession *self, LwNotes *notes);
void lw_session_set_export_notes (LwSession *self, LwNotes *notes);
