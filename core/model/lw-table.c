#include "model/lw-table.h"

#include "lw-core-resources.h"

enum
{
  COLUMN_ID,
  COLUMN_MODEL,
  COLUMN_VISEME,
  COLUMN_ITEMS,
  N_COLUMNS
};

static void
visit_row (char **row, LwTableFunc func, gpointer data)
{
  static const char *const model_names[LW_N_MODELS] = { "natural", "classic" };
  g_auto (GStrv) items = NULL;
  LwViseme viseme;

  g_assert (g_strv_length (row) == N_COLUMNS);
  viseme = lw_viseme_from_name (row[COLUMN_VISEME]);
  g_assert (viseme != LW_VISEME_UNKNOWN);
  items = g_strsplit (row[COLUMN_ITEMS], " ", -1);

  for (LwModel model = 0; model < LW_N_MODELS; model++)
    if (g_str_equal (row[COLUMN_MODEL], "*") || g_str_equal (row[COLUMN_MODEL], model_names[model]))
      for (char **item = items; *item != NULL; item++)
        func (row[COLUMN_ID], model, viseme, *item, data);
}

GPtrArray *
lw_table_load_rows (const char *name)
{
  g_autofree char *path = g_strconcat ("/org/lipwright/core/tables/", name, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (lw_core_get_resource (), path, 0, NULL);
  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (bytes, NULL), "\n", -1);
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (char **line = lines; *line != NULL; line++)
    if (**line != '\0' && **line != '#')
      g_ptr_array_add (rows, g_strsplit (*line, "\t", -1));

  return rows;
}

void
lw_table_foreach (const char *name, LwTableFunc func, gpointer data)
{
  g_autoptr (GPtrArray) rows = lw_table_load_rows (name);

  for (guint i = 0; i < rows->len; i++)
    visit_row (rows->pdata[i], func, data);
}
