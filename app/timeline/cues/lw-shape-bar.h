#pragma once

#include "timeline/cues/lw-cue-selection.h"

/* A palette of the edited voice's mouths, each with its key. They activate "win.set-shape". With a
 * sound alone it offers to add a voice. */
#define LW_TYPE_SHAPE_BAR (lw_shape_bar_get_type ())
G_DECLARE_FINAL_TYPE (LwShapeBar, lw_shape_bar, LW, SHAPE_BAR, GtkBox)

void lw_shape_bar_set_selection (LwShapeBar *self, LwCueSelection *selection);

/* The shape whose key @event presses, or %NULL. */
const char *lw_shape_bar_find_shape (LwShapeBar *self, GdkEvent *event);
