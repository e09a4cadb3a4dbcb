#include "dialogs/lw-format-list.h"

#include "lw-accessible.h"
#include "model/lw-i18n.h"

#define FORMATS_KEY "lw-formats"

static GPtrArray *
get_formats (GtkDropDown *list)
{
  return g_object_get_data (G_OBJECT (list), FORMATS_KEY);
}

void
lw_format_list_fill (GtkDropDown *list)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  GPtrArray *formats = g_ptr_array_new ();

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    if (lw_format_exports (*format))
      {
        g_ptr_array_add (formats, (gpointer) *format);
        gtk_string_list_append (labels, _ ((*format)->label));
      }

  g_object_set_data_full (G_OBJECT (list), FORMATS_KEY, formats,
                          (GDestroyNotify) g_ptr_array_unref);
  gtk_drop_down_set_model (list, G_LIST_MODEL (labels));
  lw_control_set_name (GTK_WIDGET (list), _ ("Format"));
}

const LwFormat *
lw_format_list_get (GtkDropDown *list)
{
  return get_formats (list)->pdata[gtk_drop_down_get_selected (list)];
}

void
lw_format_list_set (GtkDropDown *list, const LwFormat *format)
{
  guint position = 0;

  g_ptr_array_find (get_formats (list), format, &position);
  gtk_drop_down_set_selected (list, position);
}
