#pragma once

#include "formats/lw-format.h"

/* What the writers of curves share. */

/* The times of the rows to write: a capture's own, or else every frame at the track's rate. */
GBytes *lw_writing_get_frame_times (const LwWriting *self);

/* Fills @units with the track's channel for each ARKit unit, or %NULL. */
void lw_writing_get_units (const LwWriting *self, const LwChannel *units[LW_ARKIT_N]);

/* Fails if the file would have no curves, since nothing could read it. */
gboolean lw_check_column_count (guint n_columns, GError **error);

/* A name under which the channel reads back as the same kind. */
const char *lw_channel_get_portable_name (const LwChannel *channel);

/* Channels side by side, to be written row by row. It borrows them. */
typedef struct
{
  GPtrArray *columns; /* of LwChannel, or %NULL for a column of zeros */
  GBytes *time_bytes;
  const double *times;
  gsize n_rows;
  double step_lead; /* a step shows from the nearest row on, as in files of keys */
} LwRows;

/* Takes @times. */
void lw_rows_init (LwRows *self, GBytes *times, LwRate rate);
void lw_rows_add_column (LwRows *self, const LwChannel *channel);
void lw_rows_clear (LwRows *self);

/* Fails if the source moves, but none of the first @n_columns does. */
gboolean lw_rows_check_motion (const LwRows *self,
                               guint n_columns,
                               const LwWriting *writing,
                               GError **error);

static inline double
lw_rows_get (const LwRows *self, gsize row, guint column)
{
  const LwChannel *channel = self->columns->pdata[column];

  if (channel == NULL)
    return 0;

  if (channel->keying == LW_KEYS_STEPPED)
    return lw_channel_sample (channel, self->times[row] + self->step_lead);

  return channel->time_bytes == self->time_bytes ? channel->values[row]
                                                 : lw_channel_sample (channel, self->times[row]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwRows, lw_rows_clear)
