#pragma once

#include "episode/lw-episode.h"

/* Bringing lines into an episode. Each returns a changed copy, or %NULL on an error; to make an
 * episode, give it lw_episode_new(). They list folders, so call them on a worker.
 *
 * Lines are merged by id. One that is there already keeps its project, overrides and status, but
 * waits again if its sound, text or language is another. A project beside a new line's sound, with
 * that sound's name, makes it a fixed line. @notes is nullable, and names missing sounds, sounds
 * with no row and repeated ids. */

/* @paths ends with %NULL, and holds sounds and folders; other files are passed over. A line's id is
 * its sound's name, after any folders below the one that holds them all. Its text is the transcript
 * beside it. */
LwEpisode *lw_episode_add_sounds (const LwEpisode *self,
                                  const char *const *paths,
                                  LwNotes *notes,
                                  GCancellable *cancellable,
                                  GError **error);

/* The lines take the sheet's order. One with no row is dropped, unless it may hold work.
 * Sounds are sought in the sheet's folder and below, and first in the nullable @sound_paths, which
 * are as for lw_episode_add_sounds(). */
LwEpisode *lw_episode_add_sheet (const LwEpisode *self,
                                 const LwSheet *sheet,
                                 const char *const *sound_paths,
                                 LwNotes *notes,
                                 GCancellable *cancellable,
                                 GError **error);

/* Reads the sheet again with the same columns; or if there is none, the transcripts. */
LwEpisode *lw_episode_read_again (const LwEpisode *self,
                                  LwNotes *notes,
                                  GCancellable *cancellable,
                                  GError **error);
