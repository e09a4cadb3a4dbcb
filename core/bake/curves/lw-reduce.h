#pragma once

#include "model/lw-channel.h"

/* How a file stores the time of a key. */
typedef enum
{
  LW_TIMES_4_DECIMALS,
  LW_TIMES_FLOAT, /* 6 decimals, then single precision */
} LwTimePrecision;

double lw_time_round (double time, LwTimePrecision precision);

/* Keeps few of the keys, such that none of the others is further than @epsilon from the line
 * through them, even once times are rounded by @precision and values to 4 decimals. Raises
 * @worst to the largest such distance. */
LwChannel *
lw_reduce (const LwChannel *channel, double epsilon, LwTimePrecision precision, double *worst);
