#include "jobs/lw-recognize.h"

#include "audio/lw-decode.h"
#include "audio/speech/lw-speaker-voices.h"
#include "jobs/lw-transcript-file.h"
#include "model/lw-i18n.h"

static const LwOption rate_options[] = {
  { "fps", .kind = LW_OPTION_RATE, .initial = "100", .min = 1, .max = 1000 },
  { 0 },
};

static const char *
get_read_option (const LwRecognizeRequest *request, const char *name)
{
  return request->read_options != NULL ? g_hash_table_lookup (request->read_options, name) : NULL;
}

LwDocument *
lw_recognize_new_document (const LwRecognizeRequest *request)
{
  const char *paths[] = { request->text_path, lw_settings_get (request->settings, "dictionary") };
  LwDocument *document = lw_document_new ();

  document->path = g_strdup (request->sound_path);
  document->sound_path = g_strdup (request->sound_path);
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    if (paths[i] != NULL)
      lw_document_add_file (document, paths[i], LW_FILE_SOURCE);

  return document;
}

/* Sets either @timed or @text. Without eSpeak NG any file is text, which the analysis then does
 * without, and says why. */
static gboolean
load_transcript (const LwRecognizeRequest *request,
                 LwTimedTranscript **timed,
                 char **text,
                 LwNotes *notes,
                 GError **error)
{
  g_autoptr (GHashTable) options =
    lw_transcript_dup_read_options (request->read_options, request->settings);
  g_autoptr (GError) failure = NULL;
  g_autoptr (LwSource) source = lw_transcript_read_timed (request->text_path, options, &failure);

  if (source != NULL)
    {
      *timed = lw_timed_transcript_ref (source->words);
      lw_notes_extend (notes, source->notes, NULL);
    }
  else if (failure == NULL || g_error_matches (failure, LW_ERROR, LW_ERROR_PROGRAM))
    *text =
      lw_transcript_load (request->text_path, get_read_option (request, "encoding"), notes, error);
  else
    g_propagate_error (error, g_steal_pointer (&failure));

  return *timed != NULL || *text != NULL;
}

void
lw_document_set_speech (LwDocument *self, const LwSpeechResult *result)
{
  g_autoptr (GPtrArray) voices = lw_speech_result_split_voices (result);

  g_ptr_array_set_size (self->voices, 0);
  self->duration = 0;

  for (guint i = 0; i < voices->len; i++)
    lw_document_add_voice (self, lw_voice_ref (voices->pdata[i]));
  lw_document_keep (self, LW_KEPT_SOUND_DIGEST, result->sound_digest);
}

gboolean
lw_recognize (LwRecognition *self,
              const LwRecognizeRequest *request,
              LwNotes *notes,
              GCancellable *cancellable,
              GError **error)
{
  g_autoptr (LwSettings) timing = lw_settings_new (rate_options);
  g_autofree char *name = g_filename_display_name (request->sound_path);
  g_autoptr (LwTimedTranscript) timed = NULL;
  g_autofree char *text = request->text_path == NULL ? g_strdup (request->text) : NULL;

  if (!lw_settings_set (timing, "fps", get_read_option (request, "fps"), error))
    return FALSE;

  if (request->text_path != NULL && !load_transcript (request, &timed, &text, notes, error))
    return FALSE;

  self->sound = lw_sound_load (request->sound_path, cancellable, error);
  if (self->sound == NULL)
    return FALSE;

  lw_notes_extend (notes, self->sound->notes, NULL);
  self->speech_result = lw_speech_analyse (
    &(LwSpeechRequest){ self->sound, text, request->settings, .progress = request->progress,
                        .data = request->data, .timed = timed },
    notes, cancellable, error);
  if (self->speech_result == NULL)
    {
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }

  self->document = lw_recognize_new_document (request);
  self->document->rate = lw_settings_get_rate (timing, "fps");
  lw_document_set_speech (self->document, self->speech_result);
  return TRUE;
}

void
lw_recognition_clear (LwRecognition *self)
{
  g_clear_pointer (&self->document, lw_document_unref);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->speech_result, lw_speech_result_free);
}

static const LwSpokenLine *
find_worst_line (const LwSpeechResult *self)
{
  const LwSpokenLine *worst = NULL;

  for (guint i = 0; i < self->lines->len; i++)
    {
      const LwSpokenLine *line = &g_array_index (self->lines, LwSpokenLine, i);

      if (worst == NULL || line->confidence < worst->confidence)
        worst = line;
    }

  return worst;
}

char *
lw_speech_result_describe (const LwSpeechResult *self)
{
  const LwSpokenLine *worst = find_worst_line (self);
  g_auto (LwNameList) guessed = { 0 };
  GString *text;

  if (self->method == LW_SPEECH_LOUDNESS)
    return g_strdup (_ ("from loudness alone"));
  if (worst == NULL && !self->mismatches)
    return g_strdup (_ ("no speech was heard"));

  text = g_string_new (NULL);
  g_string_printf (text, _ ("confidence %.0f%%"), 100 * self->confidence);
  if (self->lines->len > 1 && worst != NULL && worst->is_doubtful)
    g_string_append_printf (text, _ (" (%.0f%% at %.1f s)"), 100 * worst->confidence,
                            worst->range.start);
  if (self->mismatches)
    g_string_append (text, _ (", the text does not match"));

  for (char **word = self->guessed; word != NULL && *word != NULL; word++)
    lw_name_list_add (&guessed, *word);
  if (guessed.count > 0)
    g_string_append_printf (text, _ (", guessed %s"), lw_name_list_finish (&guessed));

  return g_string_free (text, FALSE);
}

static void
put_line (LwJsonWriter *json, const LwSpokenLine *line)
{
  lw_json_begin_inline (json, NULL, '{');
  lw_json_put_number (json, "start", line->range.start, 3);
  lw_json_put_number (json, "end", line->range.end, 3);
  lw_json_put_string (json, "text", line->text);
  lw_json_put_number (json, "confidence", line->confidence, 3);
  lw_json_put_boolean (json, "doubtful", line->is_doubtful);
  lw_json_end (json, '}');
}

void
lw_speech_result_put_members (const LwSpeechResult *self, LwJsonWriter *json)
{
  static const char *const method_ids[] = {
    [LW_SPEECH_ALIGNED] = "aligned",

    [LW_SPEECH_PHONES] = "phones",
    [LW_SPEECH_LOUDNESS] = "loudness",
  };

  lw_json_put_string (json, "method", method_ids[self->method]);
  lw_json_put_string (json, "language", self->language);
  lw_json_put_number (json, "confidence", self->confidence, 3);
  lw_json_put_boolean (json, "mismatch", self->mismatches);

  lw_json_begin_inline (json, "guessed", '[');
  for (char **word = self->guessed; word != NULL && *word != NULL; word++)
    lw_json_put_string (json, NULL, *word);
  lw_json_end (json, ']');

  lw_json_begin (json, "lines", '[');
  for (guint i = 0; i < self->lines->len; i++)
    put_line (json, &g_array_index (self->lines, LwSpokenLine, i));
  lw_json_end (json, ']');
}
