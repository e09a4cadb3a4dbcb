#include "audio/speech/lw-speech.h"

#include "audio/speech/lw-loudness-cues.h"
#include "audio/speech/lw-pauses.h"
#include "audio/speech/lw-recognizer.h"
#include "audio/speech/lw-scribe.h"
#include "audio/speech/lw-share-out.h"
#include "audio/speech/lw-speechlike.h"
#include "model/lw-i18n.h"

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
  { "dictionary", N_ ("Dictionary"),
    N_ ("Your own pronunciations, one a line, as in “tomato T AH M AA T OW”"), LW_OPTION_FILE,
    .placeholder = N_ ("None") },
  { 0 },
};

typedef struct
{
  const LwListening *listening;
  LwNotes *notes;
  GCancellable *cancellable;
  LwRecognizer *recognizer;
  GArray *stretches; /* of LwRange */
  LwScribe *scribe;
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
  const LwListening *listening = job->listening;

  if (listening->progress != NULL)
    listening->progress (fractions.start
                           + (fractions.end - fractions.start) * index / job->stretches->len,
                         listening->data);
  if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
    return FALSE;

  lw_recognizer_select (job->recognizer, listening->sound, get_stretch (job, index));
  return TRUE;
}

static gboolean
ignore_unless_speech (Job *job, LwRange stretch)
{
  if (lw_sound_is_speechlike (job->listening->sound, stretch))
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

  lw_scribe_add (job->scribe, phones, keeps_words ? words : NULL, sketch);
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
      || (phones != NULL && !lw_scribe_prefers_plain (plain, phones, *candidates, sketch)))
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
  if ((phones == NULL || !lw_scribe_is_convinced (phones, candidates, sketch))
      && ignore_unless_speech (job, stretch))
    return TRUE;

  if (phones != NULL)
    lw_scribe_add (job->scribe, phones, candidates, sketch);
  else if (written->len == 0)
    lw_scribe_add (job->scribe, sketch, NULL, sketch);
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

  shares = lw_share_out (transcript, sketches, job->cancellable);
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
  const LwSettings *settings = job->listening->settings;
  const char *dictionary = settings != NULL ? lw_settings_get (settings, "dictionary") : NULL;
  g_autoptr (LwLexicon) lexicon = lw_lexicon_new (lw_recognizer_look_up, job->recognizer);

  if (dictionary != NULL && !lw_lexicon_load (lexicon, dictionary, job->notes, error))
    return NULL;

  return lw_transcript_new (job->listening->text, lexicon, job->notes, error);
}

static void
report (const Job *job, const LwHearing *hearing)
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
  if (!lw_voice_speaks (hearing->voice))
    lw_notes_add (job->notes, _ ("no speech was heard"));
}

static gboolean
listen (Job *job, LwHearing *hearing, GError **error)
{
  const LwListening *listening = job->listening;
  double duration = lw_sound_get_duration (listening->sound);
  LwRange range = listening->range != NULL ? *listening->range : (LwRange){ 0, duration };
  g_autoptr (GArray) stretches =
    lw_split_at_pauses (listening->sound, (LwRange){ MAX (range.start, 0), range.end });
  g_autoptr (LwScribe) scribe = lw_scribe_new ();
  g_autoptr (LwTranscript) transcript = NULL;

  job->stretches = stretches;
  job->scribe = scribe;

  if (hearing->method == LW_SPEECH_ALIGNED && (transcript = read_transcript (job, error)) == NULL)
    return FALSE;

  if (transcript != NULL && transcript->words->len == 0)
    {
      lw_notes_add (job->notes,
                    _ ("the transcript has no words, so the speech was recognised without it"));
      g_clear_pointer (&transcript, lw_transcript_free);
      hearing->method = LW_SPEECH_WORDS;
    }

  if (transcript != NULL ? !align (job, transcript, error)
                         : !recognize (job, hearing->method, error))
    return FALSE;

  if (transcript != NULL)
    hearing->guessed = g_strdupv (transcript->guessed);
  lw_scribe_finish (scribe, hearing, duration, transcript, job->notes);
  report (job, hearing);

  return TRUE;
}

static gboolean
is_blank (const char *text)
{
  return text == NULL || text[strspn (text, " \t\r\n")] == '\0';
}

static LwSpeechMethod
choose_method (const LwListening *listening)
{
  if (listening->settings != NULL && lw_settings_equals (listening->settings, "method", "loudness"))
    return LW_SPEECH_LOUDNESS;
  if (listening->settings != NULL && lw_settings_equals (listening->settings, "method", "phones"))
    return LW_SPEECH_PHONES;

  return is_blank (listening->text) ? LW_SPEECH_WORDS : LW_SPEECH_ALIGNED;
}

static void
clear_line (gpointer line)
{
  g_free (((LwSpokenLine *) line)->text);
}

LwHearing *
lw_speech_analyse (const LwListening *listening,
                   LwNotes *notes,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (LwHearing) hearing = g_new0 (LwHearing, 1);
  g_autoptr (LwRecognizer) recognizer = NULL;
  g_autoptr (GError) lack = NULL;

  hearing->method = choose_method (listening);
  hearing->lines = g_array_new (FALSE, FALSE, sizeof (LwSpokenLine));
  g_array_set_clear_func (hearing->lines, clear_line);

  if (hearing->method != LW_SPEECH_LOUDNESS)
    recognizer = lw_recognizer_acquire (&lack);

  if (recognizer == NULL)
    {
      if (lack != NULL)
        lw_notes_add (notes, _ ("the cues come from loudness alone, because %s"), lack->message);
      else
        lw_notes_add_for (notes, "method", _ ("the cues come from loudness alone"));
      hearing->method = LW_SPEECH_LOUDNESS;
      hearing->voice = lw_loudness_cues_new (listening->sound, listening->range);
    }
  else if (!listen (&(Job){ listening, notes, cancellable, recognizer }, hearing, error))
    return NULL;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  if (hearing->method > LW_SPEECH_WORDS && !is_blank (listening->text))
    lw_notes_add_for (notes, "method",
                      _ ("the transcript was not used, since no English words were listened for"));
  if (hearing->guessed == NULL)
    hearing->guessed = g_new0 (char *, 1);
  if (listening->progress != NULL)
    listening->progress (1, listening->data);

  return g_steal_pointer (&hearing);
}

void
lw_hearing_free (LwHearing *self)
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
