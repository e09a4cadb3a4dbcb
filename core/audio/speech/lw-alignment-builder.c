#include "audio/speech/lw-alignment-builder.h"

#include "model/lw-i18n.h"

#define MIN_PAUSE 0.001
#define MIN_LINE_PAUSE 0.4
#define MIN_PAUSE_IN_SENTENCE 1.0

/* How far a sketch agrees with the wrong words forced onto a sound, and with the right ones. */
#define CHANCE_AGREEMENT 0.22
#define FULL_AGREEMENT 0.6

#define MIN_CONFIDENCE 0.5

/* Below these a transcript is taken to be another sound's. */
#define MIN_MATCH_CONFIDENCE 0.35
#define MIN_MATCHED_SHARE 0.6

/* Words may spread over a passage if they fit it this well, as a share of how they fit elsewhere.
 */
#define MIN_SPREAD_FIT 0.25

typedef struct
{
  char *text; /* %NULL if it is only sounds */
  guint line;
  guint first_phone;
  guint n_phones;
  LwRange range;
  double agreed; /* the seconds in which the sketch bears it out */
} Word;

struct LwAlignmentBuilder
{
  GArray *phones;
  GArray *words;
};

/* Sums over some words. */
typedef struct
{
  double seconds;
  double agreed;
  guint n_words;
} Tally;

static void
clear_word (gpointer word)
{
  g_free (((Word *) word)->text);
}

LwAlignmentBuilder *
lw_alignment_builder_new (void)
{
  LwAlignmentBuilder *self = g_new (LwAlignmentBuilder, 1);

  self->phones = lw_timed_phones_new ();
  self->words = g_array_new (FALSE, FALSE, sizeof (Word));
  g_array_set_clear_func (self->words, clear_word);

  return self;
}

void
lw_alignment_builder_free (LwAlignmentBuilder *self)
{
  g_array_unref (self->phones);
  g_array_unref (self->words);
  g_free (self);
}

static double
measure_agreement (const LwTimedPhone *timed, const GArray *sketch)
{
  double agreed = 0;

  for (guint i = 0; i < sketch->len; i++)
    {
      const LwTimedPhone *other = lw_timed_phones_get (sketch, i);
      double overlap =
        MIN (timed->range.end, other->range.end) - MAX (timed->range.start, other->range.start);

      if (overlap > 0)
        agreed += overlap * lw_phone_get_likeness (timed->phone, other->phone);
    }

  return agreed;
}

void
lw_alignment_builder_add (LwAlignmentBuilder *self,
                          const GArray *phones,
                          const GArray *candidates,
                          const GArray *sketch)
{
  static const LwCandidate no_word;

  for (guint i = 0; i < phones->len; i++)
    {
      const LwTimedPhone *timed = lw_timed_phones_get (phones, i);
      Word *word;

      if (i == 0 || timed->candidate != timed[-1].candidate
          || timed->range.start - timed[-1].range.end > MIN_PAUSE)
        {
          const LwCandidate *candidate =
            candidates != NULL ? &g_array_index (candidates, LwCandidate, timed->candidate)
                               : &no_word;

          g_array_append_vals (self->words,
                               &(Word){ g_strdup (candidate->text), candidate->line,
                                        self->phones->len, .range = timed->range },
                               1);
        }

      word = &g_array_index (self->words, Word, self->words->len - 1);
      word->n_phones++;
      word->range.end = timed->range.end;
      word->agreed += measure_agreement (timed, sketch);
      g_array_append_vals (self->phones, timed, 1);
    }
}

static void
count_word (Tally *tally, const Word *word)
{
  tally->seconds += word->range.end - word->range.start;
  tally->agreed += word->agreed;
  tally->n_words++;
}

static double
get_confidence (Tally tally)
{
  if (tally.seconds <= 0)
    return 0;

  return CLAMP (
    (tally.agreed / tally.seconds - CHANCE_AGREEMENT) / (FULL_AGREEMENT - CHANCE_AGREEMENT), 0, 1);
}

/* Those of @phones that belong to written words, or all of them without @candidates. */
static Tally
count_phones (const GArray *phones, const GArray *candidates, const GArray *sketch)
{
  Tally tally = { 0 };

  for (guint i = 0; i < phones->len; i++)
    {
      const LwTimedPhone *timed = lw_timed_phones_get (phones, i);

      if (candidates == NULL
          || g_array_index (candidates, LwCandidate, timed->candidate).text != NULL)
        {
          tally.seconds += timed->range.end - timed->range.start;
          tally.agreed += measure_agreement (timed, sketch);
        }
    }

  return tally;
}

gboolean
lw_alignment_is_confirmed (const GArray *phones, const GArray *candidates, const GArray *sketch)
{
  Tally tally = count_phones (phones, candidates, sketch);

  tally.seconds = count_phones (phones, NULL, sketch).seconds;
  return get_confidence (tally) >= MIN_CONFIDENCE;
}

gboolean
lw_alignment_prefers_plain (const GArray *plain,
                            const GArray *phones,
                            const GArray *candidates,
                            const GArray *sketch)
{
  Tally written = count_phones (phones, candidates, sketch);
  double added = count_phones (phones, NULL, sketch).seconds - written.seconds;
  double gain = count_phones (plain, NULL, sketch).agreed - written.agreed;

  return gain * written.seconds > MIN_SPREAD_FIT * added * written.agreed;
}

static gboolean
begins_line (const Word *word, LwSpeechMethod method)
{
  gboolean is_written = method == LW_SPEECH_ALIGNED && word->text != NULL;

  return word->line != word[-1].line || (word->text == NULL) != (word[-1].text == NULL)
         || word->range.start - word[-1].range.end
              >= (is_written ? MIN_PAUSE_IN_SENTENCE : MIN_LINE_PAUSE);
}

static void
add_script_item (LwVoice *voice, LwScriptLevel level, const char *text, LwRange range)
{
  lw_voice_add_script_item (
    voice, level, (LwScriptItem){ g_strdup (text), .start = range.start, .end = range.end });
}

static void
write_word (const LwAlignmentBuilder *self, const Word *word, LwVoice *voice)
{
  if (word->text != NULL)
    add_script_item (voice, LW_SCRIPT_WORDS, word->text, word->range);

  for (guint i = 0; i < word->n_phones; i++)
    {
      const LwTimedPhone *timed = lw_timed_phones_get (self->phones, word->first_phone + i);

      lw_voice_add_event (voice, timed->range.start, lw_phone_get_name (timed->phone));
      if (word->text != NULL)
        add_script_item (voice, LW_SCRIPT_PHONEMES, lw_phone_get_name (timed->phone), timed->range);
    }

  lw_voice_add_event (voice, word->range.end, voice->rest);
}

static void
write_line (const LwAlignmentBuilder *self,
            const Word *words,
            guint n_words,
            LwSpeechResult *result)
{
  LwSpokenLine line = { { words[0].range.start, words[n_words - 1].range.end } };
  gboolean has_text = words[0].text != NULL;
  GString *text = g_string_new (NULL);
  Tally tally = { 0 };

  for (guint i = 0; i < n_words; i++)
    {
      count_word (&tally, &words[i]);
      if (has_text)
        g_string_append_printf (text, "%s%s", i > 0 ? " " : "", words[i].text);
    }

  line.text = g_string_free (text, FALSE);
  line.confidence = has_text || result->method == LW_SPEECH_PHONES ? get_confidence (tally) : 0;
  line.is_doubtful = line.confidence < MIN_CONFIDENCE;
  g_array_append_val (result->lines, line);

  if (has_text)
    add_script_item (result->voice, LW_SCRIPT_PHRASES, line.text, line.range);
  for (guint i = 0; i < n_words; i++)
    write_word (self, &words[i], result->voice);
}

static char *
join_phrases (const LwVoice *voice)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < voice->script[LW_SCRIPT_PHRASES]->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "",
                            lw_voice_get_script_item (voice, LW_SCRIPT_PHRASES, i)->text);

  return g_string_free (text, text->len == 0);
}

static void
judge_transcript (
  LwSpeechResult *result, const LwTranscript *transcript, Tally written, Tally all, LwNotes *notes)
{
  guint n_missing = transcript->words->len - written.n_words;
  double found_share = (double) written.n_words / transcript->words->len;
  double written_share = all.seconds > 0 ? written.seconds / all.seconds : 0;

  result->confidence = get_confidence (written) * found_share * written_share;
  result->mismatches = result->confidence < MIN_MATCH_CONFIDENCE
                       || MIN (found_share, written_share) < MIN_MATCHED_SHARE;

  if (result->mismatches)
    lw_notes_add (notes, _ ("the transcript does not seem to match the sound"));
  if (n_missing > 0)
    lw_notes_add (notes,
                  P_ ("%u word of the transcript was not heard, and has no cues",
                      "%u words of the transcript were not heard, and have no cues", n_missing),
                  n_missing);
  if (all.n_words > written.n_words)
    lw_notes_add (
      notes, _ ("%.1f s of speech is not in the transcript, and has cues from its sounds alone"),
      all.seconds - written.seconds);
}

void
lw_alignment_builder_finish (LwAlignmentBuilder *self,
                             LwSpeechResult *result,
                             double duration,
                             const LwTranscript *transcript,
                             LwNotes *notes)
{
  Tally all = { 0 }, written = { 0 };

  result->voice =
    lw_voice_new (LW_FIRST_VOICE_NAME,
                  lw_vocabulary_get_shape (LW_VOCABULARY_CMU39, LW_VISEME_SIL, LW_MODEL_NATURAL));

  for (guint first = 0, i = 0; i < self->words->len; i++)
    {
      const Word *word = &g_array_index (self->words, Word, i);

      count_word (&all, word);
      if (word->text != NULL)
        count_word (&written, word);

      if (i + 1 == self->words->len || begins_line (word + 1, result->method))
        {
          write_line (self, &g_array_index (self->words, Word, first), i + 1 - first, result);
          first = i + 1;
        }
    }

  lw_voice_finish (result->voice, LW_VOCABULARY_CMU39, duration);
  result->voice->text = join_phrases (result->voice);
  result->confidence = get_confidence (all);
  if (transcript != NULL)
    judge_transcript (result, transcript, written, all, notes);
}
