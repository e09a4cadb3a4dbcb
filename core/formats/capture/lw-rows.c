#include "formats/capture/lw-rows.h"

#include "bake/curves/lw-mix.h"
#include "model/lw-i18n.h"

GBytes *
lw_writing_get_frame_times (const LwWriting *self)
{
  const LwTrack *track = self->track;

  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];
      double tail = track->duration - channel->times[channel->n_keys - 1];

      if (channel->keying == LW_KEYS_SAMPLED && tail < lw_rate_get_time (track->rate, 1))
        return g_bytes_ref (channel->time_bytes);
    }

  return lw_mix_get_frame_times (LW_GRID (track->rate), (LwRange){ 0, track->duration });
}

void
lw_writing_get_units (const LwWriting *self, const LwChannel *units[LW_ARKIT_N])
{
  memset (units, 0, LW_ARKIT_N * sizeof *units);

  for (guint i = 0; i < self->track->channels->len; i++)
    {
      const LwChannel *channel = self->track->channels->pdata[i];

      if (channel->unit != LW_ARKIT_NONE)
        units[channel->unit] = channel;
    }
}

gboolean
lw_check_column_count (guint n_columns, GError **error)
{
  return n_columns > 0
         || lw_fail (error, LW_ERROR_UNSUPPORTED,
                     _ ("the source has no curves that this format can hold"));
}

const char *
lw_channel_get_portable_name (const LwChannel *channel)
{
  gboolean is_misleading = channel->kind == LW_CHANNEL_RADIANS
                           && lw_channel_kind_from_name (channel->name) != LW_CHANNEL_RADIANS;

  return is_misleading ? lw_arkit_get_name (channel->unit) : channel->name;
}

void
lw_rows_init (LwRows *self, GBytes *times, LwRate rate)
{
  *self = (LwRows){ g_ptr_array_new (), times, g_bytes_get_data (times, NULL),
                    g_bytes_get_size (times) / sizeof (double),
                    lw_rate_get_time (rate, 0.5) - 2 * LW_SAME_TIME };
}

void
lw_rows_add_column (LwRows *self, const LwChannel *channel)
{
  g_ptr_array_add (self->columns, (gpointer) channel);
}

void
lw_rows_clear (LwRows *self)
{
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->time_bytes, g_bytes_unref);
}

gboolean
lw_rows_check_motion (const LwRows *self, guint n_columns, const LwWriting *writing, GError **error)
{
  const GPtrArray *channels = writing->track->channels;
  g_auto (LwNameList) unplaced = { 0 };

  for (guint i = 0; i < n_columns; i++)
    if (self->columns->pdata[i] != NULL && lw_channel_moves (self->columns->pdata[i]))
      return TRUE;

  for (guint i = 0; i < channels->len; i++)
    if (lw_channel_moves (channels->pdata[i]))
      lw_name_list_add (&unplaced, ((const LwChannel *) channels->pdata[i])->name);

  if (unplaced.count == 0)
    return lw_writing_check_motion (writing, channels, error);

  return lw_fail (
    error, LW_ERROR_UNSUPPORTED,
    _ (
      "nothing in this file would move: none of its %u columns is for %s; a mapping file, in the option “retarget”, can give those to ARKit’s shapes"),
    n_columns, lw_name_list_finish (&unplaced));
}
