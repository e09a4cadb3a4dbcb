#pragma once

#include "timeline/editor/lw-editor.h"

/* The graph editor's controls: where edits go, the falloff, and a button that fits the axes. */
#define LW_TYPE_GRAPH_BAR (lw_graph_bar_get_type ())
G_DECLARE_FINAL_TYPE (LwGraphBar, lw_graph_bar, LW, GRAPH_BAR, GtkBox)

void lw_graph_bar_follow (LwGraphBar *self, LwEditor *editor);
