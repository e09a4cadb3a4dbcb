/* The Cues menu, and the keys of the shapes. */

#include "dialogs/lw-new-voice.h"
#include "dialogs/lw-question.h"
#include "edit/lw-cue-edit.h"
#include "edit/lw-voice-edit.h"
#include "lw-actions.h"
#include "model/lw-i18n.h"

#include "window/lw-plain-keys.h"
#include "window/lw-window-private.h"

static const LwOption name_options[] = {
  { "name", N_ ("Name"), NULL, LW_OPTION_TEXT, .placeholder = N_ ("Required") },
  { 0 },
};

static LwCueSelection *
get_selection (gpointer window)
{
  return lw_timeline_get_cue_selection (LW_WINDOW (window)->timeline);
}

static LwSettings *
new_name_settings (const char *name)
{
  LwSettings *settings = lw_settings_new (name_options);

  lw_settings_set (settings, "name", name, NULL);
  return settings;
}

/* Takes @document. */
static void
edit (LwWindow *self, LwDocument *document, const char *label)
{
  lw_session_edit (self->session, document, label, NULL);
  lw_document_unref (document);
}

static void
set_shape (LwWindow *self, const char *name)
{
  const LwVoice *voice = lw_cue_selection_get_voice (get_selection (self));
  const char *shape;

  if (voice == NULL || *name == '\0')
    return;

  shape = g_ascii_strcasecmp (name, "rest") == 0 ? voice->rest
                                                 : lw_vocabulary_spell (voice->vocabulary, name);
  lw_cue_selection_set_shape (get_selection (self), shape != NULL ? shape : g_intern_string (name),
                              lw_player_is_playing (self->player));
}

static void
activate_set_shape (GSimpleAction *action, GVariant *name, gpointer data)
{
  set_shape (data, g_variant_get_string (name, NULL));
}

static void
on_shape_named (GtkWidget *window, const LwSettings *answers)
{
  set_shape (LW_WINDOW (window), lw_settings_get (answers, "name"));
}

static void
ask_for_shape (LwCueSelection *selection, LwWindow *self)
{
  const LwVoice *voice = lw_cue_selection_get_voice (selection);
  double start = lw_ranges_get (lw_cue_selection_get_ranges (selection), 0).start + LW_SAME_TIME;

  lw_player_pause (self->player);
  lw_ask (GTK_WIDGET (self), _ ("Change the Shape"), _ ("C_hange"),
          new_name_settings (start < lw_voice_get_duration (voice)
                               ? lw_voice_get_cue (voice, lw_voice_find_cue (voice, start))->shape
                               : voice->rest),
          on_shape_named);
}

static gboolean
on_key_pressed (
  GtkEventController *keys, guint key, guint code, GdkModifierType state, LwWindow *self)
{
  const char *shape = lw_shape_bar_find_shape (lw_timeline_get_shape_bar (self->timeline),
                                               gtk_event_controller_get_current_event (keys));

  if (shape == NULL || !lw_plain_keys_are_free (GTK_WIDGET (self)))
    return GDK_EVENT_PROPAGATE;

  set_shape (self, shape);
  return GDK_EVENT_STOP;
}

static void
activate_split (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_cue_selection_split (get_selection (data));
}

static void
activate_merge (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_cue_selection_merge (get_selection (data));
}

static void
activate_trim (GSimpleAction *action, GVariant *side, gpointer data)
{
  lw_cue_selection_trim (get_selection (data), g_variant_get_int32 (side));
}

static void
activate_lock (GSimpleAction *action, GVariant *is_locked, gpointer data)
{
  LwCueSelection *selection = get_selection (data);
  g_autoptr (LwVoice) voice = lw_voice_set_locked (lw_cue_selection_get_voice (selection),
                                                   lw_cue_selection_get_ranges (selection),
                                                   g_variant_get_boolean (is_locked));

  edit (data,
        lw_document_with_voice (lw_session_get_document (LW_WINDOW (data)->session),
                                lw_cue_selection_get_index (selection), voice),
        g_variant_get_boolean (is_locked) ? _ ("Lock Cues") : _ ("Unlock Cues"));
}

static void
on_voice_described (GtkWidget *window, const LwSettings *answers)
{
  LwWindow *self = LW_WINDOW (window);

  if (lw_session_get_document (self->session) == NULL)
    return;

  edit (self, lw_new_voice_add (self->session, lw_settings_get (answers, "name"), answers),
        _ ("Add Voice"));
  lw_cue_selection_select (get_selection (self),
                           lw_session_get_document (self->session)->voices->len - 1, (LwRange){ 0 },
                           LW_SELECT_ONLY);
  lw_timeline_focus_lanes (self->timeline);
}

static void
activate_add_voice (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const LwDocument *document = lw_session_get_document (LW_WINDOW (data)->session);
  const LwVoice *other = lw_cue_selection_get_voice (get_selection (data));
  g_autofree char *name = lw_new_voice_dup_name (document);
  LwSettings *settings = new_name_settings (name);

  lw_settings_declare (settings, lw_new_voice_options);
  lw_settings_set (settings, "vocabulary", "preston_blair", NULL);
  if (other != NULL)
    lw_settings_set (settings, "vocabulary", lw_vocabulary_get_id (other->vocabulary), NULL);
  if (lw_new_voice_sets_rate (document))
    lw_settings_set (settings, "fps", "24", NULL);
  else
    lw_settings_forget (settings, "fps");

  lw_ask (data, _ ("Add a Voice"), _ ("_Add"), settings, on_voice_described);
}

static void
on_voice_named (GtkWidget *window, const LwSettings *answers)
{
  LwWindow *self = LW_WINDOW (window);

  if (lw_cue_selection_get_voice (get_selection (self)) != NULL)
    edit (self,
          lw_document_with_voice_name (lw_session_get_document (self->session),
                                       lw_cue_selection_get_index (get_selection (self)),
                                       lw_settings_get (answers, "name")),
          _ ("Rename Voice"));
}

static void
activate_rename_voice (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const char *name = lw_cue_selection_get_voice (get_selection (data))->name;

  lw_ask (data, _ ("Rename the Voice"), _ ("_Rename"),
          new_name_settings (*name != '\0' ? name : LW_FIRST_VOICE_NAME), on_voice_named);
}

static void
activate_remove_voice (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;

  edit (self,
        lw_document_without_voice (lw_session_get_document (self->session),
                                   lw_cue_selection_get_index (get_selection (self))),
        _ ("Remove Voice"));
}

static void
update_actions (LwWindow *self)
{
  gboolean has_voice = lw_cue_selection_get_voice (get_selection (self)) != NULL;
  gboolean has_cues = has_voice && lw_cue_selection_get_ranges (get_selection (self))->len > 0;

  lw_action_set_enabled (self, "add-voice", lw_session_get_document (self->session) != NULL);
  lw_action_set_enabled (self, "rename-voice", has_voice);
  lw_action_set_enabled (self, "remove-voice", has_voice);
  lw_action_set_enabled (self, "set-shape", has_voice);
  lw_action_set_enabled (self, "split", has_voice);
  lw_action_set_enabled (self, "merge", has_cues);
  lw_action_set_enabled (self, "trim", has_cues);
  lw_action_set_enabled (self, "lock", has_cues);
}

void
_lw_window_init_cue_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "set-shape", activate_set_shape, "s" },
    { "split", activate_split },
    { "merge", activate_merge },
    { "trim", activate_trim, "i" },
    { "lock", activate_lock, "b" },
    { "add-voice", activate_add_voice },
    { "rename-voice", activate_rename_voice },
    { "remove-voice", activate_remove_voice },
  };
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);

  g_signal_connect_object (get_selection (self), "shape-wanted", G_CALLBACK (ask_for_shape), self,
                           0);
  g_signal_connect_object (get_selection (self), "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
