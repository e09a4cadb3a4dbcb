#pragma once

#include "episode/lw-episode.h"
#include "model/lw-history.h"

/* How settings and looks pass between an episode and the open documents of its lines. */

/* The names of the options for which @line has values of its own, but for those that are about one
 * line by nature, such as its crop. Looks of its own go by the name of "character". */
char **lw_line_dup_overrides (const LwEpisodeLine *line);

/* Whether the step from @before to @after changes an option or a look in which the line already
 * departed from
 * @episode. */
gboolean lw_line_step_changes_override (const LwEpisode *episode,
                                        const LwDocument *before,
                                        const LwDocument *after);

/* Gives @episode, which is not shared yet, the settings and looks that the step changed, and
 * returns whether there were any. */
gboolean lw_line_step_share (LwEpisode *episode, const LwDocument *before, const LwDocument *after);

/* A copy of @line with the status, the overrides and the looks of its own that @document has. */
LwEpisodeLine *
lw_line_follow (const LwEpisode *episode, const LwEpisodeLine *line, const LwDocument *document);

/* Gives @document, which is not shared yet, the episode's value of @option, or of all but the
 * per-line ones if that is %NULL. */
void lw_line_reset_settings (LwDocument *document, const LwEpisode *episode, const char *option);

/* Puts every voice of @document, which is not shared yet, in its cast, so that a look that is given
 * to one is a member's, which can be shared. */
void lw_line_cast_voices (LwDocument *document);

/* Brings the changes that other lines have made to the episode into every step of @history, so that
 * undoing takes back only what was done here. */
void lw_line_catch_up (LwHistory *history, const LwEpisode *episode, const LwEpisodeLine *line);
