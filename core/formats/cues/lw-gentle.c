/* The JSON of the aligner Gentle: words, each with the lengths of its phones. */

#include "formats/cues/lw-cue-reader.h"
#include "formats/cues/lw-timed-words.h"
#include "io/lw-json-records.h"
#include "model/lw-i18n.h"
#include "model/lw-silence.h"

static const LwOption read_options[] = { LW_PRONOUNCING_OPTIONS, { 0 } };

static const char *const word_names[] = { "case", "phones", NULL };

typedef struct
{
  LwCueReader cues;
  LwNameList unheard;
  LwTimedWords *unknown; /* the words that Gentle's dictionary lacks */
} Reader;

static LwSniff
sniff (LwInput *input)
{
  LwJson word = lw_json_peek_record (input, word_names);

  return lw_json_has (&word, "word")
             && (lw_json_has (&word, "case") || lw_json_has (&word, "alignedWord"))
           ? LW_SNIFF_YES
           : LW_SNIFF_NO;
}

/* Lengths are rounded to hundredths, so the word's own @end closes its last phone. */
static gboolean
read_phones (Reader *self, const LwJson *word, double start, double end)
{
  LwJson phones = lw_json_get_member (word, "phones");
  const char *text = lw_json_read_string (word, "word");
  guint n_phones = lw_json_get_length (&phones);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < n_phones && lw_input_ok (word->input); i++)
    {
      LwJson phone = lw_json_get_element (&phones, i);
      double next = start + lw_json_read_number (&phone, "duration");
      LwSpan label = lw_span (lw_json_read_string (&phone, "phone"));

      /* Kaldi adds the phone's place in its word, as in "m_B". */
      const char *shape = lw_input_intern_text (word->input, lw_span_cut (&label, '_'));
      gboolean is_unknown = g_ascii_strcasecmp (shape, "oov") == 0;

      next = i + 1 < n_phones ? MIN (next, end) : end;
      if (!lw_cue_reader_add_interval (&self->cues, start, next,
                                       is_unknown || lw_shape_is_silence (shape) ? "sil" : shape,
                                       &error))
        return lw_json_fail (&phone, "%s", error->message);
      if (is_unknown && !lw_label_is_silence (text)
          && !lw_timed_words_add (self->unknown, text, start, next, NULL, &error))
        return lw_json_fail (word, "%s", error->message);
      start = next;
    }

  return lw_input_ok (word->input);
}

static gboolean
read_word (Reader *self, const LwJson *word)
{
  const char *text = lw_json_read_string (word, "word");
  double start, end;

  if (!lw_json_has (word, "start") && !lw_json_has (word, "phones"))
    {
      lw_name_list_add (&self->unheard, text);
      return lw_input_ok (word->input);
    }

  /* Rounding can also start a word just within the one before it. */
  start = lw_json_read_number (word, "start");
  end = lw_json_read_number (word, "end");
  if (start < self->cues.end && start > self->cues.end - LW_ROUNDING_SECONDS)
    start = MIN (self->cues.end, end);

  if (!read_phones (self, word, start, end) || !lw_input_check_time (word->input, 0, end))
    return FALSE;

  if (!lw_label_is_silence (text) && start >= 0 && start < end)
    lw_voice_add_script_item (self->cues.voice, LW_SCRIPT_WORDS,
                              (LwScriptItem){ g_strdup (text), NULL, start, end });
  return TRUE;
}

/* Puts our own phones into the rests that were left for the unknown words. */
static gboolean
pronounce_unknown (Reader *self)
{
  LwVoice *voice = self->cues.voice;
  g_autoptr (LwVoice) guessed =
    lw_timed_words_dup_voice (self->unknown, "en", MAX (self->cues.end, 0));
  g_autoptr (GArray) known = NULL;
  guint next = 0;

  if (guessed == NULL)
    return lw_input_ok (self->cues.input);

  known = g_array_copy (voice->cues);
  g_array_set_size (voice->cues, 0);
  for (guint i = 0; i < known->len; i++)
    {
      const LwCue *cue = &g_array_index (known, LwCue, i);
      double end = i + 1 < known->len ? cue[1].start : self->cues.end;

      lw_voice_add_event (voice, cue->start, cue->shape);
      for (; next < guessed->cues->len
             && lw_voice_get_cue (guessed, next)->start < end - LW_SAME_TIME;
           next++)
        if (cue->shape == voice->rest)
          lw_voice_add_event (voice, MAX (lw_voice_get_cue (guessed, next)->start, cue->start),
                              lw_voice_get_cue (guessed, next)->shape);
    }

  return TRUE;
}

static gboolean
read_words (Reader *self, LwReading *reading)
{
  LwInput *input = reading->input;
  LwJson root = lw_json_get_root (input);
  LwJson words = lw_json_has (&root, "words") ? lw_json_get_member (&root, "words")
                                              : lw_json_read_records (input, word_names);

  for (guint i = 0; i < lw_json_get_length (&words); i++)
    {
      LwJson word = lw_json_get_element (&words, i);

      if (!read_word (self, &word))
        return FALSE;
    }
  if (!self->cues.has_cues)
    return lw_input_fail (input, 0, _ ("none of the words has a time"));

  if (self->unheard.count > 0)
    lw_notes_add (input->notes, _ ("left out, since Gentle did not find them in the sound: %s"),
                  lw_name_list_finish (&self->unheard));

  return pronounce_unknown (self)
         && lw_reading_add_voice (reading, self->cues.voice, LW_VOCABULARY_CMU39, self->cues.end);
}

static gboolean
read_gentle (LwReading *reading)
{
  g_autoptr (LwTimedWords) unknown = lw_timed_words_new (reading);
  Reader self = { .unknown = unknown };
  gboolean is_read;

  lw_cue_reader_init (&self.cues, reading->input, LW_FIRST_VOICE_NAME, "sil");
  is_read = read_words (&self, reading);

  lw_cue_reader_clear (&self.cues);
  lw_name_list_clear (&self.unheard);
  return is_read;
}

const LwFormat lw_format_gentle = {
  .id = "gentle",
  .label = N_ ("Gentle alignment"),
  .suffixes = { ".json" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff,
  .read = read_gentle,
  .read_options = read_options,
};
