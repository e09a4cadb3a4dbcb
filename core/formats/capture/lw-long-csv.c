/* OpenFaceFX's long CSV: one row for each key, channel by channel. */

#include "bake/curves/lw-mix.h"
#include "formats/capture/lw-long-reader.h"
#include "formats/capture/lw-rows.h"
#include "io/lw-csv.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

typedef struct
{
  const LwChannel *channel;
  const GString *middle; /* its name between commas */
} Rows;

static void
print_row (GString *out, gsize key, gconstpointer data)
{
  const Rows *rows = data;

  lw_number_append_fixed (out, rows->channel->times[key], 4);
  g_string_append_len (out, rows->middle->str, (gssize) rows->middle->len);
  lw_number_append_fixed (out, rows->channel->values[key], 4);
  g_string_append_c (out, '\n');
}

static gboolean
write_long (LwWriting *writing, GError **error)
{
  const LwTrack *track = writing->track;

  if (!lw_check_column_count (track->channels->len, error))
    return FALSE;

  lw_writing_note_words (writing);
  lw_writing_note_events (writing);
  g_string_append (writing->out, "time,channel,value\n");

  for (guint i = 0; i < track->channels->len; i++)
    {
      g_autoptr (LwChannel) channel =
        lw_stepped_to_pairs (track->channels->pdata[i], LW_GRID (track->rate));
      g_autoptr (GString) middle = g_string_new (",");

      lw_csv_append_text (middle, lw_channel_get_portable_name (channel));
      g_string_append_c (middle, ',');
      lw_output_print (writing->output, channel->n_keys, 3, print_row, &(Rows){ channel, middle });
    }

  return TRUE;
}

const LwFormat lw_format_long_csv = {
  .id = "long-csv",
  .label = N_ ("Long CSV (a row a key)"),
  .suffixes = { ".csv" },
  .group = LW_FORMAT_CURVES,
  .sniff = lw_long_sniff,
  .read = lw_long_read,
  .read_options = lw_table_read_options,
  .write = write_long,
  .usage =
    N_ ("For scripts and OpenFaceFX: rows of time, channel and value, joined by straight lines."),
  .needs = { LW_PAYLOAD_KEYS, .precision = LW_TIMES_4_DECIMALS, .follows_openfacefx = TRUE },
  .bytes_per_key = 16,
};
