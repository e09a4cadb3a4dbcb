#pragma once

#include "episode/lw-episode.h"
#include "model/lw-cast.h"

/* An engine's clip that knows no model aims at a mesh that is seldom there, and moves nothing. */

/* Whether @target needs a model, since it does not say where to aim, and nobody has a look. */
gboolean lw_episode_lacks_character (const LwEpisode *episode, const LwEpisodeTarget *target);

/* The first member with a character, or %NULL unless all who have one have that. */
const LwCastMember *lw_episode_find_lender (const GPtrArray *cast);

/* Every export of a line goes through this, alone or with all the others. If @format with its
 * @settings needs a model, it gives the cast's only character to those in @document, which is not
 * shared yet, who have no look. Fails if the cast has several to choose from. */
gboolean lw_episode_lend_character (const LwFormat *format,
                                    const LwSettings *settings,
                                    LwDocument *document,
                                    LwNotes *notes,
                                    GError **error);
