#include "edit/lw-lost-frames.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "edit/lw-quaternion-part.h"

/* Spread evenly over each gap, since a phone's frames are not on the clip's own. */
static GBytes *
fill_times (const LwChannel *channel, LwRange range, double fps)
{
  GArray *times = g_array_sized_new (FALSE, FALSE, sizeof (double), channel->n_keys);
  gsize size;

  for (gsize i = 0; i < channel->n_keys; i++)
    {
      double gap = i + 1 < channel->n_keys ? channel->times[i + 1] - channel->times[i] : 0;
      gint64 n_steps = llround (gap * fps);

      g_array_append_val (times, channel->times[i]);
      for (gint64 step = 1; step < n_steps; step++)
        {
          double time = channel->times[i] + gap * step / n_steps;

          if (time >= range.start && time <= range.end)
            g_array_append_val (times, time);
        }
    }

  size = times->len * sizeof (double);
  return g_bytes_new_take (g_array_free (times, FALSE), size);
}

/* A quaternion holds, as its parts cannot be blended one by one. */
static LwChannel *
resample (const LwChannel *channel, GBytes *times)
{
  gsize n_frames = g_bytes_get_size (times) / sizeof (double);
  float *values = g_new (float, n_frames);
  g_autoptr (GBytes) bytes = g_bytes_new_take (values, n_frames * sizeof (float));
  g_autoptr (LwChannel) source =
    lw_channel_new (channel->name, channel->kind,
                    lw_channel_is_quaternion_part (channel) ? LW_KEYS_STEPPED : LW_KEYS_SAMPLED,
                    channel->time_bytes, channel->value_bytes);

  lw_channel_sample_many (source, g_bytes_get_data (times, NULL), n_frames, values);
  return lw_channel_new (channel->name, channel->kind, LW_KEYS_SAMPLED, times, bytes);
}

gboolean
lw_document_restore_frames (LwDocument *document, LwRange range)
{
  g_autoptr (GBytes) old = NULL;
  g_autoptr (GBytes) filled = NULL;
  gboolean is_changed = FALSE;

  for (guint i = 0; i < document->channels->len; i++)
    {
      const LwChannel *channel = document->channels->pdata[i];

      if (channel->keying != LW_KEYS_SAMPLED)
        continue;

      if (channel->time_bytes != old)
        {
          g_clear_pointer (&old, g_bytes_unref);
          g_clear_pointer (&filled, g_bytes_unref);
          old = g_bytes_ref (channel->time_bytes);
          filled = fill_times (channel, range, lw_rate_get_fps (document->rate));
        }
      if (g_bytes_get_size (filled) > g_bytes_get_size (old))
        {
          lw_channel_array_replace (document->channels, i, resample (channel, filled));
          is_changed = TRUE;
        }
    }

  return is_changed;
}
