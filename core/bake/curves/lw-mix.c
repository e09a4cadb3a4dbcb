#include "bake/curves/lw-mix.h"

LwChannel *
lw_stepped_to_pairs (const LwChannel *channel, LwGrid grid)
{
  g_auto (LwKeyBuffer) pairs = { 0 };
  float held = 0;

  if (channel->keying != LW_KEYS_STEPPED)
    return lw_channel_ref (channel);

  for (gsize i = 0; i < channel->n_keys; i++)
    {
      gint64 frame = lw_grid_get_frame (grid, channel->times[i], LW_ROUND_NEAREST);
      gboolean is_last = i + 1 == channel->n_keys;
      gboolean switches = pairs.n_keys > 0 && channel->values[i] != held;

      if (!is_last && lw_grid_get_frame (grid, channel->times[i + 1], LW_ROUND_NEAREST) == frame)
        continue;

      if (switches)
        lw_key_buffer_add (&pairs, lw_grid_get_time (grid, frame - 1), held);
      if (switches || is_last || pairs.n_keys == 0)
        lw_key_buffer_add (&pairs, lw_grid_get_time (grid, frame), channel->values[i]);
      held = channel->values[i];
    }

  return lw_key_buffer_finish (&pairs, channel->name, channel->kind, LW_KEYS_LINEAR);
}

GBytes *
lw_mix_merge_times (GBytes *first, GBytes *second)
{
  gsize n_a = g_bytes_get_size (first) / sizeof (double);
  gsize n_b = g_bytes_get_size (second) / sizeof (double);
  const double *a = g_bytes_get_data (first, NULL);
  const double *b = g_bytes_get_data (second, NULL);
  double *times;
  gsize n_times = 0;

  if (first == second || g_bytes_equal (first, second))
    return g_bytes_ref (first);

  times = g_new (double, n_a + n_b);
  for (gsize i = 0, j = 0; i < n_a || j < n_b;)
    {
      double time = j == n_b || (i < n_a && a[i] <= b[j]) ? a[i++] : b[j++];

      if (n_times == 0 || time > times[n_times - 1])
        times[n_times++] = time;
    }

  return g_bytes_new_take (g_renew (double, times, n_times), n_times * sizeof (double));
}

static LwKeying
get_common_keying (const LwTerm *terms, guint n_terms)
{
  LwKeying keying = LW_KEYS_STEPPED;

  for (guint i = 0; i < n_terms; i++)
    {
      if (terms[i].channel->keying == LW_KEYS_SAMPLED)
        return LW_KEYS_SAMPLED;
      if (terms[i].channel->keying == LW_KEYS_LINEAR)
        keying = LW_KEYS_LINEAR;
    }

  return keying;
}

static void
add_scaled (float *sums, const LwChannel *channel, double factor, GBytes *times)
{
  g_autoptr (LwChannel) aligned =
    channel->time_bytes == times ? lw_channel_ref (channel) : lw_mix_resample (channel, times);

  for (gsize i = 0; i < aligned->n_keys; i++)
    sums[i] += factor * aligned->values[i];
}

LwChannel *
lw_mix_sum (const char *name, const LwTerm *terms, guint n_terms, LwGrid grid)
{
  LwKeying keying = get_common_keying (terms, n_terms);
  g_autoptr (GPtrArray) channels = lw_channel_array_new ();
  g_autoptr (GBytes) times = NULL;
  g_autoptr (GBytes) values = NULL;
  gsize n_keys;
  float *sums;

  g_return_val_if_fail (n_terms > 0, NULL);

  for (guint i = 0; i < n_terms; i++)
    {
      LwChannel *channel = keying == LW_KEYS_STEPPED ? lw_channel_ref (terms[i].channel)
                                                     : lw_stepped_to_pairs (terms[i].channel, grid);
      g_autoptr (GBytes) earlier = g_steal_pointer (&times);

      times =
        lw_mix_merge_times (earlier != NULL ? earlier : channel->time_bytes, channel->time_bytes);
      g_ptr_array_add (channels, channel);
    }

  n_keys = g_bytes_get_size (times) / sizeof (double);
  sums = g_new0 (float, n_keys);
  for (guint i = 0; i < n_terms; i++)
    add_scaled (sums, channels->pdata[i], terms[i].factor, times);

  values = g_bytes_new_take (sums, n_keys * sizeof (float));
  return lw_channel_new (name, terms[0].channel->kind, keying, times, values);
}

LwChannel *
lw_mix_constant (const char *name, LwKeying keying, float value, double duration)
{
  g_auto (LwKeyBuffer) keys = { 0 };

  lw_key_buffer_add (&keys, 0, value);
  lw_key_buffer_add (&keys, duration, value);
  return lw_key_buffer_finish (&keys, name, lw_channel_kind_from_name (name), keying);
}

LwChannel *
lw_mix_scale (const LwChannel *channel, double gain, double offset)
{
  float *values;

  if (gain == 1 && offset == 0)
    return lw_channel_ref (channel);

  values = g_new (float, channel->n_keys);
  for (gsize i = 0; i < channel->n_keys; i++)
    values[i] = gain * channel->values[i] + offset;

  return lw_channel_new_with_values (channel, values);
}

LwChannel *
lw_mix_clamp (const LwChannel *channel)
{
  LwExtent extent = lw_channel_get_extent (channel);
  float *values;

  if (extent.min >= 0 && extent.max <= 1)
    return lw_channel_ref (channel);

  values = g_new (float, channel->n_keys);
  for (gsize i = 0; i < channel->n_keys; i++)
    values[i] = CLAMP (channel->values[i], 0, 1);

  return lw_channel_new_with_values (channel, values);
}

GBytes *
lw_mix_get_frame_times (LwGrid grid, LwRange range)
{
  gint64 first = lw_grid_get_frame (grid, range.start, LW_ROUND_DOWN);
  gsize n_frames = MAX (0, lw_grid_get_frame (grid, range.end, LW_ROUND_NEAREST) - first) + 1;
  double *times = g_new (double, n_frames);

  for (gsize i = 0; i < n_frames; i++)
    times[i] = lw_grid_get_time (grid, first + (gint64) i);

  return g_bytes_new_take (times, n_frames * sizeof (double));
}

LwChannel *
lw_mix_resample (const LwChannel *channel, GBytes *times)
{
  gsize n_keys = g_bytes_get_size (times) / sizeof (double);
  float *samples = g_new (float, n_keys);
  g_autoptr (GBytes) values = g_bytes_new_take (samples, n_keys * sizeof (float));

  lw_channel_sample_many (channel, g_bytes_get_data (times, NULL), n_keys, samples);
  return lw_channel_new (channel->name, channel->kind, LW_KEYS_SAMPLED, times, values);
}

void
lw_channel_array_replace (GPtrArray *channels, guint index, LwChannel *channel)
{
  lw_channel_unref (channels->pdata[index]);
  channels->pdata[index] = channel;
}

int
lw_channel_array_find (const GPtrArray *channels, const char *name)
{
  LwArkit unit = lw_channel_kind_from_name (name) == LW_CHANNEL_DEGREES ? LW_ARKIT_NONE
                                                                        : lw_arkit_from_name (name);
  int similar = -1;

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      if (g_str_equal (channel->name, name))
        return i;
      if (similar < 0 && unit != LW_ARKIT_NONE && channel->unit == unit)
        similar = i;
    }

  return similar;
}

void
lw_channel_array_add_to (
  GPtrArray *channels, const char *name, const LwChannel *channel, double factor, LwGrid grid)
{
  int index = lw_channel_array_find (channels, name);
  const LwChannel *old = index >= 0 ? channels->pdata[index] : NULL;
  g_autoptr (LwChannel) sum =
    lw_mix_sum (old != NULL ? old->name : name, (LwTerm[]){ { channel, factor }, { old, 1 } },
                old != NULL ? 2 : 1, grid);

  if (old == NULL)
    g_ptr_array_add (channels, lw_channel_ref (sum));
  else
    lw_channel_array_replace (
      channels, index, old->kind == LW_CHANNEL_WEIGHT ? lw_mix_clamp (sum) : lw_channel_ref (sum));
}

gboolean
lw_channel_array_has_kind (const GPtrArray *channels, LwChannelKind kind)
{
  for (guint i = 0; i < channels->len; i++)
    if (((const LwChannel *) channels->pdata[i])->kind == kind)
      return TRUE;

  return FALSE;
}

GPtrArray *
lw_channel_array_list_names (const GPtrArray *channels)
{
  GPtrArray *names = g_ptr_array_sized_new (channels->len);

  for (guint i = 0; i < channels->len; i++)
    g_ptr_array_add (names, ((const LwChannel *) channels->pdata[i])->name);

  return names;
}
