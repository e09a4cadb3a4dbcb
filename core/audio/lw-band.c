#include "audio/lw-band.h"

#include <math.h>

#include "audio/lw-simd.h"

#define HIGHEST_SHARE 0.45 /* of the sample rate */
#define INAUDIBLE 1e-9

#define N_BANDS 2
#define N_STAGES 4

/* A recursive filter waits on its own last result, so four are run side by side as one vector: each
 * band on the first half of the sound, and each on the second. */
#define N_LANES 4
typedef double Lanes __attribute__ ((vector_size (N_LANES * sizeof (double))));

/* A second-order Butterworth filter, in transposed direct form. */
typedef struct
{
  Lanes b0, b1, a1, a2;
} Filter;

typedef struct
{
  Lanes first, second;
} State;

typedef enum
{
  HIGH_PASS = -1,
  LOW_PASS = 1,
} Pass;

typedef struct
{
  Filter above;
  Filter below;
  State states[N_STAGES];
} Meter;

static void
tune_filter (Filter *self, int lane, Pass pass, double share)
{
  double cosine = cos (2 * G_PI * share);
  double damping = sin (2 * G_PI * share) / G_SQRT2;
  double gain = (1 - pass * cosine) / (1 + damping);

  self->b0[lane] = gain / 2;
  self->b1[lane] = pass * gain;
  self->a1[lane] = -2 * cosine / (1 + damping);
  self->a2[lane] = (1 - damping) / (1 + damping);
}

static inline void
run_filter (const Filter *self, State *state, Lanes *sample)
{
  Lanes in = *sample, out = self->b0 * in + state->first;

  state->first = self->b1 * in + state->second - self->a1 * out;
  state->second = self->b0 * in - self->a2 * out;
  *sample = out;
}

/* In silence the state would decay to subnormal numbers, which are slow. */
static void
settle (State *state, int lane)
{
  if (fabs (state->first[lane]) + fabs (state->second[lane]) < INAUDIBLE)
    state->first[lane] = state->second[lane] = 0;
}

/* Sets a level for each lane, from @count samples of each half. */
LW_SIMD static void
measure_frame (Meter *self, const gint16 *early, const gint16 *late, gsize count, float *levels)
{
  Lanes energy = { 0 };

  for (gsize i = 0; i < count; i++)
    {
      Lanes sample = { early[i], early[i], late[i], late[i] };

      /* Speech is loudest at the bottom, so that edge must be the steep one. */
      run_filter (&self->above, &self->states[0], &sample);
      run_filter (&self->above, &self->states[1], &sample);
      run_filter (&self->above, &self->states[2], &sample);
      run_filter (&self->below, &self->states[3], &sample);
      energy += sample * sample;
    }

  for (int lane = 0; lane < N_LANES; lane++)
    {
      levels[lane] = sqrt (energy[lane] / count) / G_MAXINT16;
      for (int stage = 0; stage < N_STAGES; stage++)
        settle (&self->states[stage], lane);
    }
}

static void
measure_seconds (Meter *self, const LwSound *sound, const gsize seconds[2], float *levels[2])
{
  gsize rate = sound->rate;
  g_autofree gint16 *samples = g_new (gint16, 2 * rate);

  for (gsize half = 0; half < 2; half++)
    lw_sound_read (sound, (gint64) (seconds[half] * rate), rate, samples + half * rate);

  for (gsize frame = 0; frame < LW_SOUND_LOUDNESS_RATE; frame++)
    {
      gsize first = frame * rate / LW_SOUND_LOUDNESS_RATE;
      gsize end = MAX (first + 1, (frame + 1) * rate / LW_SOUND_LOUDNESS_RATE);
      float of_lane[N_LANES];

      measure_frame (self, samples + first, samples + rate + first, end - first, of_lane);
      for (int lane = N_LANES; lane-- > 0;)
        levels[lane % N_BANDS][seconds[lane / N_BANDS] * LW_SOUND_LOUDNESS_RATE + frame] =
          of_lane[lane];
    }
}

void
lw_sound_measure_bands (const LwSound *sound, const LwBand bands[2], float *levels[2])
{
  gsize half = sound->n_samples / sound->rate / 2 + 1; /* in seconds */
  Meter meter = { 0 };

  for (int lane = 0; lane < N_LANES; lane++)
    {
      const LwBand *band = &bands[lane % N_BANDS];
      double top = MIN (band->high / sound->rate, HIGHEST_SHARE);

      tune_filter (&meter.above, lane, HIGH_PASS, MIN (band->low / sound->rate, top));
      tune_filter (&meter.below, lane, LOW_PASS, top);
    }
  for (int band = 0; band < N_BANDS; band++)
    levels[band] = g_new (float, 2 * half * LW_SOUND_LOUDNESS_RATE);

  /* The second half begins a second early, for its filters to settle. The first overwrites that. */
  for (gsize second = 0; second <= half; second++)
    measure_seconds (&meter, sound, (gsize[]){ second, half - 1 + second }, levels);
}
