#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-workspace.h"

/* Chooses the active voice, and shows its drawings, its head and the mouth's place on that. */
#define LW_TYPE_CAST_GROUP (lw_cast_group_get_type ())
G_DECLARE_FINAL_TYPE (LwCastGroup, lw_cast_group, LW, CAST_GROUP, GtkBox)

GtkWidget *lw_cast_group_new (LwWorkspace *workspace, LwClip *clip);
