#pragma once

#include "timeline/lw-viewport.h"

/* Lets the pointer scrub, draw a loop range, pan and zoom in @area, which holds lanes. The wheel
 * alone is left to @scrolled, a child of @area, and zooms everywhere else. */
void lw_timeline_input_attach (GtkWidget *area, GtkWidget *scrolled, LwViewport *viewport);
