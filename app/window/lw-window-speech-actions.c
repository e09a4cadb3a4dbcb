/* Making cues from the sound. */

#include "dialogs/lw-speech-dialog.h"
#include "lw-actions.h"
#include "window/lw-window-private.h"

/* The selected cues, or else the loop range. */
static LwRange
find_part (LwCueSelection *selection)
{
  const LwRanges *ranges = lw_cue_selection_get_ranges (selection);

  if (ranges->len > 0)
    return lw_ranges_get_extent (ranges);

  return lw_viewport_get_range (lw_editor_get_viewport (lw_cue_selection_get_editor (selection)));
}

static LwSpeechDialog *
show_dialog (LwWindow *self)
{
  LwCueSelection *selection = lw_timeline_get_cue_selection (self->timeline);
  LwSpeechDialog *dialog =
    lw_speech_dialog_new (GTK_WINDOW (self), self->session, lw_cue_selection_get_voice (selection),
                          lw_cue_selection_get_index (selection), find_part (selection));

  lw_player_pause (self->player);
  g_signal_connect_object (dialog, "applied", G_CALLBACK (_lw_window_toast), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));

  return dialog;
}

static void
activate_make_cues (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  show_dialog (data);
}

static void
activate_make_cues_from (GSimpleAction *action, GVariant *text, gpointer data)
{
  LwSpeechDialog *dialog = show_dialog (data);

  lw_speech_dialog_set_text (dialog, g_variant_get_string (text, NULL));
  lw_speech_dialog_start (dialog);
}

static void
update_actions (LwWindow *self)
{
  gboolean has_sound =
    lw_session_get_document (self->session) != NULL && lw_session_get_sound (self->session) != NULL;

  lw_action_set_enabled (self, "make-cues", has_sound);
  lw_action_set_enabled (self, "make-cues-from", has_sound);

  if (self->transcript != NULL && !lw_session_is_busy (self->session))
    {
      g_autofree char *path = g_steal_pointer (&self->transcript);

      if (has_sound)
        lw_speech_dialog_load_text (show_dialog (self), path);
    }
}

void
_lw_window_use_transcript (LwWindow *self, const char *path)
{
  g_free (self->transcript);
  self->transcript = g_strdup (path);
  update_actions (self);
}

static void
on_closing (LwSession *session)
{
  lw_session_set_speech_notes (session, NULL);
}

void
_lw_window_init_speech_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "make-cues", activate_make_cues },
    { "make-cues-from", activate_make_cues_from, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect (self->session, "closing", G_CALLBACK (on_closing), NULL);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
