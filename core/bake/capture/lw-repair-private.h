#pragma once

#include "bake/curves/lw-mix.h"
#include "model/lw-mark.h"
#include "model/lw-ranges.h"

/* The parts of Repair. Each changes only curves with a key on every frame, and adds its @marks. */

/* @frames are those of the export, if the curves will be resampled, and otherwise have no rate. */
void _lw_close_blinks (GPtrArray *channels, LwGrid frames, GArray *marks);
void _lw_seal_lips (GPtrArray *channels, const LwRanges *sounds, LwGrid frames, GArray *marks);
void _lw_remove_spikes (GPtrArray *channels, LwRate rate, GArray *marks);

/* The index of the curve for @unit if it has a key on every frame, or -1. */
static inline int
_lw_find_captured (const GPtrArray *channels, LwArkit unit)
{
  int index = lw_channel_array_find (channels, lw_arkit_get_name (unit));

  return index >= 0 && ((const LwChannel *) channels->pdata[index])->keying == LW_KEYS_SAMPLED
           ? index
           : -1;
}

/* The keys that must be shut for a closure at @key to show in full on one of @frames. */
static inline LwKeySpan
_lw_find_held_keys (const LwChannel *clock, gsize key, LwGrid frames)
{
  double time = clock->times[key];
  double frame =
    lw_rate_is_set (frames.rate) ? lw_grid_round (frames, time, LW_ROUND_NEAREST) : time;
  LwKeySpan held = { key, key + 1 };

  while (held.first > 0 && clock->times[held.first] > frame + LW_SAME_TIME)
    held.first--;
  while (held.end < clock->n_keys && clock->times[held.end - 1] < frame - LW_SAME_TIME)
    held.end++;

  return held;
}

/* A copy of @channel's values at the keys of @clock. */
static inline float *
_lw_dup_values_at (const LwChannel *channel, const LwChannel *clock)
{
  float *values = g_new (float, clock->n_keys);

  lw_channel_sample_many (channel, clock->times, clock->n_keys, values);
  return values;
}

/* Gives the curve at @index the keys of @clock, with the @values that it takes. */
static inline void
_lw_replace_values (GPtrArray *channels, int index, const LwChannel *clock, float *values)
{
  const LwChannel *old = channels->pdata[index];
  g_autoptr (GBytes) bytes = g_bytes_new_take (values, clock->n_keys * sizeof *values);

  lw_channel_array_replace (
    channels, index, lw_channel_new (old->name, old->kind, old->keying, clock->time_bytes, bytes));
}
