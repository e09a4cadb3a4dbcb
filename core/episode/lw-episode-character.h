#pragma once

#include "episode/lw-episode.h"
#include "model/lw-cast.h"

/* An engine's clip that knows no model aims at a mesh that is seldom there, and moves nothing. */

/* Whether @target needs a model, since it does not say where to aim, and nobody has a look. */
gboolean lw_episode_lacks_character (const LwEpisode *episode, const LwEpisodeTarget *target);

/* The first member with a character, or %NULL unless all who have one have that. */
const LwCastMember *lw_episode_find_lender (const GPtrArray *cast);

/* If @target needs a model, gives the cast's only character to those in @document, which is not
 * shared yet, who have no look. Fails if the cast has several to choose from. */
gboolean lw_episode_lend_character (const LwEpisodeTarget *target,
                                    LwDocument *document,
                                    LwNotes *notes,
                                    GError **error);
