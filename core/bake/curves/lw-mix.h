#pragma once

#include "model/lw-channel.h"

/* Arithmetic on whole channels. */

typedef struct
{
  const LwChannel *channel;
  double factor;
} LwTerm;

/* For formats with no steps: a switch becomes two keys, on the nearest frame and on the one before.
 * Any other channel is returned as it is. */
LwChannel *lw_stepped_to_pairs (const LwChannel *channel, LwGrid grid);

/* The sum of @terms, named @name and keyed wherever any of them is. Where stepped and unstepped
 * terms meet, the steps become key pairs on @grid. */
LwChannel *lw_mix_sum (const char *name, const LwTerm *terms, guint n_terms, LwGrid grid);

/* A curve that is @value from 0 until @duration. */
LwChannel *lw_mix_constant (const char *name, LwKeying keying, float value, double duration);

/* @gain × value + @offset, key by key. */
LwChannel *lw_mix_scale (const LwChannel *channel, double gain, double offset);

/* Keeps values within 0 to 1. Returns @channel itself, with a new reference, if they were. */
LwChannel *lw_mix_clamp (const LwChannel *channel);

/* The times of the frames that cover @range, as doubles. */
GBytes *lw_mix_get_frame_times (LwGrid grid, LwRange range);

/* Every time that is in either of two rising lists of doubles, once. */
GBytes *lw_mix_merge_times (GBytes *first, GBytes *second);

/* A sampled channel with a key at each of @times. */
LwChannel *lw_mix_resample (const LwChannel *channel, GBytes *times);

/* Puts @channel, which it takes, in place of the one at @index. */
void lw_channel_array_replace (GPtrArray *channels, guint index, LwChannel *channel);

/* Adds @factor × @channel to the one called @name, which is made if need be. A weight that is
 * added to stays within 0 to 1. */
void lw_channel_array_add_to (
  GPtrArray *channels, const char *name, const LwChannel *channel, double factor, LwGrid grid);

gboolean lw_channel_array_has_kind (const GPtrArray *channels, LwChannelKind kind);

/* The index of the channel with that name or ARKit meaning, or -1. */
int lw_channel_array_find (const GPtrArray *channels, const char *name);

/* An array that borrows the names of @channels. */
GPtrArray *lw_channel_array_list_names (const GPtrArray *channels);
