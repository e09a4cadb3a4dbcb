#include "formats/capture/lw-wide-reader.h"

#include <math.h>

#include "io/lw-number.h"
#include "io/lw-read-file.h"

typedef struct
{
  LwTableReader table;
  GArray *cells;       /* of guint: the cell that each channel is read from */
  GArray *shape_cells; /* those of them that are empty when the face is lost */
  int count_cell;      /* or -1 */
} Reader;

static void
reader_clear (Reader *self)
{
  lw_table_reader_clear (&self->table);
  g_array_unref (self->cells);
  g_array_unref (self->shape_cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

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

/* Beside the heading of the time, a number is a name, as those of a model's morphs often are. */
static gboolean
holds_values (const LwCsv *csv)
{
  LwSpan first = lw_csv_get (csv, 0);
  gboolean is_headed = lw_span_is (first, "time") || lw_span_is (first, "time (s)");
  double number;

  for (guint cell = 0; cell < csv->n_cells; cell++)
    if (lw_clock_accepts (csv->cells[cell])
        && !(is_headed && lw_number_parse (csv->cells[cell], &number)))
      return TRUE;

  return FALSE;
}

static gboolean
has_known_names (const LwCsv *csv)
{
  guint score = 0;

  if (holds_values (csv))
    return FALSE;

  for (guint cell = 0; cell < csv->n_cells; cell++)
    {
      LwExcerpt name = lw_span_excerpt (csv->cells[cell]);
      gboolean is_arkit;

      /* A line of any text may end in a name, and would pass for one with a prefix. */
      is_arkit = csv->n_cells > 1 ? lw_heading_is_arkit (csv->cells[cell])
                                  : lw_arkit_from_bare_name (name.text) != LW_ARKIT_NONE;
      score += 2 * is_arkit + (lw_viseme_from_name (name.text) != LW_VISEME_UNKNOWN);
    }

  return score >= 2 || lw_wide_is_livelink_header (csv);
}

/* The numbers in a table of timed words or phones are no curves. */
static gboolean
is_header_of_spans (const LwCsv *csv)
{
  gboolean has_start = lw_header_find_role (csv, LW_ROLE_START) >= 0;
  gboolean has_end = lw_header_find_role (csv, LW_ROLE_END) >= 0;

  return has_start + has_end + (lw_header_find_role (csv, LW_ROLE_SPEECH) >= 0) >= 2;
}

static gboolean
has_numbers_below (const LwCsv *csv)
{
  g_auto (LwCsv) below = { 0 };
  guint n_numbers = 0;

  if (csv->n_cells < 2 || holds_values (csv))
    return FALSE;

  lw_header_peek_values (csv, &below);
  for (guint cell = 0; cell < below.n_cells; cell++)
    n_numbers += is_number_like (below.cells[cell]) || lw_clock_accepts (below.cells[cell]);

  return n_numbers >= 2;
}

static gboolean
find_header (LwCsv *csv, LwInput *input)
{
  if (lw_csv_open (csv, input, has_known_names))
    return TRUE;

  lw_csv_clear (csv);
  return lw_csv_open (csv, input, has_numbers_below) && !is_header_of_spans (csv);
}

static gboolean
names_a_clock_and_a_shape (const LwCsv *csv)
{
  gboolean has_clock = FALSE, has_shape = FALSE;

  for (guint cell = 0; cell < csv->n_cells && !(has_clock && has_shape); cell++)
    {
      has_clock |= lw_role_is_clock (lw_heading_get_role (csv->cells[cell]));
      has_shape |= lw_heading_is_arkit (csv->cells[cell]);
    }

  return has_clock && has_shape;
}

LwSniff
lw_wide_sniff (LwInput *input)
{
  g_auto (LwCsv) csv = { 0 };

  if (!lw_csv_is_likely (input) || !find_header (&csv, input))
    return LW_SNIFF_NO;

  /* A row such as "0,nan" could otherwise pass for a cue. */
  return names_a_clock_and_a_shape (&csv) && !lw_wide_is_livelink_header (&csv) ? LW_SNIFF_YES
                                                                                : LW_SNIFF_MAYBE;
}

static gboolean
is_shape (const char *heading)
{
  return lw_arkit_from_name (heading) != LW_ARKIT_NONE
         || lw_viseme_from_name (heading) != LW_VISEME_UNKNOWN;
}

/* Row numbers and labels, such as the performer's name on every row, are not channels. */
static gboolean
is_channel (const LwTableReader *table, int cell, LwSpan first_value)
{
  LwRole role = table->roles[cell];

  if (role == LW_ROLE_FRAME || role == LW_ROLE_COUNTER || cell == table->face_cell
      || cell == table->found_cell)
    return FALSE;

  return (first_value.length > 0 && is_number_like (first_value))
         || is_shape (table->headings->pdata[cell]);
}

/* The first value in each column, since remarks are written on few rows. */
static LwSpan *
find_first_values (const LwTableReader *table)
{
  guint n_columns = table->headings->len;
  LwSpan *values = g_new0 (LwSpan, n_columns);
  g_auto (LwCsv) row = { 0 };
  guint n_found = 0;

  lw_csv_peek (&table->csv, &row);
  do
    for (guint cell = 0; cell < MIN (row.n_cells, n_columns); cell++)
      if (values[cell].length == 0 && !lw_value_is_missing (row.cells[cell]))
        {
          values[cell] = row.cells[cell];
          n_found++;
        }
  while (n_found < n_columns && lw_csv_next (&row));

  return values;
}

static gboolean
add_channel (Reader *self, guint cell, LwSpan first_value, guint line)
{
  LwTableReader *table = &self->table;
  const char *heading = table->headings->pdata[cell];

  if (!lw_frames_add_column (&table->take.frames, heading, line))
    return FALSE;

  lw_frames_state_measure (&table->take.frames, lw_value_has_percent_sign (first_value)
                                                  ? LW_MEASURE_FRACTION
                                                  : table->measures[cell]);
  g_array_append_val (self->cells, cell);
  if (is_shape (heading))
    g_array_append_val (self->shape_cells, cell);

  return TRUE;
}

static gboolean
choose_channels (Reader *self, guint line)
{
  LwTableReader *table = &self->table;
  g_autofree LwSpan *first = find_first_values (table);
  g_auto (LwNameList) ignored = { 0 };

  for (guint cell = 0; cell < table->headings->len; cell++)
    {
      const char *heading = table->headings->pdata[cell];

      if ((int) cell == table->time_cell || (int) cell == self->count_cell)
        continue;

      if (table->time_cell >= 0 && *heading != '\0'
          && g_ascii_strcasecmp (table->headings->pdata[table->time_cell], heading) == 0)
        return lw_input_fail (table->csv.input, line, _ ("duplicate channel: “%s” appears twice"),
                              heading);

      if (is_channel (table, cell, first[cell]))
        {
          if (!add_channel (self, cell, first[cell], line))
            return FALSE;
        }
      else if (*heading != '\0' || (cell > 0 && first[cell].length > 0))
        {
          lw_name_list_add (&ignored, heading);
        }
    }

  if (ignored.count > 0)
    lw_notes_add (table->csv.input->notes, _ ("columns that hold no curve are left out: %s"),
                  lw_name_list_finish (&ignored));

  return TRUE;
}

static gboolean
read_header (Reader *self, LwReading *reading)
{
  g_auto (LwCsv) csv = { 0 };
  guint line;

  if (!find_header (&csv, reading->input))
    return lw_input_fail (reading->input, 0,
                          _ ("there is no row of column names above the numbers"));

  reading->document->has_reversed_shifts = has_reversed_shifts (&csv);
  self->count_cell = find_count_cell (&csv);
  line = csv.line;

  return lw_table_reader_init (&self->table, reading, &csv) && choose_channels (self, line);
}

static gboolean
is_short_row (const LwTableReader *table)
{
  return table->csv.n_separators + 1 < table->headings->len;
}

/* A row with no values for the face, whatever it has for the picture's size and the like. */
static gboolean
is_lost_row (const Reader *self)
{
  const GArray *cells = self->shape_cells->len > 0 ? self->shape_cells : self->cells;
  const LwCsv *csv = &self->table.csv;

  if (lw_table_reader_says_lost (&self->table))
    return TRUE;

  for (guint i = 0; i < cells->len; i++)
    if (!lw_value_is_missing (lw_csv_get (csv, g_array_index (cells, guint, i))))
      return FALSE;

  /* A short last row may have been cut, unless it says that it is whole, as Live Link Face's do. */
  if (is_short_row (&self->table) && self->count_cell >= 0)
    return lw_value_is_no (lw_csv_get (csv, self->count_cell));

  return cells->len > 0 && (!is_short_row (&self->table) || g_ascii_isspace (csv->rest.data[-1]));
}

static gboolean
read_time (LwTableReader *table, double *time)
{
  LwTake *take = &table->take;

  *time = lw_take_count_frames (take);
  if (table->time_cell < 0)
    return TRUE;

  if (take->frames.n_frames > 0
      || !lw_span_is (lw_csv_get (&table->csv, table->time_cell), "NeutralPose"))
    return lw_table_reader_read_time (table, time);

  lw_notes_add (take->reading->input->notes, _ ("this is a neutral pose, not an animation"));
  take->reading->document->is_pose = TRUE;
  return lw_clock_read (&take->clock, lw_span ("0"), time);
}

static gboolean
fail_value (const LwTableReader *table, guint cell)
{
  g_autofree char *what =
    g_strdup_printf (_ ("a finite number for “%s”"), (const char *) table->headings->pdata[cell]);

  return lw_input_fail_expected (table->csv.input, table->csv.line, what,
                                 lw_csv_get (&table->csv, cell));
}

static gboolean
read_frame (Reader *self)
{
  LwTableReader *table = &self->table;
  const LwCsv *csv = &table->csv;
  double time;

  if (csv->n_cells > table->headings->len || is_short_row (table))
    return lw_table_reader_fail_width (table);
  if (!read_time (table, &time))
    return FALSE;

  lw_frames_add_frame (&table->take.frames, time, csv->line);
  for (guint column = 0; column < self->cells->len; column++)
    {
      guint cell = g_array_index (self->cells, guint, column);
      double value = lw_csv_get_value (csv, cell);

      if (!lw_value_is_sane (value) && !lw_value_is_missing (lw_csv_get (csv, cell)))
        return fail_value (table, cell);
      lw_frames_set (&table->take.frames, column, value);
    }

  return TRUE;
}

gboolean
lw_wide_read (LwReading *reading)
{
  g_auto (Reader) self = {
    .cells = g_array_new (FALSE, FALSE, sizeof (guint)),
    .shape_cells = g_array_new (FALSE, FALSE, sizeof (guint)),
  };
  LwTableReader *table = &self.table;
  const char *kept;

  if (!read_header (&self, reading))
    return FALSE;

  kept = table->csv.rest.data;
  while (lw_table_reader_next (table))
    {
      if (is_lost_row (&self))
        lw_take_skip_frame (&table->take, lw_csv_get (&table->csv, table->time_cell),
                            table->csv.line);
      else if (!read_frame (&self))
        return FALSE;

      /* No row is read twice, so the curves can grow into the room that the text leaves. */
      kept = lw_release_contents (kept, table->csv.rest.data - 1);
    }

  if (table->time_cell < 0)
    lw_notes_add_for (reading->input->notes, "time-column",
                      _ ("no time column was found, so each row is one frame"));

  return lw_take_finish (&table->take);
}
