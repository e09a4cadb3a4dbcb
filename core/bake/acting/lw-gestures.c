#include "bake/acting/lw-gestures.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "model/lw-ease.h"

#define BLINK_MEAN_GAP 4.0
#define BLINK_LEAST_GAP 1.5
#define BLINK_MOST_GAP 8.0
#define BLINK_PULL 0.25
#define BLINK_CLOSING 0.05
#define BLINK_OPENING 0.1
#define RIGHT_EYE_DELAY 0.008

#define BROW_RISE 0.12
#define BROW_HOLD 0.08
#define BROW_FALL 0.22
#define BROW_LEAST_HEIGHT 0.3

#define NOD_DEGREES 4.0
#define NOD_DOWN 0.15
#define NOD_BACK 0.25
#define SWAY_DEGREES 1.5

#define GLANCE_SECONDS 0.04
#define GLANCE_MEAN_WAIT 0.7 /* past the least gap; with the waits for blinks, gaps average 2 s */
#define GLANCE_LEAST_GAP 0.7
#define GLANCE_YAW 8.0
#define GLANCE_PITCH 5.0

#define BREATH_HERTZ 0.25

#define EASE_STEPS 4
#define SLOW_CURVE_RATE LW_RATE (40)

typedef enum
{
  STREAM_BLINKS,
  STREAM_HEAD,
  STREAM_GAZE,
  STREAM_BREATH,
} Stream;

typedef struct
{
  guint32 seed;
  const LwProsody *prosody;
  double duration;
  GBytes *times; /* at which the slow curves are sampled */
  GPtrArray *channels;
} Performer;

static GRand *
open_stream (const Performer *self, Stream stream)
{
  return g_rand_new_with_seed_array ((guint32[]){ self->seed, stream }, 2);
}

static double
draw_gap (GRand *random, double mean)
{
  return -mean * log (1 - g_rand_double (random));
}

/* Moves from wherever the curve is at @start to @value, easing in and out. */
static void
add_move (LwKeyBuffer *keys, double start, double seconds, double value)
{
  gsize last = keys->n_keys - 1;
  double from;

  /* Moves come in order, so this is a few keys back at most. */
  while (last > 0 && keys->times[last] > start)
    last--;

  from = keys->values[last];

  if (last + 1 < keys->n_keys)
    from += (keys->values[last + 1] - from) * (start - keys->times[last])
            / (keys->times[last + 1] - keys->times[last]);

  for (int step = 0; step <= EASE_STEPS; step++)
    lw_key_buffer_add (keys, start + seconds * step / EASE_STEPS,
                       from + (value - from) * lw_ease ((double) step / EASE_STEPS));
}

/* A buffer at rest since before the clip, so that a move may begin before 0. */
static LwKeyBuffer
begin_keys (void)
{
  LwKeyBuffer keys = { 0 };

  lw_key_buffer_add (&keys, -1, 0);
  return keys;
}

static LwChannel *
end_keys (const Performer *self, LwKeyBuffer *keys, const char *name, double delay)
{
  g_autoptr (LwChannel) channel =
    lw_key_buffer_finish (keys, name, lw_channel_kind_from_name (name), LW_KEYS_LINEAR);

  return lw_shift_channel (channel, delay, (LwRange){ 0, self->duration });
}

/* The pauses and stresses that a blink is drawn to, in order. */
static GArray *
list_anchors (const LwProsody *prosody)
{
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < prosody->stresses->len; i++)
    g_array_append_val (anchors, g_array_index (prosody->stresses, LwStress, i).time);
  for (guint i = 0; i < prosody->pauses->len; i++)
    g_array_append_val (anchors, g_array_index (prosody->pauses, LwRange, i).start);
  g_array_sort (anchors, lw_compare_doubles);

  return anchors;
}

/* The times at which the lids are shut. */
static GArray *
plan_blinks (const Performer *self)
{
  g_autoptr (GRand) random = open_stream (self, STREAM_BLINKS);
  g_autoptr (GArray) anchors = list_anchors (self->prosody);
  GArray *blinks = g_array_new (FALSE, FALSE, sizeof (double));
  guint next = 0;

  for (double last = 0;;)
    {
      double gap = draw_gap (random, BLINK_MEAN_GAP);
      double time = last + CLAMP (gap, BLINK_LEAST_GAP, BLINK_MOST_GAP);
      double anchor;

      while (next < anchors->len
             && g_array_index (anchors, double, next)
                  < MAX (time - BLINK_PULL, last + BLINK_LEAST_GAP))
        next++;
      anchor = next < anchors->len ? g_array_index (anchors, double, next) : INFINITY;
      last = anchor <= MIN (time + BLINK_PULL, last + BLINK_MOST_GAP) ? anchor : time;

      if (last + BLINK_OPENING + RIGHT_EYE_DELAY > self->duration)
        return blinks;
      g_array_append_val (blinks, last);
    }
}

static void
add_blinks (Performer *self, const GArray *blinks, const char *name, double delay)
{
  LwKeyBuffer keys = begin_keys ();

  for (guint i = 0; i < blinks->len; i++)
    {
      add_move (&keys, g_array_index (blinks, double, i) - BLINK_CLOSING, BLINK_CLOSING, 1);
      add_move (&keys, g_array_index (blinks, double, i), BLINK_OPENING, 0);
    }

  g_ptr_array_add (self->channels, end_keys (self, &keys, name, delay));
}

/* A rise to each stress, a hold and a fall, from @least of @height up to all of it by prominence.
 */
typedef struct
{
  double rise;
  double hold;
  double fall;
  double least;
  double height;
} Beat;

static LwChannel *
make_beats (const Performer *self, const char *name, Beat beat)
{
  LwKeyBuffer keys = begin_keys ();

  for (guint i = 0; i < self->prosody->stresses->len; i++)
    {
      const LwStress *stress = &g_array_index (self->prosody->stresses, LwStress, i);

      add_move (&keys, stress->time - beat.rise, beat.rise,
                beat.height * (beat.least + (1 - beat.least) * stress->prominence));
      add_move (&keys, stress->time + beat.hold, beat.fall, 0);
    }

  return end_keys (self, &keys, name, 0);
}

typedef struct
{
  double hertz;
  double height;
  double phase;
} Wave;

/* The sum of @waves, above @base if there is one. */
static LwChannel *
make_waves (const Performer *self,
            const char *name,
            const Wave *waves,
            guint n_waves,
            const LwChannel *base,
            double level)
{
  gsize n_frames = g_bytes_get_size (self->times) / sizeof (double);
  const double *times = g_bytes_get_data (self->times, NULL);
  float *values = g_new0 (float, n_frames);
  g_autoptr (GBytes) bytes = g_bytes_new_take (values, n_frames * sizeof (float));

  if (base != NULL)
    lw_channel_sample_many (base, times, n_frames, values);

  for (gsize i = 0; i < n_frames; i++)
    {
      values[i] += level;
      for (guint w = 0; w < n_waves; w++)
        values[i] +=
          waves[w].height * sin (2 * G_PI * (waves[w].hertz * times[i] + waves[w].phase));
    }

  return lw_channel_new (name, lw_channel_kind_from_name (name), LW_KEYS_SAMPLED, self->times,
                         bytes);
}

static void
add_head (Performer *self)
{
  static const char *const axes[] = { "headPitch", "headYaw", "headRoll" };
  g_autoptr (GRand) random = open_stream (self, STREAM_HEAD);
  g_autoptr (LwChannel) nods =
    make_beats (self, axes[0], (Beat){ NOD_DOWN, 0, NOD_BACK, 0.4, NOD_DEGREES });

  for (gsize axis = 0; axis < G_N_ELEMENTS (axes); axis++)
    {
      Wave sway[] = { { 0.13, SWAY_DEGREES / 2 },
                      { 0.27, SWAY_DEGREES / 3 },
                      { 0.41, SWAY_DEGREES / 6 } };

      for (gsize w = 0; w < G_N_ELEMENTS (sway); w++)
        sway[w].phase = g_rand_double (random);
      g_ptr_array_add (self->channels, make_waves (self, axes[axis], sway, G_N_ELEMENTS (sway),
                                                   axis == 0 ? nods : NULL, 0));
    }
}

/* Every third glance waits for a blink, or hurries to one, and happens behind the lids. */
static void
add_gaze (Performer *self, const GArray *blinks)
{
  g_autoptr (GRand) random = open_stream (self, STREAM_GAZE);
  LwKeyBuffer keys[2] = { begin_keys (), begin_keys () };
  const double reach[2] = { GLANCE_YAW, GLANCE_PITCH };
  double time = 0;
  guint blink = 0;

  for (guint count = 1;; count++)
    {
      double earliest = time + GLANCE_LEAST_GAP;

      time = earliest + draw_gap (random, GLANCE_MEAN_WAIT);
      while (blink < blinks->len
             && g_array_index (blinks, double, blink) - GLANCE_SECONDS / 2 < earliest)
        blink++;
      if (count % 3 == 0 && blink < blinks->len)
        time = g_array_index (blinks, double, blink) - GLANCE_SECONDS / 2;
      if (time + GLANCE_SECONDS > self->duration)
        break;

      for (int axis = 0; axis < 2; axis++)
        {
          lw_key_buffer_add (&keys[axis], time, keys[axis].values[keys[axis].n_keys - 1]);
          lw_key_buffer_add (&keys[axis], time + GLANCE_SECONDS,
                             g_rand_double_range (random, -reach[axis], reach[axis]));
        }
    }

  g_ptr_array_add (self->channels, end_keys (self, &keys[0], "eyeYaw", 0));
  g_ptr_array_add (self->channels, end_keys (self, &keys[1], "eyePitch", 0));
}

static void
add_breath (Performer *self)
{
  g_autoptr (GRand) random = open_stream (self, STREAM_BREATH);

  g_ptr_array_add (self->channels,
                   make_waves (self, "breath", &(Wave){ BREATH_HERTZ, 0.5, g_rand_double (random) },
                               1, NULL, 0.5));
}

/* Frames over @range, the last of them at its very end. */
static GBytes *
get_slow_times (LwRange range)
{
  gsize size;
  double *times =
    g_bytes_unref_to_data (lw_mix_get_frame_times (LW_GRID (SLOW_CURVE_RATE), range), &size);

  times[size / sizeof (double) - 1] = range.end;
  return g_bytes_new_take (times, size);
}

LwGestures
lw_gestures_from_recipe (const LwSettings *recipe)
{
  return (LwGestures){
    .seed = lw_settings_get_number (recipe, "seed"),
    .blinks = lw_settings_get_boolean (recipe, "blinks"),
    .brows = lw_settings_get_boolean (recipe, "brows"),
    .nods = lw_settings_get_boolean (recipe, "nods"),
    .gaze = lw_settings_get_boolean (recipe, "gaze"),
    .breath = lw_settings_get_boolean (recipe, "breath"),
  };
}

GPtrArray *
lw_gestures_make (const LwGestures *gestures,
                  const LwProsody *prosody,
                  double duration,
                  LwRange range)
{
  g_autoptr (GBytes) times = get_slow_times (range);
  Performer self = { gestures->seed, prosody, duration, times, lw_channel_array_new () };
  g_autoptr (GArray) blinks = plan_blinks (&self);

  if (gestures->blinks)
    {
      add_blinks (&self, blinks, "blink_L", 0);
      add_blinks (&self, blinks, "blink_R", RIGHT_EYE_DELAY);
    }
  if (gestures->brows)
    g_ptr_array_add (self.channels,
                     make_beats (&self, "browUp",
                                 (Beat){ BROW_RISE, BROW_HOLD, BROW_FALL, BROW_LEAST_HEIGHT, 1 }));
  if (gestures->nods)
    add_head (&self);
  if (gestures->gaze)
    add_gaze (&self, blinks);
  if (gestures->breath)
    add_breath (&self);

  return self.channels;
}
