#pragma once

#include <adwaita.h>

/* Builds a character from MakeHuman's data, and saves it as a GLB. It then emits "saved", with the
 * path and the LwNotes, and closes. */
#define LW_TYPE_MAKEHUMAN_DIALOG (lw_makehuman_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwMakehumanDialog, lw_makehuman_dialog, LW, MAKEHUMAN_DIALOG, AdwWindow)

/* @near is a nullable file whose folder is offered for the GLB. */
LwMakehumanDialog *lw_makehuman_dialog_new (GtkWindow *parent, const char *near);
