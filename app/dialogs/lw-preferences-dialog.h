#pragma once

#include <adwaita.h>

/* Edits lw_preferences_get(). Each change applies at once. */
#define LW_TYPE_PREFERENCES_DIALOG (lw_preferences_dialog_get_type ())
G_DECLARE_FINAL_TYPE (
  LwPreferencesDialog, lw_preferences_dialog, LW, PREFERENCES_DIALOG, AdwPreferencesWindow)

LwPreferencesDialog *lw_preferences_dialog_new (GtkWindow *parent);
