#pragma once

#include "timeline/editor/lw-viewport.h"
#include "workspace/lw-workspace.h"

/* A clip's settings and notes, in four tabs of the groups that lw-groups.c lists. The inspectors of
 * one workspace keep the same tab, folds and scrolling. Each option's control has the option's name
 * as its widget name.
 *
 * Action: inspector.show-option (s) turns to an option and focuses it. */
#define LW_TYPE_INSPECTOR (lw_inspector_get_type ())
G_DECLARE_FINAL_TYPE (LwInspector, lw_inspector, LW, INSPECTOR, GtkBox)

/* Times are typed as @viewport shows them. */
LwInspector *lw_inspector_new (LwWorkspace *workspace, LwClip *clip, LwViewport *viewport);

/* @id is a group's, which is unfolded and scrolled to, or a tab's. */
void lw_inspector_show_page (LwInspector *self, const char *id);
