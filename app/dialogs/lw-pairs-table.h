#pragma once

#include <gtk/gtk.h>

/* A table of names and values that edits the text of a pairs option, in the order of its rows. With
 * two columns of values it edits two options, and a row may leave one of them empty.
 *
 * Signal: "edited" (), when the user has typed in a row or removed one. */
#define LW_TYPE_PAIRS_TABLE (lw_pairs_table_get_type ())
G_DECLARE_FINAL_TYPE (LwPairsTable, lw_pairs_table, LW, PAIRS_TABLE, GtkBox)

/* @titles, of the names and then of one or two values, end with %NULL and must be static. Typed
 * text counts at each key if @is_live, and otherwise on Enter or on leaving the field. */
GtkWidget *lw_pairs_table_new (const char *const *titles, gboolean is_live);

/* There is a nullable text for each column of values. The rows stay as they are if their pairs are
 * already those. */
void lw_pairs_table_set_texts (LwPairsTable *self, const char *const *texts);

/* The rows that are pairs with the value at @index, or %NULL if none is. */
char *lw_pairs_table_dup_column (LwPairsTable *self, guint index);

/* Whether those are the pairs of the nullable @text. */
gboolean lw_pairs_table_column_equals (LwPairsTable *self, guint index, const char *text);

/* Makes what is being typed count. */
void lw_pairs_table_finish_typing (LwPairsTable *self);

/* %FALSE while a row's first pair is half filled, or holds a sign that parts pairs. */
gboolean lw_pairs_table_is_valid (LwPairsTable *self);
