#pragma once

#include "episode/lw-episode.h"

#define LW_EPISODE_SUFFIX ".lipwright-episode"

/* Goes by the name alone, in any letter case. */
gboolean lw_episode_is_likely (const char *path);

/* Opens no project and no sound. A line whose sound is gone, or is back, gets the status for that.
 * @notes is nullable. */
LwEpisode *lw_episode_load (const char *path, LwNotes *notes, GError **error);

/* The same from an open file. */
LwEpisode *lw_episode_read (LwInput *input, GError **error);

/* Writes the episode's own file, and no project. A failure leaves any old file as it was. */
gboolean lw_episode_save (const LwEpisode *self, const char *path, GError **error);

/* NAME.lines/ID.lipwright, for the episode at @episode_path. Whoever saves a project there makes
 * its folder first, and then sets the line's @project. */
char *lw_episode_dup_project_path (const char *episode_path, const char *id);
