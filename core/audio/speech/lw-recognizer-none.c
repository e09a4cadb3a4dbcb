#include "audio/speech/lw-recognizer.h"

#include "model/lw-error.h"
#include "model/lw-i18n.h"

/* For builds without PocketSphinx. No recogniser can be had, so nothing can be asked of one. */

gboolean
lw_recognizer_check (GError **error)
{
  return lw_fail (error, LW_ERROR_UNSUPPORTED,
                  _ ("this build of Lipwright was made without PocketSphinx"));
}

LwRecognizer *
lw_recognizer_acquire (GError **error)
{
  lw_recognizer_check (error);
  return NULL;
}

void
lw_recognizer_release (LwRecognizer *self)
{
  g_return_if_reached ();
}

char *
lw_recognizer_look_up (const char *word, gpointer recognizer)
{
  g_return_val_if_reached (NULL);
}

void
lw_recognizer_select (LwRecognizer *self, const LwSound *sound, LwRange range)
{
  g_return_if_reached ();
}

GArray *
lw_recognizer_sketch (LwRecognizer *self)
{
  g_return_val_if_reached (NULL);
}

GArray *
lw_recognizer_hear_phones (LwRecognizer *self, GError **error)
{
  g_return_val_if_reached (NULL);
}

GArray *
lw_recognizer_hear_words (LwRecognizer *self, GError **error)
{
  g_return_val_if_reached (NULL);
}

GArray *
lw_recognizer_align (LwRecognizer *self, const GArray *candidates)
{
  g_return_val_if_reached (NULL);
}
