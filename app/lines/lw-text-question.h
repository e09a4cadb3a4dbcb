#pragma once

#include <adwaita.h>

#include "workspace/lw-workspace.h"

/* Asks for another text for the active line of the open episode. */
void lw_ask_for_line_text (GtkWindow *parent, LwWorkspace *workspace);
