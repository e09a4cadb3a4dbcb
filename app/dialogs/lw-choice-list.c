#include "dialogs/lw-choice-list.h"

#include "model/lw-i18n.h"

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (_ ((*(const LwChoice *const *) a)->label),
                         _ ((*(const LwChoice *const *) b)->label));
}

static void
set_up_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (
    item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
}

static void
bind_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* The button shortens a long choice, which would widen the column. The list shows it whole. */
static void
shorten_choice (GtkDropDown *list)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), NULL);
  gtk_drop_down_set_list_factory (list, gtk_drop_down_get_factory (list));
  gtk_drop_down_set_factory (list, factory);
}

void
lw_choice_list_init (LwChoiceList *self, const LwOption *option)
{
  static const LwChoice states[] = { { "true", N_ ("On") }, { "false", N_ ("Off") }, { 0 } };
  const LwChoice *choices = option->kind == LW_OPTION_BOOLEAN ? states : option->choices;
  GtkStringList *labels = gtk_string_list_new (NULL);
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();

  self->values = g_ptr_array_new_with_free_func (g_free);
  if (option->initial == NULL)
    {
      g_ptr_array_add (self->values, NULL);
      gtk_string_list_append (labels, option->placeholder != NULL ? _ (option->placeholder)
                                                                  : _ ("Automatic"));
    }

  for (const LwChoice *choice = choices; choice->value != NULL; choice++)
    g_ptr_array_add (listed, (gpointer) choice);
  if (option->kind == LW_OPTION_LANGUAGE)
    g_ptr_array_sort (listed, compare_labels);

  for (guint i = 0; i < listed->len; i++)
    {
      const LwChoice *choice = listed->pdata[i];

      g_ptr_array_add (self->values, g_strdup (choice->value));
      gtk_string_list_append (labels, _ (choice->label));
    }
  if (option->kind == LW_OPTION_FILE)
    gtk_string_list_append (labels, _ ("From a File…"));

  self->widget = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (labels), NULL));
  if (option->kind == LW_OPTION_LANGUAGE)
    {
      g_autoptr (GtkExpression) label =
        gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");

      g_object_set (self->widget, "expression", label, "enable-search", TRUE, NULL);
#if GTK_CHECK_VERSION(4, 12, 0)
      g_object_set (self->widget, "search-match-mode", GTK_STRING_FILTER_MATCH_MODE_SUBSTRING,
                    NULL);
#endif
    }
  else
    {
      shorten_choice (self->widget);
    }
}

void
lw_choice_list_clear (LwChoiceList *self)
{
  g_clear_pointer (&self->values, g_ptr_array_unref);
}

/* A file that was chosen from a list gets a row of its own, above "From a File". */
void
lw_choice_list_show (LwChoiceList *self, const char *value)
{
  GtkStringList *labels = GTK_STRING_LIST (gtk_drop_down_get_model (self->widget));
  guint row = 0;

  while (row < self->values->len && g_strcmp0 (self->values->pdata[row], value) != 0)
    row++;

  if (row == self->values->len && value != NULL)
    {
      g_autofree char *name = g_filename_display_basename (value);

      g_ptr_array_add (self->values, g_strdup (value));
      gtk_string_list_splice (labels, row, 0, (const char *[]){ name, NULL });
    }

  gtk_drop_down_set_selected (self->widget, row < self->values->len ? row : 0);
}

gboolean
lw_choice_list_get_selected (const LwChoiceList *self, const char **value)
{
  guint row = gtk_drop_down_get_selected (self->widget);

  if (row >= self->values->len)
    return FALSE;

  *value = self->values->pdata[row];
  return TRUE;
}
