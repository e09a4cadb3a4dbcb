#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-workspace.h"

/* Asks what @paths are written in, since they could not be read for @cause, and opens them so.
 * @parent must not outlive @workspace. */
void lw_ask_for_encoding (GtkWindow *parent,
                          const char *const *paths,
                          LwOpenMode mode,
                          const char *cause,
                          LwWorkspace *workspace);
