#pragma once

#include "files/lw-episode-work.h"
#include "workspace/lw-clip.h"
#include "workspace/lw-open-line.h"

/* An episode that is open, as a GListModel of LwOpenLine in the episode's own order.
 * Lines are analysed on other threads. The few that were last seen have clips; the rest keep only
 * their histories.
 *
 * Properties:
 *   "active"           the LwOpenLine in hand. It changes at once, and its clip becomes the
 *                      workspace's active one as soon as it is ready. A line that has failed gets a
 *                      clip too, which is empty and has the cause among its notes.
 *   "clip"             that of the line in view, or %NULL
 *   "n-waiting"        how many lines are yet to be analysed
 *   "analysing"        (writable) %FALSE pauses the analysis of all but the active line
 *   "line-only"        (writable) changes of settings and looks stay with the active line; it goes
 *                      off when another line becomes active
 *   "exporting", "export-progress" (from 0 to 1)
 * Signals:
 *   "changed" ()           the episode did, such as its targets or the active line's overrides
 *   "problems-changed" ()
 *   "hinted" (text, has_notes)
 *   "clip-dropped" (clip)  its workspace is to close that
 *   "exported" (summary, failures, was_cancelled, notes)
 *                          Export All has ended: "12 written, 8 up to date", a GStrv of causes, and
 *                          the first few LwNotes
 */
#define LW_TYPE_OPEN_EPISODE (lw_open_episode_get_type ())
G_DECLARE_FINAL_TYPE (LwOpenEpisode, lw_open_episode, LW, OPEN_EPISODE, GObject)

/* For its workspace. */

/* @version is that of the file from which @work was loaded, and @draft, which it takes, the one
 * from which it was recovered. Both are nullable. */
LwOpenEpisode *
lw_open_episode_new (const LwEpisodeWork *work, const LwFileVersion *version, LwDraft *draft);

/* Takes the rows of @read, which was made from this episode, and loses no work done since. */
void lw_open_episode_take_lines (LwOpenEpisode *self, const LwEpisode *read);

/* Has its lines' expressions sought in the nullable @roots too. The episode remembers them, so that
 * the command line finds the same. */
void lw_open_episode_add_data_roots (LwOpenEpisode *self, const char *const *roots);

/* Makes the line of the nullable @clip the active one. */
void lw_open_episode_return_to (LwOpenEpisode *self, LwClip *clip);

/* Unsaved work stays as a draft, unless it was discarded and has not changed since. An export that
 * is running goes on to its end. */
void lw_open_episode_close (LwOpenEpisode *self);
LwDocumentSaver *lw_open_episode_get_saver (LwOpenEpisode *self);
LwClip *lw_open_episode_get_clip (LwOpenEpisode *self);

/* Whether the active line is yet to come into view. */
gboolean lw_open_episode_is_busy (LwOpenEpisode *self);

/* Whether nothing is being loaded, analysed or exported. */
gboolean lw_open_episode_is_settled (LwOpenEpisode *self);

/* Lines */

/* These three are nullable. */
LwOpenLine *lw_open_episode_get_active (LwOpenEpisode *self);
LwOpenLine *lw_open_episode_find_line (LwOpenEpisode *self, const char *id);
LwOpenLine *lw_open_episode_find_clip (LwOpenEpisode *self, const LwClip *clip);

void lw_open_episode_set_active (LwOpenEpisode *self, LwOpenLine *line);

/* Has the clips of these nullable lines made ready, in place of the active line's neighbours: for a
 * list that is sorted or searched. */
void lw_open_episode_expect (LwOpenEpisode *self, LwOpenLine *next, LwOpenLine *previous);

/* Any later change of the line takes its approval away. */
void lw_open_episode_set_approved (LwOpenEpisode *self, LwOpenLine *line, gboolean is_approved);

/* After either, the line is analysed again, and its fixes follow their words. */
void lw_open_episode_set_text (LwOpenEpisode *self, LwOpenLine *line, const char *text);
void lw_open_episode_set_sound (LwOpenEpisode *self, LwOpenLine *line, const char *path);

guint lw_open_episode_count (LwOpenEpisode *self, LwOpenLineStatus status);

/* Settings */

/* The names of the options that the active line has its own values for. */
char **lw_open_episode_dup_overrides (LwOpenEpisode *self);

/* Gives the active line the shared value of @option, or of all if that is %NULL, as a step of its
 * history. */
void lw_open_episode_reset_overrides (LwOpenEpisode *self, const char *option);

/* Problems */

typedef struct
{
  LwOpenLine *line; /* nullable, as for a sound with no row */
  double time;      /* in that line; NAN if it has no place */
  char *text;
} LwOpenProblem;

/* Of LwOpenProblem: missing sounds, sounds with no row, repeated ids, failures, texts that are not
 * what is said, and fixes that could not follow their words. */
GPtrArray *lw_open_episode_dup_problems (LwOpenEpisode *self);

/* Exporting */

/* The snapshot that it is now. */
const LwEpisode *lw_open_episode_get_episode (LwOpenEpisode *self);

/* @targets is an array of LwEpisodeTarget, which are saved with it. */
void lw_open_episode_set_targets (LwOpenEpisode *self, GPtrArray *targets);

/* Writes what has changed to every target, in the background. Unsaved fixes are included. */
void lw_open_episode_export_all (LwOpenEpisode *self);
void lw_open_episode_cancel_export (LwOpenEpisode *self);
gboolean lw_open_episode_is_exporting (LwOpenEpisode *self);
