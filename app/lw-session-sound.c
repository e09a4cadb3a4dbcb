/* The sound of the open document. */

#include "audio/lw-decode.h"
#include "jobs/lw-find-sound.h"
#include "lw-session-private.h"
#include "model/lw-i18n.h"

void
_lw_session_set_sound (LwSession *self, LwSound *sound)
{
  g_autoptr (LwSound) old = self->sound;

  self->sound = sound;
  if (sound != old)
    g_signal_emit_by_name (self, "sound-changed");
}

static void
decode_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  LwSound *sound = lw_sound_load (path, cancellable, &error);

  if (sound != NULL)
    g_task_return_pointer (task, sound, (GDestroyNotify) lw_sound_unref);
  else
    g_task_return_error (task, error);
}

static void
on_decoded (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);
  g_autoptr (GError) error = NULL;

  if (!_lw_session_finish_work (self, &self->decoding, result))
    return;

  _lw_session_set_sound (self, g_task_propagate_pointer (G_TASK (result), &error));
  if (self->sound != NULL)
    {
      lw_note_sound_length (self->document, lw_sound_get_duration (self->sound), self->sound_notes);
      _lw_session_start_bake (self, TRUE);
    }
  else
    {
      lw_notes_add (self->sound_notes, "%s", error->message);
      g_signal_emit_by_name (self, "failed", _ ("Could Not Read the Sound"), error->message);
    }

  g_signal_emit_by_name (self, "changed");
}

/* A found sound follows its track, so that the lanes need not wait for it. */
void
_lw_session_update_sound (LwSession *self, LwSound *decoded)
{
  const LwDocument *document = self->document;

  _lw_session_stop_work (&self->decoding);
  g_ptr_array_set_size (self->sound_notes, 0);
  _lw_session_set_sound (self, decoded);

  if (decoded != NULL)
    lw_note_sound_length (document, lw_sound_get_duration (decoded), self->sound_notes);
  else if (document->sound_path != NULL)
    _lw_session_start_work (self, &self->decoding, decode_thread, g_strdup (document->sound_path),
                            g_free, on_decoded);
  else if (document->sound_name != NULL)
    lw_notes_add (self->sound_notes,
                  _ ("the sound “%s” was not found; drop it on the window to hear it"),
                  document->sound_name);
}
