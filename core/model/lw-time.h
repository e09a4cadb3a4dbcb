#pragma once

#include <glib.h>

/* Times closer than this are the same time. */
#define LW_SAME_TIME 1e-6

/* Frames a second, as a fraction so that 30000/1001 stays exact. All zero means "not set". */
typedef struct
{
  int numerator;
  int denominator;
} LwRate;

#define LW_RATE(fps) ((LwRate){ (fps), 1 })

typedef enum
{
  LW_ROUND_DOWN,
  LW_ROUND_NEAREST,
  LW_ROUND_UP,
} LwRounding;

/* Seconds, from @start up to @end. */
typedef struct
{
  double start;
  double end;
} LwRange;

/* Reads 23.976, 29.97 and 59.94 as the NTSC fractions that they stand for. */
LwRate lw_rate_from_fps (double fps);

/* The usual video or capture rate near @fps, or else the nearest whole one. */
LwRate lw_rate_nearest_usual (double fps);

/* The NTSC rate that is a thousandth slower than the whole @rate, or @rate if it has none. */
LwRate lw_rate_get_ntsc (LwRate rate);

static inline gboolean
lw_rate_is_set (LwRate rate)
{
  return rate.denominator != 0;
}

static inline double
lw_rate_get_fps (LwRate rate)
{
  return (double) rate.numerator / rate.denominator;
}

/* The time at which @frame begins; frames count from 0. */
static inline double
lw_rate_get_time (LwRate rate, double frame)
{
  return frame * rate.denominator / rate.numerator;
}

/* A time within a millionth of a frame of a boundary counts as on it. */
gint64 lw_rate_get_frame (LwRate rate, double seconds, LwRounding rounding);

/* Frames at a rate, of which frame 0 begins at @origin. Those before it are negative. */
typedef struct
{
  LwRate rate;
  double origin;
} LwGrid;

#define LW_GRID(rate) ((LwGrid){ (rate), 0 })

static inline double
lw_grid_get_time (LwGrid grid, double frame)
{
  return grid.origin + lw_rate_get_time (grid.rate, frame);
}

static inline gint64
lw_grid_get_frame (LwGrid grid, double seconds, LwRounding rounding)
{
  return lw_rate_get_frame (grid.rate, seconds - grid.origin, rounding);
}

static inline double
lw_grid_round (LwGrid grid, double seconds, LwRounding rounding)
{
  return lw_grid_get_time (grid, lw_grid_get_frame (grid, seconds, rounding));
}

/* The index of the last of the rising @times that is at or before @time, or 0. */
gsize lw_times_search (const double *times, gsize n_times, double time);

/* The median of the steps forward between neighbours, or 0 if there are none. */
double lw_times_get_median_step (const double *times, gsize n_times);

/* How far, in seconds, the worst of @times is from a frame, with frames counted from @origin. */
double lw_times_get_frame_error (const double *times, gsize n_times, double origin, LwRate rate);

/* For qsort(). */
int lw_compare_doubles (const void *a, const void *b);
