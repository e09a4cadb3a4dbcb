/* Scaling, offsetting, smoothing, holding and bridging a range of a curve. */

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-smooth.h"
#include "edit/lw-curve-edit-private.h"
#include "model/lw-ease.h"

/* Where a scale or an offset applies at all, and where in full. */
typedef struct
{
  LwRange range;
  LwRange full;
} Ramps;

/* With one neighbour, its value holds; with none, the first does. */
void
_lw_curve_bridge (const LwChannel *channel, LwKeySpan span, float *values)
{
  gboolean has_after = span.end < channel->n_keys;
  gsize before = span.first > 0 ? span.first - 1 : has_after ? span.end : 0;
  gsize after = has_after && channel->keying != LW_KEYS_STEPPED ? span.end : before;
  double from = values[before];
  double slope =
    after == before ? 0 : (values[after] - from) / (channel->times[after] - channel->times[before]);

  for (gsize i = span.first; i < span.end; i++)
    values[i] = from + slope * (channel->times[i] - channel->times[before]);
}

static void
hold (const LwChannel *channel, LwKeySpan span, float *values)
{
  float held = values[span.first > 0 ? span.first - 1 : span.end < channel->n_keys ? span.end : 0];

  for (gsize i = span.first; i < span.end; i++)
    values[i] = held;
}

/* The frames around the range weigh in, so that it joins them. */
static void
smooth (const LwCurveJob *job, const LwChannel *channel, LwKeySpan span, float *values)
{
  const LwSmoother alone = { job->edit.amount, job->rate };
  gsize margin = channel->keying == LW_KEYS_SAMPLED
                   ? ceil (lw_smoother_get_reach (job->edit.amount) * lw_rate_get_fps (job->rate))
                   : 1;
  gsize first = span.first - MIN (span.first, margin);
  gsize end = MIN (span.end + margin, channel->n_keys);
  g_autofree float *wider = g_new (float, end - first);

  lw_smoother_run (job->edit.smoother != NULL ? job->edit.smoother : &alone, channel,
                   (LwKeySpan){ first, end }, wider);
  memcpy (values + span.first, wider + (span.first - first),
          (span.end - span.first) * sizeof (float));
}

/* Each takes whole frames, and at most half of the range. */
static Ramps
find_ramps (const LwCurveJob *job, LwRange range)
{
  double wanted = MIN (job->edit.falloff, (range.end - range.start) / 2);
  double length = lw_grid_round (LW_GRID (job->rate), wanted, LW_ROUND_DOWN);
  Ramps ramps = { range, range };

  if (job->channel->keying == LW_KEYS_STEPPED
      || (job->edit.op != LW_CURVE_SCALE && job->edit.op != LW_CURVE_OFFSET))
    return ramps;

  if (range.start > LW_SAME_TIME)
    ramps.full.start += length;
  if (range.end < job->duration - LW_SAME_TIME)
    ramps.full.end -= length;

  return ramps;
}

/* A ramp rises from the frame outside the range, so that every frame inside has a share. */
static double
get_share (const LwCurveJob *job, const Ramps *ramps, double time)
{
  double frame = lw_rate_get_time (job->rate, 1);
  double rise =
    (time - ramps->range.start + frame) / (ramps->full.start - ramps->range.start + frame);
  double fall = (ramps->range.end - time + frame) / (ramps->range.end - ramps->full.end + frame);

  return lw_ease (MIN (rise, fall));
}

/* Keys each frame of @ramp, if there is one, since a line could not bend there. */
static LwChannel *
key_ramp (const LwCurveJob *job, const LwChannel *channel, LwRange ramp)
{
  g_autoptr (GBytes) frames = NULL;
  g_autoptr (GBytes) times = NULL;
  g_autoptr (LwChannel) keyed = NULL;

  if (ramp.start == ramp.end)
    return lw_channel_ref (channel);

  frames = lw_mix_get_frame_times (LW_GRID (job->rate), ramp);
  times = lw_mix_merge_times (channel->time_bytes, frames);
  keyed = lw_mix_resample (channel, times);

  return lw_channel_new (channel->name, channel->kind, channel->keying, times, keyed->value_bytes);
}

static LwChannel *
change_span (const LwCurveJob *job, const LwChannel *channel, LwKeySpan span, const Ramps *ramps)
{
  LwCurveOp op = job->edit.op;
  double amount = job->edit.amount;
  float *values = _lw_curve_dup_values (channel);

  if (op == LW_CURVE_HOLD)
    hold (channel, span, values);
  else if (op == LW_CURVE_BRIDGE)
    _lw_curve_bridge (channel, span, values);
  else if (op == LW_CURVE_SMOOTH)
    smooth (job, channel, span, values);
  else
    for (gsize i = span.first; i < span.end; i++)
      {
        double share = get_share (job, ramps, channel->times[i]);

        values[i] = _lw_curve_limit (channel,
                                     op == LW_CURVE_SCALE ? values[i] * (1 - share + share * amount)
                                                          : values[i] + share * amount,
                                     values[i]);
      }

  return lw_channel_new_with_values (channel, values);
}

static void
add_on_curve (LwKeyBuffer *keys, const LwChannel *channel, double time)
{
  lw_key_buffer_add (keys, time, lw_channel_sample (channel, time));
}

static gboolean
has_key (const LwChannel *channel, double time)
{
  LwKeySpan span = lw_channel_find_keys (channel, (LwRange){ time, time });

  return span.first < span.end;
}

static double
get_frame_beside (const LwCurveJob *job, double time, int side)
{
  return lw_rate_get_time (
    job->rate, lw_rate_get_frame (job->rate, time, side < 0 ? LW_ROUND_UP : LW_ROUND_DOWN) + side);
}

/* The keys that stand for the range itself: its own, or one a frame, or only its two ends. */
static void
add_inside (LwKeyBuffer *keys, const LwCurveJob *job, LwRange range, LwKeySpan own)
{
  const LwChannel *channel = job->channel;
  gboolean keeps_own = job->edit.op == LW_CURVE_SCALE || job->edit.op == LW_CURVE_OFFSET;
  gint64 end = lw_rate_get_frame (job->rate, range.end, LW_ROUND_UP);

  if (!keeps_own || !has_key (channel, range.start))
    add_on_curve (keys, channel, range.start);

  if (keeps_own)
    lw_key_buffer_add_span (keys, channel, own, 0);
  else if (job->edit.op == LW_CURVE_SMOOTH)
    for (gint64 frame = lw_rate_get_frame (job->rate, range.start, LW_ROUND_DOWN) + 1; frame < end;
         frame++)
      add_on_curve (keys, channel, lw_rate_get_time (job->rate, frame));

  if (channel->keying == LW_KEYS_LINEAR && (!keeps_own || !has_key (channel, range.end)))
    add_on_curve (keys, channel, range.end);
}

/* Keys the curve so that the keys in @inside decide the range, and nothing beyond it. */
static LwChannel *
isolate (const LwCurveJob *job, LwRange range, LwKeySpan *inside)
{
  const LwChannel *channel = job->channel;
  gboolean is_stepped = channel->keying == LW_KEYS_STEPPED;
  gboolean goes_on = range.end < job->duration;
  double before = get_frame_beside (job, range.start, -1);
  double after = is_stepped ? range.end : MIN (get_frame_beside (job, range.end, 1), job->duration);
  LwKeySpan own = lw_channel_find_keys (channel, range);
  LwKeySpan near = lw_channel_find_keys (channel, (LwRange){ before, after });
  g_auto (LwKeyBuffer) keys = { 0 };

  if (is_stepped && goes_on && has_key (channel, range.end))
    own.end--;

  lw_key_buffer_add_span (&keys, channel, (LwKeySpan){ 0, own.first }, 0);
  if (before >= 0 && own.first == (is_stepped ? 0 : near.first))
    add_on_curve (&keys, channel, before);

  inside->first = keys.n_keys;
  add_inside (&keys, job, range, own);
  inside->end = keys.n_keys;

  if (goes_on && own.end == near.end)
    add_on_curve (&keys, channel, after);
  lw_key_buffer_add_span (&keys, channel, (LwKeySpan){ own.end, channel->n_keys }, 0);

  return lw_key_buffer_finish (&keys, channel->name, channel->kind, channel->keying);
}

LwChannel *
_lw_curve_edit_range (const LwCurveJob *job)
{
  const LwChannel *channel = job->channel;
  LwCurveOp op = job->edit.op;
  LwRange range = { MAX (job->edit.range.start, 0), MIN (job->edit.range.end, job->duration) };
  LwKeySpan span = lw_channel_find_keys (channel, range);
  Ramps ramps = find_ramps (job, range);
  LwCurveJob keyed = *job;
  g_autoptr (LwChannel) rising = NULL;
  g_autoptr (LwChannel) falling = NULL;
  g_autoptr (LwChannel) isolated = NULL;

  if (range.end < range.start || (channel->keying == LW_KEYS_STEPPED && range.end == range.start)
      || (op == LW_CURVE_SCALE && job->edit.amount == 1)
      || (op == LW_CURVE_OFFSET && job->edit.amount == 0)
      || (op == LW_CURVE_SMOOTH && job->edit.amount <= 0))
    return NULL;

  if (channel->keying == LW_KEYS_SAMPLED)
    return span.first < span.end ? change_span (job, channel, span, &ramps) : NULL;

  rising = key_ramp (job, channel, (LwRange){ range.start, ramps.full.start });
  falling = key_ramp (job, rising, (LwRange){ ramps.full.end, range.end });
  keyed.channel = falling;
  isolated = isolate (&keyed, range, &span);

  return change_span (job, isolated, span, &ramps);
}
