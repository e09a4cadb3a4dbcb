#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-workspace.h"

/* Tabs for the recipe, the open files and the notes. Each option's control has the option's name
 * as its widget name.
 *
 * Action: inspector.show-option (s) turns to an option and focuses it. */
#define LW_TYPE_INSPECTOR (lw_inspector_get_type ())
G_DECLARE_FINAL_TYPE (LwInspector, lw_inspector, LW, INSPECTOR, GtkBox)

LwInspector *lw_inspector_new (LwWorkspace *workspace, LwClip *clip);

/* @id is a recipe section's, "files" or "notes". */
void lw_inspector_show_page (LwInspector *self, const char *id);
