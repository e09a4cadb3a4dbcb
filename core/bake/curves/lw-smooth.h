#pragma once

#include "model/lw-channel.h"
#include "model/lw-settings.h"

/* A Gaussian over frames, cut at three @sigma (in frames) a side, with the edge values held. */
void lw_smooth_values (float *values, gsize n_values, double sigma);

/* How the curves of one face are smoothed. After the Gaussian, fast and deliberate moves get their
 * height back, and sealed lips are sealed again. */
typedef struct
{
  double seconds; /* the Gaussian's sigma */
  LwRate rate;
  gboolean is_plain; /* the Gaussian alone, as in OpenFaceFX */
  GArray *closures;  /* see lw_lip_gap_find_closures(); nullable */
} LwSmoother;

/* @curves are the face before any of it is smoothed. */
LwSmoother
lw_smoother_make (double seconds, LwRate rate, const LwSettings *recipe, const GPtrArray *curves);
void lw_smoother_clear (LwSmoother *self);

/* The seconds to each side that can bear on a frame, for a sigma of @seconds. */
double lw_smoother_get_reach (double seconds);

/* Puts the smoothed keys of @span, which are on frames, in @values, which holds just as many. */
void
lw_smoother_run (const LwSmoother *self, const LwChannel *channel, LwKeySpan span, float *values);

/* The same for all of a curve. One of keys is first sampled at @frames, which are doubles. */
LwChannel *lw_smoother_apply (const LwSmoother *self, const LwChannel *channel, GBytes *frames);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwSmoother, lw_smoother_clear)
