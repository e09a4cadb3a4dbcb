#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-open-episode.h"

/* Makes @button show how many problems @episode has, and list them. It is hidden while there is
 * none. A click on one that has a line activates "win.show-line-at". */
void lw_problem_list_attach (GtkMenuButton *button, LwOpenEpisode *episode);
