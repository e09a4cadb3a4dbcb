#include "model/lw-channel.h"

#define N_LANES 4

static LwChannel *
channel_new (const char *name,
             LwChannelKind kind,
             LwKeying keying,
             LwArkit unit,
             GBytes *times,
             GBytes *values)
{
  LwChannel *self = g_atomic_rc_box_new (LwChannel);

  *self = (LwChannel){
    .name = g_strdup (name),
    .kind = kind,
    .keying = keying,
    .unit = unit,
    .n_keys = g_bytes_get_size (values) / sizeof (float),
    .times = g_bytes_get_data (times, NULL),
    .values = g_bytes_get_data (values, NULL),
    .time_bytes = g_bytes_ref (times),
    .value_bytes = g_bytes_ref (values),
  };
  g_assert (self->n_keys > 0 && g_bytes_get_size (times) == self->n_keys * sizeof (double));

  return self;
}

LwChannel *
lw_channel_new (
  const char *name, LwChannelKind kind, LwKeying keying, GBytes *times, GBytes *values)
{
  LwArkit unit = kind == LW_CHANNEL_WEIGHT || kind == LW_CHANNEL_RADIANS ? lw_arkit_from_name (name)
                                                                         : LW_ARKIT_NONE;

  return channel_new (name, kind, keying, unit, times, values);
}

LwChannel *
lw_channel_new_with_values (const LwChannel *self, float *values)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (values, self->n_keys * sizeof (float));

  return channel_new (self->name, self->kind, self->keying, self->unit, self->time_bytes, bytes);
}

LwChannel *
lw_channel_new_renamed (const LwChannel *self, const char *name)
{
  return lw_channel_new (name, self->kind, self->keying, self->time_bytes, self->value_bytes);
}

LwChannel *
lw_channel_new_slice (const LwChannel *self, LwRange range)
{
  gsize first = lw_times_search (self->times, self->n_keys, range.start);
  gsize last = MIN (lw_times_search (self->times, self->n_keys, range.end) + 1, self->n_keys - 1);
  gsize n_keys = last - first + 1;
  g_autoptr (GBytes) times =
    g_bytes_new_from_bytes (self->time_bytes, first * sizeof (double), n_keys * sizeof (double));
  g_autoptr (GBytes) values =
    g_bytes_new_from_bytes (self->value_bytes, first * sizeof (float), n_keys * sizeof (float));

  return channel_new (self->name, self->kind, self->keying, self->unit, times, values);
}

LwChannel *
lw_channel_ref (const LwChannel *self)
{
  return g_atomic_rc_box_acquire ((LwChannel *) self);
}

static void
clear_channel (gpointer data)
{
  LwChannel *self = data;

  g_free (self->name);
  g_bytes_unref (self->time_bytes);
  g_bytes_unref (self->value_bytes);
}

void
lw_channel_unref (LwChannel *self)
{
  g_atomic_rc_box_release_full (self, clear_channel);
}

GPtrArray *
lw_channel_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) lw_channel_unref);
}

/* Frame 3 of 30 fps and frame 6 of 60 fps must land on the same side of a step. On a line, only the
 * noise of arithmetic is forgiven, since files keep values that the line moves in less time. */
static inline double
get_leeway (const LwChannel *self)
{
  return self->keying == LW_KEYS_STEPPED ? LW_SAME_TIME : LW_SAME_TIME / 1000;
}

/* @key is the last one at or before @time. */
static inline double
sample_from (const LwChannel *self, gsize key, double time)
{
  double progress;

  if (self->keying == LW_KEYS_STEPPED || key + 1 == self->n_keys
      || time <= self->times[key] + get_leeway (self))
    return self->values[key];

  progress = (time - self->times[key]) / (self->times[key + 1] - self->times[key]);
  return self->values[key] + progress * ((double) self->values[key + 1] - self->values[key]);
}

double
lw_channel_sample (const LwChannel *self, double time)
{
  return sample_from (self, lw_times_search (self->times, self->n_keys, time + get_leeway (self)),
                      time);
}

/* Widens a span around @key in doubling steps until it holds @time, and searches only that. */
static gsize
search_near (const LwChannel *self, double time, gsize key)
{
  gsize low = MIN (key, self->n_keys - 1);
  gsize high = low + 1;

  for (gsize step = 1; low > 0 && self->times[low] > time; step *= 2)
    {
      high = low;
      low -= MIN (step, low);
    }
  for (gsize step = 1; high < self->n_keys && self->times[high] <= time; step *= 2)
    {
      low = high;
      high = MIN (high + step, self->n_keys);
    }

  return high - low > 1 ? low + lw_times_search (self->times + low, high - low, time) : low;
}

double
lw_channel_sample_near (const LwChannel *self, double time, gsize *key)
{
  *key = search_near (self, time + get_leeway (self), *key);

  return sample_from (self, *key, time);
}

void
lw_channel_sample_many (const LwChannel *self, const double *times, gsize n_times, float *values)
{
  gsize key = n_times > 0 ? lw_times_search (self->times, self->n_keys, times[0]) : 0;

  for (gsize i = 0; i < n_times; i++)
    {
      while (key + 1 < self->n_keys && self->times[key + 1] <= times[i] + get_leeway (self))
        key++;
      values[i] = sample_from (self, key, times[i]);
    }
}

static gsize
count_keys_until (const LwChannel *self, double time)
{
  return time < self->times[0] ? 0 : lw_times_search (self->times, self->n_keys, time) + 1;
}

LwKeySpan
lw_channel_find_keys (const LwChannel *self, LwRange range)
{
  return (LwKeySpan){ count_keys_until (self, range.start - LW_SAME_TIME),
                      count_keys_until (self, range.end + LW_SAME_TIME) };
}

gsize
lw_channel_find_nearest_key (const LwChannel *self, double time)
{
  gsize key = lw_times_search (self->times, self->n_keys, time);

  return key + (key + 1 < self->n_keys && self->times[key + 1] - time < time - self->times[key]);
}

/* Lanes that do not wait for each other become vector code. */
LwExtent
lw_channel_get_extent (const LwChannel *self)
{
  LwExtent extent = { self->values[0], self->values[0] };
  float lows[N_LANES], highs[N_LANES];
  gsize key = 0;

  for (int lane = 0; lane < N_LANES; lane++)
    lows[lane] = highs[lane] = self->values[0];

  for (; key + N_LANES <= self->n_keys; key += N_LANES)
    for (int lane = 0; lane < N_LANES; lane++)
      {
        lows[lane] = MIN (lows[lane], self->values[key + lane]);
        highs[lane] = MAX (highs[lane], self->values[key + lane]);
      }

  for (int lane = 0; lane < N_LANES; lane++)
    {
      float left_over = self->values[MIN (key + lane, self->n_keys - 1)];

      extent.min = MIN (extent.min, MIN (lows[lane], left_over));
      extent.max = MAX (extent.max, MAX (highs[lane], left_over));
    }

  return extent;
}

double
lw_channel_get_peak_time (const LwChannel *self)
{
  gsize peak = 0;

  for (gsize i = 1; i < self->n_keys; i++)
    if (self->values[i] > self->values[peak])
      peak = i;

  return self->times[peak];
}

gboolean
lw_channel_moves (const LwChannel *self)
{
  for (gsize i = 1; i < self->n_keys; i++)
    if (self->values[i] != self->values[0])
      return TRUE;

  return FALSE;
}

gboolean
lw_channel_is_idle (const LwChannel *self)
{
  return self->values[0] == 0 && !lw_channel_moves (self);
}

gboolean
lw_channel_is_angle (const LwChannel *self)
{
  return self->kind == LW_CHANNEL_RADIANS || self->kind == LW_CHANNEL_DEGREES;
}

LwChannelKind
lw_channel_kind_from_name (const char *name)
{
  /* OpenFaceFX's five, in exactly this spelling. */
  static const char *const in_degrees[] = { "headPitch", "headYaw", "headRoll",
                                            "eyePitch",  "eyeYaw",  NULL };

  if (g_strv_contains (in_degrees, name))
    return LW_CHANNEL_DEGREES;
  if (lw_arkit_from_name (name) >= LW_ARKIT_N_WEIGHTS)
    return LW_CHANNEL_RADIANS;
  if (g_str_has_prefix (name, "head.position.") || g_str_has_prefix (name, "head.rotation.")
      || g_str_has_prefix (name, "camera.rotation."))
    return LW_CHANNEL_POSE;

  return LW_CHANNEL_WEIGHT;
}

const char *
lw_channel_get_meaning (const char *name)
{
  LwArkit unit = lw_channel_kind_from_name (name) == LW_CHANNEL_DEGREES
                   ? LW_ARKIT_NONE
                   : lw_arkit_from_bare_name (name);

  return unit != LW_ARKIT_NONE ? lw_arkit_get_name (unit) : name;
}

void
lw_key_buffer_add (LwKeyBuffer *self, double time, float value)
{
  while (self->n_keys > 0 && self->times[self->n_keys - 1] >= time)
    self->n_keys--;

  if (self->n_keys == self->capacity)
    {
      self->capacity = MAX (16, self->capacity * 2);
      self->times = g_renew (double, self->times, self->capacity);
      self->values = g_renew (float, self->values, self->capacity);
    }

  self->times[self->n_keys] = time;
  self->values[self->n_keys++] = value;
}

void
lw_key_buffer_add_span (LwKeyBuffer *self, const LwChannel *channel, LwKeySpan span, double shift)
{
  for (gsize i = span.first; i < span.end; i++)
    lw_key_buffer_add (self, channel->times[i] + shift, channel->values[i]);
}

static GBytes *
shrink_to_bytes (gpointer data, gsize size)
{
  return g_bytes_new_take (g_realloc (data, size), size);
}

LwChannel *
lw_key_buffer_finish (LwKeyBuffer *self, const char *name, LwChannelKind kind, LwKeying keying)
{
  g_autoptr (GBytes) times = shrink_to_bytes (self->times, self->n_keys * sizeof (double));
  g_autoptr (GBytes) values = shrink_to_bytes (self->values, self->n_keys * sizeof (float));

  *self = (LwKeyBuffer){ 0 };
  return lw_channel_new (name, kind, keying, times, values);
}

void
lw_key_buffer_clear (LwKeyBuffer *self)
{
  g_free (self->times);
  g_free (self->values);
  *self = (LwKeyBuffer){ 0 };
}
