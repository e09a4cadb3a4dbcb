#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-clip.h"

/* A card for each expression that matches the search, over the notes on files that were skipped. */
#define LW_TYPE_LIBRARY_VIEW (lw_library_view_get_type ())
G_DECLARE_FINAL_TYPE (LwLibraryView, lw_library_view, LW, LIBRARY_VIEW, GtkBox)

/* Its search field and its buttons go into @tools, which must last as long as it does. */
GtkWidget *lw_library_view_new (LwClip *clip, GtkBox *tools);
