#pragma once

#include <adwaita.h>

#include "face/lw-expression-file.h"
#include "workspace/lw-clip.h"

/* Saves @file in our own folder of the library, under its name, and says so. It refuses what
 * lw_expression_file_check_save() does. */
void lw_save_expression (LwClip *clip, const LwExpressionFile *file, gboolean replaces);

/* Asks for the name and the other metadata of the current expression, and saves it. */
#define LW_TYPE_SAVE_EXPRESSION_DIALOG (lw_save_expression_dialog_get_type ())
G_DECLARE_FINAL_TYPE (
  LwSaveExpressionDialog, lw_save_expression_dialog, LW, SAVE_EXPRESSION_DIALOG, AdwMessageDialog)

void lw_save_expression_dialog_show (GtkWindow *parent, LwClip *clip);
