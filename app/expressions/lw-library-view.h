#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-clip.h"

/* A card for each expression that matches the search, under the notes on files that were skipped.
 */
#define LW_TYPE_LIBRARY_VIEW (lw_library_view_get_type ())
G_DECLARE_FINAL_TYPE (LwLibraryView, lw_library_view, LW, LIBRARY_VIEW, GtkBox)

GtkWidget *lw_library_view_new (LwClip *clip);
