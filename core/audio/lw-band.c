#include "audio/lw-band.h"

#include <math.h>

#define HIGHEST_SHARE 0.45 /* of the sample rate */
#define INAUDIBLE 1e-9

/* A second-order Butterworth filter, in transposed direct form. */
typedef struct
{
  double b0, b1, a1, a2;
  double state[2];
} Filter;

typedef enum
{
  HIGH_PASS = -1,
  LOW_PASS = 1,
} Pass;

static Filter
make_filter (Pass pass, double share)
{
  double cosine = cos (2 * G_PI * share);
  double damping = sin (2 * G_PI * share) / G_SQRT2;
  double gain = (1 - pass * cosine) / (1 + damping);

  return (Filter){ gain / 2, pass * gain, -2 * cosine / (1 + damping),
                   (1 - damping) / (1 + damping) };
}

static inline double
run_filter (Filter *self, double in)
{
  double out = self->b0 * in + self->state[0];

  self->state[0] = self->b1 * in + self->state[1] - self->a1 * out;
  self->state[1] = self->b0 * in - self->a2 * out;
  return out;
}

/* In silence the state would decay to subnormal numbers, which are slow. */
static void
settle_filter (Filter *self)
{
  if (fabs (self->state[0]) + fabs (self->state[1]) < INAUDIBLE)
    self->state[0] = self->state[1] = 0;
}

float *
lw_sound_measure_band (const LwSound *sound, double low, double high)
{
  double top = MIN (high / sound->rate, HIGHEST_SHARE);
  Filter above = make_filter (HIGH_PASS, MIN (low / sound->rate, top));

  /* Speech is loudest at the bottom, so that edge must be the steep one. */
  Filter filters[] = { above, above, above, make_filter (LOW_PASS, top) };
  float *levels = g_new (float, sound->n_loudness);

  for (gsize block = 0; block < sound->n_loudness; block++)
    {
      gsize first = block * sound->rate / LW_SOUND_LOUDNESS_RATE;
      gsize end = MAX (first + 1, (block + 1) * sound->rate / LW_SOUND_LOUDNESS_RATE);
      double energy = 0;

      for (gsize i = first; i < end; i++)
        {
          double sample = sound->samples[i];

          for (gsize f = 0; f < G_N_ELEMENTS (filters); f++)
            sample = run_filter (&filters[f], sample);

          energy += sample * sample;
        }

      levels[block] = sqrt (energy / (end - first)) / G_MAXINT16;
      for (gsize f = 0; f < G_N_ELEMENTS (filters); f++)
        settle_filter (&filters[f]);
    }

  return levels;
}
