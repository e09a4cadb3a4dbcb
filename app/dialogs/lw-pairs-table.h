#pragma once

#include <gtk/gtk.h>

/* A table of names and values that edits the text of a pairs option, in the order of its rows.
 *
 * Signal: "edited" (), when the user has typed in a row or removed one. */
#define LW_TYPE_PAIRS_TABLE (lw_pairs_table_get_type ())
G_DECLARE_FINAL_TYPE (LwPairsTable, lw_pairs_table, LW, PAIRS_TABLE, GtkBox)

/* The titles of the columns must be static. Typed text counts at each key if @is_live, and
 * otherwise on Enter or on leaving the field. */
GtkWidget *lw_pairs_table_new (const char *name_title, const char *value_title, gboolean is_live);

/* @text is nullable. The rows stay as they are if their pairs are already those. */
void lw_pairs_table_set_text (LwPairsTable *self, const char *text);

/* The rows that are pairs, or %NULL if none is. */
char *lw_pairs_table_dup_text (LwPairsTable *self);

/* %FALSE while a row is half filled, or holds a sign that parts pairs. */
gboolean lw_pairs_table_is_valid (LwPairsTable *self);
