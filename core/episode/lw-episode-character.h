#pragma once

#include "episode/lw-episode.h"

/* An engine's clip that knows no model aims at a mesh that is seldom there, and moves nothing. So
 * where the cast has just one character, this gives it to those in @document, which is not shared
 * yet, who have no look; unless @target says where to aim. */
void
lw_episode_lend_character (const LwEpisodeTarget *target, LwDocument *document, LwNotes *notes);
