#pragma once

#include <gtk/gtk.h>

#include "expressions/lw-thumbnailer.h"

/* One expression of the library or the stack: its face, its name, its weight in the stack, and a
 * button that makes a clip of it. It follows the clip and the library. */
#define LW_TYPE_EXPRESSION_CARD (lw_expression_card_get_type ())
G_DECLARE_FINAL_TYPE (LwExpressionCard, lw_expression_card, LW, EXPRESSION_CARD, GtkBox)

GtkWidget *lw_expression_card_new (LwClip *clip, LwThumbnailer *thumbnailer);

/* Also becomes the widget's name. */
void lw_expression_card_set_asset (LwExpressionCard *self, const char *asset);
