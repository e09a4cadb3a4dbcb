/* Praat's TextGrid, as aligners such as MFA write it. The long and short forms hold the same
 * values in the same order, so only numbers and strings are read, and labels are skipped. */

#include "formats/cues/lw-cue-reader.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

typedef struct
{
  double start;
  double end;
  const char *text; /* in the parser's chunk */
  guint line;
} Interval;

typedef struct
{
  const char *name;
  GArray *intervals; /* empty in a tier of points */
  gboolean has_intervals;
  gboolean is_used;
} Tier;

typedef struct
{
  LwInput *input;
  const char *position;
  guint line;
  GStringChunk *strings;
} Parser;

static gboolean
names_file_type (LwSpan text)
{
  g_autofree char *head = g_ascii_strdown (text.data, MIN (text.length, 1024));

  return strstr (head, "\"ootextfile") != NULL;
}

static LwSniff
sniff (LwInput *input)
{
  return names_file_type (input->text) ? LW_SNIFF_YES : LW_SNIFF_NO;
}

static void
advance (Parser *self)
{
  char c = *self->position++;

  self->line += c == '\n' || (c == '\r' && *self->position != '\n');
}

static void
skip_until (Parser *self, const char *stops)
{
  while (*self->position != '\0' && strchr (stops, *self->position) == NULL)
    advance (self);
}

/* Stops on the next value, if there is one. Whatever follows "=" is a value, so a spoiled one is
 * never taken for a label. */
static gboolean
find_value (Parser *self)
{
  gboolean follows_equals = FALSE;

  for (char c = *self->position; c != '\0' && lw_input_ok (self->input); c = *self->position)
    {
      if (g_ascii_isspace (c) || c == '=')
        {
          follows_equals |= c == '=';
          advance (self);
        }
      else if (follows_equals || c == '"' || c == '-' || c == '+' || c == '.'
               || g_ascii_isdigit (c))
        return TRUE;
      else if (c == '!')
        skip_until (self, "\r\n");
      else if (c == '[')
        skip_until (self, "]");
      else
        {
          advance (self);
          skip_until (self, " \t\r\n=[");
        }
    }

  return FALSE;
}

static gboolean
skip_labels (Parser *self)
{
  return find_value (self)
         || lw_input_fail (
           self->input, self->line,
           _ ("the file ends before its counts say it should; it may be cut short"));
}

static double
next_number (Parser *self)
{
  double number = 0;
  LwSpan text;

  if (!skip_labels (self))
    return 0;

  text = (LwSpan){ self->position, strcspn (self->position, " \t\r\n") };
  self->position += text.length;
  if (lw_number_parse (text, &number))
    return number;

  lw_input_fail_expected (self->input, self->line, _ ("a number"), text);
  return 0;
}

static const char *
next_string (Parser *self)
{
  g_autoptr (GString) raw = g_string_new (NULL);
  g_autofree char *text = NULL;
  guint line;

  if (!skip_labels (self))
    return "";

  line = self->line;
  if (*self->position != '"')
    lw_input_fail_expected (self->input, line, _ ("text in quotes"),
                            (LwSpan){ self->position, strcspn (self->position, "\r\n") });

  /* A doubled quote ends one piece and begins the next. */
  for (guint piece = 0; *self->position == '"'; piece++)
    {
      const char *start = ++self->position;

      skip_until (self, "\"");
      if (piece > 0)
        g_string_append_c (raw, '"');
      g_string_append_len (raw, start, self->position - start);

      if (*self->position == '"')
        self->position++;
      else
        lw_input_fail (self->input, line, _ ("a quotation mark is never closed"));
    }

  text = lw_input_dup_text (self->input, lw_span_trim ((LwSpan){ raw->str, raw->len }));
  return g_string_chunk_insert_const (self->strings, text);
}

static void
clear_tier (gpointer tier)
{
  g_array_unref (((Tier *) tier)->intervals);
}

static void
read_tier (Parser *self, GArray *tiers)
{
  gboolean has_intervals = g_ascii_strcasecmp (next_string (self), "IntervalTier") == 0;
  Tier tier = { next_string (self), g_array_new (FALSE, FALSE, sizeof (Interval)), has_intervals };
  double n_items;

  next_number (self);
  next_number (self);
  n_items = next_number (self);

  for (guint i = 0; i < n_items && lw_input_ok (self->input); i++)
    {
      Interval interval = { next_number (self) };

      interval.line = self->line;
      if (has_intervals)
        interval.end = next_number (self);
      interval.text = next_string (self);
      if (has_intervals)
        g_array_append_val (tier.intervals, interval);
    }

  g_array_append_val (tiers, tier);
}

/* If @tier is named one of @kinds, alone or after "SPEAKER - ", returns the length before that. */
static gssize
match_tier (const Tier *tier, const char *const *kinds)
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
add_words (LwVoice *voice, const GArray *tiers, const Tier *phones, gssize speaker_length)
{
  static const char *const kinds[] = { "words", "word", "ort-mau", "ort", NULL };

  for (guint i = 0; i < tiers->len && voice->script[LW_SCRIPT_WORDS]->len == 0; i++)
    {
      Tier *tier = &g_array_index (tiers, Tier, i);

      if (tier == phones || match_tier (tier, kinds) != speaker_length
          || strncmp (tier->name, phones->name, speaker_length) != 0)
        continue;

      tier->is_used = TRUE;
      for (guint j = 0; j < tier->intervals->len; j++)
        {
          const Interval *word = &g_array_index (tier->intervals, Interval, j);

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
infer_alphabet (const Tier *tier)
{
  gint64 lead = 0;

  if (g_ascii_strcasecmp (tier->name, "MAU") == 0)
    return LW_VOCABULARY_SAMPA;

  for (guint i = 0; i < tier->intervals->len; i++)
    {
      const char *label = g_array_index (tier->intervals, Interval, i).text;

      if (!is_silence (label))
        lead += (lw_vocabulary_get_viseme (LW_VOCABULARY_CMU39, label, LW_MODEL_NATURAL)
                 != LW_VISEME_UNKNOWN)
                - looks_like_ipa (label);
    }

  return lead >= 0 ? LW_VOCABULARY_CMU39 : LW_VOCABULARY_IPA;
}

static LwVocabulary
choose_alphabet (const LwReading *reading, const Tier *tier)
{
  const char *given = lw_settings_get (reading->settings, "alphabet");
  LwVocabulary alphabet = given != NULL ? lw_vocabulary_from_id (given) : infer_alphabet (tier);

  if (given == NULL)
    lw_notes_add_for (reading->input->notes, "alphabet", _ ("the labels are read as %s"),
                      lw_vocabulary_get_label (alphabet));

  return alphabet;
}

static gboolean
add_voice (
  LwReading *reading, const GArray *tiers, const Tier *tier, gssize speaker_length, double duration)
{
  g_auto (LwCueReader) cues = { 0 };
  g_autoptr (GError) error = NULL;

  lw_cue_reader_init (&cues, reading->input, tier->name, "sil");
  for (guint i = 0; i < tier->intervals->len; i++)
    {
      const Interval *phone = &g_array_index (tier->intervals, Interval, i);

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
      Tier *tier = &g_array_index (tiers, Tier, i);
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
    if (!g_array_index (tiers, Tier, i).is_used)
      lw_name_list_add (&names, g_array_index (tiers, Tier, i).name);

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

/* Moves to the line that names the file's type, which a title may precede. */
static void
skip_title (Parser *self)
{
  LwLines lines = { self->input->text };
  LwSpan line;

  while (lw_lines_next (&lines, &line))
    if (names_file_type (line))
      {
        lw_input_note_title (self->input, lw_span_between (self->position, line.data));
        self->position = line.data;
        self->line = lines.number;
        return;
      }
}

static gboolean
read_textgrid (LwReading *reading)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tiers = g_array_new (FALSE, FALSE, sizeof (Tier));
  Parser self = { reading->input, reading->input->text.data, 1, strings };
  double duration;
  double n_tiers;

  g_array_set_clear_func (tiers, clear_tier);
  skip_title (&self);
  next_string (&self);
  if (g_ascii_strcasecmp (next_string (&self), "TextGrid") != 0)
    return lw_input_fail (self.input, self.line, _ ("this Praat file is not a TextGrid"));

  next_number (&self);
  duration = next_number (&self);
  n_tiers = next_number (&self);
  for (guint i = 0; i < n_tiers && lw_input_ok (self.input)
                    && lw_input_check_channels (self.input, self.line, i + 1);
       i++)
    read_tier (&self, tiers);

  if (find_value (&self))
    return lw_input_fail (self.input, self.line,
                          _ ("there are more intervals or tiers than the counts above say"));

  return lw_input_ok (self.input) && add_voices (reading, tiers, duration)
         && report_unused (reading, tiers);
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
  .sniff = sniff,
  .read = read_textgrid,
  .read_options = read_options,
};
