#include "formats/cues/lw-label-rows.h"

#include "io/lw-number.h"
#include "model/lw-limits.h"
#include "model/lw-shape-name.h"

#define MAX_LINE_BYTES 65536
#define SNIFF_ROWS 50

/* A wider table that gives no ends is a capture with a column of remarks. */
#define MAX_POINT_COLUMNS 4

/* Blanks come last, since a label may hold them under any other separator. */
#define SEPARATORS "\t;|, "

gboolean
lw_label_parse_time (LwSpan text, double *time)
{
  double part;

  if (lw_number_parse (text, time))
    return TRUE;
  if (memchr (text.data, ':', text.length) == NULL)
    return FALSE;

  *time = 0;
  for (guint i = 0; i < 3 && text.length > 0; i++)
    {
      if (!lw_number_parse (lw_span_cut (&text, ':'), &part) || part < 0)
        return FALSE;
      *time = 60 * *time + part;
    }

  return text.length == 0;
}

static gboolean
is_time (LwSpan text)
{
  double time;

  return lw_label_parse_time (text, &time);
}

/* Audacity puts frequencies on lines that begin with a backslash, and a point ends the labels in
 * HTK's master label files. */
static gboolean
is_skipped (LwSpan line)
{
  line = lw_span_trim_cells (line);

  return line.length == 0 || *line.data == '\\' || lw_span_is (line, ".");
}

/* A spreadsheet's error, such as #REF! or #N/A, is no comment, and neither is a label. */
static gboolean
is_comment (const LwLabelRows *self, LwSpan line)
{
  return lw_span_has_prefix (line, "#") && strspn (line.data + 1, G_CSET_A_2_Z "/") < 3
         && self->columns[LW_COLUMN_LABEL] != 0;
}

gboolean
lw_label_rows_next (LwLabelRows *self)
{
  LwSpan line;

  while (lw_lines_next (&self->lines, &line))
    if (!is_skipped (line) && !is_comment (self, line))
      {
        lw_csv_split_line (&self->csv, line);
        return TRUE;
      }

  return FALSE;
}

/* Headers */

static const char *const *
get_headings (LwLabelColumn column)
{
  static const char *const headings[LW_N_COLUMNS][10] = {
    [LW_COLUMN_START] = { "start", "begin", "onset", "tmin", "xmin", "from" },
    [LW_COLUMN_END] = { "end", "stop", "finish", "offset", "tmax", "xmax", "to" },
    [LW_COLUMN_DURATION] = { "duration", "dur", "length" },
    [LW_COLUMN_LABEL] = { "label", "text", "annotation", "transcript", "token", "symbol", "value",
                          "cue", "name" },
    [LW_COLUMN_TIER] = { "tier", "type" },
    [LW_COLUMN_SPEAKER] = { "speaker", "voice" },
  };

  return headings[column];
}

/* Cuts @word, in any case, off the front of @text, with the punctuation that follows. */
static gboolean
cut_word (LwSpan *text, const char *word)
{
  const char *end = lw_span_end (*text);
  const char *rest;

  if (!lw_span_has_prefix (*text, word))
    return FALSE;

  for (rest = text->data + strlen (word); rest < end && strchr (" _-.([", *rest) != NULL;)
    rest++;
  *text = lw_span_between (rest, end);
  return TRUE;
}

/* Whether @heading is @name as in "start", "start_time", "timeStart" or "Start (ms)". */
static gboolean
match_time_heading (LwSpan heading, const char *name, LwSpan *unit)
{
  static const char *const units[] = { "",      "s",      "sec",    "secs",         "seconds",
                                       "ms",    "msec",   "millis", "milliseconds", "ticks",
                                       "frame", "frames", "sample", "samples",      "us" };

  cut_word (&heading, "time");
  if (!cut_word (&heading, name))
    return FALSE;

  cut_word (&heading, "time");
  if (heading.length > 0 && strchr (")]", heading.data[heading.length - 1]) != NULL)
    heading.length--;

  *unit = heading;
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (lw_span_is (heading, units[i]))
      return TRUE;

  return FALSE;
}

/* The heading of a time may begin with @prefix, as in "word_start". */
static int
find_column (LwLabelRows *self, LwLabelColumn column, const char *prefix)
{
  for (const char *const *name = get_headings (column); *name != NULL; name++)
    for (guint i = 0; i < self->csv.n_cells; i++)
      {
        LwSpan heading = self->csv.cells[i];
        LwSpan unit = lw_span ("");

        if (column <= LW_COLUMN_DURATION)
          cut_word (&heading, prefix);
        if (column <= LW_COLUMN_DURATION ? !match_time_heading (heading, *name, &unit)
                                         : !lw_span_is (heading, *name))
          continue;

        if (column == LW_COLUMN_START)
          self->unit = unit;
        return i;
      }

  return -1;
}

/* For a heading that we do not know: the first column with text in the next row. */
static int
find_text_column (LwLabelRows *self)
{
  LwLines lines = self->lines;
  int found = -1;

  if (lw_label_rows_next (self))
    for (int i = (int) self->csv.n_cells - 1; i >= 0; i--)
      if (self->csv.cells[i].length > 0 && !is_time (self->csv.cells[i])
          && i != self->columns[LW_COLUMN_TIER] && i != self->columns[LW_COLUMN_SPEAKER])
        found = i;

  self->lines = lines;
  return found;
}

/* The one time of a table that has no ends: “time”, “start_ms”, or Azure's “audio_offset”. */
static int
find_point_column (LwLabelRows *self)
{
  static const char *const names[] = { "start", "begin", "onset", "offset", "stamp" };

  for (guint i = 0; i < self->csv.n_cells; i++)
    {
      LwSpan heading = self->csv.cells[i];

      cut_word (&heading, "audio");
      if (lw_span_has_prefix (heading, "time") && match_time_heading (heading, "", &self->unit))
        return i;
      for (gsize j = 0; j < G_N_ELEMENTS (names); j++)
        if (match_time_heading (heading, names[j], &self->unit))
          return i;
    }

  return -1;
}

static gboolean
names_a_curve (const LwLabelRows *self)
{
  for (guint i = 0; i < self->csv.n_cells; i++)
    if (lw_arkit_from_name (lw_span_excerpt (self->csv.cells[i]).text) != LW_ARKIT_NONE)
      return TRUE;

  return FALSE;
}

/* Whether the rows have labels in @column. Numbers are a curve, unless they are whole and @are_ids.
 */
static gboolean
holds_labels (LwLabelRows *self, int column, gboolean are_ids)
{
  LwLines lines = self->lines;
  guint n_rows = 0, n_labels = 0;
  gint64 id;

  for (; n_rows < SNIFF_ROWS && lw_label_rows_next (self); n_rows++)
    {
      LwSpan cell = lw_csv_get (&self->csv, column);

      n_labels += !is_time (cell) || (are_ids && lw_number_parse_whole (cell, &id));
    }

  self->lines = lines;
  return 2 * n_labels > n_rows;
}

/* Labels that each last until the next, in the column @named. Two columns of seconds or frames and
 * drawings are Rhubarb's or Moho's, under a title. */
static gboolean
read_point_header (LwLabelRows *self, int named)
{
  gboolean are_visemes = lw_span_has_prefix (lw_csv_get (&self->csv, named), "viseme");

  self->n_columns = self->csv.n_separators + 1;
  self->columns[LW_COLUMN_START] = find_point_column (self);
  self->columns[LW_COLUMN_END] = self->columns[LW_COLUMN_DURATION] = -1;
  self->columns[LW_COLUMN_LABEL] = named;

  return named >= 0 && self->columns[LW_COLUMN_START] >= 0 && self->n_columns <= MAX_POINT_COLUMNS
         && (self->kind != LW_LABELS_SHAPES || are_visemes || self->unit.length > 0)
         && !names_a_curve (self) && holds_labels (self, named, are_visemes);
}

static guint
count_texts (const LwCsv *csv)
{
  guint count = 0;

  for (guint i = 0; i < csv->n_cells; i++)
    count += !is_time (csv->cells[i]);

  return count;
}

static gboolean
read_header (LwLabelRows *self)
{
  int *columns = self->columns;
  LwExcerpt prefix = { "" };
  int named = -1;

  /* Every row of cues is tried as a header, which names two things at least. */
  if (count_texts (&self->csv) < 2)
    return FALSE;

  self->kind = LW_LABELS_UNKNOWN;
  for (guint i = 0; i < self->csv.n_cells; i++)
    if (lw_label_kind_from_name (self->csv.cells[i]) > self->kind)
      {
        self->kind = lw_label_kind_from_name (self->csv.cells[i]);
        prefix = lw_span_excerpt (self->csv.cells[i]);
        named = i;
      }

  for (LwLabelColumn column = 0; column < LW_N_COLUMNS; column++)
    columns[column] = find_column (self, column, prefix.text);
  if (columns[LW_COLUMN_START] < 0
      || (columns[LW_COLUMN_END] < 0 && columns[LW_COLUMN_DURATION] < 0))
    return read_point_header (self, named);

  self->n_columns = self->csv.n_separators + 1;
  if (columns[LW_COLUMN_END] >= 0)
    columns[LW_COLUMN_DURATION] = -1;
  if (named >= 0)
    columns[LW_COLUMN_LABEL] = named;
  else if (columns[LW_COLUMN_LABEL] < 0 && self->csv.separator != ' ')
    columns[LW_COLUMN_LABEL] = find_text_column (self);

  return columns[LW_COLUMN_LABEL] >= 0;
}

/* Tables with no header */

static void
set_columns (LwLabelRows *self, int start, int end, int label)
{
  for (LwLabelColumn column = 0; column < LW_N_COLUMNS; column++)
    self->columns[column] = -1;

  self->columns[LW_COLUMN_START] = start;
  self->columns[LW_COLUMN_END] = end;
  self->columns[LW_COLUMN_LABEL] = label;
  self->n_columns = MAX (self->csv.n_separators + 1, 3);
  self->kind = LW_LABELS_UNKNOWN;
  self->unit = lw_span ("");
}

/* The times come first, or last after one or two cells of text. A digit may be a phone of SAMPA. */
static gboolean
guess_columns (LwLabelRows *self)
{
  const LwCsv *csv = &self->csv;
  int last = (int) csv->n_cells - 1;

  if (is_time (lw_csv_get (csv, 0)) && is_time (lw_csv_get (csv, 1))
      && (!is_time (lw_csv_get (csv, 2)) || lw_csv_get (csv, 2).length == 1))
    set_columns (self, 0, 1, 2);
  else if ((last == 2 || last == 3) && is_time (csv->cells[last - 1]) && is_time (csv->cells[last])
           && (last == 2 || !is_time (csv->cells[1])))
    set_columns (self, last - 1, last, 0);
  else
    return FALSE;

  return csv->n_cells <= 4 || (csv->separator == ' ' && self->columns[LW_COLUMN_START] == 0);
}

/* Other tables have two numbers and a name too, but only here do most rows begin where the one
 * before has ended, or later. Under a header that we do not know, most must begin just there. */
static gboolean
rows_follow_each_other (LwLabelRows *self, gboolean must_touch)
{
  guint n_rows = 0, n_named = 0, n_following = 0;
  double start = 0, end = 0;
  gboolean is_plain = self->csv.separator == ' ';

  for (; n_rows < SNIFF_ROWS && lw_label_rows_next (self); n_rows++)
    {
      LwSpan label = lw_label_rows_get (self, LW_COLUMN_LABEL);
      double last_start = start, last_end = end;

      if (!lw_label_parse_time (lw_label_rows_get (self, LW_COLUMN_START), &start)
          || !lw_label_parse_time (lw_label_rows_get (self, LW_COLUMN_END), &end) || end < start)
        continue;

      n_named += label.length > 0 && !is_time (label);
      n_following +=
        n_rows > 0 && start > last_start
        && (must_touch ? start == last_end : start > last_end - 0.1 * (last_end - last_start));
      is_plain &= end < LW_MIN_LABEL_TICKS && end == (gint64) MAX (end, 0);
    }

  /* “10 20 years ago” is a line of a transcript. */
  if (n_rows == 1)
    return n_named == 1 && !is_plain && !must_touch;

  return n_named > 0 && 2 * n_following >= n_rows - 1;
}

/* ESPS ends its header with "#". Each row has the label's end, a colour, and the label. */
static gboolean
is_esps_row (LwLabelRows *self, LwSpan previous)
{
  gint64 colour;

  if (!lw_span_is (lw_span_trim_cells (previous), "#") || !is_time (lw_csv_get (&self->csv, 0))
      || !lw_number_parse_whole (lw_csv_get (&self->csv, 1), &colour))
    return FALSE;

  set_columns (self, -1, 0, 2);
  return TRUE;
}

/* Tries the first line of @from as the header or the first row, under the current separator. */
static gboolean
try_line (LwLabelRows *self, LwLines from, LwSpan previous)
{
  gboolean has_unknown_header;
  LwSpan line;

  lw_csv_split_line (&self->csv, previous);
  has_unknown_header =
    self->csv.separator != ' ' && self->csv.n_cells >= 3 && !is_time (self->csv.cells[1]);

  self->lines = from;
  lw_lines_next (&self->lines, &line);
  lw_csv_split_line (
    &self->csv, lw_span_has_prefix (line, "#") ? (LwSpan){ line.data + 1, line.length - 1 } : line);
  self->has_header = read_header (self);
  if (self->has_header)
    return TRUE;

  self->lines = from;
  lw_csv_split_line (&self->csv, line);
  if (!guess_columns (self) || !rows_follow_each_other (self, has_unknown_header))
    {
      lw_csv_split_line (&self->csv, line);
      if (!is_esps_row (self, previous))
        return FALSE;
    }

  self->lines = from;
  return TRUE;
}

/* Whether @previous is no title but a row with a spoiled start, which ends before @first starts. */
static gboolean
is_spoiled_row (LwLabelRows *self, LwSpan previous, LwSpan first)
{
  double end, start;

  lw_csv_split_line (&self->csv, previous);
  if (self->has_header || !lw_label_parse_time (lw_label_rows_get (self, LW_COLUMN_END), &end))
    return FALSE;

  lw_csv_split_line (&self->csv, first);
  return lw_label_parse_time (lw_label_rows_get (self, LW_COLUMN_START), &start) && end <= start;
}

gboolean
lw_label_rows_open (LwLabelRows *self, LwInput *input)
{
  LwLines lines = { input->text };
  LwLines from_previous = lines;
  LwSpan previous = lw_span ("");
  guint n_titles = 0;
  LwSpan line;

  *self = (LwLabelRows){ .csv.input = input };

  for (LwLines from = lines; n_titles <= LW_MAX_TITLE_LINES && lw_lines_next (&lines, &line);
       from = lines)
    {
      gboolean is_title = TRUE;

      if (line.length > MAX_LINE_BYTES)
        return FALSE;
      if (is_skipped (line))
        continue;

      self->title = lw_span_between (input->text.data, line.data);
      for (const char *separator = SEPARATORS; *separator != '\0'; separator++)
        {
          /* A header or a row has two cells at least. */
          if (*separator != ' ' && memchr (line.data, *separator, line.length) == NULL)
            continue;

          self->csv.separator = *separator;
          if (try_line (self, from, previous))
            {
              if (is_spoiled_row (self, previous, line))
                self->lines = from_previous;
              return TRUE;
            }

          /* What begins with two numbers is a row: of some other table, or spoiled. */
          lw_csv_split_line (&self->csv, line);
          is_title &=
            !is_time (lw_csv_get (&self->csv, 0)) || !is_time (lw_csv_get (&self->csv, 1));
        }
      if (!is_title)
        return FALSE;

      previous = line;
      from_previous = from;
      n_titles++;
    }

  return FALSE;
}

void
lw_label_rows_clear (LwLabelRows *self)
{
  lw_csv_clear (&self->csv);
}
