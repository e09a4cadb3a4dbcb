#pragma once

#include "timeline/editor/lw-editor.h"

/* Makes the pointer, wheel and touchpad work on @area, which holds the lanes. The wheel alone
 * scrolls where it is over @scrolled, or over other lanes that do not all fit. */
void lw_timeline_input_attach (GtkWidget *area, GtkWidget *scrolled, LwEditor *editor);
