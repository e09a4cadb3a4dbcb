#pragma once

#include "edit/lw-curve-edit.h"

/* One channel while it is edited. */
typedef struct
{
  const LwChannel *channel;
  LwCurveEdit edit; /* with its amount in the channel's own unit */
  LwRate rate;
  double duration;
} LwCurveJob;

/* Each returns a new channel, which may equal the old, or %NULL if there is nothing to edit. */
LwChannel *_lw_curve_edit_keys (const LwCurveJob *job);
LwChannel *_lw_curve_edit_range (const LwCurveJob *job);

/* Where the last key that @edit pastes into @channel lands, or 0 if there is none. */
double _lw_curve_find_paste_end (const LwChannel *channel, const LwCurveEdit *edit);

/* Joins the neighbours of @span by a line through @values, which are at the times of @channel. */
void _lw_curve_bridge (const LwChannel *channel, LwKeySpan span, float *values);

/* The @value that takes the place of @old, unless that takes a weight further out of bounds. */
static inline float
_lw_curve_limit (const LwChannel *channel, double value, double old)
{
  double least = channel->kind == LW_CHANNEL_WEIGHT ? MIN (0, old) : -G_MAXFLOAT;
  double most = channel->kind == LW_CHANNEL_WEIGHT ? MAX (1, old) : G_MAXFLOAT;

  return CLAMP (value, least, most);
}

static inline float *
_lw_curve_dup_values (const LwChannel *channel)
{
  return g_memdup2 (channel->values, channel->n_keys * sizeof (float));
}
