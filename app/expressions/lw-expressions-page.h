#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-clip.h"

/* The inspector's page of expressions: the library or the composer, under one row of tools. */
#define LW_TYPE_EXPRESSIONS_PAGE (lw_expressions_page_get_type ())
G_DECLARE_FINAL_TYPE (LwExpressionsPage, lw_expressions_page, LW, EXPRESSIONS_PAGE, GtkBox)

GtkWidget *lw_expressions_page_new (LwClip *clip);

/* Its views are "library" and "composer". */
gboolean lw_expressions_page_has_view (const char *id);
void lw_expressions_page_show_view (LwExpressionsPage *self, const char *id);
