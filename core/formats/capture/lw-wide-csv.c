/* A table with a time column and one column for each channel. */

#include "formats/capture/lw-rows.h"
#include "formats/capture/lw-wide-reader.h"
#include "io/lw-number.h"

static void
print_row (GString *out, gsize row, gconstpointer data)
{
  const LwRows *rows = data;

  lw_number_append (out, rows->times[row], 6);
  for (guint column = 0; column < rows->columns->len; column++)
    {
      g_string_append_c (out, ',');
      lw_number_append (out, lw_rows_get (rows, row, column), 6);
    }
  g_string_append_c (out, '\n');
}

static gboolean
check_names (const GPtrArray *channels, GError **error)
{
  for (guint i = 0; i < channels->len; i++)
    {
      const char *name = lw_channel_get_portable_name (channels->pdata[i]);

      if (lw_span_is (lw_span (name), "time"))
        return lw_fail (error, LW_ERROR_UNSUPPORTED,
                        _ ("the curve “%s” has the name of the time column; rename it"), name);
    }

  return TRUE;
}

static gboolean
write_wide (LwWriting *writing, GError **error)
{
  const GPtrArray *channels = writing->track->channels;
  GString *out = writing->out;
  g_auto (LwRows) rows = { 0 };

  if (!lw_check_column_count (channels->len, error) || !check_names (channels, error))
    return FALSE;

  lw_writing_note_words (writing);
  lw_writing_note_events (writing);
  lw_rows_init (&rows, lw_writing_get_frame_times (writing), writing->track->rate);

  /* The unit is in the heading wherever the steps alone could be misread as frames. */
  g_string_append (out,
                   lw_times_get_median_step (rows.times, rows.n_rows) < 1 ? "time" : "time (s)");
  for (guint i = 0; i < channels->len; i++)
    {
      g_string_append_c (out, ',');
      lw_csv_append_text (out, lw_channel_get_portable_name (channels->pdata[i]));
      lw_rows_add_column (&rows, channels->pdata[i]);
    }
  g_string_append_c (out, '\n');

  lw_output_print (writing->output, rows.n_rows, channels->len, print_row, &rows);
  return TRUE;
}

const LwFormat lw_format_wide_csv = {
  .id = "wide-csv",
  .label = N_ ("Wide CSV (a row a frame)"),
  .suffixes = { ".wide.csv" },
  .group = LW_FORMAT_CURVES,
  .sniff = lw_wide_sniff,
  .read = lw_wide_read,
  .read_options = lw_table_read_options,
  .write = write_wide,
  .usage = N_ (
    "For spreadsheets and scripts: seconds in the first column, then one column for each channel."),
  .needs = { LW_PAYLOAD_FRAMES, .follows_openfacefx = TRUE },
  .bytes_per_key = 2,
};
