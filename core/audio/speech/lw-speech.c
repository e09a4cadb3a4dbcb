#include "audio/speech/lw-speech.h"

#include "audio/speech/lw-alignment-builder.h"
#include "audio/speech/lw-loudness-cues.h"
#include "audio/speech/lw-pauses.h"
#include "audio/speech/lw-recognizer.h"
#include "audio/speech/lw-speechlike.h"
#include "audio/speech/lw-transcript-segmenter.h"
#include "model/lw-i18n.h"
#include "model/lw-language.h"

/* The part of the work on a transcript that goes into sketching. */
#define SKETCH_SHARE 0.6

static const LwChoice methods[] = {
  { "auto", N_ ("English words") },
  { "phones", N_ ("Sounds of any language") },
  { "loudness", N_ ("Loudness alone") },
  { 0 },
};

const LwOption lw_speech_options[] = {
  { "method", N_ ("Listen for"), N_ ("English words follow the transcript, if there is one"),
    LW_OPTION_CHOICE, "auto", .choices = methods },
  { "language", N_ ("Language"), N_ ("What the transcript is written in"), LW_OPTION_LANGUAGE,
    .choices = lw_languages },
  { "dictionary", N_ ("Dictionary"),
    N_ ("Your own pronunciations, one a line, as in “tomato T AH M AA T OW”"), LW_OPTION_FILE,
    .placeholder = N_ ("None") },
  { 0 },
};

typedef struct
{
  const LwSpeechRequest *request;
  LwNotes *notes;
  GCancellable *cancellable;
  LwRecognizer *recognizer;
  GArray *stretches; /* of LwRange */
  LwAlignmentBuilder *builder;
  double ignored;  /* seconds of music or noise */
  double unfitted; /* seconds to which their words could not be aligned */
} Job;

static inline LwRange
get_stretch (const Job *job, guint index)
{
  return g_array_index (job->stretches, LwRange, index);
}

/* Turns to a stretch, in a pass that takes the progress over @fractions. */
static gboolean
begin_stretch (Job *job, guint index, LwRange fractions, GError **error)
{
  const LwSpeechRequest *request = job->request;

  if (request->progress != NULL)
    request->progress (fractions.start
                         + (fractions.end - fractions.start) * index / job->stretches->len,
                       request->data);
  if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
    return FALSE;

  lw_recognizer_select (job->recognizer, request->sound, get_stretch (job, index));
  return TRUE;
}

static gboolean
ignore_unless_speech (Job *job, LwRange stretch)
{
  if (lw_sound_is_speechlike (job->request->sound, stretch))
    return FALSE;

  job->ignored += stretch.end - stretch.start;
  return TRUE;
}

/* Returns %NULL if no word is heard, or on an error. */
static GArray *
hear_words (Job *job, GArray **words, GError **error)
{
  *words = lw_recognizer_hear_words (job->recognizer, error);

  return *words != NULL && (*words)->len > 0 ? lw_recognizer_align (job->recognizer, *words) : NULL;
}

static gboolean
recognize_stretch (Job *job, LwSpeechMethod method, gboolean keeps_words, GError **error)
{
  g_autoptr (GArray) sketch = lw_recognizer_sketch (job->recognizer);
  g_autoptr (GArray) words = NULL;
  g_autoptr (GArray) phones = NULL;

  if (method == LW_SPEECH_WORDS)
    {
      phones = hear_words (job, &words, error);
      if (words == NULL)
        return FALSE;
    }

  if (phones == NULL)
    {
      keeps_words = FALSE;
      if ((phones = lw_recognizer_hear_phones (job->recognizer, error)) == NULL)
        return FALSE;
    }

  lw_alignment_builder_add (job->builder, phones, keeps_words ? words : NULL, sketch);
  return TRUE;
}

static gboolean
recognize (Job *job, LwSpeechMethod method, GError **error)
{
  for (guint i = 0; i < job->stretches->len; i++)
    {
      if (!begin_stretch (job, i, (LwRange){ 0, 1 }, error))
        return FALSE;
      if (!ignore_unless_speech (job, get_stretch (job, i))
          && !recognize_stretch (job, method, TRUE, error))
        return FALSE;
    }

  return TRUE;
}

/* Those of @candidates that are written words. It borrows their strings. */
static GArray *
list_written (const GArray *candidates)
{
  GArray *written = g_array_new (FALSE, FALSE, sizeof (LwCandidate));

  for (guint i = 0; i < candidates->len; i++)
    if (g_array_index (candidates, LwCandidate, i).text != NULL)
      g_array_append_val (written, g_array_index (candidates, LwCandidate, i));

  return written;
}

/* A drawn-out or shouted word is sketched as if words had been added, so the @written words are
 * also tried alone. If they win, @candidates is pointed at them. */
static GArray *
align_words (Job *job, const GArray *written, const GArray **candidates, const GArray *sketch)
{
  g_autoptr (GArray) phones = lw_recognizer_align (job->recognizer, *candidates);
  g_autoptr (GArray) plain =
    written->len < (*candidates)->len ? lw_recognizer_align (job->recognizer, written) : NULL;

  if (plain == NULL
      || (phones != NULL && !lw_alignment_prefers_plain (plain, phones, *candidates, sketch)))
    return g_steal_pointer (&phones);

  *candidates = written;
  return g_steal_pointer (&plain);
}

static gboolean
align_stretch (
  Job *job, LwRange stretch, const GArray *candidates, const GArray *sketch, GError **error)
{
  g_autoptr (GArray) written = list_written (candidates);
  g_autoptr (GArray) phones =
    written->len > 0 ? align_words (job, written, &candidates, sketch) : NULL;

  /* Words that are plainly there outweigh any music behind them. */
  if ((phones == NULL || !lw_alignment_is_confirmed (phones, candidates, sketch))
      && ignore_unless_speech (job, stretch))
    return TRUE;

  if (phones != NULL)
    lw_alignment_builder_add (job->builder, phones, candidates, sketch);
  else if (written->len == 0)
    lw_alignment_builder_add (job->builder, sketch, NULL, sketch);
  else
    {
      job->unfitted += stretch.end - stretch.start;
      return recognize_stretch (job, LW_SPEECH_WORDS, FALSE, error);
    }

  return TRUE;
}

static gboolean
align (Job *job, const LwTranscript *transcript, GError **error)
{
  g_autoptr (GPtrArray) sketches = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) shares = NULL;

  for (guint i = 0; i < job->stretches->len; i++)
    {
      if (!begin_stretch (job, i, (LwRange){ 0, SKETCH_SHARE }, error))
        return FALSE;
      g_ptr_array_add (sketches, lw_recognizer_sketch (job->recognizer));
    }

  shares = lw_transcript_segment (transcript, sketches, job->cancellable);
  if (shares == NULL)
    return !g_cancellable_set_error_if_cancelled (job->cancellable, error);

  for (guint i = 0; i < job->stretches->len; i++)
    if (!begin_stretch (job, i, (LwRange){ SKETCH_SHARE, 1 }, error)
        || !align_stretch (job, get_stretch (job, i), shares->pdata[i], sketches->pdata[i], error))
      return FALSE;

  return TRUE;
}

static LwTranscript *
read_transcript (const Job *job, GError **error)
{
  const LwSettings *settings = job->request->settings;
  const char *dictionary = settings != NULL ? lw_settings_get (settings, "dictionary") : NULL;
  const char *language = settings != NULL ? lw_settings_get (settings, "language") : NULL;
  LwTranscript *transcript = lw_transcript_new (job->request->text, language, dictionary,
                                                job->notes, job->cancellable, error);

  /* PocketSphinx has AH for a reduced vowel too. */
  for (guint i = 0; transcript != NULL && i < transcript->words->len; i++)
    for (char **way = lw_transcript_get_word (transcript, i)->pronunciations; *way != NULL; way++)
      for (char *p = strstr (*way, "AX"); p != NULL; p = strstr (p, "AX"))
        p[1] = 'H';

  return transcript;
}

static void
report (const Job *job, const LwSpeechResult *result)
{
  if (job->unfitted > 0)
    lw_notes_add (
      job->notes,
      _ (
        "the transcript could not be aligned to %.1f s of the sound, whose speech was recognised instead"),
      job->unfitted);
  if (job->ignored > 0)
    lw_notes_add_for (
      job->notes, "method",
      _ ("%.1f s of the sound seems to be music or noise, so the mouth rests there"), job->ignored);
  if (!lw_voice_speaks (result->voice))
    lw_notes_add (job->notes, _ ("no speech was heard"));
}

static gboolean
recognize_speech (Job *job, LwSpeechResult *result, GError **error)
{
  const LwSpeechRequest *request = job->request;
  double duration = lw_sound_get_duration (request->sound);
  LwRange range = request->range != NULL ? *request->range : (LwRange){ 0, duration };
  g_autoptr (GArray) stretches =
    lw_split_at_pauses (request->sound, (LwRange){ MAX (range.start, 0), range.end });
  g_autoptr (LwAlignmentBuilder) builder = lw_alignment_builder_new ();
  g_autoptr (LwTranscript) transcript = NULL;

  job->stretches = stretches;
  job->builder = builder;

  if (result->method == LW_SPEECH_ALIGNED && (transcript = read_transcript (job, error)) == NULL)
    return FALSE;

  if (transcript != NULL && transcript->words->len == 0)
    {
      lw_notes_add (job->notes,
                    _ ("the transcript has no words, so the speech was recognised without it"));
      g_clear_pointer (&transcript, lw_transcript_free);
      result->method = LW_SPEECH_WORDS;
    }

  if (transcript != NULL ? !align (job, transcript, error)
                         : !recognize (job, result->method, error))
    return FALSE;

  if (transcript != NULL)
    result->guessed = g_strdupv (transcript->guessed);
  lw_alignment_builder_finish (builder, result, duration, transcript, job->notes);
  report (job, result);

  return TRUE;
}

static gboolean
is_blank (const char *text)
{
  return text == NULL || text[strspn (text, " \t\r\n")] == '\0';
}

static LwSpeechMethod
choose_method (const LwSpeechRequest *request)
{
  if (request->settings != NULL && lw_settings_equals (request->settings, "method", "loudness"))
    return LW_SPEECH_LOUDNESS;
  if (request->settings != NULL && lw_settings_equals (request->settings, "method", "phones"))
    return LW_SPEECH_PHONES;

  return is_blank (request->text) ? LW_SPEECH_WORDS : LW_SPEECH_ALIGNED;
}

static void
clear_line (gpointer line)
{
  g_free (((LwSpokenLine *) line)->text);
}

LwSpeechResult *
lw_speech_analyse (const LwSpeechRequest *request,
                   LwNotes *notes,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (LwSpeechResult) result = g_new0 (LwSpeechResult, 1);
  g_autoptr (LwRecognizer) recognizer = NULL;
  g_autoptr (GError) lack = NULL;

  result->method = choose_method (request);
  result->lines = g_array_new (FALSE, FALSE, sizeof (LwSpokenLine));
  g_array_set_clear_func (result->lines, clear_line);

  if (result->method != LW_SPEECH_LOUDNESS)
    recognizer = lw_recognizer_acquire (&lack);

  if (recognizer == NULL)
    {
      if (lack != NULL)
        lw_notes_add (notes, _ ("the cues come from loudness alone, because %s"), lack->message);
      else
        lw_notes_add_for (notes, "method", _ ("the cues come from loudness alone"));
      result->method = LW_SPEECH_LOUDNESS;
      result->voice = lw_loudness_cues_new (request->sound, request->range);
    }
  else if (!recognize_speech (&(Job){ request, notes, cancellable, recognizer }, result, error))
    return NULL;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  if (result->method > LW_SPEECH_WORDS && !is_blank (request->text))
    lw_notes_add_for (notes, "method",
                      _ ("the transcript was not used, since no English words were listened for"));
  if (result->guessed == NULL)
    result->guessed = g_new0 (char *, 1);
  if (request->progress != NULL)
    request->progress (1, request->data);

  return g_steal_pointer (&result);
}

void
lw_speech_result_free (LwSpeechResult *self)
{
  g_clear_pointer (&self->voice, lw_voice_unref);
  g_clear_pointer (&self->lines, g_array_unref);
  g_strfreev (self->guessed);
  g_free (self);
}

gboolean
lw_speech_check_recognizer (GError **error)
{
  return lw_recognizer_check (error);
}
