/* The blendshape export of NVIDIA's Audio2Face: a matrix of weights at a fixed rate. */

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "formats/capture/lw-json-frames.h"
#include "formats/capture/lw-rows.h"
#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "model/lw-i18n.h"

static LwSniff
sniff (LwInput *input)
{
  return lw_json_root_has (input, "facsNames") || lw_json_root_has (input, "weightMat")
           ? LW_SNIFF_YES
           : LW_SNIFF_NO;
}

static gboolean
is_written (const LwChannel *channel)
{
  return channel->kind == LW_CHANNEL_WEIGHT;
}

/* Rows have no times of their own, so a capture's can be used only if they are evenly spaced. */
static GBytes *
get_even_times (const LwWriting *writing)
{
  g_autoptr (GBytes) bytes = lw_writing_get_frame_times (writing);
  const double *times = g_bytes_get_data (bytes, NULL);
  const LwTrack *track = writing->track;

  for (gsize i = 0; i < g_bytes_get_size (bytes) / sizeof (double); i++)
    if (fabs (times[i] * lw_rate_get_fps (track->rate) - i) > 0.75)
      {
        lw_notes_add (
          writing->notes,
          _ ("the source’s frames are unevenly spaced, so they are resampled at %g fps"),
          lw_rate_get_fps (track->rate));
        return lw_mix_get_frame_times (LW_GRID (track->rate), (LwRange){ 0, track->duration });
      }

  return g_steal_pointer (&bytes);
}

/* ARKit's 52 in Audio2Face's order, then any other weights. A source with none of the 52, such as
 * Audio2Face's older rig, keeps just its own. */
static void
choose_columns (const LwWriting *writing, LwRows *rows, GPtrArray *names)
{
  const GPtrArray *channels = writing->track->channels;
  const LwChannel *units[LW_ARKIT_N];
  gboolean is_arkit = channels->len == 0;

  lw_writing_get_units (writing, units);
  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    is_arkit |= units[unit] != NULL;

  for (guint i = 0; i < LW_ARKIT_N_WEIGHTS && is_arkit; i++)
    {
      lw_rows_add_column (rows, units[lw_arkit_from_enum_order (i)]);
      g_ptr_array_add (names, (gpointer) lw_arkit_get_name (lw_arkit_from_enum_order (i)));
    }

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      if (channel->unit == LW_ARKIT_NONE && is_written (channel))
        {
          lw_rows_add_column (rows, channel);
          g_ptr_array_add (names, channel->name);
        }
    }
}

static void
put_row (LwJsonWriter *json, gsize row, gconstpointer data)
{
  const LwRows *rows = data;

  lw_json_begin_inline (json, NULL, '[');
  for (guint column = 0; column < rows->columns->len; column++)
    lw_json_put_number (json, NULL, lw_rows_get (rows, row, column), 7);
  lw_json_end (json, ']');
}

static gboolean
write_audio2face (LwWriting *writing, GError **error)
{
  g_autofree char *sound = lw_writing_dup_sound_name (writing);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  LwRate rate = writing->track->rate;
  LwJsonWriter json = { writing->out };
  g_auto (LwRows) rows = { 0 };

  lw_writing_note_words (writing);
  lw_writing_note_events (writing);
  lw_writing_note_left_out (writing, is_written);
  lw_rows_init (&rows, get_even_times (writing), writing->track->rate);
  choose_columns (writing, &rows, names);
  if (!lw_check_column_count (names->len, error)
      || !lw_rows_check_motion (&rows, names->len, writing, error))
    return FALSE;

  lw_json_begin (&json, NULL, '{');
  if (rate.denominator == 1)
    lw_json_put_integer (&json, "exportFps", rate.numerator);
  else
    lw_json_put_number (&json, "exportFps", lw_rate_get_fps (rate), 4);
  lw_json_put_string (&json, "trackPath", sound);
  lw_json_put_integer (&json, "numPoses", names->len);
  lw_json_put_integer (&json, "numFrames", rows.n_rows);

  lw_json_begin (&json, "facsNames", '[');
  for (guint i = 0; i < names->len; i++)
    lw_json_put_string (&json, NULL, names->pdata[i]);
  lw_json_end (&json, ']');

  lw_json_begin (&json, "weightMat", '[');
  lw_json_put_elements (&json, writing->output, rows.n_rows, names->len, put_row, &rows);
  lw_json_end (&json, ']');
  lw_json_end (&json, '}');

  return TRUE;
}

static const LwOption write_options[] = { LW_OPTION_SOUND, { 0 } };

const LwFormat lw_format_audio2face = {
  .id = "audio2face",
  .label = N_ ("Audio2Face JSON"),
  .suffixes = { ".a2f.json" },
  .group = LW_FORMAT_CURVES,
  .sniff = sniff,
  .read = lw_json_frames_read,
  .read_options = lw_json_frames_read_options,
  .write = write_audio2face,
  .write_options = write_options,
  .usage = N_ ("For any importer of Audio2Face’s blendshape export, such as Faceit in Blender."),
  .needs = { LW_PAYLOAD_FRAMES, .only_rig = "arkit" },
  .bytes_per_key = 5,
  .min_columns = LW_ARKIT_N_WEIGHTS,
};
