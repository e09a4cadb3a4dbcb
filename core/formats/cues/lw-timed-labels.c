#include "formats/cues/lw-timed-labels.h"

#include <math.h>

#include "formats/cues/lw-cue-reader.h"
#include "model/lw-infer-vocabulary.h"
#include "model/lw-limits.h"
#include "model/lw-silence.h"

/* Speech uses few mouths over and over, and words are many. */
#define MAX_OWN_SHAPES 24
#define MIN_USES_OF_OWN_SHAPE 8

const LwChoice lw_label_alphabets[] = {
  { "cmu39", N_ ("ARPAbet") },
  { "ipa", N_ ("IPA") },
  { "sampa", N_ ("SAMPA") },
  { "romaji", N_ ("Japanese phones") },
  { "preston_blair", N_ ("Preston Blair") },
  { "rhubarb", N_ ("Rhubarb letters") },
  { "fleming_dobbs", N_ ("Fleming-Dobbs") },
  { "vowels", N_ ("Five vowels") },
  { "meta", N_ ("Meta visemes") },
  { "microsoft", N_ ("Microsoft visemes") },
  { "polly", N_ ("Polly visemes") },
  { "custom", N_ ("Custom names") },
  { "words", N_ ("Words") },
  { 0 },
};

LwLabelKind
lw_label_kind_from_name (LwSpan name)
{
  static const struct
  {
    const char *name;
    LwLabelKind kind;
  } names[] = {
    { "phone", LW_LABELS_PHONES },     { "phon", LW_LABELS_PHONES },
    { "phoneme", LW_LABELS_PHONES },   { "phonalign", LW_LABELS_PHONES },
    { "mau", LW_LABELS_PHONES },       { "ipa", LW_LABELS_PHONES },
    { "viseme", LW_LABELS_SHAPES },    { "shape", LW_LABELS_SHAPES },
    { "mouth", LW_LABELS_SHAPES },     { "word", LW_LABELS_WORDS },
    { "visemeid", LW_LABELS_SHAPES },  { "viseme_id", LW_LABELS_SHAPES },
    { "viseme id", LW_LABELS_SHAPES }, { "ort", LW_LABELS_WORDS },
    { "ort-mau", LW_LABELS_WORDS },
  };

  if (name.length > 0 && g_ascii_tolower (name.data[name.length - 1]) == 's')
    name.length--;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (lw_span_is (name, names[i].name))
      return names[i].kind;

  return LW_LABELS_UNKNOWN;
}

/* What the distinct labels of a tier show. */
typedef struct
{
  GHashTable *names; /* interned */
  guint n_not_capitals;
  gboolean has_rhubarb_letters; /* in small letters, where they are rare as phones */
  gboolean has_japanese_pause;
  guint n_identifiers; /* such as "mouth_open" */
  guint n_numbers;
} Survey;

static void
survey_labels (Survey *self, const LwLabelTier *tier)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < tier->labels->len; i++)
    {
      const char *text = lw_label_tier_get (tier, i)->text;

      if (!g_hash_table_add (seen, (gpointer) text))
        continue;

      self->has_japanese_pause |= g_str_equal (text, "pau") || g_str_equal (text, "silB");
      if (lw_shape_is_silence (text))
        continue;

      g_hash_table_add (self->names, (gpointer) g_intern_string (text));
      self->n_not_capitals += strspn (text, G_CSET_A_2_Z G_CSET_DIGITS) < strlen (text);
      self->has_rhubarb_letters |= g_str_equal (text, "x") || g_str_equal (text, "c");
      self->n_numbers += strspn (text, G_CSET_DIGITS) == strlen (text);
      self->n_identifiers += strchr (text, '_') != NULL;
    }
}

/* For labels that several vocabularies have. */
static LwVocabulary
choose_preferred (const LwLabelTier *tier, const Survey *survey, LwVocabulary usual)
{
  if (survey->has_japanese_pause)
    return LW_VOCABULARY_ROMAJI;
  if (tier->kind == LW_LABELS_PHONES
      || (2 * survey->n_not_capitals >= g_hash_table_size (survey->names)
          && !survey->has_rhubarb_letters))
    return LW_VOCABULARY_CMU39;

  return usual;
}

static gboolean
seem_own_shapes (const LwLabelTier *tier, const Survey *survey)
{
  guint n_names = g_hash_table_size (survey->names);

  return 2 * survey->n_identifiers > n_names
         || (n_names <= MAX_OWN_SHAPES && tier->labels->len >= MIN_USES_OF_OWN_SHAPE * n_names);
}

static void
infer (LwLabelTier *self, LwVocabulary usual)
{
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);
  Survey survey = { names };
  LwVocabulary preferred;

  survey_labels (&survey, self);

  /* Digits are phones of SAMPA too, but shapes with numbers are Azure's. */
  if (self->kind == LW_LABELS_SHAPES && 2 * survey.n_numbers > g_hash_table_size (names))
    {
      self->vocabulary = LW_VOCABULARY_MICROSOFT;
      return;
    }

  preferred = choose_preferred (self, &survey, usual);
  self->vocabulary = lw_infer_vocabulary (names, preferred);

  /* A few phones can be too little to outweigh drawings, and still be no words. */
  if (!lw_vocabulary_has_most (self->vocabulary, names) && !lw_vocabulary_is_phonetic (preferred))
    self->vocabulary = lw_infer_vocabulary (names, LW_VOCABULARY_CMU39);

  if (lw_vocabulary_has_most (self->vocabulary, names) || self->kind == LW_LABELS_PHONES)
    self->kind = lw_vocabulary_is_phonetic (self->vocabulary) ? LW_LABELS_PHONES : LW_LABELS_SHAPES;
  else if (self->kind == LW_LABELS_SHAPES || seem_own_shapes (self, &survey))
    *self = (LwLabelTier){ self->name, self->labels, LW_LABELS_SHAPES, LW_VOCABULARY_CUSTOM };
  else
    self->kind = LW_LABELS_WORDS;
}

void
lw_label_tier_settle (LwLabelTier *self, LwVocabulary usual, const LwReading *reading)
{
  const char *given = lw_settings_get (reading->settings, "alphabet");

  if (self->kind == LW_LABELS_WORDS || g_strcmp0 (given, "words") == 0)
    {
      self->kind = LW_LABELS_WORDS;
    }
  else if (given != NULL)
    {
      self->vocabulary = lw_vocabulary_from_id (given);
      self->kind =
        lw_vocabulary_is_phonetic (self->vocabulary) ? LW_LABELS_PHONES : LW_LABELS_SHAPES;
    }
  else if (g_ascii_strcasecmp (self->name, "MAU") == 0)
    {
      /* The tier of WebMAUS's phones. */
      self->vocabulary = LW_VOCABULARY_SAMPA;
      self->kind = LW_LABELS_PHONES;
    }
  else
    {
      infer (self, usual);
    }
}

static void
note_reading (const LwReading *reading, const char *what)
{
  if (!lw_settings_is_set (reading->settings, "alphabet"))
    lw_notes_add_for (reading->input->notes, "alphabet", _ ("the labels are read as %s"), what);
}

static void
add_words (LwVoice *voice, const GArray *words)
{
  for (guint i = 0; words != NULL && i < words->len; i++)
    {
      const LwLabel *word = &g_array_index (words, LwLabel, i);

      if (!lw_label_is_silence (word->text) && word->start >= 0 && word->start < word->end
          && word->end <= LW_MAX_SECONDS)
        lw_voice_add_script_item (
          voice, LW_SCRIPT_WORDS,
          (LwScriptItem){ g_strdup (word->text), NULL, word->start, word->end });
    }
}

gboolean
lw_reading_add_label_tier (LwReading *reading,
                           const LwLabelTier *tier,
                           const GArray *words,
                           double duration)
{
  const char *rest = lw_vocabulary_get_shape (tier->vocabulary, LW_VISEME_SIL, LW_MODEL_NATURAL);
  g_auto (LwCueReader) cues = { 0 };
  g_autoptr (GError) error = NULL;

  lw_cue_reader_init (&cues, reading->input, tier->name, rest);
  for (guint i = 0; i < tier->labels->len; i++)
    {
      const LwLabel *label = lw_label_tier_get (tier, i);

      if (!lw_cue_reader_add_interval (&cues, label->start, label->end,
                                       lw_shape_is_silence (label->text) ? rest : label->text,
                                       &error))
        return lw_input_fail_with (reading->input, label->line, error);
    }

  add_words (cues.voice, words);
  note_reading (reading, lw_vocabulary_get_label (tier->vocabulary));
  return lw_reading_add_voice (reading, cues.voice, tier->vocabulary, MAX (duration, cues.end));
}

gboolean
lw_reading_add_word_tiers (LwReading *reading, const GArray *tiers, double duration)
{
  g_autoptr (LwTimedWords) words = lw_timed_words_new (reading);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < tiers->len; i++)
    {
      const LwLabelTier *tier = &g_array_index (tiers, LwLabelTier, i);

      for (guint j = 0; j < tier->labels->len; j++)
        {
          const LwLabel *word = lw_label_tier_get (tier, j);

          if (lw_label_is_silence (word->text))
            duration = fmax (duration, word->end);
          else if (!lw_timed_words_add (words, word->text, word->start, word->end, tier->name,
                                        &error))
            return lw_input_fail_with (reading->input, word->line, error);
        }
    }

  note_reading (reading, _ ("words"));
  return lw_timed_words_finish (words, NULL, duration);
}
