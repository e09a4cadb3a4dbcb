#pragma once

#include "timeline/editor/lw-editor.h"

/* Makes the buttons work on @area: a lane may take a press to edit, and otherwise it scrubs, draws
 * a range, pans or opens the lane's menu. */
void lw_timeline_drag_attach (GtkWidget *area, LwEditor *editor);

/* In a drag of keys, the wheel changes the falloff. Returns whether it was taken for that. */
gboolean lw_timeline_drag_take_wheel (GtkWidget *area, double notches);
