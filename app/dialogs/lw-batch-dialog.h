#pragma once

#include <adwaita.h>

#include "formats/lw-format.h"

/* Converts the tracks or sounds of a folder to one format, with progress, and leaves a report.
 *
 * Signal: "review-wanted" (paths), to open its sounds as an episode. */
#define LW_TYPE_BATCH_DIALOG (lw_batch_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwBatchDialog, lw_batch_dialog, LW, BATCH_DIALOG, AdwWindow)

/* It starts from @folder and @format, and offers the open clip's @recipe. Each may be %NULL. */
LwBatchDialog *lw_batch_dialog_new (GtkWindow *parent,
                                    const char *folder,
                                    const LwFormat *format,
                                    const LwSettings *recipe);
