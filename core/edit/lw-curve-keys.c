/* Adding, moving, deleting and pasting keys. */

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "edit/lw-crossfade.h"
#include "edit/lw-curve-edit-private.h"
#include "model/lw-ease.h"

/* Puts @keys, @shift seconds later, in place of those of @channel that they cover. */
static LwChannel *
overlay (const LwChannel *channel, const LwChannel *keys, LwKeySpan span, double shift)
{
  LwKeySpan covered = lw_channel_find_keys (
    channel, (LwRange){ keys->times[span.first] + shift, keys->times[span.end - 1] + shift });
  g_auto (LwKeyBuffer) all = { 0 };

  lw_key_buffer_add_span (&all, channel, (LwKeySpan){ 0, covered.first }, 0);
  lw_key_buffer_add_span (&all, keys, span, shift);
  lw_key_buffer_add_span (&all, channel, (LwKeySpan){ covered.end, channel->n_keys }, 0);

  return lw_key_buffer_finish (&all, channel->name, channel->kind, channel->keying);
}

static LwChannel *
change_values (const LwChannel *channel, LwKeySpan span, double gain, double offset)
{
  float *values = _lw_curve_dup_values (channel);

  for (gsize i = span.first; i < span.end; i++)
    values[i] = _lw_curve_limit (channel, gain * values[i] + offset, values[i]);

  return lw_channel_new_with_values (channel, values);
}

/* The frames within @falloff of @span rise too, by less and less. */
static LwChannel *
raise_frames (const LwChannel *channel, LwKeySpan span, double amount, double falloff)
{
  LwRange top = { channel->times[span.first], channel->times[span.end - 1] };
  LwKeySpan bump =
    lw_channel_find_keys (channel, (LwRange){ top.start - falloff, top.end + falloff });
  float *values = _lw_curve_dup_values (channel);

  for (gsize i = bump.first; i < bump.end; i++)
    {
      double distance = MAX (top.start - channel->times[i], channel->times[i] - top.end);

      values[i] =
        _lw_curve_limit (channel, values[i] + amount * lw_ease (1 - distance / falloff), values[i]);
    }

  return lw_channel_new_with_values (channel, values);
}

static LwChannel *
add_key (const LwCurveJob *job)
{
  const LwChannel *channel = job->channel;
  double time = CLAMP (job->edit.range.start, 0, job->duration);
  gsize nearest = lw_channel_find_nearest_key (channel, time);
  double old = lw_channel_sample (channel, time);
  double value = job->edit.amount;
  g_auto (LwKeyBuffer) buffer = { 0 };
  g_autoptr (LwChannel) key = NULL;

  if (channel->keying == LW_KEYS_SAMPLED)
    return isnan (value) ? NULL
                         : change_values (channel, (LwKeySpan){ nearest, nearest + 1 }, 0, value);

  lw_key_buffer_add (&buffer, time, isnan (value) ? old : _lw_curve_limit (channel, value, old));
  key = lw_key_buffer_finish (&buffer, channel->name, channel->kind, channel->keying);

  return overlay (channel, key, (LwKeySpan){ 0, 1 }, 0);
}

static LwChannel *
delete_keys (const LwChannel *channel, LwKeySpan span)
{
  g_auto (LwKeyBuffer) kept = { 0 };

  if (channel->keying == LW_KEYS_SAMPLED)
    {
      float *values = _lw_curve_dup_values (channel);

      _lw_curve_bridge (channel, span, values);
      return lw_channel_new_with_values (channel, values);
    }

  lw_key_buffer_add_span (
    &kept, channel, (LwKeySpan){ 0, span.end - span.first == channel->n_keys ? 1 : span.first }, 0);
  lw_key_buffer_add_span (&kept, channel, (LwKeySpan){ span.end, channel->n_keys }, 0);

  return lw_key_buffer_finish (&kept, channel->name, channel->kind, channel->keying);
}

/* The values move by whole frames, and the frames that they leave are bridged. */
static LwChannel *
slide_frames (const LwChannel *channel, LwKeySpan span, double shift)
{
  gsize count = span.end - span.first;
  gsize nearest = lw_channel_find_nearest_key (channel, channel->times[span.first] + shift);
  gsize first = MIN (nearest, channel->n_keys - count);
  LwKeySpan vacated = first > span.first ? (LwKeySpan){ span.first, MIN (first, span.end) }
                                         : (LwKeySpan){ MAX (first + count, span.first), span.end };
  float *values = _lw_curve_dup_values (channel);

  memcpy (values + first, channel->values + span.first, count * sizeof (float));
  _lw_curve_bridge (channel, vacated, values);

  return lw_channel_new_with_values (channel, values);
}

static LwChannel *
move_keys (const LwCurveJob *job, LwKeySpan span)
{
  const LwChannel *channel = job->channel;
  double shift = CLAMP (job->edit.shift, MIN (0, -channel->times[span.first]),
                        MAX (0, job->duration - channel->times[span.end - 1]));
  g_autoptr (LwChannel) raised =
    channel->keying == LW_KEYS_SAMPLED && job->edit.falloff > 0
      ? raise_frames (channel, span, job->edit.amount, job->edit.falloff)
      : change_values (channel, span, 1, job->edit.amount);
  g_autoptr (LwChannel) rest = NULL;
  g_auto (LwKeyBuffer) all = { 0 };

  if (shift == 0)
    return g_steal_pointer (&raised);
  if (channel->keying == LW_KEYS_SAMPLED)
    return slide_frames (raised, span, shift);

  if (span.end - span.first == channel->n_keys)
    {
      lw_key_buffer_add_span (&all, raised, span, shift);
      return lw_key_buffer_finish (&all, channel->name, channel->kind, channel->keying);
    }

  rest = delete_keys (channel, span);
  return overlay (rest, raised, span, shift);
}

static LwChannel *
paste_frames (const LwCurveJob *job, const LwChannel *clip, LwKeySpan span)
{
  const LwChannel *channel = job->channel;
  LwRange from = { clip->times[span.first], clip->times[span.end - 1] };
  gsize first = lw_channel_find_nearest_key (channel, from.start + job->edit.shift);
  double shift = channel->times[first] - from.start;
  gsize last = lw_channel_find_nearest_key (channel, from.end + shift);
  LwCrossfade fade = lw_crossfade_make (
    (LwRange){ channel->times[first], channel->times[last] }, shift, job->rate,
    LW_DEFAULT_CROSSFADE, (LwRange){ channel->times[0], channel->times[channel->n_keys - 1] });
  g_autoptr (LwChannel) copied = lw_channel_new_slice (clip, from);

  return lw_crossfade_apply (&fade, channel, copied);
}

/* The copied curve that goes into @channel, or %NULL. */
static const LwChannel *
find_copied (const LwChannel *channel, const LwCurveEdit *edit)
{
  int index = edit->clip->len == 1 ? 0 : lw_channel_array_find (edit->clip, channel->name);

  return index >= 0 ? edit->clip->pdata[index] : NULL;
}

double
_lw_curve_find_paste_end (const LwChannel *channel, const LwCurveEdit *edit)
{
  const LwChannel *clip = find_copied (channel, edit);
  LwKeySpan span = clip != NULL ? lw_channel_find_keys (clip, edit->range) : (LwKeySpan){ 0 };

  return span.first < span.end ? clip->times[span.end - 1] + edit->shift : 0;
}

static LwChannel *
paste_keys (const LwCurveJob *job)
{
  const LwCurveEdit *edit = &job->edit;
  LwRange fitting = { MAX (edit->range.start, -edit->shift),
                      MIN (edit->range.end, job->duration - edit->shift) };
  const LwChannel *clip = find_copied (job->channel, edit);
  LwKeySpan span;

  if (clip == NULL)
    return NULL;

  span = lw_channel_find_keys (clip, fitting);
  if (span.first >= span.end)
    return NULL;

  return job->channel->keying == LW_KEYS_SAMPLED
           ? paste_frames (job, clip, span)
           : overlay (job->channel, clip, span, MAX (edit->shift, -clip->times[span.first]));
}

LwChannel *
_lw_curve_edit_keys (const LwCurveJob *job)
{
  LwKeySpan span = lw_channel_find_keys (job->channel, job->edit.range);

  if (job->edit.op == LW_CURVE_ADD)
    return add_key (job);
  if (job->edit.op == LW_CURVE_PASTE)
    return paste_keys (job);
  if (span.first >= span.end)
    return NULL;
  if (job->edit.op == LW_CURVE_SET)
    return change_values (job->channel, span, 0, job->edit.amount);

  return job->edit.op == LW_CURVE_MOVE ? move_keys (job, span) : delete_keys (job->channel, span);
}
