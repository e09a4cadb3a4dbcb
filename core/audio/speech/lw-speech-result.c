#include "audio/speech/lw-speech-result.h"

#include "audio/speech/lw-timed-phones.h"
#include "model/lw-i18n.h"

/* The frames of rest that end a line. */
#define MIN_LINE_PAUSE 40
#define MIN_PAUSE_IN_SENTENCE 100

#define MIN_CONFIDENCE 0.5

/* Below these a transcript is taken to be another sound's. */
#define MIN_MATCH_CONFIDENCE 0.3
#define MIN_MATCHED_SHARE 0.6

/* Sums over some phones. */
typedef struct
{
  guint n_frames;
  guint n_words;
  double confidence;
} Tally;

typedef struct
{
  LwSpeechResult *result;
  const LwSound *sound;
  const LwTranscript *transcript;
  const LwTimedPhone *first; /* of all the phones */
  const LwTimedPhone *end;

  guint speaker; /* who spoke last, or else will speak first */
  Tally written;
  Tally unwritten;
  double unwritten_start; /* of the first such speech */
} Builder;

static void
clear_line (gpointer line)
{
  g_free (((LwSpokenLine *) line)->text);
}

LwSpeechResult *
lw_speech_result_new (LwSpeechMethod method, LwVoice *voice)
{
  LwSpeechResult *self = g_new0 (LwSpeechResult, 1);

  self->method = method;
  self->voice = voice;
  self->lines = g_array_new (FALSE, FALSE, sizeof (LwSpokenLine));
  g_array_set_clear_func (self->lines, clear_line);
  self->guessed = g_new0 (char *, 1);

  return self;
}

void
lw_speech_result_free (LwSpeechResult *self)
{
  lw_voice_unref (self->voice);
  g_array_unref (self->lines);
  g_strfreev (self->guessed);
  g_clear_pointer (&self->speakers, g_ptr_array_unref);
  g_free (self->sound_digest);
  g_free (self);
}

static LwRange
get_range (const Builder *self, const LwTimedPhone *first, const LwTimedPhone *end)
{
  double offset = (double) self->sound->lead / self->sound->rate;

  return (LwRange){ MAX (offset + (double) first->start / LW_SOUND_LOUDNESS_RATE, 0),
                    offset + (double) end[-1].end / LW_SOUND_LOUDNESS_RATE };
}

static const char *
get_text (const Builder *self, const LwTimedPhone *timed)
{
  g_assert (self->transcript != NULL);
  return lw_transcript_get_word (self->transcript, timed->word)->text;
}

static const char *
get_shape (const Builder *self, const LwTimedPhone *timed)
{

  gboolean precedes = timed + 1 < self->end && timed[1].start == timed->end;

  return lw_phone_get_shape (timed->phone, precedes ? timed[1].phone : LW_SILENCE);
}

static void
count_phones (Tally *tally, const LwTimedPhone *first, const LwTimedPhone *end)
{
  for (const LwTimedPhone *timed = first; timed < end; timed++)
    {
      tally->n_frames += timed->end - timed->start;
      tally->n_words += timed == first || timed->word != timed[-1].word;
      tally->confidence += timed->confidence;
    }
}

static double
get_confidence (Tally tally)
{
  return tally.n_frames > 0 ? CLAMP (tally.confidence / tally.n_frames, 0, 1) : 0;
}

static guint
get_speaker (const Builder *self, const LwTimedPhone *timed)
{
  g_assert (self->transcript != NULL);
  return lw_transcript_get_word (self->transcript, timed->word)->speaker;
}

static gboolean
is_one_sentence (const Builder *self, int word, int later)
{
  g_assert (self->transcript != NULL);
  while (word < later && !lw_transcript_get_word (self->transcript, word)->ends_line)
    word++;

  return word == later;
}

/* Whether @timed begins another line than the phone before it. */
static gboolean
begins_line (const Builder *self, const LwTimedPhone *timed)
{
  guint pause = timed->start - timed[-1].end;

  if (timed->word == LW_NO_WORD || timed[-1].word == LW_NO_WORD)
    return timed->word != timed[-1].word || pause >= MIN_LINE_PAUSE;

  return timed->word != timed[-1].word
         && (pause >= MIN_PAUSE_IN_SENTENCE
             || get_speaker (self, timed) != get_speaker (self, timed - 1)
             || !is_one_sentence (self, timed[-1].word, timed->word));
}

static const LwTimedPhone *
find_word_end (const LwTimedPhone *first, const LwTimedPhone *end)
{
  const LwTimedPhone *timed = first;

  while (timed < end && timed->word == first->word)
    timed++;

  return timed;
}

static char *
join_words (const Builder *self, const LwTimedPhone *first, const LwTimedPhone *end)
{
  GString *text = g_string_new (NULL);

  for (const LwTimedPhone *word = first; word < end && word->word != LW_NO_WORD;
       word = find_word_end (word, end))
    g_string_append_printf (text, "%s%s", word > first ? " " : "", get_text (self, word));

  return g_string_free (text, FALSE);
}

static void
add_script_item (const Builder *self,
                 LwScriptLevel level,
                 const char *text,
                 const LwTimedPhone *first,
                 const LwTimedPhone *end)
{
  LwRange range = get_range (self, first, end);

  lw_voice_add_script_item (
    self->result->voice, level,
    (LwScriptItem){ g_strdup (text), .start = range.start, .end = range.end });
}

static void
add_phrase (const Builder *self,
            const char *text,
            const LwTimedPhone *first,
            const LwTimedPhone *end)
{
  add_script_item (self, LW_SCRIPT_PHRASES, text, first, end);

  for (const LwTimedPhone *timed = first; timed < end; timed++)
    {
      if (timed == first || timed->word != timed[-1].word)
        add_script_item (self, LW_SCRIPT_WORDS, get_text (self, timed), timed,
                         find_word_end (timed, end));
      add_script_item (self, LW_SCRIPT_PHONEMES, get_shape (self, timed), timed, timed + 1);
    }
}

static void
add_line (Builder *self, const LwTimedPhone *first, const LwTimedPhone *end)
{
  LwSpokenLine line = { get_range (self, first, end), join_words (self, first, end),
                        .first_word = first->word };
  LwVoice *voice = self->result->voice;
  gboolean is_written = first->word != LW_NO_WORD;
  Tally tally = { 0 };

  if (is_written)
    self->speaker = get_speaker (self, first);
  line.speaker = self->speaker;

  if (!is_written && self->unwritten.n_frames == 0)
    self->unwritten_start = get_range (self, first, end).start;

  count_phones (&tally, first, end);
  count_phones (is_written ? &self->written : &self->unwritten, first, end);

  /* Speech that a transcript lacks is always worth a look. */
  line.confidence = is_written || self->transcript == NULL ? get_confidence (tally) : 0;
  line.is_doubtful = line.confidence < MIN_CONFIDENCE;
  g_array_append_val (self->result->lines, line);

  if (is_written)
    add_phrase (self, line.text, first, end);

  for (const LwTimedPhone *timed = first; timed < end; timed++)
    {
      LwRange range = get_range (self, timed, timed + 1);

      lw_voice_add_event (voice, range.start, get_shape (self, timed));
      lw_voice_add_event (voice, range.end, voice->rest);
    }
}

/* Lists the words from @first up to @end, a sentence at a time. */
static void
list_words (const LwTranscript *transcript, guint first, guint end, LwNameList *list)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = first; i < end; i++)
    {
      const LwTranscriptWord *word = lw_transcript_get_word (transcript, i);

      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", word->text);
      if (word->ends_line || i + 1 == end)
        {
          lw_name_list_add (list, text->str);
          g_string_truncate (text, 0);
        }
    }
}

static void
note_unheard (const Builder *self, guint n_missing, LwNotes *notes)
{
  g_auto (LwNameList) list = { 0 };
  guint next = 0;

  for (const LwTimedPhone *timed = self->first; timed < self->end; timed++)
    if (timed->word >= (int) next)
      {
        if (timed->word > (int) next)
          list_words (self->transcript, next, timed->word, &list);
        next = timed->word + 1;
      }
  list_words (self->transcript, next, self->transcript->words->len, &list);

  lw_notes_add (notes,
                P_ ("%u word of the transcript was not heard, and has no cues: %s",
                    "%u words of the transcript were not heard, and have no cues: %s", n_missing),
                n_missing, lw_name_list_finish (&list));
}

static void
judge_transcript (const Builder *self, LwNotes *notes)
{
  LwSpeechResult *result = self->result;
  guint n_missing = self->transcript->words->len - self->written.n_words;
  double found_share = (double) self->written.n_words / self->transcript->words->len;
  double written_share =
    (double) self->written.n_frames / MAX (self->written.n_frames + self->unwritten.n_frames, 1);

  result->confidence = get_confidence (self->written) * found_share * written_share;
  result->mismatches = result->confidence < MIN_MATCH_CONFIDENCE
                       || MIN (found_share, written_share) < MIN_MATCHED_SHARE;
  result->lacks_words = get_confidence (self->written) * found_share < MIN_MATCH_CONFIDENCE
                        || found_share < MIN_MATCHED_SHARE;

  if (result->mismatches)
    lw_notes_add (notes, _ ("the transcript does not seem to match the sound"));
  if (n_missing > 0)
    note_unheard (self, n_missing, notes);
  if (self->unwritten.n_frames > 0)
    lw_notes_add_at (
      notes, self->unwritten_start, NULL,
      _ ("%.1f s of speech is not in the transcript, and has cues from its sounds alone"),
      (double) self->unwritten.n_frames / LW_SOUND_LOUDNESS_RATE);
}

LwSpeechResult *
lw_speech_result_new_from_phones (const GArray *phones,
                                  const LwSound *sound,
                                  const LwTranscript *transcript,
                                  LwNotes *notes)
{
  LwVoice *voice = lw_voice_new (LW_FIRST_VOICE_NAME, lw_phone_get_shape (LW_SILENCE, LW_SILENCE));
  LwSpeechResult *self =
    lw_speech_result_new (transcript != NULL ? LW_SPEECH_ALIGNED : LW_SPEECH_PHONES, voice);
  Builder builder = { self, sound, transcript, lw_timed_phones_get (phones, 0),
                      lw_timed_phones_get (phones, phones->len) };

  for (const LwTimedPhone *timed = builder.first; timed < builder.end; timed++)
    if (timed->word != LW_NO_WORD)
      {
        builder.speaker = get_speaker (&builder, timed);
        break;
      }

  for (const LwTimedPhone *first = builder.first, *end = first; first < builder.end; first = end)
    {
      do
        end++;
      while (end < builder.end && !begins_line (&builder, end));
      add_line (&builder, first, end);
    }

  lw_voice_finish (voice, LW_VOCABULARY_CMU39, lw_sound_get_duration (sound));
  lw_voice_set_text_from_phrases (voice);
  self->confidence = get_confidence (builder.unwritten);

  if (transcript != NULL)
    {
      g_strfreev (self->guessed);
      self->guessed = g_strdupv (transcript->guessed);
      self->language = transcript->language;
      self->speakers = g_ptr_array_ref (transcript->speakers);
      judge_transcript (&builder, notes);
    }

  return self;
}
