#include "edit/lw-frame-edit.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "edit/lw-quaternion-part.h"
#include "model/lw-limits.h"

typedef GBytes *(*TimesFunc) (const LwChannel *channel, LwRange range, double fps);

static GBytes *
take_times (GArray *times)
{
  gsize size = times->len * sizeof (double);

  return g_bytes_new_take (g_array_free (times, FALSE), size);
}

/* Spread evenly over each gap, since a phone's frames are not on the clip's own. */
static GBytes *
fill_times (const LwChannel *channel, LwRange range, double fps)
{
  GArray *times = g_array_sized_new (FALSE, FALSE, sizeof (double), channel->n_keys);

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

  return take_times (times);
}

static GBytes *
extend_times (const LwChannel *channel, LwRange range, double fps)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (double));
  double last = channel->times[channel->n_keys - 1];
  gint64 n_steps = llround ((range.end - last) * fps);

  g_array_append_vals (times, channel->times, channel->n_keys);
  for (gint64 step = 1; step <= n_steps; step++)
    {
      double time = last + (double) step / fps;

      if (time <= LW_MAX_SECONDS)
        g_array_append_val (times, time);
    }

  return take_times (times);
}

static GBytes *
prepend_times (const LwChannel *channel, LwRange range, double fps)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (double));
  double room = channel->times[0] - MAX (range.start, 0);

  for (gint64 step = floor ((room + LW_SAME_TIME) * fps); step > 0; step--)
    {
      double time = MAX (channel->times[0] - (double) step / fps, 0);

      g_array_append_val (times, time);
    }
  g_array_append_vals (times, channel->times, channel->n_keys);

  return take_times (times);
}

/* A quaternion holds, as its parts cannot be blended one by one. */
static LwChannel *
resample (const LwChannel *channel, GBytes *times)
{
  g_autoptr (LwChannel) source =
    lw_channel_new (channel->name, channel->kind,
                    lw_channel_is_quaternion_part (channel) ? LW_KEYS_STEPPED : LW_KEYS_SAMPLED,
                    channel->time_bytes, channel->value_bytes);

  return lw_mix_resample (source, times);
}

static gboolean
add_frames (LwDocument *document, TimesFunc make_times, LwRange range)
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
          filled = make_times (channel, range, lw_rate_get_fps (document->rate));
        }
      if (g_bytes_get_size (filled) > g_bytes_get_size (old))
        {
          lw_channel_array_replace (document->channels, i, resample (channel, filled));
          is_changed = TRUE;
        }
    }

  return is_changed;
}

gboolean
lw_document_restore_frames (LwDocument *document, LwRange range)
{
  return add_frames (document, fill_times, range);
}

gboolean
lw_document_begin_earlier (LwDocument *document, double start)
{
  return add_frames (document, prepend_times, (LwRange){ start, start });
}

gboolean
lw_document_lengthen (LwDocument *document, double end)
{
  double old_duration = document->duration;
  gboolean has_new_frames;

  end = MIN (end, LW_MAX_SECONDS);
  has_new_frames = add_frames (document, extend_times, (LwRange){ 0, end });

  if (end > document->duration + LW_SAME_TIME)
    document->duration = end;
  for (guint i = 0; has_new_frames && i < document->channels->len; i++)
    {
      const LwChannel *channel = document->channels->pdata[i];

      document->duration = MAX (document->duration, channel->times[channel->n_keys - 1]);
    }
  document->is_pose &= !has_new_frames;

  return has_new_frames || document->duration > old_duration;
}
