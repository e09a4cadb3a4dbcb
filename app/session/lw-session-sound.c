/* The sound of the open document. */

#include "session/lw-session-sound.h"

#include "audio/lw-decode.h"
#include "files/lw-sandbox.h"
#include "jobs/lw-find-sound.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "session/lw-session-private.h"

void
_lw_session_set_sound (LwSession *self, LwSound *sound)
{
  g_autoptr (LwSound) old = self->sound;
  g_autoptr (LwSound) taken = sound;

  self->sound = taken != NULL ? lw_sound_new_at (taken, self->document->sound_offset) : NULL;
  if (self->sound != old)
    g_signal_emit_by_name (self, "sound-changed");
}

void
lw_session_place_sound (LwSession *self)
{
  if (self->sound != NULL && self->document != NULL)
    _lw_session_set_sound (self, lw_sound_ref (self->sound));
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
      lw_note_sound_length (self->document, lw_sound_get_length (self->sound), self->sound_notes);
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
    lw_note_sound_length (document, lw_sound_get_length (self->sound), self->sound_notes);
  else if (document->sound_path != NULL && lw_sandbox_may_hide (document->sound_path))
    lw_notes_add (
      self->sound_notes, "%s",
      _ ("the sandbox may be hiding the sound; relink it, which lets Lipwright read it"));
  else if (document->sound_path != NULL)
    _lw_session_start_work (self, &self->decoding, decode_thread, g_strdup (document->sound_path),
                            g_free, on_decoded);
  else if (document->sound_name != NULL)
    lw_notes_add (self->sound_notes,
                  _ ("the sound “%s” was not found; relink it, or drop it on the window"),
                  document->sound_name);
}

/* Relinking */

static void
take_relinked (LwSession *self, LwSound *sound)
{
  g_autoptr (LwDocument) document = lw_document_copy (self->document);

  if (g_strcmp0 (document->sound_path, sound->path) != 0)
    {
      g_free (document->sound_path);
      g_clear_pointer (&document->sound_name, g_free);
      document->sound_path = g_strdup (sound->path);

      lw_session_edit (self, document, _ ("Relink the Sound"), NULL);
    }

  _lw_session_update_sound (self, sound);
  _lw_session_start_bake (self, TRUE);
  g_object_notify (G_OBJECT (self), "busy");
  g_signal_emit_by_name (self, "changed");
}

static void
on_relinked (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);
  g_autoptr (GError) error = NULL;
  LwSound *sound;

  if (!_lw_session_finish_work (self, &self->decoding, result))
    return;

  sound = g_task_propagate_pointer (G_TASK (result), &error);
  if (sound != NULL)
    {
      take_relinked (self, sound);
      return;
    }

  /* With neither a sound nor a note on why, this cut short the decoding of the document's own. */
  if (self->sound == NULL && self->sound_notes->len == 0)
    _lw_session_update_sound (self, NULL);
  g_signal_emit_by_name (self, "failed", _ ("Could Not Read the Sound"), error->message);
}

void
lw_session_relink_sound (LwSession *self, const char *path)
{
  if (self->document != NULL)
    _lw_session_start_work (self, &self->decoding, decode_thread, g_strdup (path), g_free,
                            on_relinked);
}

/* The offset */

LwRange
lw_session_get_offset_range (LwSession *self)
{
  double duration = self->document->duration;
  double length = self->sound != NULL ? lw_sound_get_length (self->sound) : 0;
  double earliest = MIN (duration - LW_MAX_SECONDS, 0);

  return (LwRange){ self->sound != NULL ? MAX (earliest, -length) : earliest,
                    CLAMP (LW_MAX_SECONDS - length, 0, duration) };
}

void
lw_session_offset_sound (LwSession *self, double offset, const char *gesture)
{
  LwRange range = lw_session_get_offset_range (self);
  g_autoptr (LwDocument) document = lw_document_copy (self->document);

  document->sound_offset = CLAMP (offset, range.start, range.end);
  if (document->sound_offset != self->document->sound_offset)
    lw_session_edit (self, document, _ ("Offset the Sound"), gesture);
}
