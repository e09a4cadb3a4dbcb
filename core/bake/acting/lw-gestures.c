#include "bake/acting/lw-gestures.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "model/lw-ease.h"
#include "model/lw-recipe.h"

#define BLINK_PULL 0.25

#define CLASSIC_BLINK_MEAN_GAP 4.0
#define CLASSIC_BLINK_LEAST_GAP 1.5
#define CLASSIC_BLINK_MOST_GAP 8.0
#define CLASSIC_BLINK_CLOSING 0.05
#define CLASSIC_BLINK_OPENING 0.1
#define CLASSIC_RIGHT_EYE_DELAY 0.008
#define CLASSIC_SWAY_DEGREES 1.5

/* The natural model's figures are from real takes, named in docs/methods.md. Gaps between blinks
 * are log-normal, and their limits leave room for a pull at either end. */
#define BLINK_MEDIAN_GAP 2.8
#define BLINK_GAP_SIGMA 0.6
#define BLINK_LEAST_GAP 1.1
#define BLINK_MOST_GAP 7.5
#define BLINK_LEAST_HEIGHT 0.7
#define BLINK_PACE_SPREAD 0.15

/* The median blink, frame by frame. */
#define BLINK_FPS 60
#define BLINK_FRAMES 19
#define BLINK_SHUT_FRAME 6
static const float blink_shape[BLINK_FRAMES] = { 0,    0.15, 0.37, 0.64, 0.84, 0.96, 1,
                                                 0.96, 0.87, 0.66, 0.45, 0.31, 0.19, 0.13,
                                                 0.08, 0.05, 0.03, 0.01, 0 };

/* A rise to each stress, a hold and a fall. */
typedef struct
{
  double rise;
  double hold;
  double fall;
  double least; /* the share of @height that the faintest stress gets */
  double height;
  double delay;  /* of the top, after the stress */
  double spread; /* the most of the height that chance takes away; past 1, it may go either way */
} Beat;

static const Beat classic_brows = { 0.12, 0.08, 0.22, 0.3, 1 };
static const Beat classic_nod = { 0.15, 0, 0.25, 0.4, 4 };
static const Beat natural_brows = { 0.17, 0.17, 0.25, 0.3, 0.6, 0.08, 0.85 };

/* The sway has a wave in each of these bands of hertz. */
#define N_BANDS 4
static const double band_edges[N_BANDS + 1] = { 0.1, 0.25, 0.5, 1, 2 };

/* In degrees. */
static const struct
{
  const char *name;
  Beat beat;
  double sway[N_BANDS];
} head_axes[] = {
  { "headPitch", { 0.25, 0, 0.35, 0.4, 3, 0.02, 0.7 }, { 0.7, 0.5, 0.4, 0.25 } },
  { "headYaw", { 0.2, 0, 0.3, 0.4, 2.3, 0.02, 2 }, { 0.75, 0.6, 0.7, 0.3 } },
  { "headRoll", { 0.4, 0, 0.4, 0.4, 1.2, 0.02, 2 }, { 0.4, 0.65, 0.4, 0.15 } },
};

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
  STREAM_BROWS,
} Stream;

typedef struct
{
  const LwGestures *gestures;
  const LwProsody *prosody;
  double duration;
  GBytes *times; /* at which the slow curves are sampled */
  GPtrArray *channels;
} Performer;

typedef struct
{
  double due;  /* when it would have come, but for a pause or a stress */
  double time; /* at which the lids are lowest */
  double height;
  double frame_seconds;
} Blink;

static GRand *
open_stream (const Performer *self, Stream stream)
{
  const LwGestures *gestures = self->gestures;

  return g_rand_new_with_seed_array ((guint32[]){ gestures->seed, stream, gestures->line },
                                     gestures->is_classic ? 2 : 3);
}

/* From 0 to 1, by the time and not by turn, so that one stress more or less changes no other. This
 * is MurmurHash3's finaliser. */
static double
draw_at (guint32 salt, double time)
{
  guint32 bits = salt + (guint32) lround (time * 1000);

  bits = (bits ^ bits >> 16) * 0x85ebca6b;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35;
  return (bits ^ bits >> 16) / 0x1p32;
}

static double
draw_gap (GRand *random, double mean)
{
  return -mean * log (1 - g_rand_double (random));
}

/* By the Box-Muller transform. */
static double
draw_normal (GRand *random)
{
  double radius = sqrt (draw_gap (random, 2));

  return radius * cos (2 * G_PI * g_rand_double (random));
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

/* The first anchor within reach of @time and within @limits, or else @time. The search goes on from
 * @next. */
static double
pull_to_anchor (const GArray *anchors, guint *next, double time, LwRange limits)
{
  const double *times = (const double *) anchors->data;

  while (*next < anchors->len && times[*next] < MAX (time - BLINK_PULL, limits.start))
    ++*next;

  return *next < anchors->len && times[*next] <= MIN (time + BLINK_PULL, limits.end) ? times[*next]
                                                                                     : time;
}

static void
plan_classic_blinks (const Performer *self, GRand *random, const GArray *anchors, GArray *blinks)
{
  guint next = 0;

  for (double time = 0;;)
    {
      LwRange limits = { time + CLASSIC_BLINK_LEAST_GAP, time + CLASSIC_BLINK_MOST_GAP };
      double due = time + draw_gap (random, CLASSIC_BLINK_MEAN_GAP);

      time = pull_to_anchor (anchors, &next, CLAMP (due, limits.start, limits.end), limits);
      if (time + CLASSIC_BLINK_OPENING + CLASSIC_RIGHT_EYE_DELAY > self->duration)
        return;
      g_array_append_vals (blinks, &(Blink){ time, time }, 1);
    }
}

/* Gaps count from when the last blink was due, so a pull moves no later one. They begin well before
 * the line, whose first blink may then come at any time. */
static void
plan_natural_blinks (const Performer *self, GRand *random, const GArray *anchors, GArray *blinks)
{
  guint next = 0;

  for (double due = -2 * BLINK_MOST_GAP; due < self->duration;)
    {
      double gap = BLINK_MEDIAN_GAP * exp (BLINK_GAP_SIGMA * draw_normal (random));
      double height = g_rand_double_range (random, BLINK_LEAST_HEIGHT, 2 - BLINK_LEAST_HEIGHT);
      double frame = (1 + BLINK_PACE_SPREAD * g_rand_double_range (random, -1, 1)) / BLINK_FPS;

      /* A line begins and ends with open eyes. */
      LwRange limits = { BLINK_SHUT_FRAME * frame,
                         self->duration - (BLINK_FRAMES - BLINK_SHUT_FRAME) * frame };

      due += CLAMP (gap, BLINK_LEAST_GAP, BLINK_MOST_GAP);
      if (due >= limits.start && due <= limits.end)
        {
          Blink blink = { due, pull_to_anchor (anchors, &next, due, limits), MIN (height, 1),
                          frame };

          g_array_append_val (blinks, blink);
        }
    }
}

static GArray *
plan_blinks (const Performer *self)
{
  g_autoptr (GRand) random = open_stream (self, STREAM_BLINKS);
  g_autoptr (GArray) anchors = list_anchors (self->prosody);
  GArray *blinks = g_array_new (FALSE, FALSE, sizeof (Blink));

  if (self->gestures->is_classic)
    plan_classic_blinks (self, random, anchors, blinks);
  else
    plan_natural_blinks (self, random, anchors, blinks);

  return blinks;
}

static void
add_blinks (Performer *self, const GArray *blinks, const char *name, double delay)
{
  LwKeyBuffer keys = begin_keys ();

  for (guint i = 0; i < blinks->len; i++)
    {
      const Blink *blink = &g_array_index (blinks, Blink, i);

      if (self->gestures->is_classic)
        {
          add_move (&keys, blink->time - CLASSIC_BLINK_CLOSING, CLASSIC_BLINK_CLOSING, 1);
          add_move (&keys, blink->time, CLASSIC_BLINK_OPENING, 0);
        }
      else
        for (int frame = 0; frame < BLINK_FRAMES; frame++)
          lw_key_buffer_add (&keys, blink->time + (frame - BLINK_SHUT_FRAME) * blink->frame_seconds,
                             blink->height * blink_shape[frame]);
    }

  g_ptr_array_add (self->channels, end_keys (self, &keys, name, delay));
}

static LwChannel *
make_beats (const Performer *self, const char *name, Beat beat, guint32 salt)
{
  LwKeyBuffer keys = begin_keys ();

  for (guint i = 0; i < self->prosody->stresses->len; i++)
    {
      const LwStress *stress = &g_array_index (self->prosody->stresses, LwStress, i);
      double top = stress->time + beat.delay;
      double height = beat.height * (1 - beat.spread * draw_at (salt, stress->time));

      add_move (&keys, top - beat.rise, beat.rise,
                height * (beat.least + (1 - beat.least) * stress->prominence));
      add_move (&keys, top + beat.hold, beat.fall, 0);
    }

  return end_keys (self, &keys, name, 0);
}

static void
add_brows (Performer *self)
{
  g_autoptr (GRand) random = open_stream (self, STREAM_BROWS);
  Beat beat = self->gestures->is_classic ? classic_brows : natural_brows;

  g_ptr_array_add (self->channels, make_beats (self, "browUp", beat, g_rand_int (random)));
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
add_classic_head (Performer *self)
{
  g_autoptr (GRand) random = open_stream (self, STREAM_HEAD);
  g_autoptr (LwChannel) nods = make_beats (self, head_axes[0].name, classic_nod, 0);

  for (gsize axis = 0; axis < G_N_ELEMENTS (head_axes); axis++)
    {
      Wave sway[] = { { 0.13, CLASSIC_SWAY_DEGREES / 2 },
                      { 0.27, CLASSIC_SWAY_DEGREES / 3 },
                      { 0.41, CLASSIC_SWAY_DEGREES / 6 } };

      for (gsize w = 0; w < G_N_ELEMENTS (sway); w++)
        sway[w].phase = g_rand_double (random);
      g_ptr_array_add (self->channels,
                       make_waves (self, head_axes[axis].name, sway, G_N_ELEMENTS (sway),
                                   axis == 0 ? nods : NULL, 0));
    }
}

static void
add_natural_head (Performer *self)
{
  g_autoptr (GRand) random = open_stream (self, STREAM_HEAD);

  for (gsize axis = 0; axis < G_N_ELEMENTS (head_axes); axis++)
    {
      const char *name = head_axes[axis].name;
      g_autoptr (LwChannel) beats =
        make_beats (self, name, head_axes[axis].beat, g_rand_int (random));
      Wave sway[N_BANDS];

      for (int band = 0; band < N_BANDS; band++)
        {
          sway[band].hertz = g_rand_double_range (random, band_edges[band], band_edges[band + 1]);
          sway[band].height = head_axes[axis].sway[band];
          sway[band].phase = g_rand_double (random);
        }
      g_ptr_array_add (self->channels, make_waves (self, name, sway, N_BANDS, beats, 0));
    }
}

/* Every third glance waits for a blink, or hurries to one, and happens behind the lids. The next
 * counts from when that blink was due, so it does not follow a pull. */
static void
add_gaze (Performer *self, const GArray *blinks)
{
  g_autoptr (GRand) random = open_stream (self, STREAM_GAZE);
  LwKeyBuffer keys[2] = { begin_keys (), begin_keys () };
  const double reach[2] = { GLANCE_YAW, GLANCE_PITCH };
  double due = 0;
  guint next = 0;

  for (guint count = 1;; count++)
    {
      double earliest = due + GLANCE_LEAST_GAP;
      double time = due = earliest + draw_gap (random, GLANCE_MEAN_WAIT);

      while (next < blinks->len
             && g_array_index (blinks, Blink, next).due - GLANCE_SECONDS / 2 < earliest)
        next++;
      if (count % 3 == 0 && next < blinks->len)
        {
          due = g_array_index (blinks, Blink, next).due - GLANCE_SECONDS / 2;
          time = g_array_index (blinks, Blink, next).time - GLANCE_SECONDS / 2;
        }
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
lw_gestures_from_recipe (const LwSettings *recipe, guint32 line)
{
  return (LwGestures){
    .is_classic = lw_recipe_get_model (recipe) == LW_MODEL_CLASSIC,
    .seed = lw_settings_get_number (recipe, "seed"),
    .line = line,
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
  Performer self = { gestures, prosody, duration, times, lw_channel_array_new () };
  g_autoptr (GArray) blinks = plan_blinks (&self);

  if (gestures->blinks)
    {
      add_blinks (&self, blinks, "blink_L", 0);
      add_blinks (&self, blinks, "blink_R", gestures->is_classic ? CLASSIC_RIGHT_EYE_DELAY : 0);
    }
  if (gestures->brows)
    add_brows (&self);
  if (gestures->nods && gestures->is_classic)
    add_classic_head (&self);
  else if (gestures->nods)
    add_natural_head (&self);
  if (gestures->gaze)
    add_gaze (&self, blinks);
  if (gestures->breath)
    add_breath (&self);

  return self.channels;
}
