#pragma once

#include <adwaita.h>

#include "workspace/lw-workspace.h"

/* Which column of a dialogue sheet holds what, with its first rows as they would be read. */
#define LW_TYPE_COLUMNS_DIALOG (lw_columns_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LwColumnsDialog, lw_columns_dialog, LW, COLUMNS_DIALOG, AdwWindow)

/* Answers the workspace's "columns-needed", and opens the sheet at @path. */
void lw_columns_dialog_show_for_sheet (GtkWindow *parent,
                                       const char *path,
                                       const char *cause,
                                       LwWorkspace *workspace);

/* The same for the sheet of the open episode, which is then read again. */
void lw_columns_dialog_show_for_episode (GtkWindow *parent, LwWorkspace *workspace);
