#pragma once

#include <adwaita.h>

#include "workspace/lw-workspace.h"

/* One writer's options, with what it would write, and then the file chooser. */
#define LW_TYPE_EXPORT_DIALOG (lw_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwExportDialog, lw_export_dialog, LW, EXPORT_DIALOG, AdwWindow)

/* For the active clip. Starts from the options last used with @format; one for a single pose starts
 * at @playhead. The file chooser opens beside @near, which may be %NULL. */
LwExportDialog *lw_export_dialog_new (GtkWindow *parent,
                                      LwWorkspace *workspace,
                                      const LwFormat *format,
                                      double playhead,
                                      const char *near);

const LwFormat *lw_export_dialog_get_format (LwExportDialog *self);
const LwSettings *lw_export_dialog_get_settings (LwExportDialog *self);
