#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-clip.h"

/* The inspector's page of expressions: the library or the composer, under one row of tools. */
#define LW_TYPE_EXPRESSIONS_PAGE (lw_expressions_page_get_type ())
G_DECLARE_FINAL_TYPE (LwExpressionsPage, lw_expressions_page, LW, EXPRESSIONS_PAGE, GtkBox)

GtkWidget *lw_expressions_page_new (LwClip *clip);

/* Turns to the view "library" or "composer". Returns %FALSE for any other @id. */
gboolean lw_expressions_page_show_view (LwExpressionsPage *self, const char *id);
