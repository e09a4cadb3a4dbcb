#include "model/lw-time.h"
#include "model/lw-search.h"

#include <math.h>

#define FRAME_TOLERANCE 1e-6

LwRate
lw_rate_get_ntsc (LwRate rate)
{
  int whole = rate.numerator;

  return rate.denominator == 1 && (whole == 24 || whole == 48 || whole % 30 == 0)
           ? (LwRate){ whole * 1000, 1001 }
           : rate;
}

LwRate
lw_rate_from_fps (double fps)
{
  LwRate whole = LW_RATE (round (fps));
  LwRate ntsc = lw_rate_get_ntsc (whole);

  if (fps == whole.numerator)
    return whole;
  if (ntsc.denominator != 1 && fabs (fps - lw_rate_get_fps (ntsc)) < 0.005)
    return ntsc;

  return (LwRate){ round (fps * 10000), 10000 };
}

LwRate
lw_rate_nearest_usual (double fps)
{
  static const int usual[] = { 10, 12, 15, 20, 25, 24, 30, 50, 48, 60, 90, 100, 120, 240 };
  int best = usual[0];

  for (gsize i = 1; i < G_N_ELEMENTS (usual); i++)
    if (fabs (usual[i] - fps) < fabs (best - fps))
      best = usual[i];

  return LW_RATE (fabs (best - fps) <= 0.08 * best ? best : round (fps));
}

gint64
lw_rate_get_frame (LwRate rate, double seconds, LwRounding rounding)
{
  double frames = seconds * rate.numerator / rate.denominator;

  switch (rounding)
    {
    case LW_ROUND_DOWN:
      return floor (frames + FRAME_TOLERANCE);
    case LW_ROUND_UP:
      return ceil (frames - FRAME_TOLERANCE);
    case LW_ROUND_NEAREST:
    default:
      return floor (frames + 0.5 + FRAME_TOLERANCE);
    }
}

gsize
lw_times_search (const double *times, gsize n_times, double time)
{
  gsize after = lw_search_after (times, n_times, sizeof *times, 0, time);

  return after > 0 ? after - 1 : 0;
}

double
lw_times_get_frame_error (const double *times, gsize n_times, double origin, LwRate rate)
{
  double fps = lw_rate_get_fps (rate);
  double worst = 0;

  for (gsize i = 0; i < n_times; i++)
    {
      double frames = (times[i] - origin) * fps;

      worst = fmax (worst, fabs (frames - rint (frames)));
    }

  return worst / fps;
}

int
lw_compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
lw_times_get_median_step (const double *times, gsize n_times)
{
  /* A few thousand steps, spread over the file, tell as much as all of them. */
  gsize stride = n_times / 4096 | 1;
  g_autofree double *steps = g_new (double, n_times / stride + 1);
  gsize n_steps = 0;

  for (gsize i = 1; i < n_times; i += stride)
    if (times[i] > times[i - 1])
      steps[n_steps++] = times[i] - times[i - 1];

  qsort (steps, n_steps, sizeof *steps, lw_compare_doubles);
  return n_steps > 0 ? steps[(n_steps - 1) / 2] : 0;
}
