#pragma once

#include <adwaita.h>

#include "session/lw-session.h"

/* One writer's options, with what it would write, and then the file chooser.
 *
 * Signal: "exported" (LwExportTask), just before it closes. */
#define LW_TYPE_EXPORT_DIALOG (lw_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwExportDialog, lw_export_dialog, LW, EXPORT_DIALOG, AdwWindow)

/* Starts from the options last used with @format; one for a single pose starts at @playhead. The
 * file chooser opens beside @near, which may be %NULL. */
LwExportDialog *lw_export_dialog_new (
  GtkWindow *parent, LwSession *session, const LwFormat *format, double playhead, const char *near);

const LwFormat *lw_export_dialog_get_format (LwExportDialog *self);
const LwSettings *lw_export_dialog_get_settings (LwExportDialog *self);

/* Whether the document that it exports is still open. */
gboolean lw_export_dialog_is_current (LwExportDialog *self);

/* The recipe's options that were set here, each with its value or %NULL. */
GHashTable *lw_export_dialog_get_overrides (LwExportDialog *self);
