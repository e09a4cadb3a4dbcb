#include "timeline/editor/lw-viewport.h"

#include <math.h>

/* Room for the playhead's handle at both ends of the clip. */
#define MARGIN 12
#define MAX_PIXELS_PER_FRAME 96
#define MIN_LABEL_SPACING 84

struct _LwViewport
{
  GObject parent_instance;

  GtkAdjustment *adjustment;
  double duration;
  LwRate rate;
  int width;
  double scale;
  gboolean is_fitted;
  LwTimeDisplay display;
  int first_frame;
  double playhead;
  LwRange range;
};

G_DEFINE_FINAL_TYPE (LwViewport, lw_viewport, G_TYPE_OBJECT)

enum
{
  MOVED,
  RESCALED,
  MARKS_MOVED,
  RANGE_DRAGGED,
  CLIP_CHANGED,
  SCRUBBED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static double
get_fitting_scale (LwViewport *self)
{
  return MAX (self->width - 2 * MARGIN, 1) / MAX (self->duration, 0.1);
}

/* Sets the scale, within its bounds, with @time at @x. */
static void
place (LwViewport *self, double scale, double time, double x)
{
  double least = get_fitting_scale (self);
  double most = MAX (least, MAX_PIXELS_PER_FRAME * MAX (lw_rate_get_fps (self->rate), 24));
  double old = self->scale;

  self->scale = CLAMP (scale, least, most);
  self->is_fitted = self->scale == least;
  if (self->scale != old)
    g_signal_emit (self, signals[RESCALED], 0);

  gtk_adjustment_configure (self->adjustment, self->is_fitted ? -MARGIN : time * self->scale - x,
                            -MARGIN,
                            MAX (self->duration * self->scale + MARGIN, self->width - MARGIN), 40,
                            0.9 * self->width, self->width);
  g_signal_emit (self, signals[MOVED], 0);
}

static void
keep_place (LwViewport *self)
{
  place (self, self->is_fitted ? 0 : self->scale, lw_viewport_x_to_time (self, 0), 0);
}

void
lw_viewport_set_clip (LwViewport *self, double duration, LwRate rate)
{
  if (duration == self->duration && lw_rate_get_fps (rate) == lw_rate_get_fps (self->rate))
    return;

  self->duration = duration;
  self->rate = rate;
  g_signal_emit (self, signals[RESCALED], 0);
  keep_place (self);
  g_signal_emit (self, signals[CLIP_CHANGED], 0);
}

double
lw_viewport_get_duration (LwViewport *self)
{
  return self->duration;
}

LwRate
lw_viewport_get_rate (LwViewport *self)
{
  return self->rate;
}

void
lw_viewport_set_width (LwViewport *self, int width)
{
  if (width == self->width)
    return;

  self->width = width;
  keep_place (self);
}

GtkAdjustment *
lw_viewport_get_adjustment (LwViewport *self)
{
  return self->adjustment;
}

double
lw_viewport_get_scale (LwViewport *self)
{
  return self->scale;
}

double
lw_viewport_get_offset (LwViewport *self)
{
  return round (gtk_adjustment_get_value (self->adjustment));
}

double
lw_viewport_time_to_x (LwViewport *self, double time)
{
  return time * self->scale - lw_viewport_get_offset (self);
}

double
lw_viewport_x_to_time (LwViewport *self, double x)
{
  return (x + lw_viewport_get_offset (self)) / self->scale;
}

LwRange
lw_viewport_get_visible (LwViewport *self)
{
  return (LwRange){ lw_viewport_x_to_time (self, 0), lw_viewport_x_to_time (self, self->width) };
}

void
lw_viewport_zoom (LwViewport *self, double factor, double x)
{
  /* The unrounded offset keeps many small steps from drifting. */
  place (self, self->scale * factor,
         (x + gtk_adjustment_get_value (self->adjustment)) / self->scale, x);
}

void
lw_viewport_zoom_on_playhead (LwViewport *self, double factor)
{
  double x = lw_viewport_time_to_x (self, self->playhead);

  lw_viewport_zoom (self, factor, x >= 0 && x <= self->width ? x : self->width / 2.0);
}

void
lw_viewport_fit (LwViewport *self)
{
  place (self, 0, 0, 0);
}

void
lw_viewport_pan (LwViewport *self, double pixels)
{
  gtk_adjustment_set_value (self->adjustment, gtk_adjustment_get_value (self->adjustment) + pixels);
}

void
lw_viewport_reveal_playhead (LwViewport *self)
{
  double x = lw_viewport_time_to_x (self, self->playhead);

  if (x < 0 || x > self->width - MARGIN)
    lw_viewport_pan (self, x - 0.08 * self->width);
}

void
lw_viewport_set_playhead (LwViewport *self, double time)
{
  if (time == self->playhead)
    return;

  self->playhead = time;
  g_signal_emit (self, signals[MARKS_MOVED], 0);
}

double
lw_viewport_get_playhead (LwViewport *self)
{
  return self->playhead;
}

void
lw_viewport_set_range (LwViewport *self, LwRange range)
{
  self->range =
    (LwRange){ CLAMP (range.start, 0, self->duration), CLAMP (range.end, 0, self->duration) };
  g_signal_emit (self, signals[MARKS_MOVED], 0);
}

LwRange
lw_viewport_get_range (LwViewport *self)
{
  return self->range;
}

void
lw_viewport_set_time_display (LwViewport *self, LwTimeDisplay display)
{
  if (display == self->display)
    return;

  self->display = display;
  g_signal_emit (self, signals[RESCALED], 0);
}

LwRate
lw_viewport_get_field_rate (LwViewport *self)
{
  return lw_viewport_get_time_display (self) == LW_TIME_FRAMES ? lw_viewport_get_rate (self)
                                                               : (LwRate){ 0 };
}

LwTimeDisplay
lw_viewport_get_time_display (LwViewport *self)
{
  return self->display;
}

void
lw_viewport_set_first_frame (LwViewport *self, int number)
{
  if (number == self->first_frame)
    return;

  self->first_frame = number;
  g_signal_emit (self, signals[RESCALED], 0);
}

int
lw_viewport_get_first_frame (LwViewport *self)
{
  return self->first_frame;
}

int
lw_viewport_get_timecode_base (LwViewport *self)
{
  return MAX ((int) round (lw_rate_get_fps (self->rate)), 1);
}

static LwTicks
get_clock_ticks (double least_seconds)
{
  static const LwTicks in_seconds[] = {
    { 0.001, 2 }, { 0.002, 2 }, { 0.005, 5 }, { 0.01, 5 }, { 0.02, 4 }, { 0.05, 5 },
    { 0.1, 5 },   { 0.2, 4 },   { 0.5, 5 },   { 1, 5 },    { 2, 4 },    { 5, 5 },
    { 10, 5 },    { 15, 3 },    { 30, 6 },    { 60, 6 },   { 120, 4 },  { 300, 5 },
    { 600, 5 },   { 900, 3 },   { 1800, 6 },  { 3600, 6 },
  };
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS (in_seconds) && in_seconds[i].major < least_seconds)
    i++;

  return in_seconds[i];
}

static LwTicks
get_frame_ticks (LwViewport *self, double least_frames)
{
  double decade = pow (10, floor (log10 (least_frames)));
  double step = decade
                * (least_frames <= decade       ? 1
                   : least_frames <= 2 * decade ? 2
                   : least_frames <= 5 * decade ? 5
                                                : 10);

  return (LwTicks){ lw_rate_get_time (self->rate, step), MIN (step, 5) };
}

/* Steps that divide the timecode's second, so that every second has a label. */
static LwTicks
get_timecode_ticks (LwViewport *self, double least_frames)
{
  int base = lw_viewport_get_timecode_base (self);
  int n_minor = 6;
  int step;

  if (least_frames > base)
    {
      LwTicks ticks = get_clock_ticks (least_frames / base);

      return (LwTicks){ lw_rate_get_time (self->rate, ticks.major * base), ticks.n_minor };
    }

  step = (int) ceil (least_frames);
  while (base % step != 0)
    step++;
  while (step % n_minor != 0)
    n_minor--;

  return (LwTicks){ lw_rate_get_time (self->rate, step), n_minor };
}

LwTicks
lw_viewport_get_ticks (LwViewport *self)
{
  double seconds = MIN_LABEL_SPACING / self->scale;
  double frames = MAX (seconds * lw_rate_get_fps (self->rate), 1);

  if (self->display == LW_TIME_CLOCK)
    return get_clock_ticks (seconds);

  return (self->display == LW_TIME_FRAMES ? get_frame_ticks : get_timecode_ticks) (self, frames);
}

static void
on_scrolled (LwViewport *self)
{
  g_signal_emit (self, signals[MOVED], 0);
}

static void
lw_viewport_finalize (GObject *object)
{
  g_object_unref (LW_VIEWPORT (object)->adjustment);

  G_OBJECT_CLASS (lw_viewport_parent_class)->finalize (object);
}

static void
lw_viewport_class_init (LwViewportClass *klass)
{
  static const char *const plain_signals[] = { "moved", "rescaled", "marks-moved", "range-dragged",
                                               "clip-changed" };

  G_OBJECT_CLASS (klass)->finalize = lw_viewport_finalize;

  for (gsize i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    signals[i] = g_signal_new (plain_signals[i], LW_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  signals[SCRUBBED] = g_signal_new ("scrubbed", LW_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void
lw_viewport_init (LwViewport *self)
{
  self->adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  self->rate = LW_RATE (24);
  self->scale = 100;
  self->is_fitted = TRUE;

  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
}

LwViewport *
lw_viewport_new (void)
{
  return g_object_new (LW_TYPE_VIEWPORT, NULL);
}
