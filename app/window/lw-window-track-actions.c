/* The Track menu: commands that change the recipe by what the timeline shows. */

#include "dialogs/lw-mapping-dialog.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

static LwViewport *
get_viewport (LwWindow *self)
{
  return lw_timeline_get_viewport (self->timeline);
}

static char *
dup_number (double number)
{
  GString *text = g_string_new (NULL);

  lw_number_append (text, number, 3);
  return g_string_free (text, FALSE);
}

static void
activate_set_recipe (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const char *option;
  const char *value;

  g_variant_get (parameter, "(&s&s)", &option, &value);
  lw_session_set_recipe (LW_WINDOW (data)->session, option, *value != '\0' ? value : NULL);
}

static void
activate_reset_recipe (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  /* Who speaks, on what face, and what their shapes mean, do not shape the track. */
  static const char *const kept[] = { "voice", "map", "character", "character-map", NULL };
  LwSession *session = LW_WINDOW (data)->session;
  g_autoptr (LwDocument) document = lw_document_copy (lw_session_get_document (session));

  for (guint i = 0; i < lw_settings_get_n_options (document->recipe); i++)
    {
      const char *name = lw_settings_get_option (document->recipe, i)->name;

      if (!g_strv_contains (kept, name))
        lw_settings_set (document->recipe, name, NULL, NULL);
    }

  lw_session_try_recipe (session, document, _ ("Reset All Settings"), NULL);
}

static void
activate_edit_mapping (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gtk_window_present (GTK_WINDOW (lw_mapping_dialog_new (data, LW_WINDOW (data)->session)));
}

static void
activate_take_neutral (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  const LwDocument *document = lw_session_get_document (self->session);
  g_autofree char *frame = dup_number (lw_rate_get_frame (
    document->rate, MIN (lw_viewport_get_playhead (get_viewport (self)), document->duration),
    LW_ROUND_DOWN));

  lw_session_set_recipe (self->session, "neutral-frame", frame);
  lw_inspector_show_page (self->inspector, "clean-up");
}

static void
activate_crop (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  LwRange range = lw_viewport_get_range (get_viewport (self));
  g_autoptr (LwDocument) document = lw_document_copy (lw_session_get_document (self->session));
  g_autofree char *start = dup_number (range.start);
  g_autofree char *end = dup_number (range.end);

  if (range.end <= range.start)
    {
      _lw_window_toast (self, _ ("Shift-drag over the timeline to choose a range first"), FALSE);
      return;
    }

  lw_settings_set (document->recipe, "start", start, NULL);
  lw_settings_set (document->recipe, "end", end, NULL);
  lw_session_try_recipe (self->session, document, _ ("Crop"), NULL);
  lw_inspector_show_page (self->inspector, "timing");
}

void
_lw_window_init_track_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "set-recipe", activate_set_recipe, "(ss)" },
    { "reset-recipe", activate_reset_recipe },
    { "edit-mapping", activate_edit_mapping },
    { "take-neutral", activate_take_neutral },
    { "crop", activate_crop },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
