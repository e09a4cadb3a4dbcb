#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-clip.h"

/* A slider for each face unit of the current expression, in a fold for each region. Each is named
 * after its unit. */
#define LW_TYPE_COMPOSER (lw_composer_get_type ())
G_DECLARE_FINAL_TYPE (LwComposer, lw_composer, LW, COMPOSER, GtkBox)

GtkWidget *lw_composer_new (LwClip *clip);
