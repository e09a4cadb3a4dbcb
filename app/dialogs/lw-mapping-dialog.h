#pragma once

#include <adwaita.h>

#include "workspace/lw-clip.h"

/* The clip's rig as a table of rows to edit. Saving writes a mapping file and makes it the
 * recipe's rig. */
#define LW_TYPE_MAPPING_DIALOG (lw_mapping_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwMappingDialog, lw_mapping_dialog, LW, MAPPING_DIALOG, AdwWindow)

LwMappingDialog *lw_mapping_dialog_new (GtkWindow *parent, LwClip *clip);
