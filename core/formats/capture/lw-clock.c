#include "formats/capture/lw-clock.h"

#include <math.h>

#include "io/lw-number.h"

#define DAY 86400.0
#define HOUR 3600.0

/* The seconds from which a start may be a clock's reading, and from which it surely is. */
#define LATE_START 10.0
#define VERY_LATE_START 60.0

/* Fewer rows than this could show a pattern by chance. */
#define MIN_PATTERN_ROWS 10

const LwChoice lw_clock_units[] = {
  { "seconds", N_ ("seconds") },
  { "milliseconds", N_ ("milliseconds") },
  { "microseconds", N_ ("microseconds") },
  { "nanoseconds", N_ ("nanoseconds") },
  { "frames", N_ ("frames") },
  { 0 },
};

/* How a heading may name each of those, in the order that tells "msec" from "sec". */
static const struct
{
  const char *unit;
  const char *pattern;
  int per_second; /* 0 for frames */
} units[] = {
  { "milliseconds", "milli|ms(ecs?)?\\W*$", 1000 },
  { "microseconds", "micro|[uµ]s(ecs?)?\\W*$", 1000000 },
  { "nanoseconds", "nano|ns(ecs?)?\\W*$", 1000000000 },
  { "seconds", "sec|[^a-z]s\\W*$", 1 },
  { "frames", "^frame(?!.*time)|frames?\\W*$|frame.?(id|no|num)|index", 0 },
};

/* Splits at colons, or at the semicolon of drop-frame timecode. */
static guint
parse_fields (LwSpan text, double fields[4])
{
  const char *end = lw_span_end (text);
  const char *start = text.data;
  guint n_fields = 0;

  for (const char *c = start; c <= end; c++)
    {
      if (c < end && *c != ':' && *c != ';')
        continue;
      if (n_fields == 4 || !lw_number_parse (lw_span_between (start, c), &fields[n_fields]))
        return 0;
      if (n_fields > 0
          && (fields[n_fields - 1] < 0 || fields[n_fields] < 0
              || fields[n_fields] >= (n_fields < 3 ? 61 : 1000)))
        return 0;

      n_fields++;
      start = c + 1;
    }

  return n_fields;
}

static gboolean
parse_date (LwClock *self, LwSpan text, double *time)
{
  g_autofree char *copy = g_strndup (text.data, MIN (text.length, 64));
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) date = g_date_time_new_from_iso8601 (copy, utc);

  if (date == NULL)
    return FALSE;

  if (self->kind == LW_CLOCK_NONE)
    self->epoch = g_date_time_to_unix (date) - g_date_time_to_unix (date) % (gint64) DAY;
  *time = g_date_time_to_unix (date) - self->epoch + g_date_time_get_microsecond (date) / 1e6;

  return TRUE;
}

gboolean
lw_clock_read (LwClock *self, LwSpan text, double *time)
{
  LwClockKind kind = LW_CLOCK_TIMES_OF_DAY;
  double fields[4];
  guint n_fields = parse_fields (text, fields);

  if (n_fields == 0 && !parse_date (self, text, time))
    return FALSE;

  if (n_fields == 1)
    kind = LW_CLOCK_NUMBERS;
  for (guint i = 0; i < MIN (n_fields, 3); i++)
    *time = (i > 0 ? *time * 60 : 0) + fields[i];

  if (n_fields == 4)
    {
      kind = LW_CLOCK_TIMECODES;
      self->drops_frames |= memchr (text.data, ';', text.length) != NULL;
      if (self->frames == NULL)
        self->frames = g_array_new (FALSE, FALSE, sizeof (double));
      g_array_append_val (self->frames, fields[3]);
    }

  if (self->kind == LW_CLOCK_NONE)
    self->kind = kind;

  return self->kind == kind;
}

gboolean
lw_clock_accepts (LwSpan text)
{
  g_auto (LwClock) clock = { 0 };
  double time;

  return lw_clock_read (&clock, text, &time);
}

void
lw_clock_clear (LwClock *self)
{
  g_clear_pointer (&self->frames, g_array_unref);
}

static double
get_fraction (double number)
{
  return number - floor (number);
}

/* NeuroSync writes milliseconds after the point, and a frame field that only roughly follows. */
static gboolean
fractions_are_milliseconds (const double *ff, gsize n_rows)
{
  for (gsize i = 0; i < n_rows; i++)
    if (fabs (get_fraction (ff[i]) * 60 - floor (ff[i])) > 1.5)
      return FALSE;

  return n_rows >= MIN_PATTERN_ROWS;
}

/* Face Landmark Link writes the row's number there, from 1. At 59.94 fps on base 60 a real fraction
 * grows as steadily, but it starts anywhere, and carries into the frame field when it wraps. */
static gboolean
fractions_count_rows (const double *seconds, const double *ff, gsize n_rows, double base)
{
  gboolean may_be_real =
    base == 60 && (seconds[0] != 0 || round (1000 * get_fraction (ff[0])) != 1);

  for (gsize i = 1; i < n_rows; i++)
    {
      double growth = round (1000 * (get_fraction (ff[i]) - get_fraction (ff[i - 1])));
      double step = fmod (floor (ff[i]) - floor (ff[i - 1]) + base, base);

      if (growth != 1 && (growth != -999 || step == 2))
        return FALSE;
      may_be_real &= growth == 1 && step == 1;
    }

  return n_rows >= MIN_PATTERN_ROWS && !may_be_real;
}

/* The smallest usual or @given base above every frame field. Rows that are far apart on base 60 may
 * never come near it, and show that by the size of their step across each second. */
static double
infer_base (const double *seconds, const double *ff, gsize n_rows, double given)
{
  static const double bases[] = { 24, 25, 30, 50, 60, 100, 120, 240, 1000 };
  double step = lw_times_get_median_step (ff, n_rows);
  const double *base = bases;
  double highest = 0;
  guint n_crossings = 0;
  guint n_like_60 = 0;

  for (gsize i = 0; i < n_rows; i++)
    highest = MAX (highest, ff[i]);
  while (highest >= *base)
    base++;
  if (floor (highest) + 1 == given)
    base = &given;

  for (gsize i = 1; i < n_rows; i++)
    if (seconds[i] != seconds[i - 1])
      {
        double seen = ff[i - 1] + step - ff[i];

        n_crossings++;
        n_like_60 += fabs (seen - 60) < fabs (seen - *base);
      }

  return n_crossings == 0 || 2 * n_like_60 > n_crossings ? MAX (*base, 60) : *base;
}

/* Makes the times what the timecodes read, and returns their base, or 0 if they count no frames. */
static int
resolve_timecodes (LwClock *self, LwFrames *frames, LwReading *reading)
{
  double *ff = &g_array_index (self->frames, double, 0);
  double base = lw_settings_get_number (reading->settings, "timecode-base");
  LwNotes *notes = reading->input->notes;
  LwRate given = lw_settings_get_rate (reading->settings, "fps");
  gsize n_rows = frames->n_frames;

  if (base == 0 && fractions_are_milliseconds (ff, n_rows))
    {
      lw_notes_add (notes, _ ("the digits after the timecodes’ point are read as milliseconds"));
      for (gsize i = 0; i < n_rows; i++)
        frames->times[i] += get_fraction (ff[i]);
      return 0;
    }

  if (base == 0)
    {
      base = infer_base (frames->times, ff, n_rows,
                         lw_rate_is_set (given) ? round (lw_rate_get_fps (given)) : 0);
      if (base != 60)
        lw_notes_add_for (notes, "timecode-base",
                          _ ("the timecodes are read with %g frames to the second"), base);
    }

  if (fractions_count_rows (frames->times, ff, n_rows, base))
    {
      lw_notes_add (notes,
                    _ ("the digits after the timecodes’ point only count rows, and are ignored"));
      for (gsize i = 0; i < n_rows; i++)
        ff[i] = floor (ff[i]);
    }

  for (gsize i = 0; i < n_rows; i++)
    frames->times[i] += ff[i] / base;

  return base;
}

static void
start_at_zero (LwFrames *frames, LwReading *reading, gboolean wraps_at_midnight)
{
  double origin = frames->times[0];
  double previous = origin;

  reading->document->timecode = origin >= 0 ? fmod (origin, DAY) : 0;
  for (gsize i = 0; i < frames->n_frames; i++)
    {
      if (wraps_at_midnight && frames->times[i] < previous - 18 * HOUR)
        origin -= DAY;
      previous = frames->times[i];
      frames->times[i] -= origin;
    }
}

/* The frames since midnight of a drop-frame @timecode, or -1 if it is one that is left out: the
 * first two in 30 of each minute but the tenth. */
static double
count_drop_frames (double timecode, int base)
{
  double minutes = floor (timecode / 60 + 1e-9);
  double n_dropped = base / 15.0;

  return fmod (minutes, 10) != 0 && (timecode - minutes * 60) * base < n_dropped - 1e-6
           ? -1
           : timecode * base - n_dropped * (minutes - floor (minutes / 10));
}

static gboolean
is_drop_frame (const LwClock *self, const LwFrames *frames, double origin, int base)
{
  if (!self->drops_frames || base % 30 != 0)
    return FALSE;

  for (gsize i = 0; i < frames->n_frames; i++)
    if (count_drop_frames (origin + frames->times[i], base) < 0)
      return FALSE;

  return TRUE;
}

/* Whether there is a row for each so many frames of the timecode. Rows at 59.94 fps that are
 * stamped by a real clock fall behind them instead, by a thousandth. */
static gboolean
keeps_step (const LwFrames *frames, int base)
{
  double n_frames = 0;

  for (gsize i = 1; i < frames->n_frames; i++)
    n_frames += round ((frames->times[i] - frames->times[i - 1]) * base);

  return frames->times[frames->n_frames - 1] * base < n_frames * 1.0005;
}

/* At NTSC's rates a timecode's second lasts 1.001 s. Drop-frame timecode says so itself; non-drop
 * looks like that of the whole rate, so only the user can. */
static void
apply_ntsc (const LwClock *self, LwFrames *frames, LwReading *reading, int base)
{
  LwRate given = lw_settings_get_rate (reading->settings, "fps");
  LwRate ntsc = lw_rate_get_ntsc (LW_RATE (base));
  double origin = reading->document->timecode;

  if (is_drop_frame (self, frames, origin, base))
    {
      double first = count_drop_frames (origin, base);

      for (gsize i = 0; i < frames->n_frames; i++)
        frames->times[i] =
          lw_rate_get_time (ntsc, count_drop_frames (origin + frames->times[i], base) - first);
      lw_notes_add (reading->input->notes, _ ("the timecodes are read as drop-frame, at %g fps"),
                    lw_rate_get_fps (ntsc));
    }
  else if (given.denominator == 1001 && ntsc.numerator % given.numerator == 0
           && keeps_step (frames, base))
    {
      for (gsize i = 0; i < frames->n_frames; i++)
        frames->times[i] = lw_rate_get_time (ntsc, frames->times[i] * base);
      lw_notes_add (reading->input->notes, _ ("the timecodes are read as non-drop, at %g fps"),
                    lw_rate_get_fps (ntsc));
    }
}

/* The unit in which the steps are those of 4 to 250 fps, or in which the first time is a date of
 * this century. Returns %NULL if that is none below a second. */
static const char *
infer_small_unit (const LwFrames *frames, double step)
{
  for (gsize i = 0; units[i].per_second > 1; i++)
    {
      double seconds = step / units[i].per_second;
      double date = frames->times[0] / units[i].per_second;

      if ((seconds >= 0.004 && seconds <= 0.25 && frames->n_frames >= 3)
          || (date > 1e9 && date < 4e9))
        return units[i].unit;
    }

  return NULL;
}

static const char *
infer_unit (const LwClock *self, const LwFrames *frames, LwNotes *notes)
{
  g_autofree char *name = g_ascii_strdown (self->column, -1);
  double step = lw_times_get_median_step (frames->times, frames->n_frames);
  const char *small_unit = infer_small_unit (frames, step);

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_regex_match_simple (units[i].pattern, name, 0, 0))
      return units[i].unit;

  /* A column called "time" that counts 0, 1, 2 was more likely typed by hand. */
  if (step == 1 && (frames->n_frames >= MIN_PATTERN_ROWS || g_str_equal (name, "timecode")))
    {
      lw_notes_add_for (notes, "time-unit",
                        _ ("the times rise in steps of 1, so they are read as frame numbers"));
      return "frames";
    }

  if (small_unit != NULL)
    {
      lw_notes_add_for (notes, "time-unit",
                        _ ("the times rise in steps of %g, so they are read as %s"), step,
                        _ (small_unit));
      return small_unit;
    }

  if (step >= 1)
    lw_notes_add_for (notes, "time-unit",
                      _ ("the times rise in steps of %g, and are read as seconds"), step);
  return "seconds";
}

/* A small start is an offset against the sound. A large one is a clock's reading, as is one that
 * would leave most of the clip empty. */
static void
drop_late_start (const LwClock *self, LwFrames *frames, LwReading *reading, LwRate per_second)
{
  double first = frames->times[0], last = first;
  double start, length;

  if (self->keeps_start || lw_settings_get_boolean (reading->settings, "keep-start"))
    return;

  for (gsize i = 0; i < frames->n_frames; i++)
    {
      first = MIN (first, frames->times[i]);
      last = MAX (last, frames->times[i]);
    }
  if (self->has_lost_start)
    first = MIN (first, self->lost_start);

  start = lw_rate_get_time (per_second, first);
  length = lw_rate_get_time (per_second, last - first);
  if (self->counts_frames && first == 1)
    lw_notes_add (reading->input->notes, _ ("the times begin at %.10g, which becomes 0"), first);
  else if ((first < 0 && !self->starts_at_zero)
           || start >= CLAMP (length, LATE_START, VERY_LATE_START))
    lw_notes_add_for (reading->input->notes, "keep-start",
                      _ ("the clock began at %.13g s, which becomes 0"), start);
  else
    return;

  for (gsize i = 0; i < frames->n_frames; i++)
    frames->times[i] -= first;
}

static void
resolve_numbers (LwClock *self, LwFrames *frames, LwReading *reading)
{
  const char *unit =
    self->kind == LW_CLOCK_NONE ? "frames" : lw_settings_get (reading->settings, "time-unit");
  LwDocument *document = reading->document;
  LwRate per_second = LW_RATE (1);

  if (unit == NULL)
    unit = self->unit != NULL ? self->unit : infer_unit (self, frames, reading->input->notes);

  self->counts_frames = g_str_equal (unit, "frames");
  if (self->counts_frames && !lw_rate_is_set (document->rate))
    document->rate = lw_reading_assume_rate (reading, 60);
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (unit, units[i].unit))
      per_second = self->counts_frames ? document->rate : LW_RATE (units[i].per_second);

  drop_late_start (self, frames, reading, per_second);
  for (gsize i = 0; i < frames->n_frames; i++)
    frames->times[i] = lw_rate_get_time (per_second, frames->times[i]);
}

void
lw_clock_resolve (LwClock *self, LwFrames *frames, LwReading *reading)
{
  int base = 0;

  if (frames->n_frames == 0 || !lw_input_ok (reading->input))
    return;

  if (self->kind == LW_CLOCK_TIMECODES)
    base = resolve_timecodes (self, frames, reading);
  else if (self->kind == LW_CLOCK_TIMES_OF_DAY && frames->times[0] != 0)
    lw_notes_add (reading->input->notes, _ ("the times are a clock’s, so the first becomes 0"));

  if (self->kind == LW_CLOCK_NONE || self->kind == LW_CLOCK_NUMBERS)
    resolve_numbers (self, frames, reading);
  else
    start_at_zero (frames, reading, self->epoch == 0);

  if (base > 0)
    apply_ntsc (self, frames, reading, base);
}
