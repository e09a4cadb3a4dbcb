#include "formats/capture/lw-table-reader.h"

#include <math.h>

/* Enough rows to see whether a column runs like a clock. */
#define N_TRIAL_ROWS 128

/* Each trial splits those rows again. */
#define MAX_TRIAL_COLUMNS 16

const LwOption lw_table_read_options[] = {
  { "time-column", N_ ("Time column"),
    N_ ("The heading or number of the column that holds the time"), LW_OPTION_TEXT },
  LW_OPTION_TIME_UNIT,
  LW_OPTION_TIMECODE_BASE,
  LW_OPTION_KEEP_START,
  LW_OPTION_FACE,
  LW_OPTION_SCALE,
  LW_OPTION_ANGLE_UNIT,
  LW_OPTION_KEEP_NAMES,
  { 0 },
};

int
lw_header_find_role (const LwCsv *header, LwRole role)
{
  for (guint cell = 0; cell < header->n_cells; cell++)
    if (lw_heading_get_role (header->cells[cell]) == role)
      return cell;

  return -1;
}

gboolean
lw_heading_is_arkit (LwSpan heading)
{
  LwExcerpt name = lw_span_excerpt (heading);

  lw_heading_cut_measure (name.text);
  return lw_arkit_from_name (name.text) != LW_ARKIT_NONE;
}

static gboolean
is_units_row (const LwCsv *row)
{
  for (guint cell = 0; cell < row->n_cells; cell++)
    if (lw_clock_accepts (row->cells[cell]))
      return FALSE;

  for (guint cell = 0; cell < row->n_cells; cell++)
    if (lw_is_unit (row->cells[cell]))
      return TRUE;

  return FALSE;
}

void
lw_header_peek_values (const LwCsv *header, LwCsv *row)
{
  g_auto (LwCsv) units = { 0 };

  lw_csv_peek (header, &units);
  lw_csv_peek (is_units_row (&units) ? &units : header, row);
}

/* A clock never falls, and moves on with most rows. One that counts whole seconds beside a column
 * of frames does not. */
static gboolean
runs_like_a_clock (const LwCsv *header, guint cell)
{
  g_auto (LwClock) clock = { 0 };
  g_auto (LwCsv) row = { 0 };
  double previous = NAN;
  guint n_rows = 0, n_rises = 0;

  lw_header_peek_values (header, &row);
  do
    {
      double time;

      if (!lw_clock_read (&clock, lw_csv_get (&row, cell), &time))
        continue;
      if (clock.kind == LW_CLOCK_TIMECODES)
        return TRUE;
      if (time < previous)
        return FALSE;

      n_rises += time > previous;
      previous = time;
    }
  while (++n_rows < N_TRIAL_ROWS && lw_csv_next (&row));

  return 4 * n_rises >= n_rows;
}

/* The best-named column that runs like a clock, or failing that the best that is named as one. */
static int
find_time_cell (const LwTableReader *self)
{
  int named = -1;

  for (LwRole role = 0; lw_role_is_clock (role); role++)
    for (guint cell = 0, n_tried = 0; cell < self->csv.n_cells && n_tried < MAX_TRIAL_COLUMNS;
         cell++)
      {
        if (self->roles[cell] != role)
          continue;

        /* Midnight, or a row out of order, does not make a timecode any less the clock. */
        if (role == LW_ROLE_TIMECODE || runs_like_a_clock (&self->csv, cell))
          return cell;
        if (named < 0 && role != LW_ROLE_OTHER_TIME)
          named = cell;
        n_tried++;
      }

  return named;
}

static gboolean
choose_time_cell (LwTableReader *self)
{
  const char *wanted = lw_settings_get (self->take.reading->settings, "time-column");
  guint64 number;

  self->time_cell = wanted != NULL ? lw_csv_find (&self->csv, wanted) : find_time_cell (self);
  if (wanted == NULL || self->time_cell >= 0)
    return TRUE;

  if (!g_ascii_string_to_unsigned (wanted, 10, 1, self->csv.n_cells, &number, NULL))
    return lw_input_fail (self->csv.input, self->csv.line,
                          _ ("there is no column “%s” to take the time from"), wanted);

  self->time_cell = number - 1;
  return TRUE;
}

static void
read_headings (LwTableReader *self)
{
  guint n_cells = self->csv.n_cells;

  self->headings = g_ptr_array_new_full (n_cells, g_free);
  self->roles = g_new0 (LwRole, n_cells);
  self->measures = g_new0 (LwMeasure, n_cells);
  self->face_cell = self->found_cell = -1;

  for (guint cell = 0; cell < n_cells; cell++)
    {
      g_ptr_array_add (self->headings, lw_csv_dup_text (&self->csv, cell));
      self->measures[cell] = lw_heading_cut_measure (self->headings->pdata[cell]);
      self->roles[cell] = lw_heading_get_role (self->csv.cells[cell]);

      if (self->roles[cell] == LW_ROLE_FACE && self->face_cell < 0)
        self->face_cell = cell;
      if (self->roles[cell] == LW_ROLE_FOUND && self->found_cell < 0)
        self->found_cell = cell;
    }
}

static void
read_units (LwTableReader *self)
{
  g_auto (LwCsv) row = { 0 };
  LwSpan time_unit = lw_span ("");

  lw_csv_peek (&self->csv, &row);
  if (is_units_row (&row) && lw_csv_next (&self->csv))
    {
      lw_notes_add (row.input->notes, _ ("line %u is read as the columns’ units"), row.line);
      time_unit = lw_csv_get (&row, self->time_cell);
      for (guint cell = 0; cell < self->headings->len; cell++)
        if (self->measures[cell] == LW_MEASURE_UNSTATED)
          self->measures[cell] = lw_measure_parse (lw_csv_get (&row, cell));
    }

  if (self->time_cell >= 0)
    self->take.clock.column = self->clock_name = g_strchomp (g_strjoin (
      " ", self->headings->pdata[self->time_cell], lw_span_excerpt (time_unit).text, NULL));
}

static gboolean
is_word_for_total (LwSpan text)
{
  static const char *const words[] = { "total", "subtotal", "grand total", "sum",
                                       "mean",  "average",  "avg",         "median",
                                       "min",   "max",      "count",       "std" };

  for (gsize i = 0; i < G_N_ELEMENTS (words) && text.length > 0 && g_ascii_isalpha (*text.data);
       i++)
    if (lw_span_has_prefix (text, words[i]))
      return TRUE;

  return FALSE;
}

/* A spreadsheet's summary has such a word where a number belongs. At the very end it may also just
 * lack its time. */
static gboolean
is_total_row (const LwTableReader *self, const LwCsv *row)
{
  LwSpan time = lw_csv_get (row, self->time_cell);
  gboolean has_word = is_word_for_total (lw_csv_get (row, 0));

  if (self->time_cell < 0)
    return has_word && self->face_cell != 0 && self->roles[0] != LW_ROLE_NAME;
  if (time.length == 0)
    return has_word || lw_span_trim_cells (lw_span_trim (row->rest)).length == 0;

  return is_word_for_total (time)
         || (has_word && (self->roles[0] == LW_ROLE_FRAME || self->roles[0] == LW_ROLE_COUNTER));
}

static gboolean
choose_face (LwTableReader *self)
{
  g_auto (LwCsv) row = { 0 };

  if (self->face_cell < 0)
    return TRUE;

  lw_csv_peek (&self->csv, &row);
  do
    if (!is_total_row (self, &row))
      lw_faces_add (&self->take.faces, lw_csv_get (&row, self->face_cell));
  while (lw_csv_next (&row));

  return lw_faces_choose (&self->take.faces, self->take.reading);
}

gboolean
lw_table_reader_init (LwTableReader *self, LwReading *reading, LwCsv *csv)
{
  *self = (LwTableReader){ .ahead = lw_csv_ahead_new (), .csv = *csv };
  *csv = (LwCsv){ 0 };

  lw_take_init (&self->take, reading);
  lw_input_note_title (reading->input, self->csv.title);
  read_headings (self);
  if (!choose_time_cell (self))
    return FALSE;

  read_units (self);
  return choose_face (self);
}

void
lw_table_reader_clear (LwTableReader *self)
{
  lw_take_clear (&self->take);
  lw_csv_clear (&self->csv);
  g_clear_pointer (&self->ahead, lw_csv_ahead_free);
  g_clear_pointer (&self->headings, g_ptr_array_unref);
  g_clear_pointer (&self->roles, g_free);
  g_clear_pointer (&self->measures, g_free);
  g_clear_pointer (&self->clock_name, g_free);
}

gboolean
lw_table_reader_next (LwTableReader *self)
{
  while (lw_csv_ahead_next (self->ahead, &self->csv))
    {
      if (is_total_row (self, &self->csv))
        lw_notes_add (self->csv.input->notes, _ ("rows of totals are left out"));
      else if (lw_faces_is_chosen (&self->take.faces, lw_csv_get (&self->csv, self->face_cell)))
        return TRUE;
    }

  return FALSE;
}

gboolean
lw_table_reader_says_lost (const LwTableReader *self)
{
  return self->found_cell >= 0 && lw_value_is_no (lw_csv_get (&self->csv, self->found_cell));
}

gboolean
lw_table_reader_read_time (LwTableReader *self, double *time)
{
  LwSpan cell = lw_csv_get (&self->csv, self->time_cell);

  return lw_clock_read (&self->take.clock, cell, time)
         || lw_input_fail_expected (self->csv.input, self->csv.line,
                                    self->take.frames.n_frames > 0 ? _ ("a time like those above")
                                                                   : _ ("a time or timecode"),
                                    cell);
}

gboolean
lw_table_reader_fail_width (LwTableReader *self)
{
  return lw_input_fail (self->csv.input, self->csv.line,
                        _ ("the row has %u cells, but the header has %u columns"),
                        self->csv.n_cells, self->headings->len);
}
