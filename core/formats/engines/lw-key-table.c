#include "formats/engines/lw-key-table.h"

#include <math.h>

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

static GBytes *
merge_times (const GPtrArray *columns, double end)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (double));
  double *times;
  gsize n_times = 1;

  g_array_append_vals (all, (double[]){ 0, end }, 2);
  for (guint i = 0; i < columns->len; i++)
    {
      const LwChannel *column = columns->pdata[i];

      for (gsize key = 0; key < column->n_keys; key++)
        if (column->times[key] > 0 && column->times[key] < end)
          g_array_append_vals (all, &column->times[key], 1);
    }
  g_array_sort (all, lw_compare_doubles);

  times = &g_array_index (all, double, 0);
  for (guint i = 1; i < all->len; i++)
    if (times[i] > times[n_times - 1])
      times[n_times++] = times[i];

  return g_bytes_new_take (g_array_free (all, FALSE), n_times * sizeof (double));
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
