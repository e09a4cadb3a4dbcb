#pragma once

#include <adwaita.h>

#include "workspace/lw-exporter.h"

/* Shows how far Export Again has come with a render, which it can cancel. */
#define LW_TYPE_RENDER_BAR (lw_render_bar_get_type ())
G_DECLARE_FINAL_TYPE (LwRenderBar, lw_render_bar, LW, RENDER_BAR, AdwBin)

GtkWidget *lw_render_bar_new (LwExporter *exporter);
