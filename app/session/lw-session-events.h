#pragma once

#include "session/lw-session.h"

/* The events of the latest bake that the recipe derives, reads or picks, which cannot be edited.
 * %NULL while nothing is open. */
const GPtrArray *lw_session_get_made_events (LwSession *self);

/* Makes a step of lw_document_replace_events() on the open document. */
void lw_session_replace_events (LwSession *self,
                                const GPtrArray *removed,
                                const GPtrArray *added,
                                const char *label,
                                const char *gesture);
