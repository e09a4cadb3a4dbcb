#pragma once

#include <adwaita.h>

#include "workspace/lw-workspace.h"

/* Where and in which formats Export All writes. */
#define LW_TYPE_TARGETS_DIALOG (lw_targets_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwTargetsDialog, lw_targets_dialog, LW, TARGETS_DIALOG, AdwWindow)

/* For the open episode. One with no target is offered a first. If it @exports, accepting goes on to
 * Export All. */
LwTargetsDialog *
lw_targets_dialog_new (GtkWindow *parent, LwWorkspace *workspace, gboolean exports);
