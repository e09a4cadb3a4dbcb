#include "audio/speech/lw-speechlike.h"

#include <complex.h>
#include <math.h>

/* Speech has a pitch, which noise lacks. Unlike notes, it is no pure tone, and never keeps its
 * spectrum or its level for long. */

#define RATE 8000
#define WINDOW 512
#define HOP 320
#define HOLD_HOPS 2
#define MIN_PERIOD (RATE / 500)
#define MAX_PERIOD (RATE / 60)

#define AUDIBLE_ENERGY 0.01 /* of the loudest window's */
#define MIN_PERIODICITY 0.5
#define MIN_PITCHED_SHARE 0.1
#define MIN_HELD_LIKENESS 0.95
#define MAX_HELD_SHARE 0.4
#define PITCH_BINS (1500 * WINDOW / RATE) /* harmonics are clearest there */
#define TONE_BINS 3                       /* on each side of a peak */
#define MIN_TONE_ENERGY 0.99
#define MIN_LEVEL_ENERGY 0.4 /* of the loudest window's */
#define MAX_LEVEL_SHARE 0.8

typedef struct
{
  float magnitudes[WINDOW / 2];
  double energy;
  gboolean is_pitched;
} Spectrum;

static void
transform (const float complex *in, float complex *out, int n, const float complex *turns)
{
  gsize stride = WINDOW / n;

  if (n == 1)
    {
      *out = *in;
      return;
    }

  transform (in, out, n / 2, turns);
  transform (in + stride, out + n / 2, n / 2, turns);
  for (int i = 0; i < n / 2; i++)
    {
      float complex odd = turns[i * stride] * out[i + n / 2];

      out[i + n / 2] = out[i] - odd;
      out[i] += odd;
    }
}

/* The mean of the samples that fall within the @index-th at RATE. */
static float
get_sample (const LwSound *sound, gint64 index)
{
  gint64 first = index * sound->rate / RATE;
  gint64 end = MAX ((index + 1) * sound->rate / RATE, first + 1);
  float sum = 0;

  for (gint64 i = MAX (first, 0); i < MIN (end, (gint64) sound->n_samples); i++)
    sum += sound->samples[i];

  return sum / (end - first);
}

static void
measure (Spectrum *self, const LwSound *sound, gint64 first, const float complex *turns)
{
  float complex in[WINDOW], out[WINDOW];
  float previous = get_sample (sound, first - 1);

  /* Differences, since rumble and hum would outweigh the rest. */
  for (int i = 0; i < WINDOW; i++)
    {
      float sample = get_sample (sound, first + i);

      in[i] = (sample - previous) * (1 - crealf (turns[i]));
      previous = sample;
    }
  transform (in, out, WINDOW, turns);

  for (int i = 0; i < WINDOW / 2; i++)
    {
      self->magnitudes[i] = cabsf (out[i]);
      self->energy += self->magnitudes[i] * self->magnitudes[i];
    }

  /* Evenly spaced harmonics make a peak at their period. */
  for (int i = 0; i < WINDOW; i++)
    in[i] = i < PITCH_BINS ? self->magnitudes[i] * self->magnitudes[i] : 0;
  transform (in, out, WINDOW, turns);
  for (int period = MIN_PERIOD; period <= MAX_PERIOD; period++)
    self->is_pitched |= crealf (out[period]) > MIN_PERIODICITY * crealf (out[0]);
}

static gboolean
is_tone (const Spectrum *self)
{
  double energy = 0;
  int peak = 0;

  for (int i = 0; i < WINDOW / 2; i++)
    if (self->magnitudes[i] > self->magnitudes[peak])
      peak = i;
  for (int i = MAX (peak - TONE_BINS, 0); i <= MIN (peak + TONE_BINS, WINDOW / 2 - 1); i++)
    energy += self->magnitudes[i] * self->magnitudes[i];

  return energy > MIN_TONE_ENERGY * self->energy;
}

static gboolean
is_held (const Spectrum *a, const Spectrum *b)
{
  double product = 0;

  for (int i = 0; i < WINDOW / 2; i++)
    product += a->magnitudes[i] * b->magnitudes[i];

  return product > MIN_HELD_LIKENESS * sqrt (a->energy * b->energy);
}

gboolean
lw_sound_is_speechlike (const LwSound *sound, LwRange range)
{
  gint64 first = llround ((range.start - (double) sound->lead / sound->rate) * RATE);
  guint n_spectra = ceil ((range.end - range.start) * RATE / HOP);
  g_autofree Spectrum *spectra = g_new0 (Spectrum, n_spectra);
  guint n_audible = 0, n_pitched = 0, n_held = 0, n_level = 0;
  float complex turns[WINDOW];
  double loudest = 0;

  for (int i = 0; i < WINDOW; i++)
    turns[i] = cexp (-2 * G_PI * I * i / WINDOW);

  for (guint i = 0; i < n_spectra; i++)
    {
      measure (&spectra[i], sound, first + (gint64) i * HOP - WINDOW / 2, turns);
      loudest = MAX (loudest, spectra[i].energy);
    }

  for (guint i = 0; i < n_spectra; i++)
    if (spectra[i].energy > AUDIBLE_ENERGY * loudest)
      {
        n_audible++;
        n_pitched += spectra[i].is_pitched;
        n_level += spectra[i].energy > MIN_LEVEL_ENERGY * loudest;
        n_held += is_tone (&spectra[i])
                  || (i + HOLD_HOPS < n_spectra && is_held (&spectra[i], &spectra[i + HOLD_HOPS]));
      }

  return n_pitched > MIN_PITCHED_SHARE * n_audible && n_held < MAX_HELD_SHARE * n_audible
         && n_level < MAX_LEVEL_SHARE * n_spectra;
}
