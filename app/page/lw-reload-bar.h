#pragma once

#include <adwaita.h>

#include "workspace/lw-clip.h"

/* Offers to reload the files of a clip that have changed on disk. Hidden while there are none. */
#define LW_TYPE_RELOAD_BAR (lw_reload_bar_get_type ())
G_DECLARE_FINAL_TYPE (LwReloadBar, lw_reload_bar, LW, RELOAD_BAR, AdwBin)

GtkWidget *lw_reload_bar_new (LwClip *clip);
