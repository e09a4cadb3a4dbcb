#include "audio/lw-band.h"

#include <math.h>

#include "audio/lw-simd.h"

#define HIGHEST_SHARE 0.45 /* of the sample rate */
#define INAUDIBLE 1e-9

#define N_BANDS 2

/* A value for each band, as a vector of the processor's. */
typedef double Pair __attribute__ ((vector_size (N_BANDS * sizeof (double))));

/* A second-order Butterworth filter for each band, in transposed direct form. */
typedef struct
{
  Pair b0, b1, a1, a2;
} Filter;

typedef struct
{
  Pair first, second;
} State;

typedef enum
{
  HIGH_PASS = -1,
  LOW_PASS = 1,
} Pass;

#define N_STAGES 4

typedef struct
{
  Filter above;
  Filter below;
  State states[N_STAGES];
  float **levels;
} Meter;

static void
tune_filter (Filter *self, int band, Pass pass, double share)
{
  double cosine = cos (2 * G_PI * share);
  double damping = sin (2 * G_PI * share) / G_SQRT2;
  double gain = (1 - pass * cosine) / (1 + damping);

  self->b0[band] = gain / 2;
  self->b1[band] = pass * gain;
  self->a1[band] = -2 * cosine / (1 + damping);
  self->a2[band] = (1 - damping) / (1 + damping);
}

static inline Pair
run_filter (const Filter *self, State *state, Pair in)
{
  Pair out = self->b0 * in + state->first;

  state->first = self->b1 * in + state->second - self->a1 * out;
  state->second = self->b0 * in - self->a2 * out;
  return out;
}

/* In silence the state would decay to subnormal numbers, which are slow. */
static void
settle (State *state, int band)
{
  if (fabs (state->first[band]) + fabs (state->second[band]) < INAUDIBLE)
    state->first[band] = state->second[band] = 0;
}

LW_SIMD static void
measure_frame (gsize frame, const gint16 *samples, gsize count, gpointer data)
{
  Meter *self = data;
  Pair energy = { 0 };

  for (gsize i = 0; i < count; i++)
    {
      Pair sample = { samples[i], samples[i] };

      /* Speech is loudest at the bottom, so that edge must be the steep one. */
      sample = run_filter (&self->above, &self->states[0], sample);
      sample = run_filter (&self->above, &self->states[1], sample);
      sample = run_filter (&self->above, &self->states[2], sample);
      sample = run_filter (&self->below, &self->states[3], sample);
      energy += sample * sample;
    }

  for (int band = 0; band < N_BANDS; band++)
    {
      self->levels[band][frame] = sqrt (energy[band] / count) / G_MAXINT16;
      for (int stage = 0; stage < N_STAGES; stage++)
        settle (&self->states[stage], band);
    }
}

void
lw_sound_measure_bands (const LwSound *sound, const LwBand bands[2], float *levels[2])
{
  Meter meter = { .levels = levels };

  for (int band = 0; band < N_BANDS; band++)
    {
      double top = MIN (bands[band].high / sound->rate, HIGHEST_SHARE);

      tune_filter (&meter.above, band, HIGH_PASS, MIN (bands[band].low / sound->rate, top));
      tune_filter (&meter.below, band, LOW_PASS, top);
      levels[band] = g_new (float, sound->n_loudness);
    }

  lw_sound_foreach_frame (sound, measure_frame, &meter);
}
