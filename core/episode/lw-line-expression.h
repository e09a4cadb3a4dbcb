#pragma once

#include "episode/lw-episode.h"
#include "face/lw-expression-library.h"
#include "model/lw-document.h"

/* Puts the expression that @text names, such as "happy", "Happy 50%" or "happy:0.5", on the stack
 * of @document, in place of the one that an earlier call put there. The same text as then changes
 * nothing, so that the user's edits stay. The last three are nullable; without a @library, that of
 * @episode is read. */
void lw_line_set_expression (LwDocument *document,
                             const LwEpisode *episode,
                             const char *text,
                             const LwExpressionLibrary *library,
                             LwNotes *notes);

/* From the usual data roots, and then the episode's own. */
LwExpressionLibrary *lw_episode_load_library (const LwEpisode *episode);
