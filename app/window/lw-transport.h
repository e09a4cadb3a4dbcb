#pragma once

#include "playback/lw-player.h"
#include "timeline/editor/lw-viewport.h"

/* The playback buttons and the clock. It keeps the playhead with the player, and gives its window
 * the actions that move either:
 *
 *   play, loop, follow (toggles)   speed (d, a choice)   seek (d)   step (i, frames)
 *   go-start   go-end   loop-start   loop-end   loop-clear */
#define LW_TYPE_TRANSPORT (lw_transport_get_type ())
G_DECLARE_FINAL_TYPE (LwTransport, lw_transport, LW, TRANSPORT, GtkBox)

/* Call it once. */
void lw_transport_connect (LwTransport *self,
                           LwPlayer *player,
                           LwViewport *viewport,
                           GActionMap *actions);

/* Stops at the start, with no loop range. */
void lw_transport_reset (LwTransport *self);
