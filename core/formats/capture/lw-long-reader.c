#include "formats/capture/lw-long-reader.h"

#include "formats/capture/lw-keyed.h"
#include "io/lw-number.h"
#include "model/lw-limits.h"

/* A time, a frame, a face, an index, a name, a value, and two to spare. */
#define MAX_COLUMNS 8

typedef struct
{
  int name;
  int value;
} Columns;

/* The clock is understood only once all of it is seen, so the rows wait for their times. */
typedef struct
{
  guint frame; /* which holds the time, and has no columns */
  guint curve;
  guint line;
  float value;
} Row;

typedef struct
{
  LwTableReader table;
  Columns columns;
  gboolean is_openfacefx; /* whose times are seconds, and whose rows are keys */
  gboolean has_percent_signs;
  LwKeyed keyed;
  GArray *rows;
  LwSpan last_time; /* rows come grouped by one of these two */
  LwSpan last_name;
  int last_curve;
} Reader;

static void
reader_clear (Reader *self)
{
  lw_table_reader_clear (&self->table);
  lw_keyed_clear (&self->keyed);
  g_array_unref (self->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
is_openfacefx_header (const LwCsv *csv)
{
  return lw_csv_find (csv, "time") >= 0 && lw_csv_find (csv, "channel") >= 0
         && lw_csv_find (csv, "value") >= 0;
}

static gboolean
is_value (LwSpan text)
{
  double number;

  return lw_number_parse_value (text, &number) || lw_value_is_missing (text);
}

/* A shape's name in the first row shows its column under any heading, and the value is then the
 * last number that nothing else explains. MediaPipe's lists begin with _neutral. */
static Columns
find_columns_by_content (const LwCsv *header, const LwCsv *row)
{
  Columns found = { -1, -1 };

  for (guint cell = 0; cell < header->n_cells; cell++)
    {
      LwSpan text = lw_csv_get (row, cell);

      if (found.name < 0 && (lw_heading_is_arkit (text) || lw_span_is (text, "_neutral")))
        found.name = cell;
      else if (is_value (text) && lw_heading_get_role (header->cells[cell]) == LW_ROLE_CURVE)
        found.value = cell;
    }

  return found;
}

static gboolean
find_columns (const LwCsv *header, Columns *columns)
{
  g_auto (LwCsv) row = { 0 };
  Columns shown;

  *columns = (Columns){ lw_csv_find (header, "channel"), lw_csv_find (header, "value") };
  if (is_openfacefx_header (header))
    return TRUE;

  if (header->n_cells < 3 || header->n_cells > MAX_COLUMNS
      || lw_header_find_role (header, LW_ROLE_END) >= 0)
    return FALSE;
  for (guint cell = 0; cell < header->n_cells; cell++)
    if (lw_heading_is_arkit (header->cells[cell]) || lw_clock_accepts (header->cells[cell]))
      return FALSE;

  lw_header_peek_values (header, &row);
  shown = find_columns_by_content (header, &row);
  columns->name = shown.name >= 0 ? shown.name : lw_header_find_role (header, LW_ROLE_NAME);
  columns->value = lw_header_find_role (header, LW_ROLE_VALUE);
  if (shown.name >= 0 && (columns->value < 0 || columns->value == shown.name))
    columns->value = shown.value;

  return columns->name >= 0 && columns->value >= 0 && !is_value (lw_csv_get (&row, columns->name))
         && (shown.name >= 0 || is_value (lw_csv_get (&row, columns->value)));
}

static gboolean
is_header (const LwCsv *csv)
{
  Columns columns;

  return find_columns (csv, &columns);
}

LwSniff
lw_long_sniff (LwInput *input)
{
  g_auto (LwCsv) csv = { 0 };

  return lw_csv_is_likely (input) && lw_csv_open (&csv, input, is_header) ? LW_SNIFF_YES
                                                                          : LW_SNIFF_NO;
}

static gboolean
check_header (const LwCsv *csv)
{
  for (guint cell = 0; cell < csv->n_cells; cell++)
    {
      LwExcerpt name = lw_span_excerpt (csv->cells[cell]);
      int first = lw_csv_find (csv, name.text);

      if (*name.text != '\0' && first >= 0 && first < (int) cell)
        return lw_input_fail (csv->input, csv->line, _ ("duplicate column: “%s” appears twice"),
                              name.text);
    }

  return TRUE;
}

static gboolean
read_header (Reader *self, LwReading *reading)
{
  LwTableReader *table = &self->table;
  g_auto (LwCsv) csv = { 0 };

  if (!lw_csv_open (&csv, reading->input, is_header) || !find_columns (&csv, &self->columns))
    return lw_input_fail (reading->input, 0,
                          _ ("there is no header with the columns time, channel and value"));

  self->is_openfacefx = is_openfacefx_header (&csv);
  if (!check_header (&csv) || !lw_table_reader_init (table, reading, &csv))
    return FALSE;

  /* Of three columns, the one that is left is the time in any language. */
  if (table->time_cell < 0 && table->headings->len == 3)
    {
      table->time_cell = 0 + 1 + 2 - self->columns.name - self->columns.value;
      table->take.clock.column = table->headings->pdata[table->time_cell];
    }
  if (table->time_cell < 0)
    return lw_input_fail (reading->input, 0,
                          _ ("no time column was found; name it in the option “time-column”"));

  if (table->headings->len > 3 + (guint) (table->face_cell >= 0))
    lw_notes_add (reading->input->notes, _ ("only the columns “%s”, “%s” and “%s” are read"),
                  (const char *) table->headings->pdata[table->time_cell],
                  (const char *) table->headings->pdata[self->columns.name],
                  (const char *) table->headings->pdata[self->columns.value]);

  return TRUE;
}

static gboolean
is_same_cell (LwSpan cell, LwSpan above)
{
  return above.data != NULL && cell.length == above.length
         && memcmp (cell.data, above.data, cell.length) == 0;
}

/* Rows at one time share a frame, so that the clock's steps are those between frames. */
static gboolean
read_time (Reader *self)
{
  LwTableReader *table = &self->table;
  LwSpan cell = lw_csv_get (&table->csv, table->time_cell);
  double time;

  if (is_same_cell (cell, self->last_time))
    return TRUE;
  if (!lw_table_reader_read_time (table, &time))
    return FALSE;

  self->last_time = cell;
  lw_frames_add_frame (&table->take.frames, time, table->csv.line);
  return TRUE;
}

static gboolean
read_name (Reader *self)
{
  const LwCsv *csv = &self->table.csv;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = NULL;

  if (is_same_cell (lw_csv_get (csv, self->columns.name), self->last_name))
    return TRUE;

  name = lw_csv_dup_text (csv, self->columns.name);
  self->last_name = lw_csv_get (csv, self->columns.name);
  self->last_curve = lw_keyed_find (&self->keyed, name, &error);

  return self->last_curve >= 0 || lw_input_fail_with (csv->input, csv->line, error);
}

static gboolean
add_row (Reader *self)
{
  const LwCsv *csv = &self->table.csv;
  LwSpan cell = lw_csv_get (csv, self->columns.value);
  double value = lw_csv_get_value (csv, self->columns.value);

  if (!lw_value_is_sane (value))
    return lw_input_fail_expected (csv->input, csv->line, _ ("a finite value"), cell);

  self->has_percent_signs |= lw_value_has_percent_sign (cell);
  g_array_append_vals (
    self->rows, &(Row){ self->table.take.frames.n_frames - 1, self->last_curve, csv->line, value },
    1);
  return TRUE;
}

static gboolean
read_rows (Reader *self)
{
  LwTableReader *table = &self->table;
  const LwCsv *csv = &table->csv;

  while (lw_table_reader_next (table))
    {
      if (csv->n_cells > table->headings->len
          || (int) csv->n_separators < MAX (self->columns.name, self->columns.value))
        return lw_table_reader_fail_width (table);

      if (lw_table_reader_says_lost (table)
          || lw_value_is_missing (lw_csv_get (csv, self->columns.value)))
        lw_take_skip_frame (&table->take, lw_csv_get (csv, table->time_cell), csv->line);
      else if (!read_time (self) || !read_name (self) || !add_row (self))
        return FALSE;
    }

  lw_take_note_gaps (&table->take);
  return self->rows->len > 0 ? lw_input_ok (csv->input)
                             : lw_input_fail (csv->input, 0, _ ("there are no keys"));
}

static gboolean
add_keys (Reader *self)
{
  const LwFrames *frames = &self->table.take.frames;
  g_autoptr (GError) error = NULL;
  guint n_shared = 0;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);
      const LwKeyBuffer *keys = &g_array_index (self->keyed.buffers, LwKeyBuffer, row->curve);
      double time = frames->times[row->frame];

      /* OpenFaceFX writes a jump so. In a tracker's table it is another face. */
      n_shared += keys->n_keys > 0 && time == keys->times[keys->n_keys - 1]
                  && row->value != keys->values[keys->n_keys - 1];
      if (!self->is_openfacefx && lw_many_times_are_shared (n_shared, self->rows->len))
        return lw_input_fail (
          frames->input, row->line,
          _ (
            "curves have several values at one time; if those are of several faces, add a column “face” that tells them apart"));

      if (!lw_keyed_add_key (&self->keyed, row->curve, time, row->value, &error))
        return lw_input_fail_with (frames->input, row->line, error);
    }

  return TRUE;
}

static gboolean
have_same_times (const GArray *buffers)
{
  const LwKeyBuffer *first = &g_array_index (buffers, LwKeyBuffer, 0);

  for (guint i = 1; i < buffers->len; i++)
    {
      const LwKeyBuffer *keys = &g_array_index (buffers, LwKeyBuffer, i);

      if (keys->n_keys != first->n_keys)
        return FALSE;
      for (gsize key = 0; key < keys->n_keys; key++)
        if (keys->times[key] != first->times[key])
          return FALSE;
    }

  return TRUE;
}

/* A value for every curve at every time is a capture, just as in a wide table. */
static gboolean
finish_as_frames (const LwKeyed *keyed, LwMeasure measure, LwReading *reading)
{
  const LwKeyBuffer *curves = &g_array_index (keyed->buffers, LwKeyBuffer, 0);
  g_auto (LwFrames) frames = { 0 };

  lw_frames_init (&frames, reading->input);
  for (guint i = 0; i < keyed->names->len; i++)
    {
      if (!lw_frames_add_column (&frames, keyed->names->pdata[i], 0))
        return FALSE;
      lw_frames_state_measure (&frames, measure);
    }

  for (gsize key = 0; key < curves[0].n_keys; key++)
    {
      lw_frames_add_frame (&frames, curves[0].times[key], 0);
      for (guint i = 0; i < keyed->names->len; i++)
        lw_frames_set (&frames, i, curves[i].values[key]);
    }

  return lw_frames_finish (&frames, reading);
}

static gboolean
keys_are_on_frames (const GArray *buffers, LwRate rate)
{
  for (guint i = 0; i < buffers->len; i++)
    {
      const LwKeyBuffer *keys = &g_array_index (buffers, LwKeyBuffer, i);

      if (lw_times_get_frame_error (keys->times, keys->n_keys, 0, rate) > 0.00006)
        return FALSE;
    }

  return TRUE;
}

/* The file has no rate, but its keys usually show the frames that they were made on. */
static LwRate
infer_rate (const GArray *buffers, const LwReading *reading)
{
  static const double rates[] = { 24,  25,  30,     48,    50,     60,    90,
                                  100, 120, 23.976, 29.97, 47.952, 59.94, 119.88 };

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++)
    if (keys_are_on_frames (buffers, lw_rate_from_fps (rates[i])))
      return lw_reading_assume_rate (reading, rates[i]);

  return lw_reading_assume_rate (reading, 60);
}

gboolean
lw_long_read (LwReading *reading)
{
  g_auto (Reader) self = { .rows = g_array_new (FALSE, FALSE, sizeof (Row)) };
  LwTake *take = &self.table.take;
  LwMeasure measure;

  lw_keyed_init (&self.keyed, reading->input->notes);
  if (!read_header (&self, reading) || !read_rows (&self))
    return FALSE;

  /* Its seconds are known by their header, unless they are plainly some other program's. */
  if (self.is_openfacefx && g_ascii_strcasecmp (take->clock.column, "time") == 0
      && take->frames.times[0] < LW_MAX_SECONDS)
    {
      take->clock.unit = "seconds";
      take->clock.starts_at_zero = TRUE;
    }
  lw_clock_resolve (&take->clock, &take->frames, reading);
  if (!add_keys (&self))
    return FALSE;

  measure = self.has_percent_signs ? LW_MEASURE_FRACTION : self.table.measures[self.columns.value];
  if (!self.is_openfacefx && have_same_times (self.keyed.buffers))
    return finish_as_frames (&self.keyed, measure, reading);

  if (!lw_rate_is_set (reading->document->rate))
    reading->document->rate = infer_rate (self.keyed.buffers, reading);
  lw_keyed_finish (&self.keyed, measure, reading);

  return TRUE;
}
