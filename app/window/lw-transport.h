#pragma once

#include "playback/lw-player.h"
#include "timeline/editor/lw-editor.h"

/* The playback buttons and the clock. It keeps the playhead with the player, and gives its window
 * the actions that move either:
 *
 *   play, loop (toggles)   speed (d, a choice)   seek (d)   step (i, frames)
 *   go-start   go-end   loop-start   loop-end   loop-clear */
#define LW_TYPE_TRANSPORT (lw_transport_get_type ())
G_DECLARE_FINAL_TYPE (LwTransport, lw_transport, LW, TRANSPORT, GtkBox)

LwTransport *lw_transport_new (LwPlayer *player, GActionMap *actions);

/* Stops, and takes up the clip of the nullable @editor where its playhead is. */
void lw_transport_set_editor (LwTransport *self, LwEditor *editor);
