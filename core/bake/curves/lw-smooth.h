#pragma once

#include "model/lw-channel.h"

/* A Gaussian over frames, cut at three @sigma (in frames) a side, with the edge values held. */
void lw_smooth_values (float *values, gsize n_values, double sigma);

/* The same in seconds. A channel of keys is first sampled at @rate over @range. */
LwChannel *lw_smooth (const LwChannel *channel, double seconds, LwRate rate, LwRange range);
