/* Praat's TextGrid, as aligners such as MFA write it: each tier of phones becomes a voice. */

#include "formats/cues/lw-cue-reader.h"
#include "formats/cues/lw-textgrid-parser.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* If @tier is named one of @kinds, alone or after "SPEAKER - ", returns the length before that. */
static gssize
match_tier (const LwTier *tier, const char *const *kinds)
{
  const char *dash = g_strrstr (tier->name, " - ");
  g_autofree char *kind = g_ascii_strdown (dash != NULL ? dash + 3 : tier->name, -1);

  if (!tier->has_intervals || !g_strv_contains (kinds, kind))
    return -1;

  return dash != NULL ? dash - tier->name : 0;
}

static gboolean
is_silence (const char *label)
{
  static const char *const labels[] = { "", "sil", "sp", "spn", "<p:>", "#" };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (g_ascii_strcasecmp (label, labels[i]) == 0)
      return TRUE;

  return FALSE;
}

static void
add_words (LwVoice *voice, const GArray *tiers, const LwTier *phones, gssize speaker_length)
{
  static const char *const kinds[] = { "words", "word", "ort-mau", "ort", NULL };

  for (guint i = 0; i < tiers->len && voice->script[LW_SCRIPT_WORDS]->len == 0; i++)
    {
      LwTier *tier = &g_array_index (tiers, LwTier, i);

      if (tier == phones || match_tier (tier, kinds) != speaker_length
          || strncmp (tier->name, phones->name, speaker_length) != 0)
        continue;

      tier->is_used = TRUE;
      for (guint j = 0; j < tier->intervals->len; j++)
        {
          const LwInterval *word = &g_array_index (tier->intervals, LwInterval, j);

          if (!is_silence (word->text) && word->start >= 0 && word->start < word->end
              && word->end <= LW_MAX_SECONDS)
            lw_voice_add_script_item (
              voice, LW_SCRIPT_WORDS,
              (LwScriptItem){ g_strdup (word->text), NULL, word->start, word->end });
        }
    }
}

/* An IPA label is known by its first letter, which would claim ARPAbet in lower case too. */
static gboolean
looks_like_ipa (const char *label)
{
  return (label[1] == '\0' || !g_str_is_ascii (label))
         && lw_vocabulary_get_viseme (LW_VOCABULARY_IPA, label, LW_MODEL_NATURAL)
              != LW_VISEME_UNKNOWN;
}

static LwVocabulary
infer_alphabet (const LwTier *tier)
{
  gint64 lead = 0;

  if (g_ascii_strcasecmp (tier->name, "MAU") == 0)
    return LW_VOCABULARY_SAMPA;

  for (guint i = 0; i < tier->intervals->len; i++)
    {
      const char *label = g_array_index (tier->intervals, LwInterval, i).text;

      if (!is_silence (label))
        lead += (lw_vocabulary_get_viseme (LW_VOCABULARY_CMU39, label, LW_MODEL_NATURAL)
                 != LW_VISEME_UNKNOWN)
                - looks_like_ipa (label);
    }

  return lead >= 0 ? LW_VOCABULARY_CMU39 : LW_VOCABULARY_IPA;
}

static LwVocabulary
choose_alphabet (const LwReading *reading, const LwTier *tier)
{
  const char *given = lw_settings_get (reading->settings, "alphabet");
  LwVocabulary alphabet = given != NULL ? lw_vocabulary_from_id (given) : infer_alphabet (tier);

  if (given == NULL)
    lw_notes_add_for (reading->input->notes, "alphabet", _ ("the labels are read as %s"),
                      lw_vocabulary_get_label (alphabet));

  return alphabet;
}

static gboolean
add_voice (LwReading *reading,
           const GArray *tiers,
           const LwTier *tier,
           gssize speaker_length,
           double duration)
{
  g_auto (LwCueReader) cues = { 0 };
  g_autoptr (GError) error = NULL;

  lw_cue_reader_init (&cues, reading->input, tier->name, "sil");
  for (guint i = 0; i < tier->intervals->len; i++)
    {
      const LwInterval *phone = &g_array_index (tier->intervals, LwInterval, i);

      if (!lw_cue_reader_add_interval (&cues, phone->start, phone->end,
                                       is_silence (phone->text) ? "sil" : phone->text, &error))
        return lw_input_fail_with (reading->input, phone->line, error);
    }

  add_words (cues.voice, tiers, tier, speaker_length);
  return lw_reading_add_voice (reading, cues.voice, choose_alphabet (reading, tier),
                               MAX (duration, cues.end));
}

static gboolean
add_voices (LwReading *reading, const GArray *tiers, double duration)
{
  static const char *const kinds[] = { "phones",   "phone", "phons",     "phoneme",
                                       "phonemes", "mau",   "phonalign", NULL };
  const char *wanted = lw_settings_get (reading->settings, "tier");

  for (guint i = 0; i < tiers->len; i++)
    {
      LwTier *tier = &g_array_index (tiers, LwTier, i);
      gssize speaker_length = match_tier (tier, kinds);
      gboolean is_wanted = wanted != NULL
                             ? tier->has_intervals && g_ascii_strcasecmp (tier->name, wanted) == 0
                             : speaker_length >= 0;

      tier->is_used |= is_wanted;
      if (is_wanted && !add_voice (reading, tiers, tier, MAX (speaker_length, 0), duration))
        return FALSE;
    }

  return TRUE;
}

/* Fails if no tier was used. */
static gboolean
report_unused (LwReading *reading, const GArray *tiers)
{
  g_auto (LwNameList) names = { 0 };

  for (guint i = 0; i < tiers->len; i++)
    if (!g_array_index (tiers, LwTier, i).is_used)
      lw_name_list_add (&names, g_array_index (tiers, LwTier, i).name);

  if (tiers->len == 0)
    return lw_input_fail (reading->input, 0, _ ("there are no tiers"));
  if (reading->document->voices->len == 0)
    return lw_input_fail (reading->input, 0,
                          _ ("no tier of phones was found; name one of %s with the tier option"),
                          lw_name_list_finish (&names));

  if (names.count > 0)
    lw_notes_add_for (reading->input->notes, "tier", _ ("tiers that are not read: %s"),
                      lw_name_list_finish (&names));
  return TRUE;
}

static gboolean
read_textgrid (LwReading *reading)
{
  g_auto (LwTextGrid) grid = { 0 };

  return lw_textgrid_parse (&grid, reading->input)
         && add_voices (reading, grid.tiers, grid.duration) && report_unused (reading, grid.tiers);
}

static const LwChoice alphabets[] = {
  { "cmu39", N_ ("ARPAbet") },
  { "ipa", N_ ("IPA") },
  { "sampa", N_ ("SAMPA") },
  { 0 },
};

static const LwOption read_options[] = {
  { "tier", N_ ("Tier"), N_ ("The name of the tier that holds the phones"), LW_OPTION_TEXT },
  { "alphabet", N_ ("Alphabet"), N_ ("How the phones are spelled"), LW_OPTION_CHOICE,
    .choices = alphabets },
  { 0 },
};

const LwFormat lw_format_textgrid = {
  .id = "textgrid",
  .label = N_ ("Praat TextGrid"),
  .suffixes = { ".TextGrid" },
  .group = LW_FORMAT_CUES,
  .sniff = lw_textgrid_sniff,
  .read = read_textgrid,
  .read_options = read_options,
};
