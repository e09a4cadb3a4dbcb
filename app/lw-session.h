#pragma once

#include "audio/lw-sound.h"
#include "jobs/lw-open.h"
#include "model/lw-history.h"

/* What one window has open: the files, their document and sound, and its latest bake. Reading and
 * baking happen on other threads; a failure leaves everything as it was.
 *
 * Signals:
 *   "opened" ()               other files are open, or the same were read again
 *   "changed" ()              the document, its recipe or its notes changed
 *   "baked" ()                there are new tracks
 *   "sound-changed" ()
 *   "failed" (title, cause)
 * Property: "busy". */
#define LW_TYPE_SESSION (lw_session_get_type ())
G_DECLARE_FINAL_TYPE (LwSession, lw_session, LW, SESSION, GObject)

LwSession *lw_session_new (void);

/* Tracks make a new document, unless @adds. A sound joins the open track, and tracks join an open
 * sound that has none. @recipe is a nullable list of NAME=VALUE for a new document. */
void lw_session_open (LwSession *self,
                      const char *const *paths,
                      gboolean adds,
                      const char *const *recipe);

/* Reads the source at @index again, with one of its reader's options changed. */
void lw_session_reread (LwSession *self, guint index, const char *option, const char *value);
void lw_session_close (LwSession *self);

/* Stops reading files and sound. */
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
void lw_session_set_export_notes (LwSession *self, LwNotes *notes);
