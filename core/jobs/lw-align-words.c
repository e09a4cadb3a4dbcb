#include "jobs/lw-align-words.h"

#include "audio/lw-decode.h"
#include "jobs/lw-recognize.h"
#include "model/lw-i18n.h"

static gboolean
wants_sound (const LwSource *source)
{
  return source->words != NULL && lw_settings_get_boolean (source->settings, "align");
}

static gboolean
any_wants_sound (const LwInputs *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    if (wants_sound (self->sources->pdata[i]))
      return TRUE;

  return FALSE;
}

static gboolean
align (LwSource *source, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_basename (source->aligned_to);
  g_autoptr (LwSound) sound = lw_sound_load (source->aligned_to, cancellable, error);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwSpeechResult) result = NULL;

  if (sound != NULL)
    result = lw_speech_analyse (&(LwSpeechRequest){ sound, .timed = source->words }, notes,
                                cancellable, error);
  if (result == NULL)
    return FALSE;
  if (result->lacks_words)
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("they do not seem to be what is said in %s"),
                    name);

  lw_document_set_speech (source->document, result);
  lw_notes_add_for (source->notes, "align", _ ("the words are aligned to %s"), name);
  lw_notes_extend (source->notes, notes, NULL);

  return TRUE;
}

gboolean
lw_inputs_align_words (LwInputs *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwDocument) document = any_wants_sound (self) ? lw_inputs_join (self, NULL) : NULL;
  const char *sound_path = document != NULL ? document->sound_path : NULL;

  for (guint i = 0; sound_path != NULL && i < self->sources->len; i++)
    {
      LwSource *old = self->sources->pdata[i], *source;
      g_autoptr (GError) failure = NULL;

      if (!wants_sound (old) || g_strcmp0 (old->aligned_to, sound_path) == 0)
        continue;

      self->sources->pdata[i] = source = lw_source_copy_for_sound (old, sound_path);
      lw_source_unref (old);

      if (!align (source, cancellable, &failure))
        lw_notes_add_for (source->notes, "align", _ ("the words keep the file’s times: %s"),
                          failure->message);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
    }

  return TRUE;
}
