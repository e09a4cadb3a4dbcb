#include "formats/engines/lw-key-table.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-reduce.h"

/* Shorter than any frame, so that a player at any rate sees a step. */
#define PAIR_SECONDS 0.001

static gboolean
are_all_stepped (LwChannel *const *channels, guint n_channels)
{
  for (guint i = 0; i < n_channels; i++)
    if (channels[i]->keying != LW_KEYS_STEPPED && lw_channel_moves (channels[i]))
      return FALSE;

  return TRUE;
}

/* Times are rounded before anything is sampled, lest a step land on the wrong side of its key. */
static LwChannel *
make_column (const LwChannel *channel, LwKeying keying)
{
  gboolean makes_pairs = channel->keying == LW_KEYS_STEPPED && keying != LW_KEYS_STEPPED;
  g_auto (LwKeyBuffer) keys = { 0 };

  for (gsize i = 0; i < channel->n_keys; i++)
    {
      float time = lw_time_round (channel->times[i], LW_TIMES_FLOAT);

      if (makes_pairs && i > 0 && channel->values[i] != channel->values[i - 1])
        {
          /* Hours in, single precision is coarser than a millisecond. */
          float before = fminf (time - PAIR_SECONDS, nextafterf (time, -1));

          if (before > keys.times[keys.n_keys - 1])
            lw_key_buffer_add (&keys, before, channel->values[i - 1]);
        }
      lw_key_buffer_add (&keys, time, channel->values[i]);
    }

  return lw_key_buffer_finish (&keys, channel->name, channel->kind, keying);
}

/* Those of all keys between 0 and @end, and those two. */
static GBytes *
merge_times (const GPtrArray *columns, double end)
{
  g_autoptr (GBytes) all = g_bytes_new ((double[]){ 0, end }, (end > 0 ? 2 : 1) * sizeof (double));
  const double *times;
  gsize n_times, first, last;

  for (guint i = 0; i < columns->len; i++)
    {
      g_autoptr (GBytes) earlier = all;

      all = lw_mix_merge_times (earlier, ((const LwChannel *) columns->pdata[i])->time_bytes);
    }

  times = g_bytes_get_data (all, NULL);
  n_times = g_bytes_get_size (all) / sizeof (double);
  first = lw_times_search (times, n_times, 0);
  last = lw_times_search (times, n_times, MAX (end, 0));

  return g_bytes_new (times + first, (last - first + 1) * sizeof (double));
}

void
lw_key_table_init (
  LwKeyTable *self, LwChannel *const *channels, guint n_channels, double length, LwSteps steps)
{
  self->keying = steps == LW_STEPS_KEPT && are_all_stepped (channels, n_channels) ? LW_KEYS_STEPPED
                                                                                  : LW_KEYS_LINEAR;

  self->columns = lw_channel_array_new ();
  for (guint i = 0; i < n_channels; i++)
    g_ptr_array_add (self->columns, make_column (channels[i], self->keying));

  self->time_bytes = merge_times (self->columns, lw_time_round (length, LW_TIMES_FLOAT));
  self->times = g_bytes_get_data (self->time_bytes, NULL);
  self->n_times = g_bytes_get_size (self->time_bytes) / sizeof (double);
}

void
lw_key_table_clear (LwKeyTable *self)
{
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->time_bytes, g_bytes_unref);
}
