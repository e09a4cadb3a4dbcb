/* The CSV of Epic's Live Link Face app, written so that Unreal's importer reads it. */

#include <math.h>

#include "formats/capture/lw-rows.h"
#include "formats/capture/lw-wide-reader.h"
#include "io/lw-number.h"

/* Timecodes count sixtieths of a second, to a thousandth of one, whatever the rate of the rows. */
#define TICKS_PER_FRAME 1000
#define TICKS_PER_SECOND ((gint64) 60 * TICKS_PER_FRAME)

static LwSniff
sniff (LwInput *input)
{
  g_auto (LwCsv) csv = { 0 };

  return lw_csv_is_likely (input) && lw_csv_open (&csv, input, lw_wide_is_livelink_header)
           ? LW_SNIFF_YES
           : LW_SNIFF_NO;
}

/* Other columns ride along after the app's own, if their names need no quoting: Unreal has none. */
static gboolean
is_written (const LwChannel *channel)
{
  return channel->unit != LW_ARKIT_NONE
         || (g_ascii_isalpha (channel->name[0]) && strpbrk (channel->name, ",;|\"\t\r\n") == NULL);
}

static void
write_header (LwWriting *writing, LwRows *rows)
{
  const LwChannel *units[LW_ARKIT_N];

  lw_writing_get_units (writing, units);
  g_string_append (writing->out, "Timecode,BlendShapeCount");

  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    {
      const char *name = lw_arkit_get_name (unit);

      g_string_append_printf (writing->out, ",%c%s", g_ascii_toupper (*name), name + 1);
      lw_rows_add_column (rows, units[unit]);
    }

  for (guint i = 0; i < writing->track->channels->len; i++)
    {
      const LwChannel *channel = writing->track->channels->pdata[i];

      if (channel->unit == LW_ARKIT_NONE && is_written (channel))
        {
          g_string_append_printf (writing->out, ",%s", channel->name);
          lw_rows_add_column (rows, channel);
        }
    }

  g_string_append_c (writing->out, '\n');
}

typedef struct
{
  const LwRows *rows;
  double timecode;
} Table;

static gint64
get_ticks (const Table *table, double time)
{
  return llround ((table->timecode + time) * TICKS_PER_SECOND);
}

/* Unreal takes the base to be 30 unless it sees a frame field above that. */
static gboolean
shows_base (const Table *table, double time)
{
  return get_ticks (table, time) % TICKS_PER_SECOND > (gint64) 30 * TICKS_PER_FRAME;
}

static void
print_row_at (GString *out, const Table *table, gsize row, double time)
{
  const LwRows *rows = table->rows;
  gint64 ticks = get_ticks (table, time);
  int seconds = ticks / TICKS_PER_SECOND % 86400;
  int within = ticks % TICKS_PER_SECOND;

  g_string_append_printf (out, "%02d:%02d:%02d:%02d.%03d,%u", seconds / 3600, seconds / 60 % 60,
                          seconds % 60, within / TICKS_PER_FRAME, within % TICKS_PER_FRAME,
                          rows->columns->len);

  for (guint column = 0; column < rows->columns->len; column++)
    {
      g_string_append_c (out, ',');
      lw_number_append_fixed (out, lw_rows_get (rows, row, column), 10);
    }
  g_string_append_c (out, '\n');
}

static void
print_row (GString *out, gsize row, gconstpointer data)
{
  const Table *table = data;

  print_row_at (out, table, row, table->rows->times[row]);
}

static gboolean
write_livelink (LwWriting *writing, GError **error)
{
  g_auto (LwRows) rows = { 0 };
  Table table = { &rows, writing->track->timecode };
  gboolean has_shown_base = FALSE;

  lw_writing_note_words (writing);
  lw_writing_note_events (writing);
  lw_writing_note_left_out (writing, is_written);
  lw_rows_init (&rows, lw_writing_get_frame_times (writing), writing->track->rate);
  write_header (writing, &rows);
  if (!lw_rows_check_motion (&rows, LW_ARKIT_N, writing, error))
    return FALSE;

  lw_output_print (writing->output, rows.n_rows, rows.columns->len, print_row, &table);
  for (gsize row = 0; row < rows.n_rows && !has_shown_base; row++)
    has_shown_base = shows_base (&table, rows.times[row]);

  for (int held = 1; !has_shown_base; held++)
    {
      double time =
        rows.times[rows.n_rows - 1] + held * MIN (lw_rate_get_time (writing->track->rate, 1), 0.25);

      print_row_at (writing->out, &table, rows.n_rows - 1, time);
      has_shown_base = shows_base (&table, time);
      lw_notes_add (
        writing->notes,
        _ (
          "the last pose is held a moment longer, so that Unreal reads the timecodes at the right speed"));
    }

  return TRUE;
}

const LwFormat lw_format_livelink = {
  .id = "livelink",
  .label = N_ ("Live Link Face CSV"),
  .suffixes = { ".livelink.csv" },
  .group = LW_FORMAT_CURVES,
  .sniff = sniff,
  .read = lw_wide_read,
  .read_options = lw_table_read_options,
  .write = write_livelink,
  .usage = N_ (
    "In Unreal, switch on the Live Link Face Importer plugin and drag the file into the Content Browser."),
  .needs = { LW_PAYLOAD_FRAMES, .only_rig = "arkit", .takes_angles = TRUE,
             .reverses_shifts = TRUE },
  .bytes_per_key = 13,
  .min_columns = LW_ARKIT_N,
};
