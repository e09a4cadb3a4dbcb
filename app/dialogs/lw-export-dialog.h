#pragma once

#include <adwaita.h>

#include "audio/lw-sound.h"
#include "formats/lw-format.h"

/* One writer's options, with what it would write, and then the file chooser.
 *
 * Signal: "exported" (path, LwNotes), just before it closes. */
#define LW_TYPE_EXPORT_DIALOG (lw_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwExportDialog, lw_export_dialog, LW, EXPORT_DIALOG, AdwWindow)

/* Starts from @settings, which are of the format's write options. The file chooser opens beside
 * @near, which may be %NULL, as may @sound. */
LwExportDialog *lw_export_dialog_new (GtkWindow *parent,
                                      const LwDocument *document,
                                      const LwSound *sound,
                                      const LwFormat *format,
                                      const LwSettings *settings,
                                      const char *near);

const LwFormat *lw_export_dialog_get_format (LwExportDialog *self);
const LwSettings *lw_export_dialog_get_settings (LwExportDialog *self);
