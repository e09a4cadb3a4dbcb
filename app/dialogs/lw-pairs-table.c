#include "dialogs/lw-pairs-table.h"

#include "lw-accessible.h"
#include "model/lw-i18n.h"
#include "model/lw-option.h"

/* The name's column is followed by those of the values. */
typedef guint Column;
#define NAME 0
#define FIRST_VALUE 1
#define MAX_COLUMNS 3

struct _LwPairsTable
{
  GtkBox parent_instance;

  const char *titles[MAX_COLUMNS];
  guint n_columns;
  gboolean is_live;
  gboolean is_filling; /* the rows are being set, not used */
  GtkWidget *add_button;
  GtkWidget *rows; /* each a box of its fields and a button */
};

G_DEFINE_FINAL_TYPE (LwPairsTable, lw_pairs_table, GTK_TYPE_BOX)

static guint edited_signal;

static int
count_chars (LwPairsTable *self, Column column)
{
  gboolean is_crowded = self->n_columns == MAX_COLUMNS;

  if (column == NAME)
    return 10;

  return is_crowded && column == FIRST_VALUE ? 4 : 6;
}

static gboolean
is_stretched (LwPairsTable *self, Column column)
{
  return column == NAME || self->n_columns < MAX_COLUMNS;
}

static GtkWidget *
get_field (GtkWidget *row, Column column)
{
  GtkWidget *field = gtk_widget_get_first_child (row);

  while (column-- > NAME)
    field = gtk_widget_get_next_sibling (field);

  return field;
}

/* A decimal comma becomes a point, since commas part the pairs. */
static char *
dup_cell (GtkWidget *field)
{
  char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (field))));

  return g_regex_match_simple ("^[-+]?\\d*,\\d+$", text, 0, 0) ? g_strdelimit (text, ",", '.')
                                                               : text;
}

static gboolean
can_hold (Column column, const char *text)
{
  return strpbrk (text, column == NAME ? "," : ",=") == NULL;
}

/* Returns "" for an empty row, and %NULL for one that is no pair. */
static char *
dup_pair (GtkWidget *row, Column column)
{
  g_autofree char *name = dup_cell (get_field (row, NAME));
  g_autofree char *value = dup_cell (get_field (row, column));

  if (*name == '\0' || *value == '\0')
    return *name == *value ? g_strdup ("") : NULL;

  return can_hold (NAME, name) && can_hold (column, value) ? g_strconcat (name, "=", value, NULL)
                                                           : NULL;
}

char *
lw_pairs_table_dup_column (LwPairsTable *self, guint index)
{
  GString *text = g_string_new (NULL);

  for (GtkWidget *row = gtk_widget_get_first_child (self->rows); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      g_autofree char *pair = dup_pair (row, FIRST_VALUE + index);

      if (pair != NULL && *pair != '\0')
        g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", pair);
    }

  return g_string_free (text, text->len == 0);
}

gboolean
lw_pairs_table_column_equals (LwPairsTable *self, guint index, const char *text)
{
  g_autofree char *shown = lw_pairs_table_dup_column (self, index);
  g_autoptr (GString) mine = g_string_new (shown);
  g_autoptr (GString) given = g_string_new (text);

  /* A value from a project or a flag may be spaced otherwise. */
  g_string_replace (mine, ", ", ",", 0);
  g_string_replace (given, ", ", ",", 0);
  return g_string_equal (mine, given);
}

gboolean
lw_pairs_table_is_valid (LwPairsTable *self)
{
  for (GtkWidget *row = gtk_widget_get_first_child (self->rows); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      g_autofree char *pair = dup_pair (row, FIRST_VALUE);

      if (pair == NULL)
        return FALSE;
    }

  return TRUE;
}

static void
emit_edited (LwPairsTable *self)
{
  if (!self->is_filling)
    g_signal_emit (self, edited_signal, 0);
}

void
lw_pairs_table_finish_typing (LwPairsTable *self)
{
  emit_edited (self);
}

static void
on_typed (LwPairsTable *self, GtkWidget *field)
{
  GtkWidget *row = gtk_widget_get_parent (field);
  Column column = field == get_field (row, NAME) ? NAME : FIRST_VALUE;
  g_autofree char *text = dup_cell (field);
  gboolean fits = can_hold (column, text);

  (fits ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (field, "error");
  gtk_widget_set_tooltip_text (field, fits ? NULL : _ ("“,” and “=” cannot be used here"));
  if (self->is_live)
    emit_edited (self);
}

static void
remove_row (LwPairsTable *self, GtkWidget *row)
{
  self->is_filling = TRUE;
  if (gtk_widget_get_focus_child (row) != NULL)
    gtk_widget_grab_focus (self->add_button);
  gtk_box_remove (GTK_BOX (self->rows), row);
  self->is_filling = FALSE;
}

static void
on_remove_clicked (LwPairsTable *self, GtkWidget *button)
{
  remove_row (self, gtk_widget_get_parent (button));
  emit_edited (self);
}

static GtkWidget *
new_button (LwPairsTable *self, const char *icon, const char *name, GCallback on_clicked)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                    "tooltip-text", name, NULL);

  lw_control_set_name (button, name);
  g_signal_connect_swapped (button, "clicked", on_clicked, self);

  return button;
}

static GtkWidget *
new_field (LwPairsTable *self, Column column, const char *text)
{
  GtkWidget *field = g_object_new (
    GTK_TYPE_ENTRY, "text", text, "placeholder-text", self->titles[column], "width-chars",
    count_chars (self, column), "max-width-chars", count_chars (self, column), "hexpand",
    is_stretched (self, column), "activates-default", self->is_live, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  lw_control_set_name (field, self->titles[column]);
  g_signal_connect_swapped (field, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (field, "activate", G_CALLBACK (emit_edited), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (emit_edited), self);
  gtk_widget_add_controller (field, focus);

  return field;
}

static GtkWidget *
add_row (LwPairsTable *self, const char *name, Column column, const char *value)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));

  gtk_box_append (row, new_field (self, NAME, name));
  for (Column other = FIRST_VALUE; other < self->n_columns; other++)
    gtk_box_append (row, new_field (self, other, other == column ? value : ""));
  gtk_box_append (row, new_button (self, "list-remove-symbolic", _ ("Remove Row"),
                                   G_CALLBACK (on_remove_clicked)));
  gtk_box_append (GTK_BOX (self->rows), GTK_WIDGET (row));

  return GTK_WIDGET (row);
}

static void
on_add_clicked (LwPairsTable *self)
{
  gtk_widget_grab_focus (get_field (add_row (self, "", FIRST_VALUE, ""), NAME));
}

/* A row that has the @name and no value in @column yet, or %NULL. */
static GtkWidget *
find_vacancy (LwPairsTable *self, const char *name, Column column)
{
  for (GtkWidget *row = gtk_widget_get_first_child (self->rows); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (get_field (row, NAME))), name)
        && gtk_entry_get_text_length (GTK_ENTRY (get_field (row, column))) == 0)
      return get_field (row, column);

  return NULL;
}

/* Item by item, since a name may be repeated, as two events at one time are. */
static void
add_rows (LwPairsTable *self, Column column, const char *text)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);

  for (char **item = items; *item != NULL; item++)
    {
      g_autoptr (GHashTable) pair = lw_option_split_pairs (*item);
      g_autoptr (GList) name = pair != NULL ? g_hash_table_get_keys (pair) : NULL;
      GtkWidget *field = name != NULL ? find_vacancy (self, name->data, column) : NULL;

      if (field != NULL)
        gtk_editable_set_text (GTK_EDITABLE (field), g_hash_table_lookup (pair, name->data));
      else if (name != NULL)
        add_row (self, name->data, column, g_hash_table_lookup (pair, name->data));
    }
}

void
lw_pairs_table_set_texts (LwPairsTable *self, const char *const *texts)
{
  gboolean is_same = TRUE;

  for (Column column = FIRST_VALUE; column < self->n_columns; column++)
    is_same &=
      lw_pairs_table_column_equals (self, column - FIRST_VALUE, texts[column - FIRST_VALUE]);
  if (is_same)
    return;

  while (gtk_widget_get_first_child (self->rows) != NULL)
    remove_row (self, gtk_widget_get_first_child (self->rows));
  for (Column column = FIRST_VALUE; column < self->n_columns; column++)
    if (texts[column - FIRST_VALUE] != NULL)
      add_rows (self, column, texts[column - FIRST_VALUE]);
}

GtkWidget *
lw_pairs_table_new (const char *const *titles, gboolean is_live)
{
  LwPairsTable *self =
    g_object_new (LW_TYPE_PAIRS_TABLE, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);
  GtkBox *header = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));

  for (; self->n_columns < MAX_COLUMNS && titles[self->n_columns] != NULL; self->n_columns++)
    self->titles[self->n_columns] = titles[self->n_columns];
  self->is_live = is_live;
  self->rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  self->add_button =
    new_button (self, "list-add-symbolic", _ ("Add Row"), G_CALLBACK (on_add_clicked));

  for (Column column = NAME; column < self->n_columns; column++)
    gtk_box_append (header,
                    g_object_new (GTK_TYPE_LABEL, "label", self->titles[column], "xalign", 0.0,
                                  "hexpand", is_stretched (self, column), "ellipsize",
                                  PANGO_ELLIPSIZE_END, "width-chars", count_chars (self, column),
                                  "max-width-chars", count_chars (self, column), "css-classes",
                                  (const char *[]){ "dim-label", "column-title", NULL }, NULL));
  gtk_box_append (header, self->add_button);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (header));
  gtk_box_append (GTK_BOX (self), self->rows);

  return GTK_WIDGET (self);
}

static void
lw_pairs_table_dispose (GObject *object)
{
  /* A field that loses the focus on its way out has not been edited. */
  LW_PAIRS_TABLE (object)->is_filling = TRUE;

  G_OBJECT_CLASS (lw_pairs_table_parent_class)->dispose (object);
}

static void
lw_pairs_table_class_init (LwPairsTableClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_pairs_table_dispose;

  edited_signal = g_signal_new ("edited", LW_TYPE_PAIRS_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
lw_pairs_table_init (LwPairsTable *self)
{
}
