#include "formats/capture/lw-wide-reader.h"

#include "io/lw-number.h"

static const LwChoice angle_units[] = {
  { "radians", N_ ("radians") },
  { "degrees", N_ ("degrees") },
  { 0 },
};

const LwOption lw_wide_read_options[] = {
  { "time-column", N_ ("Time column"),
    N_ ("The heading or number of the column that holds the time"), LW_OPTION_TEXT },
  LW_OPTION_TIME_UNIT,
  LW_OPTION_TIMECODE_BASE,
  { "scale", N_ ("Scale"), N_ ("Multiplies every weight; 0.01 reads percentages"), LW_OPTION_NUMBER,
    "1", 0.0001, 100 },
  { "angle-unit", N_ ("Angle unit"), N_ ("What HeadYaw, LeftEyePitch and the like count"),
    LW_OPTION_CHOICE, "radians", .choices = angle_units },
  { 0 },
};

typedef struct
{
  LwReading *reading;
  LwInput *input;
  LwCsv csv;
  LwFrames frames;
  LwClock clock;
  GPtrArray *headings;
  GArray *cells;  /* of guint: the cell that each channel is read from */
  int time_cell;  /* or -1 */
  int count_cell; /* or -1 */
  guint n_skipped;
  guint n_gaps;
  guint first_skipped_line;
} Table;

static void
table_clear (Table *self)
{
  lw_csv_clear (&self->csv);
  lw_frames_clear (&self->frames);
  lw_clock_clear (&self->clock);
  g_ptr_array_unref (self->headings);
  g_array_unref (self->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, table_clear)

/* A longer @name may go on, as in "time_ms" and "Time (s)", but "FrameRate" is not a time. */
static gboolean
is_time_heading (LwSpan heading, const char *name)
{
  gsize length = strlen (name);

  if (length <= 3 || heading.length <= length || !lw_span_has_prefix (heading, name))
    return lw_span_is (heading, name);

  return (strchr (" _([", heading.data[length]) != NULL || g_ascii_isupper (heading.data[length]))
         && !g_regex_match_simple ("rate|fps|delta|duration", lw_span_excerpt (heading).text,
                                   G_REGEX_CASELESS, 0);
}

static int
find_time_cell (const LwCsv *csv)
{
  /* Best first. */
  static const char *const names[] = { "timecode", "timestamp", "time",      "sec",
                                       "seconds",  "t",         "ms",        "milliseconds",
                                       "frame",    "frames",    "frameindex" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    for (guint cell = 0; cell < csv->n_cells; cell++)
      if (is_time_heading (csv->cells[cell], names[i]))
        return cell;

  return -1;
}

/* A spoiled number is still where a number belongs. */
static gboolean
is_number_like (LwSpan text)
{
  double number;

  if (text.length > 0 && (text.data[0] == '-' || text.data[0] == '+'))
    text = (LwSpan){ text.data + 1, text.length - 1 };

  return lw_number_parse_value (text, &number) || lw_span_is (text, "nan")
         || lw_span_has_prefix (text, "inf");
}

static int
find_count_cell (const LwCsv *csv)
{
  int cell = lw_csv_find (csv, "BlendshapeCount");

  return cell >= 0 ? cell : lw_csv_find (csv, "Blendshape Count");
}

gboolean
lw_wide_is_livelink_header (const LwCsv *csv)
{
  return lw_csv_find (csv, "Timecode") >= 0 && find_count_cell (csv) >= 0;
}

/* The app has Right before Left here. Its look-alikes have Left first, and nothing reversed. */
static gboolean
has_reversed_shifts (const LwCsv *header)
{
  int right = lw_csv_find (header, "JawRight");

  return lw_wide_is_livelink_header (header) && right >= 0
         && right < lw_csv_find (header, "JawLeft");
}

static gboolean
has_known_names (const LwCsv *csv)
{
  guint score = 0;

  for (guint cell = 0; cell < csv->n_cells; cell++)
    {
      LwExcerpt name = lw_span_excerpt (csv->cells[cell]);
      LwArkit unit;

      if (lw_clock_accepts (csv->cells[cell]))
        return FALSE;

      /* A line of any text may end in a name, and would pass for one with a prefix. */
      unit =
        csv->n_cells > 1 ? lw_arkit_from_name (name.text) : lw_arkit_from_bare_name (name.text);
      score += 2 * (unit != LW_ARKIT_NONE) + (lw_viseme_from_name (name.text) != LW_VISEME_UNKNOWN);
    }

  return score >= 2 || lw_wide_is_livelink_header (csv);
}

static gboolean
has_numbers_below (const LwCsv *csv)
{
  g_auto (LwCsv) below = { 0 };
  guint n_numbers = 0;

  for (guint cell = 0; cell < csv->n_cells; cell++)
    if (lw_clock_accepts (csv->cells[cell]))
      return FALSE;

  lw_csv_peek (csv, &below);
  for (guint cell = 0; cell < below.n_cells; cell++)
    n_numbers += is_number_like (below.cells[cell]) || lw_clock_accepts (below.cells[cell]);

  return csv->n_cells >= 2 && n_numbers >= 2;
}

static gboolean
find_header (LwCsv *csv, LwInput *input)
{
  if (lw_csv_open (csv, input, has_known_names))
    return TRUE;

  lw_csv_clear (csv);
  return lw_csv_open (csv, input, has_numbers_below);
}

LwSniff
lw_wide_sniff (LwInput *input)
{
  g_auto (LwCsv) csv = { 0 };

  return lw_csv_is_likely (input) && find_header (&csv, input) ? LW_SNIFF_MAYBE : LW_SNIFF_NO;
}

static gboolean
choose_time_cell (Table *self)
{
  const char *wanted = lw_settings_get (self->reading->settings, "time-column");
  guint64 number;

  self->time_cell = wanted != NULL ? lw_csv_find (&self->csv, wanted) : find_time_cell (&self->csv);
  if (wanted == NULL || self->time_cell >= 0)
    return TRUE;

  if (!g_ascii_string_to_unsigned (wanted, 10, 1, self->csv.n_cells, &number, NULL))
    return lw_input_fail (self->input, self->csv.line,
                          _ ("there is no column “%s” to take the time from"), wanted);

  self->time_cell = number - 1;
  return TRUE;
}

/* Row numbers and labels, such as the performer's name on every row, are not channels. */
static gboolean
is_channel (const char *heading, LwSpan first_value)
{
  static const char *const counters[] = { "", "frame", "index", "unnamed: 0", NULL };
  g_autofree char *plain = g_ascii_strdown (heading, -1);

  if (g_strv_contains (counters, plain))
    return FALSE;

  return is_number_like (first_value) || lw_arkit_from_name (heading) != LW_ARKIT_NONE
         || lw_viseme_from_name (heading) != LW_VISEME_UNKNOWN;
}

/* The first cell of each column that is not empty, since remarks are written on few rows. */
static LwSpan *
find_first_values (const LwCsv *header)
{
  LwSpan *values = g_new (LwSpan, header->n_cells);
  g_auto (LwCsv) row = { 0 };
  guint n_found = 0;

  for (guint cell = 0; cell < header->n_cells; cell++)
    values[cell] = lw_span ("");

  lw_csv_peek (header, &row);
  do
    for (guint cell = 0; cell < MIN (row.n_cells, header->n_cells); cell++)
      if (values[cell].length == 0)
        {
          values[cell] = row.cells[cell];
          n_found += values[cell].length > 0;
        }
  while (n_found < header->n_cells && lw_csv_next (&row));

  return values;
}

static gboolean
read_header (Table *self)
{
  g_auto (LwNameList) ignored = { 0 };
  g_autofree LwSpan *first = NULL;

  if (!find_header (&self->csv, self->input))
    return lw_input_fail (self->input, 0, _ ("there is no row of column names above the numbers"));
  if (!choose_time_cell (self))
    return FALSE;

  lw_input_note_title (self->input, self->csv.title);
  self->reading->document->has_reversed_shifts = has_reversed_shifts (&self->csv);
  self->count_cell = find_count_cell (&self->csv);
  first = find_first_values (&self->csv);

  for (guint cell = 0; cell < self->csv.n_cells; cell++)
    {
      char *heading = lw_csv_dup_text (&self->csv, cell);

      g_ptr_array_add (self->headings, heading);
      if ((int) cell == self->time_cell || (int) cell == self->count_cell)
        continue;

      if (self->time_cell >= 0 && lw_span_is (self->csv.cells[self->time_cell], heading)
          && *heading != '\0')
        return lw_input_fail (self->input, self->csv.line,
                              _ ("duplicate channel: “%s” appears twice"), heading);

      if (is_channel (heading, first[cell]))
        {
          if (!lw_frames_add_column (&self->frames, heading, self->csv.line))
            return FALSE;
          g_array_append_val (self->cells, cell);
        }
      else if (*heading != '\0' || (cell > 0 && first[cell].length > 0))
        {
          lw_name_list_add (&ignored, heading);
        }
    }

  if (ignored.count > 0)
    lw_notes_add (self->input->notes, _ ("columns that hold no curve are left out: %s"),
                  lw_name_list_finish (&ignored));
  if (self->time_cell >= 0)
    self->clock.column = self->headings->pdata[self->time_cell];

  return TRUE;
}

/* A row with a time and no values. In Live Link Face's files it also says that it has none. */
static gboolean
is_lost_row (const Table *self)
{
  double count;

  if (self->time_cell < 0 || self->cells->len == 0)
    return FALSE;
  for (guint column = 0; column < self->cells->len; column++)
    if (lw_csv_get (&self->csv, g_array_index (self->cells, guint, column)).length > 0)
      return FALSE;

  if (self->count_cell >= 0)
    return lw_number_parse (lw_csv_get (&self->csv, self->count_cell), &count) && count == 0;

  return self->csv.n_separators + 1 >= self->headings->len;
}

static gboolean
read_time (Table *self, double *time)
{
  LwSpan cell = lw_csv_get (&self->csv, self->time_cell);

  *time = self->frames.n_frames;
  if (self->time_cell < 0 || lw_clock_read (&self->clock, cell, time))
    return TRUE;

  if (self->frames.n_frames == 0 && lw_span_is (cell, "NeutralPose"))
    {
      lw_notes_add (self->input->notes, _ ("this is a neutral pose, not an animation"));
      self->reading->document->is_pose = TRUE;
      return lw_clock_read (&self->clock, lw_span ("0"), time);
    }

  return lw_input_fail_expected (
    self->input, self->csv.line,
    self->frames.n_frames > 0 ? _ ("a time like those above") : _ ("a time or timecode"), cell);
}

static gboolean
fail_value (Table *self, guint cell)
{
  g_autofree char *what =
    g_strdup_printf (_ ("a finite number for “%s”"), (const char *) self->headings->pdata[cell]);

  return lw_input_fail_expected (self->input, self->csv.line, what, lw_csv_get (&self->csv, cell));
}

static gboolean
read_frame (Table *self)
{
  const LwCsv *csv = &self->csv;
  double time;

  if (csv->n_cells > self->headings->len || csv->n_separators + 1 < self->headings->len)
    return lw_input_fail (self->input, csv->line,
                          _ ("the row has %u cells, but the header has %u columns"), csv->n_cells,
                          self->headings->len);
  if (!read_time (self, &time))
    return FALSE;

  lw_frames_add_frame (&self->frames, time, csv->line);
  for (guint column = 0; column < self->cells->len; column++)
    {
      guint cell = g_array_index (self->cells, guint, column);
      double value;

      if (!lw_number_parse_value (lw_csv_get (csv, cell), &value) || !lw_value_is_sane (value))
        return fail_value (self, cell);
      lw_frames_set (&self->frames, column, value);
    }

  return TRUE;
}

static void
read_rows (Table *self)
{
  gboolean was_lost = FALSE;

  while (lw_csv_next (&self->csv))
    {
      gboolean is_lost = is_lost_row (self);

      if (!is_lost && !read_frame (self))
        return;

      if (is_lost && self->n_skipped++ == 0)
        self->first_skipped_line = self->csv.line;
      self->n_gaps += is_lost && !was_lost;
      was_lost = is_lost;
    }
}

static void
note_gaps (const Table *self)
{
  g_autofree char *gaps = g_strdup_printf (P_ ("%u gap", "%u gaps", self->n_gaps), self->n_gaps);

  if (self->n_skipped == 0)
    return;

  lw_notes_add (
    self->input->notes,
    P_ (
      "%u row has no values (the face was lost) and is skipped, leaving %s from line %u; the other rows keep their times",
      "%u rows have no values (the face was lost) and are skipped, leaving %s from line %u; the other rows keep their times",
      self->n_skipped),
    self->n_skipped, gaps, self->first_skipped_line);
}

static void
apply_scales (LwFrames *frames, const LwSettings *settings)
{
  for (guint column = 0; column < frames->names->len; column++)
    {
      LwChannelKind kind = lw_frames_get_kind (frames, column);
      double scale = 1;

      if (kind == LW_CHANNEL_WEIGHT)
        scale = lw_settings_get_number (settings, "scale");
      else if (kind == LW_CHANNEL_RADIANS && lw_settings_equals (settings, "angle-unit", "degrees"))
        scale = G_PI / 180;

      for (gsize i = 0; scale != 1 && i < frames->n_frames; i++)
        frames->values[column][i] *= scale;
    }
}

gboolean
lw_wide_read (LwReading *reading)
{
  g_auto (Table) self = {
    .reading = reading,
    .input = reading->input,
    .headings = g_ptr_array_new_with_free_func (g_free),
    .cells = g_array_new (FALSE, FALSE, sizeof (guint)),
  };

  lw_frames_init (&self.frames, self.input);
  if (!read_header (&self))
    return FALSE;

  read_rows (&self);
  if (!lw_input_ok (self.input))
    return FALSE;

  note_gaps (&self);
  if (self.time_cell < 0)
    lw_notes_add_for (self.input->notes, "time-column",
                      _ ("no time column was found, so each row is one frame"));

  apply_scales (&self.frames, reading->settings);
  lw_clock_resolve (&self.clock, &self.frames, reading);
  return lw_frames_finish (&self.frames, reading);
}
