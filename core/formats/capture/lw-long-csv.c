/* OpenFaceFX's long CSV: one row for each key, channel by channel. */

#include "bake/curves/lw-mix.h"
#include "formats/capture/lw-keyed.h"
#include "formats/capture/lw-rows.h"
#include "io/lw-csv.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

static gboolean
is_header (const LwCsv *csv)
{
  return lw_csv_find (csv, "time") >= 0 && lw_csv_find (csv, "channel") >= 0
         && lw_csv_find (csv, "value") >= 0;
}

static LwSniff
sniff (LwInput *input)
{
  g_auto (LwCsv) csv = { 0 };

  return lw_csv_is_likely (input) && lw_csv_open (&csv, input, is_header) ? LW_SNIFF_YES
                                                                          : LW_SNIFF_NO;
}

static gboolean
keys_are_on_frames (const GPtrArray *channels, LwRate rate)
{
  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      if (lw_times_get_frame_error (channel->times, channel->n_keys, 0, rate) > 0.00006)
        return FALSE;
    }

  return TRUE;
}

/* The file has no rate, but its keys usually show the frames that they were made on. */
static LwRate
infer_rate (const LwReading *reading)
{
  static const double rates[] = { 24,  25,  30,     48,    50,     60,    90,
                                  100, 120, 23.976, 29.97, 47.952, 59.94, 119.88 };

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++)
    if (keys_are_on_frames (reading->document->channels, lw_rate_from_fps (rates[i])))
      return lw_reading_assume_rate (reading, rates[i]);

  return lw_reading_assume_rate (reading, 60);
}

static gboolean
read_key (const LwCsv *csv, int time_column, int value_column, double *time, double *value)
{
  LwSpan time_cell = lw_csv_get (csv, time_column);
  LwSpan value_cell = lw_csv_get (csv, value_column);

  if (!lw_number_parse (time_cell, time))
    return lw_input_fail_expected (csv->input, csv->line, _ ("a time in seconds"), time_cell);

  return lw_number_parse_value (value_cell, value)
         || lw_input_fail_expected (csv->input, csv->line, _ ("a finite value"), value_cell);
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

  lw_input_note_title (csv->input, csv->title);
  if (csv->n_cells > 3)
    lw_notes_add (csv->input->notes, _ ("only the columns time, channel and value are read"));

  return TRUE;
}

static gboolean
read_long (LwReading *reading)
{
  LwInput *input = reading->input;
  g_auto (LwCsv) csv = { 0 };
  g_auto (LwKeyed) keyed = { 0 };
  g_autoptr (GError) error = NULL;
  int time_column, name_column, value_column;
  guint n_columns;

  if (!lw_csv_open (&csv, input, is_header))
    return lw_input_fail (input, 0,
                          _ ("there is no header with the columns time, channel and value"));

  time_column = lw_csv_find (&csv, "time");
  name_column = lw_csv_find (&csv, "channel");
  value_column = lw_csv_find (&csv, "value");
  n_columns = csv.n_cells;
  if (!check_header (&csv))
    return FALSE;

  lw_keyed_init (&keyed, input->notes);
  while (lw_csv_next (&csv))
    {
      g_autofree char *name = lw_csv_dup_text (&csv, name_column);
      LwKeyBuffer *keys;
      double time = 0, value = 0;

      if (csv.n_cells > n_columns)
        return lw_input_fail (input, csv.line,
                              _ ("the row has %u cells, but the header has %u columns"),
                              csv.n_cells, n_columns);
      if (!read_key (&csv, time_column, value_column, &time, &value))
        return FALSE;

      keys = lw_keyed_get (&keyed, name, &error);
      if (keys == NULL || !lw_keyed_add_key (&keyed, keys, time, value, &error))
        return lw_input_fail_with (input, csv.line, error);
    }
  if (keyed.names->len == 0)
    return lw_input_fail (input, 0, _ ("there are no keys"));

  lw_keyed_finish (&keyed, reading);
  reading->document->rate = infer_rate (reading);

  return TRUE;
}

static gboolean
write_long (LwWriting *writing, GError **error)
{
  const LwTrack *track = writing->track;
  GString *out = writing->out;

  if (!lw_check_column_count (track->channels->len, error))
    return FALSE;

  lw_writing_note_words (writing);
  lw_writing_note_events (writing);
  g_string_append (out, "time,channel,value\n");

  for (guint i = 0; i < track->channels->len; i++)
    {
      g_autoptr (LwChannel) channel =
        lw_stepped_to_pairs (track->channels->pdata[i], LW_GRID (track->rate));
      g_autoptr (GString) middle = g_string_new (",");

      lw_csv_append_text (middle, lw_channel_get_portable_name (channel));
      g_string_append_c (middle, ',');

      for (gsize key = 0; key < channel->n_keys && lw_output_flush (writing->output); key++)
        {
          lw_number_append_fixed (out, channel->times[key], 4);
          g_string_append_len (out, middle->str, middle->len);
          lw_number_append_fixed (out, channel->values[key], 4);
          g_string_append_c (out, '\n');
        }
    }

  return TRUE;
}

const LwFormat lw_format_long_csv = {
  .id = "long-csv",
  .label = N_ ("Long CSV (a row a key)"),
  .suffixes = { ".csv" },
  .group = LW_FORMAT_CURVES,
  .sniff = sniff,
  .read = read_long,
  .write = write_long,
  .usage =
    N_ ("For scripts and OpenFaceFX: rows of time, channel and value, joined by straight lines."),
  .needs = { LW_PAYLOAD_KEYS, .precision = LW_TIMES_4_DECIMALS, .follows_openfacefx = TRUE },
  .bytes_per_key = 16,
};
