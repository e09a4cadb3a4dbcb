#pragma once

#include "episode/lw-episode.h"

/* A name on each line, in the order in which they first speak; see lw_speaker_colors_find(). */
char *lw_episode_dup_speakers (const LwEpisode *episode);
