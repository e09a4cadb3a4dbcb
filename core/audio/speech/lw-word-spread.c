#include "audio/speech/lw-word-spread.h"

#include "audio/speech/lw-speaker-voices.h"
#include <math.h>

#include "audio/speech/lw-phones.h"
#include "model/lw-time.h"

/* Seconds, in unhurried speech. */
#define VOWEL 0.12
#define REDUCED_VOWEL 0.08
#define CONSONANT 0.07
#define PAUSE 0.2 /* between sentences */

/* In a slow or sung word, only the vowels grow beyond this many times their usual length. Words
 * with no times of their own take no longer either. */
#define MAX_STRETCH 2

/* Words that are given less than this part of their usual length share a neighbour's time. */
#define MIN_STRETCH 0.15

/* Words that share their times. */
typedef struct
{
  LwRange range;
  guint first;
  guint end;
  double length; /* that they usually take */
} Passage;

static double
get_usual_length (LwPhone phone)
{
  const char *shape = lw_phone_get_shape (phone, LW_SILENCE);
  LwPhone reduced = LW_SILENCE;

  lw_phone_parse ("AX", strlen ("AX"), &reduced);
  if (phone == reduced)
    return REDUCED_VOWEL;

  return strchr ("AEIOU", *shape) != NULL ? VOWEL : CONSONANT;
}

static GByteArray *
list_phones (const LwTranscript *transcript, guint word)
{
  GByteArray *phones = g_byte_array_new ();

  lw_phones_append (phones, lw_transcript_get_word (transcript, word)->pronunciations[0]);
  return phones;
}

static double
measure_word (const LwTranscript *transcript, guint word)
{
  g_autoptr (GByteArray) phones = list_phones (transcript, word);
  double length = 0;

  for (guint i = 0; i < phones->len; i++)
    length += get_usual_length (phones->data[i]);

  return MAX (length, CONSONANT);
}

static gboolean
is_same_time (double a, double b)
{
  return a == b || (isnan (a) && isnan (b));
}

/* Whether @next has no start that would part it from @passage. */
static gboolean
goes_on (const Passage *passage, const Passage *next)
{
  return is_same_time (passage->range.start, next->range.start)
         || (isnan (passage->range.end) && isnan (next->range.start));
}

static void
join (Passage *passage, const Passage *next)
{
  passage->range.end = fmax (passage->range.end, next->range.end);
  passage->end = next->end;
  passage->length += next->length;
}

static Passage *
get_last (const GArray *passages)
{
  return passages->len > 0 ? &g_array_index (passages, Passage, passages->len - 1) : NULL;
}

static GArray *
list_passages (const LwTimedTranscript *timed, const LwRange *given)
{
  GArray *passages = g_array_new (FALSE, FALSE, sizeof (Passage));

  for (guint i = 0; i < timed->transcript->words->len; i++)
    {
      Passage word = { given[i], i, i + 1, measure_word (timed->transcript, i) };
      Passage *last = get_last (passages);

      /* Two speakers may begin at once, each in a time of their own. */
      if (last != NULL && goes_on (last, &word)
          && (lw_transcript_get_word (timed->transcript, i)->speaker
                == lw_transcript_get_word (timed->transcript, i - 1)->speaker
              || is_same_time (last->range.end, word.range.end)))
        join (last, &word);
      else
        g_array_append_val (passages, word);
    }

  return passages;
}

static inline gboolean
begins_line (const LwTranscript *transcript, guint word)
{
  return word == 0 || lw_transcript_get_word (transcript, word - 1)->ends_line;
}

/* Words with no times follow those before them, unless they begin a line. */
static void
fill_unknown_times (GArray *passages, const LwTranscript *transcript)
{
  for (guint i = 0; i < passages->len; i++)
    {
      Passage *passage = &g_array_index (passages, Passage, i);
      LwRange *range = &passage->range;
      double before = i > 0 ? passage[-1].range.end : 0;
      double after = i + 1 < passages->len ? passage[1].range.start : NAN;
      double end = fmin (range->end, after);

      if (isnan (range->start) && begins_line (transcript, passage->first))
        before = fmax (before, end - passage->length);
      if (isnan (range->start))
        range->start = fmin (before, end);

      range->start = fmax (range->start, 0);
      if (isnan (range->end))
        range->end =
          fmin (after, range->start + (isnan (after) ? 1 : MAX_STRETCH) * passage->length);
      range->end = fmax (range->end, range->start);
    }
}

static gboolean
is_rushed (const Passage *passage)
{
  return passage->range.end - passage->range.start < MIN_STRETCH * passage->length;
}

/* Lengthens a rushed @passage, but not past @limit. */
static void
make_room (Passage *passage, double limit)
{
  if (is_rushed (passage))
    passage->range.end =
      fmax (passage->range.end, fmin (passage->range.start + passage->length, limit));
}

/* Whether @next overlaps @passage so far that one of them would be left with no time. */
static gboolean
must_share (const Passage *passage, const Passage *next)
{
  Passage cut = { { passage->range.start, next->range.start }, .length = passage->length };

  return next->range.start < passage->range.end + LW_SAME_TIME
         && (is_rushed (&cut) || next->range.end <= passage->range.end);
}

/* A speaker says one thing at a time, and no word in no time. */
static GArray *
mend_passages (const LwTimedTranscript *timed, const GArray *passages)
{
  GArray *mended = g_array_new (FALSE, FALSE, sizeof (Passage));
  g_autofree guint *latest = g_new0 (guint, timed->transcript->speakers->len); /* counted from 1 */

  for (guint i = 0; i < passages->len; i++)
    {
      Passage next = g_array_index (passages, Passage, i), *last = get_last (mended);
      gboolean is_joined = FALSE;

      if (last != NULL)
        {
          make_room (last, next.range.start);
          is_joined =
            latest[lw_transcript_get_word (timed->transcript, next.first)->speaker] == mended->len
            && must_share (last, &next);
          next.range.start = fmax (next.range.start, last->range.start);
          next.range.end = fmax (next.range.end, next.range.start);
        }

      if (is_joined)
        join (last, &next);
      else
        g_array_append_val (mended, next);

      for (guint word = next.first; word < next.end; word++)
        {
          guint *own = &latest[lw_transcript_get_word (timed->transcript, word)->speaker];
          Passage *earlier =
            *own > 0 && *own < mended->len ? &g_array_index (mended, Passage, *own - 1) : NULL;

          if (earlier != NULL)
            earlier->range.end = fmin (earlier->range.end, get_last (mended)->range.start);
          *own = mended->len;
        }
    }

  if (mended->len > 0)
    make_room (get_last (mended), INFINITY);

  return mended;
}

static void
share_out (LwTimedTranscript *timed, const Passage *passage)
{
  double length = passage->length, left = length, time = passage->range.start, stretch;

  for (guint i = passage->first + 1; i < passage->end; i++)
    length += begins_line (timed->transcript, i) ? PAUSE : 0;
  stretch = (passage->range.end - passage->range.start) / length;

  for (guint i = passage->first; i < passage->end; i++)
    {
      LwTimedWord *word = &timed->words[i];

      word->range.start =
        time + (i > passage->first && begins_line (timed->transcript, i) ? stretch * PAUSE : 0);
      time = word->range.start + stretch * measure_word (timed->transcript, i);
      word->range.end = i + 1 < passage->end ? time : passage->range.end;

      /* The time may hold a pause too, but what is left must fit. */
      word->onset =
        (LwRange){ passage->range.start, fmax (word->range.start, passage->range.end - left) };
      left -= measure_word (timed->transcript, i);
    }
}

void
lw_spread_words (LwTimedTranscript *timed, const LwRange *given)
{
  g_autoptr (GArray) passages = list_passages (timed, given);
  g_autoptr (GArray) mended = NULL;

  fill_unknown_times (passages, timed->transcript);
  mended = mend_passages (timed, passages);
  for (guint i = 0; i < mended->len; i++)
    share_out (timed, &g_array_index (mended, Passage, i));
}

static void
add_phones (LwVoice *voice, const GByteArray *phones, LwRange range)
{
  double vowels = 0, consonants = 0, time = range.start, stretch, vowel_stretch = 0;

  for (guint i = 0; i < phones->len; i++)
    {
      double length = get_usual_length (phones->data[i]);

      *(length > CONSONANT ? &vowels : &consonants) += length;
    }

  stretch = (range.end - range.start) / MAX (vowels + consonants, CONSONANT);
  if (vowels > 0)
    {
      stretch = MIN (stretch, MAX_STRETCH);
      vowel_stretch = (range.end - range.start - stretch * consonants) / vowels;
    }

  for (guint i = 0; i < phones->len; i++)
    {
      gboolean is_last = i + 1 == phones->len;
      const char *shape =
        lw_phone_get_shape (phones->data[i], is_last ? LW_SILENCE : phones->data[i + 1]);
      double length = get_usual_length (phones->data[i]);
      double end =
        is_last ? range.end : time + length * (length > CONSONANT ? vowel_stretch : stretch);

      lw_voice_add_event (voice, time, shape);
      lw_voice_add_script_item (voice, LW_SCRIPT_PHONEMES,
                                (LwScriptItem){ g_strdup (shape), NULL, time, end });
      time = end;
    }

  lw_voice_add_event (voice, range.end, voice->rest);
}

static void
add_phrase (LwVoice *voice, const LwTimedTranscript *timed, guint first, guint end)
{
  GString *text = g_string_new (NULL);

  for (guint i = first; i < end; i++)
    g_string_append_printf (text, "%s%s", i > first ? " " : "",
                            lw_transcript_get_word (timed->transcript, i)->text);
  lw_voice_add_script_item (voice, LW_SCRIPT_PHRASES,
                            (LwScriptItem){ g_string_free (text, FALSE), NULL,
                                            timed->words[first].range.start,
                                            timed->words[end - 1].range.end });

  for (guint i = first; i < end; i++)
    {
      g_autoptr (GByteArray) phones = list_phones (timed->transcript, i);
      LwRange range = timed->words[i].range;

      lw_voice_add_script_item (
        voice, LW_SCRIPT_WORDS,
        (LwScriptItem){ g_strdup (lw_transcript_get_word (timed->transcript, i)->text), NULL,
                        range.start, range.end });
      add_phones (voice, phones, range);
    }
}

GPtrArray *
lw_spread_phones (const LwTimedTranscript *timed)
{
  GPtrArray *voices = lw_speakers_new_voices (timed->transcript->speakers,
                                              lw_phone_get_shape (LW_SILENCE, LW_SILENCE));

  for (guint first = 0, i = 0; i < timed->transcript->words->len; i++)
    if (lw_transcript_get_word (timed->transcript, i)->ends_line)
      {
        add_phrase (voices->pdata[lw_transcript_get_word (timed->transcript, first)->speaker],
                    timed, first, i + 1);
        first = i + 1;
      }

  for (guint i = 0; i < voices->len; i++)
    lw_voice_set_text_from_phrases (voices->pdata[i]);

  return voices;
}
