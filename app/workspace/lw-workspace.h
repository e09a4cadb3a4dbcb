#pragma once

#include "files/lw-drafts.h"
#include "files/lw-recent-files.h"
#include "workspace/lw-open-episode.h"

/* The open clips, as a GListModel of LwClip, and the one queue in which every file waits its turn.
 * The clips may be lines of one open episode, which opens and closes them as they are needed.
 * Reading and baking happen on other threads, and a failure leaves everything as it was.
 *
 * Properties: "active", the LwClip in hand or %NULL; "episode", the LwOpenEpisode or %NULL; "busy",
 * while files or that clip are, or the active line is not in view yet.
 * Signals, of which the last two also pass on those of any clip, open or closed:
 *   "transcript-ready" (clip, path)  words arrived, and the clip has its sound
 *   "encoding-needed" (paths, mode, cause)  they may open with lw_workspace_open_as()
 *   "model-undecided" (model, paths, mode)  nothing was opened; see lw_workspace_open_as()
 *   "columns-needed" (path, cause)   that sheet may open with lw_workspace_open_sheet()
 *   "hinted" (text, has_notes)
 *   "failed" (title, cause)
 *
 * A save that is refused for the sake of another version is no failure: the clip's saver tells. */
#define LW_TYPE_WORKSPACE (lw_workspace_get_type ())
G_DECLARE_FINAL_TYPE (LwWorkspace, lw_workspace, LW, WORKSPACE, GObject)

LwWorkspace *lw_workspace_new (void);

typedef enum
{
  /* Tracks make a clip in place of the active one, whose unsaved work stays as a draft. Unless they
   * are a project, it keeps that one's character and mouths. A sound, an expression, a character or
   * mouths join the active clip, and so do tracks if it is only a sound. */
  LW_OPEN_IN_PLACE,
  LW_OPEN_ADDING, /* everything joins the active clip, if there is one */
  LW_OPEN_BESIDE, /* a new clip, and the others stay open */
} LwOpenMode;

/* Opens tracks, a sound, a character, mouth drawings and a transcript, in any mix. A character and
 * mouths that come before there is a clip wait for the first.
 *
 * An episode's file, a dialogue sheet, or many sounds or a folder of them open as an episode, in
 * place of all else. While one is open, sounds and its own sheet join it, a lone sound is a line
 * recorded again, and a look is for the active line's speaker. */
void lw_workspace_open (LwWorkspace *self, const char *const *paths, LwOpenMode mode);

/* The same, with a say in what a model among @paths is for, and in the nullable @encoding of the
 * tracks. If a model has two uses and none is decided, "model-undecided" hands back the request. */
void lw_workspace_open_as (LwWorkspace *self,
                           const char *const *paths,
                           LwOpenMode mode,
                           LwModelUse use,
                           const char *encoding);

/* @columns is nullable, and as for lw_sheet_open(). */
void lw_workspace_open_sheet (LwWorkspace *self, const char *path, const char *const *columns);

/* Reads the episode's sheet again, with other @columns if they are given; or else its transcripts.
 */
void lw_workspace_reread_sheet (LwWorkspace *self, const char *const *columns);

/* Opens @path as a character, whatever its name. */
void lw_workspace_use_character (LwWorkspace *self, const char *path);

/* Whether opening @paths in place would close the active clip or the episode. */
gboolean lw_workspace_would_replace (LwWorkspace *self, const char *const *paths, LwModelUse use);

/* Opens files that are the app's own in place, with @recipe, a list of NAME=VALUE. */
void
lw_workspace_open_demo (LwWorkspace *self, const char *const *paths, const char *const *recipe);

/* Opens the draft @id in place, as unsaved work. Returns %FALSE if it is gone or in use. */
gboolean lw_workspace_recover (LwWorkspace *self, const char *id);

/* Each of these three is a step of the history of @clip. */

/* Reads the source at @index again, with one of its reader's options changed. */
void lw_workspace_reread (
  LwWorkspace *self, LwClip *clip, guint index, const char *option, const char *value);

/* Reads again the files that have changed, or else all; with the project among them, only that. */
void lw_workspace_reload (LwWorkspace *self, LwClip *clip);
void lw_workspace_relink_sound (LwWorkspace *self, LwClip *clip, const char *path);

/* Saves the episode, or else the active clip, as lw_clip_save() does. */
gboolean lw_workspace_save (LwWorkspace *self, const char *path, gboolean replaces);

/* Unsaved work stays as a draft, and a line takes its episode with it. Both also drop the files
 * that wait. */
void lw_workspace_close_active (LwWorkspace *self);
void lw_workspace_close_all (LwWorkspace *self);

/* Stops reading files, and whatever makes the active clip busy. If its work was discarded to make
 * room for those files, it counts as unsaved again. */
void lw_workspace_cancel (LwWorkspace *self);
gboolean lw_workspace_is_busy (LwWorkspace *self);

/* Whether a project, or the draft of a closed clip, is still being written. */
gboolean lw_workspace_is_writing (LwWorkspace *self);

LwClip *lw_workspace_get_active (LwWorkspace *self);
void lw_workspace_set_active (LwWorkspace *self, LwClip *clip);

/* Both are nullable. The saver is the episode's, even before it has a clip, or else the active
 * clip's. */
LwOpenEpisode *lw_workspace_get_episode (LwWorkspace *self);
LwDocumentSaver *lw_workspace_get_saver (LwWorkspace *self);

LwDrafts *lw_workspace_get_drafts (LwWorkspace *self);
LwRecentFiles *lw_workspace_get_recent_files (LwWorkspace *self);

/* The active clip's, or else the latest of any, whose format and folder are on offer. Nullable. */
const LwLastExport *lw_workspace_get_last_export (LwWorkspace *self);

/* The user's own data folders, in which a sheet's expressions are sought too. */
void lw_workspace_set_data_roots (LwWorkspace *self, const char *const *roots);
