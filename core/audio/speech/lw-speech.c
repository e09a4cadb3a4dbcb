#include "audio/speech/lw-speech.h"

#include "audio/speech/lw-aligner.h"
#include "audio/speech/lw-anchors.h"
#include "audio/speech/lw-loudness-cues.h"
#include "audio/speech/lw-pauses.h"
#include "audio/speech/lw-phone-loop.h"
#include "model/lw-i18n.h"
#include "model/lw-language.h"

#include <string.h>

/* The frames around a range that are heard with it. One word alone says too little of the voice. */
#define CONTEXT 300

/* The frames of sound without speech that are worth a note. */
#define MIN_IGNORED 150

/* The part of the work on a transcript that goes into hearing. */
#define HEARING_SHARE 0.75

/* Times are passed over if this part of the words is heard only without them. */
#define MISTIMED_SHARE 0.25

static const LwChoice methods[] = {
  { "auto", N_ ("Speech and its transcript") },
  { "phones", N_ ("Speech alone") },
  { "loudness", N_ ("Loudness alone") },
  { 0 },
};

const LwOption lw_speech_options[] = {
  { "method", N_ ("Listen for"), N_ ("A transcript gives words, and surer mouths"),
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
} Job;

static const char *
get_setting (const Job *job, const char *name)
{
  return job->request->settings != NULL ? lw_settings_get (job->request->settings, name) : NULL;
}

/* Returns whether to go on. */
static gboolean
report_progress (const Job *job, double fraction, GError **error)
{
  if (job->request->progress != NULL)
    job->request->progress (fraction, job->request->data);

  return !g_cancellable_set_error_if_cancelled (job->cancellable, error);
}

/* The whole frames of the recording that lie within the request's range. */
static LwFrameRun
get_wanted_frames (const LwSpeechRequest *request)
{
  const LwSound *sound = request->sound;
  double offset = (double) sound->lead / sound->rate, duration = lw_sound_get_duration (sound);
  LwRange range = request->range != NULL ? *request->range : (LwRange){ 0, duration };
  LwRate rate = LW_RATE (LW_SOUND_LOUDNESS_RATE);

  return (LwFrameRun){
    lw_rate_get_frame (rate, CLAMP (range.start, 0, duration) - offset, LW_ROUND_UP),
    lw_rate_get_frame (rate, CLAMP (range.end, 0, duration) - offset, LW_ROUND_DOWN),
  };
}

/* Appends those frames of @stretch that are @wanted. Returns how many, if none of them is speech.
 */
static gsize
hear_stretch (const LwSound *recording, LwFrameRun stretch, LwFrameRun wanted, GArray *frames)
{
  gsize n_frames = stretch.end - stretch.first, n_kept = 0;
  g_autofree LwSpeechFrame *heard = g_new (LwSpeechFrame, n_frames);
  gboolean has_speech = FALSE;

  lw_phone_model_score (recording, stretch.first, heard, n_frames);
  lw_phone_loop_decode (heard, n_frames);

  for (gint64 i = MAX (stretch.first, wanted.first); i < MIN (stretch.end, wanted.end);
       i++, n_kept++)
    {
      LwSpeechFrame *frame = &heard[i - stretch.first];

      has_speech |= frame->phone != LW_SILENCE;
      g_array_append_vals (frames, frame, 1);
    }

  return has_speech ? 0 : n_kept;
}

/* Returns an LwSpeechFrame for each frame of the range that is not plainly silent. */
static GArray *
score_frames (const Job *job, double share, GError **error)
{
  const LwSound *sound = job->request->sound,
                *recording = sound->owner != NULL ? sound->owner : sound;
  LwFrameRun wanted = get_wanted_frames (job->request);
  g_autoptr (GArray) stretches =
    lw_split_at_pauses (recording, (LwFrameRun){ wanted.first - CONTEXT, wanted.end + CONTEXT });
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (LwSpeechFrame));
  gsize n_ignored = 0;

  for (guint i = 0; i < stretches->len; i++)
    {
      if (!report_progress (job, share * i / stretches->len, error))
        return NULL;
      n_ignored +=
        hear_stretch (recording, g_array_index (stretches, LwFrameRun, i), wanted, frames);
    }

  if (n_ignored >= MIN_IGNORED)
    lw_notes_add_for (
      job->notes, "method",
      _ ("%.1f s of the sound seems to be music or noise, so the mouth rests there"),
      (double) n_ignored / LW_SOUND_LOUDNESS_RATE);

  return g_steal_pointer (&frames);
}

static gboolean
align (const Job *job,
       const LwTranscript *transcript,
       const GArray *frames,
       GArray *phones,
       GError **error)
{
  const LwSpeechRequest *request = job->request;
  g_autoptr (GArray) words = request->timed != NULL
                               ? lw_anchors_place (request->timed, request->sound, frames)
                               : lw_rough_alignment_find (transcript, frames, job->cancellable);
  LwAligner aligner = { transcript, frames, words, phones };

  while (report_progress (
    job, HEARING_SHARE + (1 - HEARING_SHARE) * aligner.next_frame / MAX (frames->len, 1), error))
    {
      if (aligner.next_frame == frames->len)
        return TRUE;
      lw_aligner_advance (&aligner);
    }

  return FALSE;
}

/* The part of the transcript's words that have @phones. */
static double
get_heard_share (const LwTranscript *transcript, const GArray *phones)
{
  guint count = 0;

  for (guint i = 0; i < phones->len; i++)
    {
      const LwTimedPhone *timed = lw_timed_phones_get (phones, i);

      count += timed->word != LW_NO_WORD && (i == 0 || timed->word != timed[-1].word);
    }

  return (double) count / transcript->words->len;
}

/* Subtitles that were made for another cut of the sound still have the right words. */
static void
retry_without_times (const Job *job, const GArray *frames, GArray *phones)
{
  const LwTranscript *transcript = job->request->timed->transcript;
  const Job untimed = { &(LwSpeechRequest){ job->request->sound }, NULL, job->cancellable };
  double wanted = get_heard_share (transcript, phones) + MISTIMED_SHARE;
  g_autoptr (GArray) others = lw_timed_phones_new ();

  if (wanted > 1 || !align (&untimed, transcript, frames, others, NULL)
      || get_heard_share (transcript, others) < wanted)
    return;

  g_array_append_vals (g_array_set_size (phones, 0), others->data, others->len);
  lw_notes_add (job->notes,
                _ ("the times of the words are far from the sound’s, so they are not used"));
}

static LwSpeechResult *
recognize (const Job *job, const LwTranscript *transcript, GError **error)
{
  g_autoptr (GArray) frames = score_frames (job, transcript != NULL ? HEARING_SHARE : 1, error);
  g_autoptr (GArray) phones = lw_timed_phones_new ();
  LwSpeechResult *result;

  if (frames == NULL)
    return NULL;

  if (transcript == NULL)
    for (guint i = 0; i < frames->len; i++)
      lw_timed_phones_add_heard (phones, &g_array_index (frames, LwSpeechFrame, i));
  else if (!align (job, transcript, frames, phones, error))
    return NULL;
  else if (job->request->timed != NULL)
    retry_without_times (job, frames, phones);

  lw_timed_phones_trim_closures (phones);
  result = lw_speech_result_new_from_phones (phones, job->request->sound, transcript, job->notes);
  if (phones->len == 0)
    lw_notes_add (job->notes, _ ("no speech was heard"));

  return result;
}

static LwSpeechResult *
follow_text (const Job *job, GError **error)
{
  g_autoptr (LwTranscript) transcript =
    lw_transcript_new (job->request->text, get_setting (job, "language"),
                       get_setting (job, "dictionary"), job->notes, job->cancellable, error);

  if (transcript == NULL)
    return NULL;
  if (transcript->words->len > 0)
    return recognize (job, transcript, error);

  lw_notes_add (job->notes,
                _ ("the transcript has no words, so the speech was recognised without it"));
  return recognize (job, NULL, error);
}

static LwSpeechResult *
follow_loudness (const Job *job)
{
  lw_notes_add_for (job->notes, "method", _ ("the cues come from loudness alone"));

  return lw_speech_result_new (LW_SPEECH_LOUDNESS,
                               lw_loudness_cues_new (job->request->sound, job->request->range));
}

/* The peaks tell recordings apart as well as the samples would, and are far fewer. */
static char *
dup_digest (const LwSound *sound)
{
  g_autofree char *peaks =
    g_compute_checksum_for_data (G_CHECKSUM_SHA1, (const guchar *) sound->peaks,
                                 sound->n_samples / LW_SOUND_PEAK_BLOCK * sizeof (LwPeak));

  return g_strdup_printf ("%s %d %" G_GINT64_FORMAT, peaks, sound->rate, sound->lead);
}

LwSpeechResult *
lw_speech_analyse (const LwSpeechRequest *request,
                   LwNotes *notes,
                   GCancellable *cancellable,
                   GError **error)
{
  const Job job = { request, notes, cancellable };
  const char *method = get_setting (&job, "method"), *text = request->text;
  gboolean has_text =
    request->timed != NULL || (text != NULL && text[strspn (text, " \t\r\n")] != '\0');
  gboolean uses_text = method == NULL || g_str_equal (method, "auto");
  g_autoptr (LwSpeechResult) result = NULL;

  if (has_text && uses_text)
    result = request->timed != NULL ? recognize (&job, request->timed->transcript, error)
                                    : follow_text (&job, error);
  else if (g_strcmp0 (method, "loudness") == 0)
    result = follow_loudness (&job);
  else
    result = recognize (&job, NULL, error);

  if (has_text && !uses_text)
    lw_notes_add_for (notes, "method",
                      _ ("the transcript was not used, as this method takes none"));

  if (result == NULL || !report_progress (&job, 1, error))
    return NULL;

  result->sound_digest = dup_digest (request->sound);
  return g_steal_pointer (&result);
}
