#pragma once

#include "cli/lw-cli-flags.h"
#include "episode/lw-episode.h"

/* The first of the files that is an episode, or %NULL. */
const char *lw_cli_find_episode (const LwFlags *flags);

/* The episode among the files, or else a new one, with the lines of the nullable @sheet and the
 * speech settings of @flags. With a sheet, the other files are where its sounds are. @columns is
 * the nullable value of --columns. */
LwEpisode *
lw_cli_read_episode (const LwFlags *flags, const char *sheet, const char *columns, GError **error);
