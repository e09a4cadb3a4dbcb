/* The recipe's gains and offsets, side by side. */

#include "dialogs/lw-pairs-table.h"
#include "inspector/lw-group-contents.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"

static const char *const options[] = { "gain", "offset" };

static const char *
get_setting (LwClip *clip, const char *option)
{
  return lw_settings_get (lw_document_get_settings_for (lw_clip_get_document (clip), option),
                          option);
}

/* Rows that are half filled must outlast changes to the rest of the document. */
static void
follow_clip (LwClip *clip, LwPairsTable *table)
{
  const char *texts[G_N_ELEMENTS (options)];
  gboolean is_changed = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      texts[i] = get_setting (clip, options[i]);
      is_changed |= g_strcmp0 (texts[i], g_object_get_data (G_OBJECT (table), options[i])) != 0;
      g_object_set_data_full (G_OBJECT (table), options[i], g_strdup (texts[i]), g_free);
    }

  if (is_changed)
    lw_pairs_table_set_texts (table, texts);
}

static void
on_edited (LwPairsTable *table, LwClip *clip)
{
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));
  g_autoptr (GError) error = NULL;
  gboolean is_changed = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (options) && error == NULL; i++)
    {
      g_autofree char *text = lw_pairs_table_dup_column (table, i);

      if (!lw_pairs_table_column_equals (table, i, get_setting (clip, options[i])))
        is_changed |= lw_document_set_setting (document, options[i], text, &error);
    }

  if (error != NULL)
    g_signal_emit_by_name (clip, "failed", _ ("Could Not Apply the Setting"), error->message);
  else if (is_changed)
    lw_clip_try_recipe (clip, document, _ ("Change Gains and Offsets"), NULL);
}

GtkWidget *
lw_gain_table_new (LwClip *clip)
{
  GtkWidget *table =
    lw_pairs_table_new ((const char *[]){ _ ("Shape"), _ ("Gain"), _ ("Offset"), NULL }, FALSE);

  gtk_widget_set_name (table, options[0]);
  gtk_widget_set_margin_bottom (table, 4);
  gtk_widget_set_tooltip_text (
    table,
    _ ("A shape, a pattern such as brow*, or a region such as eyes becomes gain × value + offset"));
  g_signal_connect_object (table, "edited", G_CALLBACK (on_edited), clip, 0);
  g_signal_connect_object (clip, "changed", G_CALLBACK (follow_clip), table, 0);
  follow_clip (clip, LW_PAIRS_TABLE (table));

  return table;
}
