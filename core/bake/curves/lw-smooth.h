#pragma once

#include "model/lw-channel.h"

/* A Gaussian over frames, cut at three @sigma (in frames) a side, with the edge values held. */
void lw_smooth_values (float *values, gsize n_values, double sigma);

/* The same for a curve. One of keys is first sampled at @frames, which are doubles. */
LwChannel *lw_smooth (const LwChannel *channel, double sigma, GBytes *frames);
