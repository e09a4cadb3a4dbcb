/* Any table of start, end and label: HTK's and ESPS's .lab, Audacity's labels, and the CSV or TSV
 * of an aligner or a recogniser. */

#include <math.h>

#include "formats/cues/lw-cue-reader.h"
#include "formats/cues/lw-label-rows.h"
#include "formats/cues/lw-labels-private.h"
#include "io/lw-number.h"
#include "model/lw-silence.h"

/* How long a last word lasts when the file has only its start. */
#define LAST_WORD_SECONDS 0.3

typedef enum
{
  UNIT_SECONDS,
  UNIT_MILLISECONDS,
  UNIT_MICROSECONDS,
  UNIT_TICKS,
  UNIT_FRAMES,
  UNIT_SAMPLES,
  N_UNITS,
} Unit;

static const LwChoice units[N_UNITS + 1] = {
  { "seconds", N_ ("seconds") },
  { "milliseconds", N_ ("milliseconds") },
  { "microseconds", N_ ("microseconds") },
  { "ticks", N_ ("100 ns ticks") },
  { "frames", N_ ("frames") },
  { "samples", N_ ("samples at 16 kHz") },
};

const LwOption lw_labels_read_options[] = {
  { "time-unit", N_ ("Time unit"), N_ ("What the times count"), LW_OPTION_CHOICE,
    .choices = units },
  LW_TIMED_LABELS_OPTIONS,
  { 0 },
};

typedef struct
{
  LwReading *reading;
  LwLabelRows rows;
  GStringChunk *strings;
  GArray *tiers;         /* of LwLabelTier */
  GHashTable *indices;   /* from a speaker and a tier's name to 1 + its index */
  gboolean has_fraction; /* in some time */
  gboolean has_clock;
} Table;

static LwLabelTier *
get_tier (const Table *self, guint index)
{
  return &g_array_index (self->tiers, LwLabelTier, index);
}

LwSniff
lw_labels_sniff (LwInput *input)
{
  g_auto (LwLabelRows) rows = { 0 };

  return lw_csv_is_likely (input) && lw_label_rows_open (&rows, input) ? LW_SNIFF_YES : LW_SNIFF_NO;
}

/* Rows */

/* A full-context label, such as "a^b-PHONE+c=d/A:1", has its phone between "-" and "+". */
static LwSpan
strip_context (LwSpan label)
{
  const char *minus = memchr (label.data, '-', label.length);
  const char *plus = minus != NULL ? memchr (minus, '+', lw_span_end (label) - minus) : NULL;

  return plus != NULL && memchr (label.data, ' ', label.length) == NULL
           ? lw_span_between (minus + 1, plus)
           : label;
}

/* Between blanks, a last label runs to the end of its row. What follows it in HTK's files is a
 * score, and in ESPS's a semicolon. */
static char *
dup_label (const Table *self)
{
  const LwCsv *csv = &self->rows.csv;
  guint column = self->rows.columns[LW_COLUMN_LABEL];
  LwSpan next = lw_csv_get (csv, column + 1);
  gboolean is_last = self->rows.has_header ? column + 1 == self->rows.n_columns : column > 0;
  double score;

  if (csv->separator != ' ' || !is_last || next.length == 0 || lw_span_is (next, ";")
      || (!self->has_fraction && lw_number_parse (next, &score)))
    return lw_csv_dup_text (csv, column);

  return lw_input_dup_text (
    csv->input,
    lw_span_between (csv->cells[column].data, lw_span_end (csv->cells[csv->n_cells - 1])));
}

static const char *
read_label (Table *self)
{
  g_autofree char *text = dup_label (self);
  LwSpan label = strip_context (lw_span (text));

  return g_string_chunk_insert_len (self->strings, label.data, label.length);
}

static gboolean
read_time (Table *self, LwLabelColumn column, const char *what, double *time)
{
  LwSpan text = lw_label_rows_get (&self->rows, column);

  if (!lw_label_parse_time (text, time))
    return lw_input_fail_expected (self->reading->input, self->rows.lines.number, what, text);

  self->has_clock |= memchr (text.data, ':', text.length) != NULL;
  self->has_fraction |= strspn (text.data, G_CSET_DIGITS) < text.length;
  return TRUE;
}

/* ESPS has only ends, so that a label starts at @last_end. A recogniser leaves both times of a
 * word empty if it could not place it. */
static gboolean
read_times (Table *self, LwLabel *label, double last_end)
{
  const LwLabelRows *rows = &self->rows;
  gboolean has_end = rows->columns[LW_COLUMN_END] >= 0;
  LwLabelColumn closing = has_end ? LW_COLUMN_END : LW_COLUMN_DURATION;

  label->start = last_end;
  if (rows->columns[LW_COLUMN_START] >= 0)
    {
      label->start = label->end = NAN;
      if (lw_label_rows_get (rows, LW_COLUMN_START).length == 0
          && lw_label_rows_get (rows, closing).length == 0)
        return TRUE;
      if (!read_time (self, LW_COLUMN_START, _ ("a start time"), &label->start))
        return FALSE;
    }

  label->end = label->start;
  if (rows->columns[closing] < 0)
    return TRUE;
  if (!read_time (self, closing, has_end ? _ ("an end time") : _ ("a duration"), &label->end))
    return FALSE;

  if (!has_end)
    label->end += label->start;
  return TRUE;
}

static LwLabelTier *
add_tier (Table *self, const char *speaker)
{
  LwLabelKind kind = lw_label_kind_from_name (lw_label_rows_get (&self->rows, LW_COLUMN_TIER));
  LwLabelTier tier = { *speaker != '\0' ? g_intern_string (speaker) : LW_FIRST_VOICE_NAME, NULL,
                       kind != LW_LABELS_UNKNOWN ? kind : self->rows.kind };

  if (!lw_input_check_channels (self->reading->input, self->rows.lines.number,
                                self->tiers->len + 1))
    return NULL;

  tier.labels = g_array_new (FALSE, FALSE, sizeof (LwLabel));
  g_array_append_val (self->tiers, tier);
  return get_tier (self, self->tiers->len - 1);
}

/* The tier of the current row. With no header, a step back in time begins another, since Audacity
 * writes its label tracks one after the other. */
static LwLabelTier *
ensure_tier (Table *self, gboolean starts_again)
{
  LwSpan name = lw_label_rows_get (&self->rows, LW_COLUMN_TIER);
  g_autofree char *speaker = NULL;
  g_autofree char *key = NULL;
  guint number;

  if (!self->rows.has_header)
    return self->tiers->len == 0 || starts_again ? add_tier (self, "")
                                                 : get_tier (self, self->tiers->len - 1);

  speaker = lw_csv_dup_text (&self->rows.csv, self->rows.columns[LW_COLUMN_SPEAKER]);
  key = g_strdup_printf ("%s\n%.*s", speaker, (int) name.length, name.data);
  number = GPOINTER_TO_UINT (g_hash_table_lookup (self->indices, key));
  if (number > 0)
    return get_tier (self, number - 1);

  g_hash_table_insert (self->indices, g_steal_pointer (&key),
                       GUINT_TO_POINTER (self->tiers->len + 1));
  return add_tier (self, speaker);
}

static gboolean
steps_back (const LwLabel *label, const LwLabel *last)
{
  return label->start < last->start || (label->start == last->start && last->end > last->start);
}

static gboolean
read_rows (Table *self)
{
  LwInput *input = self->reading->input;
  LwLabel last = { -INFINITY };
  gboolean has_cues = FALSE;

  while (lw_label_rows_next (&self->rows))
    {
      LwLabel label = { .line = self->rows.lines.number };
      LwLabelTier *tier;

      if (self->rows.csv.separator != ' ' && self->rows.csv.n_cells > self->rows.n_columns)
        return lw_input_fail (
          input, label.line,
          _ ("the row has more than %u cells; a label that holds the separator needs quotes"),
          self->rows.n_columns);
      if (!read_times (self, &label, last.end)
          || (tier = ensure_tier (self, steps_back (&label, &last))) == NULL)
        return FALSE;

      label.text = read_label (self);
      g_array_append_val (tier->labels, label);
      has_cues |= !isnan (label.start) && *label.text != '\0';
      if (!isnan (label.start))
        last = label;
    }

  return lw_input_ok (input)
         && (has_cues || lw_input_fail (input, 0, _ ("no row has both a time and a label")));
}

/* Times */

/* The lengths of the labels of @tier, sorted. Silences count only if there is nothing else, and
 * points last until the next. */
static GArray *
list_lengths (const LwLabelTier *tier, gboolean with_silences)
{
  GArray *lengths = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < tier->labels->len; i++)
    {
      const LwLabel *label = lw_label_tier_get (tier, i);
      double length = label->end - label->start;

      if (length == 0 && i + 1 < tier->labels->len)
        length = label[1].start - label->start;
      if (length > 0 && (with_silences || !lw_shape_is_silence (label->text)))
        g_array_append_val (lengths, length);
    }

  g_array_sort (lengths, lw_compare_doubles);
  if (lengths->len > 0 || with_silences)
    return lengths;

  g_array_unref (lengths);
  return list_lengths (tier, TRUE);
}

/* TIMIT and the corpora that copy it count samples, which only their suffixes tell. */
static gboolean
is_timit (const Table *self)
{
  const char *suffix = strrchr (self->reading->input->name, '.');

  return suffix != NULL && !self->has_fraction && !self->rows.has_header
         && (g_ascii_strcasecmp (suffix, ".phn") == 0 || g_ascii_strcasecmp (suffix, ".wrd") == 0);
}

/* The usual length of a label tells the unit: a phone lasts about a tenth of a second, and words
 * up to half a minute. Returns %N_UNITS for lengths that fit none, such as frames or samples. */
static Unit
infer_unit (const Table *self, const LwLabelTier *tier)
{
  g_autoptr (GArray) lengths = list_lengths (tier, FALSE);
  double usual = lengths->len > 0 ? g_array_index (lengths, double, lengths->len / 2) : 0;

  if (usual >= LW_MIN_LABEL_TICKS)
    return UNIT_TICKS;
  if (is_timit (self))
    return UNIT_SAMPLES;
  if (tier->kind == LW_LABELS_WORDS)
    return usual >= 60 ? UNIT_MILLISECONDS : UNIT_SECONDS;
  if (usual >= 20)
    return usual <= 800 || tier->kind == LW_LABELS_SHAPES ? UNIT_MILLISECONDS : N_UNITS;

  return self->has_fraction || usual <= 1 ? UNIT_SECONDS : N_UNITS;
}

/* A header's "sample" does not give the rate, and so names no unit. */
static Unit
get_stated_unit (const Table *self)
{
  static const struct
  {
    const char *prefix;
    Unit unit;
  } names[] = { { "se", UNIT_SECONDS },
                { "m", UNIT_MILLISECONDS },
                { "us", UNIT_MICROSECONDS },
                { "t", UNIT_TICKS },
                { "f", UNIT_FRAMES } };
  const char *given = lw_settings_get (self->reading->settings, "time-unit");

  for (Unit unit = 0; given != NULL && unit < N_UNITS; unit++)
    if (g_str_equal (given, units[unit].value))
      return unit;

  if (self->has_clock || self->rows.columns[LW_COLUMN_START] < 0
      || lw_span_is (self->rows.unit, "s"))
    return UNIT_SECONDS;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (lw_span_has_prefix (self->rows.unit, names[i].prefix))
      return names[i].unit;

  return N_UNITS;
}

/* Returns the units in a second, or 0 after recording an error. */
static double
choose_unit (const Table *self, const LwLabelTier *finest)
{
  static const double per_second[N_UNITS] = { 1, 1e3, 1e6, LW_TICKS_PER_SECOND, 0, 16000 };
  LwReading *reading = self->reading;
  Unit unit = get_stated_unit (self);

  if (unit == N_UNITS)
    {
      unit = self->rows.unit.length == 0 ? infer_unit (self, finest) : N_UNITS;
      if (unit == N_UNITS)
        return lw_input_fail (
          reading->input, 0,
          _ (
            "the times could be frames, samples or milliseconds; say which with the time-unit option"));
      if (unit != UNIT_SECONDS)
        lw_notes_add_for (reading->input->notes, "time-unit",
                          _ ("the file does not give its time unit; the times are read as %s"),
                          _ (units[unit].label));
    }

  if (unit != UNIT_FRAMES)
    return per_second[unit];

  reading->document->rate = lw_reading_assume_rate (reading, 24);
  return lw_rate_get_fps (reading->document->rate);
}

/* A point lasts until the next label. So does one whose rounded duration just misses that. */
static void
convert_times (const Table *self, const LwLabelTier *tier, double per_second)
{
  double slack = self->rows.columns[LW_COLUMN_DURATION] >= 0 ? LW_ROUNDING_SECONDS : 0;
  double next = NAN;

  for (guint i = tier->labels->len; i-- > 0;)
    {
      LwLabel *label = lw_label_tier_get (tier, i);

      label->start /= per_second;
      label->end /= per_second;

      if (next >= label->start && (label->end == label->start || fabs (label->end - next) < slack))
        label->end = next;
      else if (isnan (next) && label->end == label->start && !lw_shape_is_silence (label->text))
        label->end += tier->kind == LW_LABELS_WORDS ? LAST_WORD_SECONDS : LW_LAST_CUE_SECONDS;

      if (!isnan (label->start))
        next = label->start;
    }
}

/* Voices */

static gboolean
check_timed (const Table *self, const LwLabelTier *tier)
{
  for (guint i = 0; i < tier->labels->len; i++)
    if (isnan (lw_label_tier_get (tier, i)->start))
      return lw_input_fail_expected (self->reading->input, lw_label_tier_get (tier, i)->line,
                                     _ ("a start time"), lw_span (""));

  return TRUE;
}

/* Of the tiers of @speaker that hold @kind, the one with the most labels: words, not phrases. */
static const LwLabelTier *
find_fullest (const Table *self, const char *speaker, LwLabelKind kind)
{
  const LwLabelTier *best = NULL;

  for (guint i = 0; i < self->tiers->len; i++)
    {
      const LwLabelTier *tier = get_tier (self, i);

      if (tier->kind == kind && g_str_equal (tier->name, speaker)
          && (best == NULL || tier->labels->len > best->labels->len))
        best = tier;
    }

  return best;
}

/* With no header, only a change between words and mouths shows that a step back was meant. */
static gboolean
check_order (const Table *self)
{
  gboolean has_mouths = FALSE;
  guint n_mouth_tiers = 0;

  for (guint i = 0; i < self->tiers->len; i++)
    has_mouths |= get_tier (self, i)->kind != LW_LABELS_WORDS;

  for (guint i = 0; i < self->tiers->len && !self->rows.has_header; i++)
    {
      n_mouth_tiers += get_tier (self, i)->kind != LW_LABELS_WORDS;
      if (n_mouth_tiers > 1 || (i > 0 && !has_mouths))
        return lw_input_fail (
          self->reading->input, lw_label_tier_get (get_tier (self, i), 0)->line,
          _ ("time runs backwards; sort the rows, or export one label track at a time"));
    }

  return TRUE;
}

static gboolean
add_voices (const Table *self, LwLabelKind kind)
{
  g_autoptr (GArray) word_tiers = g_array_new (FALSE, FALSE, sizeof (LwLabelTier));

  for (guint i = 0; i < self->tiers->len; i++)
    {
      const LwLabelTier *tier = get_tier (self, i);
      const LwLabelTier *words = find_fullest (self, tier->name, LW_LABELS_WORDS);

      if (tier->kind == LW_LABELS_WORDS)
        {
          if (kind == LW_LABELS_WORDS && tier == words)
            g_array_append_vals (word_tiers, tier, 1);
          else if (tier != words)
            lw_notes_add (self->reading->input->notes,
                          _ ("of several tiers of text, only the finest is read"));
        }
      else if (!check_timed (self, tier)
               || !lw_reading_add_label_tier (self->reading, tier,
                                              words != NULL ? words->labels : NULL, 0))
        {
          return FALSE;
        }
    }

  return word_tiers->len == 0 || lw_reading_add_word_tiers (self->reading, word_tiers, 0);
}

static gboolean
read_table (Table *self)
{
  LwInput *input = self->reading->input;
  const LwLabelTier *finest;
  double per_second;

  if (!lw_label_rows_open (&self->rows, input))
    return lw_input_fail (
      input, 0,
      _ (
        "there are no rows of start, end and label; if this is what is said, use it as the transcript of its sound"));
  if (self->rows.columns[LW_COLUMN_START] >= 0)
    lw_input_note_title (input, self->rows.title);
  if (!read_rows (self))
    return FALSE;

  finest = get_tier (self, 0);
  for (guint i = 0; i < self->tiers->len; i++)
    {
      LwLabelTier *tier = get_tier (self, i);

      lw_label_tier_settle (tier, LW_VOCABULARY_RHUBARB, self->reading);
      if (tier->kind > finest->kind)
        finest = tier;
    }

  per_second = check_order (self) ? choose_unit (self, finest) : 0;
  if (per_second == 0)
    return FALSE;

  for (guint i = 0; i < self->tiers->len; i++)
    convert_times (self, get_tier (self, i), per_second);

  return add_voices (self, finest->kind);
}

static void
clear_tier (gpointer tier)
{
  g_array_unref (((LwLabelTier *) tier)->labels);
}

gboolean
lw_labels_read (LwReading *reading)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tiers = g_array_new (FALSE, FALSE, sizeof (LwLabelTier));
  g_autoptr (GHashTable) indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Table self = { reading, .strings = strings, .tiers = tiers, .indices = indices };
  gboolean is_read;

  g_array_set_clear_func (tiers, clear_tier);
  is_read = read_table (&self);
  lw_label_rows_clear (&self.rows);

  return is_read;
}
