#pragma once

#include "model/lw-channel.h"

/* In seconds: about a syllable, and long enough to hide a jump across most of a weight's range. */
#define LW_DEFAULT_CROSSFADE 0.2

/* How one curve gives way to another over a range. Both fades lie within it. */
typedef struct
{
  LwRange range; /* both ends included */
  double shift;  /* by which the other curve's times are made later */
  LwRate rate;
  double in;
  double out;
  gboolean goes_on; /* the old curve does, after the range */
} LwCrossfade;

/* Fades of @seconds, in whole frames and at most a third of @range each. An end that reaches that
 * of @extent, where the old curve is, has nothing to join and so no fade. */
LwCrossfade
lw_crossfade_make (LwRange range, double shift, LwRate rate, double seconds, LwRange extent);

/* Returns @channel with @other in the range, and as it was outside. A sampled one keeps its frames,
 * a keyed one gets a key on each, and a stepped one switches with no fade. */
LwChannel *
lw_crossfade_apply (const LwCrossfade *self, const LwChannel *channel, const LwChannel *other);
