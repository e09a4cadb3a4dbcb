#pragma once

#include <gtk/gtk.h>

#include "model/lw-time.h"

/* The time axis that every lane shares: what is in view, the playhead and the loop range. An x is
 * in pixels from the left edge of the lanes' bodies.
 *
 * Signals:
 *   "moved" ()            scrolled
 *   "rescaled" ()         zoomed, or the marks changed, so every tile is stale
 *   "clip-changed" ()     the duration or the rate
 *   "marks-moved" ()      the playhead or the loop range
 *   "scrubbed" (time)     the user dragged to that time
 *   "range-dragged" ()    the user drew a loop range */
#define LW_TYPE_VIEWPORT (lw_viewport_get_type ())
G_DECLARE_FINAL_TYPE (LwViewport, lw_viewport, LW, VIEWPORT, GObject)

LwViewport *lw_viewport_new (void);

void lw_viewport_set_clip (LwViewport *self, double duration, LwRate rate);
double lw_viewport_get_duration (LwViewport *self);
LwRate lw_viewport_get_rate (LwViewport *self);
void lw_viewport_set_width (LwViewport *self, int width);

/* In pixels of the whole clip, for a scrollbar. */
GtkAdjustment *lw_viewport_get_adjustment (LwViewport *self);

/* Pixels a second. */
double lw_viewport_get_scale (LwViewport *self);

/* The whole pixels by which time 0 lies left of the edge. */
double lw_viewport_get_offset (LwViewport *self);
double lw_viewport_time_to_x (LwViewport *self, double time);
double lw_viewport_x_to_time (LwViewport *self, double x);
LwRange lw_viewport_get_visible (LwViewport *self);

/* Keeps the time at @x where it is. */
void lw_viewport_zoom (LwViewport *self, double factor, double x);

/* The same about the playhead, or the middle if that is out of view. */
void lw_viewport_zoom_on_playhead (LwViewport *self, double factor);

/* Shows the whole clip, and goes on doing so as the window changes size. */
void lw_viewport_fit (LwViewport *self);
void lw_viewport_pan (LwViewport *self, double pixels);

/* Turns the page if the playhead is out of view. */
void lw_viewport_reveal_playhead (LwViewport *self);

void lw_viewport_set_playhead (LwViewport *self, double time);
double lw_viewport_get_playhead (LwViewport *self);

/* An empty range is none. */
void lw_viewport_set_range (LwViewport *self, LwRange range);
LwRange lw_viewport_get_range (LwViewport *self);

typedef enum
{
  LW_TIME_CLOCK,
  LW_TIME_FRAMES,
  LW_TIME_TIMECODE,
} LwTimeDisplay;

void lw_viewport_set_time_display (LwViewport *self, LwTimeDisplay display);
LwTimeDisplay lw_viewport_get_time_display (LwViewport *self);

/* The rate at which fields show times as frames; unset unless the ruler counts those. */
LwRate lw_viewport_get_field_rate (LwViewport *self);

/* The number under which frame 0 is shown. */
void lw_viewport_set_first_frame (LwViewport *self, int number);
int lw_viewport_get_first_frame (LwViewport *self);

/* The frames that a timecode counts to the second: 30 at 29.97 fps. */
int lw_viewport_get_timecode_base (LwViewport *self);

typedef struct
{
  double major; /* the seconds between labelled marks */
  int n_minor;  /* the parts that each is cut into */
} LwTicks;

LwTicks lw_viewport_get_ticks (LwViewport *self);
