#pragma once

#include "session/lw-session.h"

/* Turns the lanes into the document's own curves, as a step of the history. The session is busy
 * meanwhile, and lw_session_cancel() calls it off. */
void lw_session_make_curves_editable (LwSession *self);
