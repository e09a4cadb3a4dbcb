#include "edit/lw-crossfade.h"
#include "model/lw-ease.h"

LwCrossfade
lw_crossfade_make (LwRange range, double shift, LwRate rate, double seconds, LwRange extent)
{
  double half_frame = lw_rate_get_time (rate, 0.5);
  gboolean follows = range.start > extent.start + half_frame;
  gboolean goes_on = range.end < extent.end - half_frame;
  double fade =
    lw_grid_round (LW_GRID (rate), MIN (seconds, (range.end - range.start) / 3), LW_ROUND_DOWN);

  return (LwCrossfade){ range, shift, rate, follows ? fade : 0, goes_on ? fade : 0, goes_on };
}

/* A smoothstep, which is 0 on the frames beside the range. */
static double
get_share (const LwCrossfade *self, double time)
{
  double frame = lw_rate_get_time (self->rate, 1);
  double in = (MAX (time - self->range.start, 0) + frame) / (self->in + frame);
  double out = (MAX (self->range.end - time, 0) + frame) / (self->out + frame);

  return lw_ease (MIN (in, out));
}

static LwChannel *
blend_frames (const LwCrossfade *self, const LwChannel *channel, const LwChannel *other)
{
  LwKeySpan span = lw_channel_find_keys (channel, self->range);
  gsize count = span.end - span.first;
  g_autofree double *times = g_new (double, count);
  float *values = g_memdup2 (channel->values, channel->n_keys * sizeof (float));

  for (gsize i = 0; i < count; i++)
    times[i] = channel->times[span.first + i] - self->shift;
  lw_channel_sample_many (other, times, count, values + span.first);

  for (gsize i = span.first; i < span.end; i++)
    {
      double share = get_share (self, channel->times[i]);

      values[i] = share * values[i] + (1 - share) * channel->values[i];
    }

  return lw_channel_new_with_values (channel, values);
}

static LwChannel *
blend_keys (const LwCrossfade *self, const LwChannel *channel, const LwChannel *other)
{
  gboolean is_stepped = channel->keying == LW_KEYS_STEPPED;
  gint64 first = lw_rate_get_frame (self->rate, self->range.start, LW_ROUND_UP);
  gint64 last = lw_rate_get_frame (self->rate, self->range.end, LW_ROUND_DOWN);
  double before = lw_rate_get_time (self->rate, first - 1);
  double after = lw_rate_get_time (self->rate, last + 1);
  LwKeySpan replaced = lw_channel_find_keys (channel, (LwRange){ before, after });
  g_auto (LwKeyBuffer) keys = { 0 };

  lw_key_buffer_add_span (&keys, channel, (LwKeySpan){ 0, replaced.first }, 0);
  if (first > 0)
    lw_key_buffer_add (&keys, before, lw_channel_sample (channel, before));

  for (gint64 frame = first; frame <= last; frame++)
    {
      double time = lw_rate_get_time (self->rate, frame);
      double share = is_stepped ? 1 : get_share (self, time);
      float value = share * lw_channel_sample (other, time - self->shift)
                    + (1 - share) * lw_channel_sample (channel, time);

      if (!is_stepped || keys.n_keys == 0 || keys.values[keys.n_keys - 1] != value)
        lw_key_buffer_add (&keys, time, value);
    }

  if (self->goes_on || keys.n_keys == 0)
    lw_key_buffer_add (&keys, after, lw_channel_sample (channel, after));
  lw_key_buffer_add_span (&keys, channel, (LwKeySpan){ replaced.end, channel->n_keys }, 0);

  return lw_key_buffer_finish (&keys, channel->name, channel->kind, channel->keying);
}

LwChannel *
lw_crossfade_apply (const LwCrossfade *self, const LwChannel *channel, const LwChannel *other)
{
  return channel->keying == LW_KEYS_SAMPLED ? blend_frames (self, channel, other)
                                            : blend_keys (self, channel, other);
}
