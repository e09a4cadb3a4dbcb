/* The Track menu: commands that change the recipe by what the timeline shows. */

#include "dialogs/lw-mapping-dialog.h"
#include "io/lw-number.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"
#include "workspace/lw-clip-edits.h"

static char *
dup_number (double number)
{
  GString *text = g_string_new (NULL);

  lw_number_append (text, number, 3);
  return g_string_free (text, FALSE);
}

static void
activate_set_recipe (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const char *option;
  const char *value;

  g_variant_get (parameter, "(&s&s)", &option, &value);
  lw_clip_set_recipe (lw_clip_page_get_clip (page), option, *value != '\0' ? value : NULL);
}

static void
activate_reset_recipe (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  /* Who speaks, on what face, and what their shapes mean, do not shape the track. */
  static const char *const kept[] = { "voice", "map", "character", "character-map", "bones", NULL };
  LwClip *clip = lw_clip_page_get_clip (page);
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));

  for (guint i = 0; i < lw_settings_get_n_options (document->recipe); i++)
    {
      const char *name = lw_settings_get_option (document->recipe, i)->name;

      if (!g_strv_contains (kept, name))
        lw_document_set_setting (document, name, NULL, NULL);
    }

  lw_clip_try_recipe (clip, document, _ ("Reset All Settings"), NULL);
}

static void
activate_edit_mapping (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  gtk_window_present (GTK_WINDOW (
    lw_mapping_dialog_new (lw_clip_page_get_window (page), lw_clip_page_get_clip (page))));
}

static void
activate_take_neutral (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const LwDocument *document = lw_clip_page_get_document (page);
  g_autofree char *frame = dup_number (lw_rate_get_frame (
    document->rate, MIN (lw_clip_page_get_playhead (page), document->duration), LW_ROUND_DOWN));

  lw_clip_set_recipe (lw_clip_page_get_clip (page), "neutral-frame", frame);
  lw_clip_page_show_settings (page, "clean-up");
}

static void
activate_crop (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwRange range = lw_viewport_get_range (lw_clip_page_get_viewport (page));
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_page_get_document (page));
  g_autofree char *start = dup_number (range.start);
  g_autofree char *end = dup_number (range.end);

  if (range.end <= range.start)
    {
      lw_clip_page_hint (page, _ ("Shift-drag over the timeline to choose a range first"));
      return;
    }

  lw_settings_set (document->recipe, "start", start, NULL);
  lw_settings_set (document->recipe, "end", end, NULL);
  lw_clip_try_recipe (lw_clip_page_get_clip (page), document, _ ("Crop"), NULL);
  lw_clip_page_show_settings (page, "crop");
}

static gboolean
has_curves (LwClipPage *page, const LwPageAction *action)
{
  return lw_clip_page_get_document (page)->channels->len > 0;
}

const LwPageAction lw_track_actions[] = {
  { "set-recipe", activate_set_recipe, "(ss)" },
  { "reset-recipe", activate_reset_recipe },
  { "edit-mapping", activate_edit_mapping },
  { "take-neutral", activate_take_neutral, NULL, has_curves },
  { "crop", activate_crop, NULL, lw_page_has_track },
  { 0 },
};
