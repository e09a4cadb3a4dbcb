/* The Track menu: commands that change the recipe by what the timeline shows. */

#include "dialogs/lw-mapping-dialog.h"
#include "io/lw-number.h"
#include "lw-window-private.h"
#include "model/lw-i18n.h"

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

static void
on_event_named (AdwMessageDialog *dialog, const char *response, LwWindow *self)
{
  const LwDocument *document = lw_session_get_document (self->session);
  const char *typed =
    gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog)));
  g_autofree char *time = NULL;
  const char *others;
  g_autofree char *text = NULL;

  if (document == NULL || !g_str_equal (response, "place"))
    return;

  others = lw_settings_get (document->recipe, "event");
  time = dup_number (MIN (lw_viewport_get_playhead (get_viewport (self)), document->duration));
  text = g_strdup_printf ("%s%s%s=%s", others != NULL ? others : "", others != NULL ? ", " : "",
                          time, typed);
  lw_session_set_recipe (self->session, "event", text);
}

/* Commas and equals signs divide the recipe's list of events. */
static void
on_event_name_typed (GtkEditable *entry, AdwMessageDialog *dialog)
{
  const char *name = gtk_editable_get_text (entry);

  adw_message_dialog_set_response_enabled (
    dialog, "place", name[strspn (name, " ")] != '\0' && strpbrk (name, ",=") == NULL);
}

static void
activate_place_event (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
    data, _ ("Place an Event"),
    _ ("Its name goes to the engine at the playhead’s time. It cannot hold “,” or “=”.")));
  GtkWidget *entry =
    g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Name"), "activates-default", TRUE, NULL);

  lw_player_pause (self->player);
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "place", _ ("_Place"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "place", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "place");
  on_event_name_typed (GTK_EDITABLE (entry), dialog);

  g_signal_connect (entry, "changed", G_CALLBACK (on_event_name_typed), dialog);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_event_named), self, 0);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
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
    { "place-event", activate_place_event },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
