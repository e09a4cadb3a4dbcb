/* Analyses sounds in one process, for the script beside it to score.
 *
 * Usage: bench-speech text|auto|phones SOUND...
 * With “text”, each sound's transcript is the .txt beside it. */

#include "audio/lw-decode.h"
#include "audio/speech/lw-speech.h"
#include "jobs/lw-transcript-file.h"

#include <time.h>

static gboolean
analyse (const char *path, const char *mode, gboolean prints, GError **error)
{
  gboolean has_text = g_str_equal (mode, "text");
  g_autoptr (LwSettings) settings = lw_settings_new (lw_speech_options);
  g_autoptr (LwSound) sound = lw_sound_load (path, NULL, error);
  g_autofree char *text_path = has_text ? lw_transcript_find (path) : NULL;
  g_autoptr (LwSpeechResult) result = NULL;
  g_autofree char *text = NULL;
  clock_t start = clock ();

  if (sound == NULL || !lw_settings_set (settings, "method", has_text ? "auto" : mode, error))
    return FALSE;
  if (text_path != NULL && (text = lw_transcript_load (text_path, NULL, NULL, error)) == NULL)
    return FALSE;

  result = lw_speech_analyse (&(LwSpeechRequest){ sound, text, settings }, NULL, NULL, error);
  if (result == NULL || !prints)
    return result != NULL;

  g_print ("%f %f %f %d", (double) (clock () - start) / CLOCKS_PER_SEC,
           lw_sound_get_duration (sound), result->confidence, result->mismatches);
  for (guint i = 0; i < result->voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (result->voice, i);

      g_print (" %s:%f", cue->shape, cue->end);
    }
  g_print ("\n");

  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  gboolean ok;

  if (argc < 3)
    {
      g_printerr ("Usage: bench-speech text|auto|phones SOUND...\n");
      return 2;
    }

  /* The first sound is analysed twice, to leave start-up out of the figures. */
  ok = lw_speech_check_recognizer (&error) && analyse (argv[2], argv[1], FALSE, &error);
  for (int i = 2; ok && i < argc; i++)
    ok = analyse (argv[i], argv[1], TRUE, &error);

  if (!ok)
    g_printerr ("%s\n", error->message);

  return !ok;
}
