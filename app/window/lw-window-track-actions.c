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
  LwSession *session = LW_WINDOW (data)->session;
  g_autoptr (LwSettings) recipe = lw_settings_copy (lw_session_get_document (session)->recipe);

  /* Which voice speaks, and what its shapes mean, are facts about the file. */
  for (guint i = 0; i < lw_settings_get_n_options (recipe); i++)
    {
      const char *name = lw_settings_get_option (recipe, i)->name;

      if (lw_settings_is_set (recipe, name) && !g_str_equal (name, "voice")
          && !g_str_equal (name, "map"))
        lw_session_set_recipe (session, name, NULL);
    }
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
  g_autofree char *start = dup_number (range.start);
  g_autofree char *end = dup_number (range.end);

  if (range.end <= range.start)
    {
      _lw_window_toast (self, _ ("Shift-drag over the timeline to choose a range first"), FALSE);
      return;
    }

  lw_session_set_recipe (self->session, "end", NULL);
  lw_session_set_recipe (self->session, "start", start);
  lw_session_set_recipe (self->session, "end", end);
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
