#pragma once

#include "window/lw-window-open.h"

/* Times are in milliseconds. */
double meter_get_wall (void);
double meter_get_cpu (void);
double meter_get_peak_megabytes (void);

/* The most CPU that the main thread spent between two polls, since the last call. */
double meter_take_longest_hold (void);

/* Sorts @values, an array of double. */
double meter_get_median (GArray *values);

/* A row of the table. It holds if @value is within @target, either way. */
void meter_report (const char *figure, double value, double target, const char *unit);

/* Each runs the main loop, asleep while it has nothing to do. */
void meter_run_for (double milliseconds);
void meter_await_frame (LwWindow *window);
void meter_await_work (LwWindow *window);

/* @sound may be %NULL. */
void meter_open (LwWindow *window, const char *path, const char *sound);

/* Discards what is open. */
void meter_close (LwWindow *window);
LwClip *meter_get_clip (LwWindow *window);
