/* A table with a time column and one column for each channel. */

#include "bake/curves/lw-remap.h"
#include "formats/capture/lw-headings.h"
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

/* Whether a column of that name would be read as the clock, or as saying whose row it is. */
static gboolean
is_reserved (LwSpan name)
{
  LwRole role = lw_heading_get_role (name);

  return role == LW_ROLE_TIMECODE || role == LW_ROLE_TIMESTAMP || role == LW_ROLE_FRAME
         || role == LW_ROLE_FACE || role == LW_ROLE_FOUND || role == LW_ROLE_COUNTER
         || lw_span_is (name, "time") || lw_span_is (name, "time (s)");
}

static void
append_heading (const LwWriting *writing, const char *name)
{
  g_autoptr (GString) heading = g_string_new (name);

  if (is_reserved (lw_span (name)))
    {
      do
        g_string_append (heading, "_curve");
      while (lw_remap_find_source (writing->track->channels, heading->str) >= 0);

      lw_notes_add (writing->notes, _ ("the curve “%s” is written as “%s”, so that it reads back"),
                    name, heading->str);
    }

  lw_csv_append_text (writing->out, heading->str);
}

static gboolean
write_wide (LwWriting *writing, GError **error)
{
  const GPtrArray *channels = writing->track->channels;
  GString *out = writing->out;
  g_auto (LwRows) rows = { 0 };

  if (!lw_check_column_count (channels->len, error))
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
      append_heading (writing, lw_channel_get_portable_name (channels->pdata[i]));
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
