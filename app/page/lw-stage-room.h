#pragma once

#include <gtk/gtk.h>

#include "timeline/editor/lw-editor.h"

/* The room that the stage, which is its child, shares with the clip's reference video. That is read
 * only while the room is in view. */
#define LW_TYPE_STAGE_ROOM (lw_stage_room_get_type ())
G_DECLARE_FINAL_TYPE (LwStageRoom, lw_stage_room, LW, STAGE_ROOM, GtkWidget)

/* Follows the clip and the playhead of @editor. Call it once, when the stage is in. */
void lw_stage_room_follow (LwStageRoom *self, LwEditor *editor);
