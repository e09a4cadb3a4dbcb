#pragma once

#include <adwaita.h>

#include "workspace/lw-workspace.h"

/* Names what is open in @workspace, in @widget and in the title of its window. */
void lw_title_show (AdwWindowTitle *widget, LwWorkspace *workspace);
