#include <stdio.h>
#include <unistd.h>

#include "cli/lw-cli-output.h"
#include "cli/lw-cli.h"

#include "jobs/lw-recognize.h"
#include "jobs/lw-transcript-file.h"
#include "model/lw-i18n.h"

typedef struct
{
  char *text;
  gboolean ignores_text;
  gboolean prints_json;
  LwCliOutput output;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->text);
  lw_cli_output_clear (&self->output);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
check_usage (const LwFlags *flags, const Options *options, GError **error)
{
  if (flags->files == NULL)
    return lw_fail (error, LW_ERROR_USAGE, _ ("no sound was named"));
  if (flags->files[1] != NULL)
    return lw_fail (
      error, LW_ERROR_USAGE,
      _ ("recognize takes one sound; name its transcript with --text, or use batch for many"));
  if (options->text != NULL && options->ignores_text)
    return lw_fail (error, LW_ERROR_USAGE, _ ("--text and --no-text contradict each other"));
  if (options->prints_json && g_str_equal (options->output.path, "-"))
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("--json needs standard output, so -o must name a file"));

  return TRUE;
}

static char *
choose_text (const Options *options, const char *sound)
{
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autofree char *name = NULL;
  char *found;

  if (options->text != NULL || options->ignores_text)
    return g_strdup (options->text);

  found = lw_transcript_find (sound);
  if (found == NULL)
    found = lw_transcript_find_timed (sound);
  if (found == NULL)
    return NULL;

  name = g_filename_display_basename (found);
  lw_notes_add_for (notes, "no-text", _ ("%s, beside the sound, is taken for its transcript"),
                    name);
  lw_cli_print_notes (notes, NULL);
  return found;
}

static void
on_progress (double fraction, gpointer data)
{
  fprintf (stderr, "\r%.0f%%", 100 * fraction);
}

static gboolean
print_json (const LwSpeechResult *speech_result,
            const char *text_path,
            const LwNotes *notes,
            GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *name = text_path != NULL ? g_filename_display_name (text_path) : NULL;
  LwJsonWriter json = { out };

  lw_json_begin (&json, NULL, '{');
  lw_json_put_string (&json, "transcript", name);
  lw_speech_result_put_members (speech_result, &json);

  lw_json_put_notes (&json, "notes", notes);
  lw_json_end (&json, '}');

  return lw_cli_print (out, error);
}

static gboolean
recognize (const LwFlags *flags, const Options *options, GError **error)
{
  const LwCliOutput *output = &options->output;
  g_autofree char *text_path = choose_text (options, flags->files[0]);
  const LwRecognizeRequest request = { flags->files[0], text_path, flags->speech, flags->read,
                                       isatty (STDERR_FILENO) ? on_progress : NULL };
  g_autofree char *name = g_filename_display_name (flags->files[0]);
  g_autofree char *verdict = NULL;
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) empty = lw_recognize_new_document (&request);
  g_auto (LwRecognition) recognition = { 0 };
  gboolean is_recognized;

  is_recognized = lw_cli_output_check (output, flags, empty, error)
                  && lw_recognize (&recognition, &request, notes, NULL, error);
  if (request.progress != NULL)
    fputs ("\r\033[K", stderr);
  if (!is_recognized
      || !lw_cli_output_write (output, flags, recognition.document, recognition.sound, notes,
                               error))
    return FALSE;

  lw_cli_print_notes (notes, NULL);
  verdict = lw_speech_result_describe (recognition.speech_result);
  fprintf (stderr, "%s: %s\n", name, verdict);

  return !options->prints_json || print_json (recognition.speech_result, text_path, notes, error);
}

gboolean
lw_cli_recognize (char **args, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "text", 0, 0, G_OPTION_ARG_FILENAME, &options.text,
      _ ("What is said, as text or timed words (default: the .txt, .srt or .vtt beside the sound)"),
      "FILE" },
    { "no-text", 0, 0, G_OPTION_ARG_NONE, &options.ignores_text,
      _ ("Ignore a transcript beside the sound") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.prints_json,
      _ ("Print the lines and their confidences as JSON") },
    { 0 },
  };
  g_auto (LwFlags) flags = { 0 };

  lw_flags_init (&flags, _ ("SOUND [--text FILE] -o OUT"),
                 _ ("Makes cues from a recording, and writes them in any format."));
  lw_cli_output_add_flags (&options.output, &flags);
  g_option_context_add_main_entries (flags.context, entries, NULL);
  lw_flags_add_rate_and_encoding (&flags, _ ("The cues’ frame rate (default 100)"),
                                  _ ("The transcript’s encoding, such as CP1252"));
  lw_flags_add_speech (&flags, lw_settings_new (lw_speech_options));
  lw_flags_add_recipe (&flags);

  return lw_flags_parse (&flags, args, error)
         && lw_cli_output_prepare (&options.output, &flags, error)
         && check_usage (&flags, &options, error) && recognize (&flags, &options, error);
}
