#pragma once

#include <gtk/gtk.h>

#include "model/lw-option.h"

/* A menu of the usual values of @option, which it types into @field. %NULL if there are none. */
GtkWidget *lw_presets_button_new (const LwOption *option, GtkEditable *field);
