#include "audio/speech/lw-mel-spectrum.h"

#include "audio/lw-fft.h"

#include <math.h>

#define WINDOW 0.025
#define LOWEST 60.0
#define HIGHEST 7700.0

/* As shares of a frame's mean power. */
#define FLOOR 5e-7
#define LOUD 0.05

/* Each complex signal of the FFT carries two frames. */
#define N_SIGNALS 8
#define N_FRAMES_AT_ONCE ((gsize) 2 * N_SIGNALS)

/* A bin of the FFT lies between the peaks of two triangular bands. */
typedef struct
{
  gsize element;
  gsize mirror; /* the element of its negative frequency */
  int band;     /* the higher of the two, which may be one past the last */
  double share; /* that goes to the higher */
} Bin;

/* The sound is analysed at its own rate, which is much quicker than resampling it. */
typedef struct
{
  const LwSound *sound;
  LwFft *fft;
  GArray *bins;
  double *window;
  gsize window_length;
  gint16 *samples; /* that the frames cover, */
  gint64 origin;   /* from this one of the sound */
  double mean;     /* the DC offset */
} Analyser;

static double
to_mel (double hertz)
{
  return log1p (hertz / 700);
}

static GArray *
list_bins (const LwFft *fft, double rate)
{
  GArray *bins = g_array_new (FALSE, FALSE, sizeof (Bin));
  double lowest = to_mel (LOWEST), spacing = (to_mel (HIGHEST) - lowest) / (LW_N_MEL_BANDS + 1);

  for (gsize i = 1; i < fft->size / 2; i++)
    {
      double place = (to_mel (i * rate / fft->size) - lowest) / spacing;

      if (place >= LW_N_MEL_BANDS + 1)
        break;
      if (place >= 0)
        g_array_append_vals (bins,
                             &(Bin){ lw_fft_find_bin (fft, i), lw_fft_find_bin (fft, fft->size - i),
                                     (int) place, place - floor (place) },
                             1);
    }

  return bins;
}

static double *
make_hann_window (gsize length)
{
  double *window = g_new (double, length);

  for (gsize i = 0; i < length; i++)
    window[i] = 0.5 - 0.5 * cos (2 * G_PI * (i + 0.5) / length);

  return window;
}

static double
measure_mean (const Analyser *self, gint64 first_frame, gsize n_frames)
{
  const LwSound *sound = self->sound;
  gsize first = MAX (first_frame, 0) * sound->rate / LW_SOUND_LOUDNESS_RATE;
  gsize end =
    MIN ((first_frame + n_frames) * sound->rate / LW_SOUND_LOUDNESS_RATE, sound->n_samples);
  gint64 sum = 0;

  for (gsize i = first; i < end; i++)
    sum += self->samples[(gint64) i - self->origin];

  return end > first ? (double) sum / (end - first) : 0;
}

/* The first sample of the window around the middle of @frame. */
static gint64
get_window_start (const Analyser *self, gint64 frame)
{
  return llround ((frame + 0.5) * self->sound->rate / LW_SOUND_LOUDNESS_RATE
                  - self->window_length / 2.0);
}

/* With a sample to spare at each end, for rounding. */
static void
read_samples (Analyser *self, gint64 first, gsize n_frames)
{
  gint64 end =
    get_window_start (self, first + (gint64) n_frames) + (gint64) self->window_length + 1;

  self->origin = get_window_start (self, first) - 1;
  self->samples = g_new (gint16, end - self->origin);
  lw_sound_read (self->sound, self->origin, end - self->origin, self->samples);
  self->mean = measure_mean (self, first, n_frames);
}

/* Puts the window of @frame into every N_SIGNALS-th of @signal. */
static void
load_frame (const Analyser *self, gint64 frame, double *signal)
{
  gint64 start = get_window_start (self, frame);
  gint64 end = MIN ((gint64) self->window_length, (gint64) self->sound->n_samples - start);
  const gint16 *samples = self->samples + (start - self->origin);

  for (gint64 i = MAX (-start, 0); i < end; i++)
    signal[i * N_SIGNALS] = (samples[i] - self->mean) * self->window[i];
}

static void
measure_frames (const Analyser *self, gint64 first, gsize n_frames, float *bands)
{
  LwFft *fft = self->fft;
  double sums[LW_N_MEL_BANDS + 2][N_FRAMES_AT_ONCE] = { 0 }; /* with a spare band at each end */

  memset (fft->real, 0, fft->size * N_SIGNALS * sizeof (double));
  memset (fft->imaginary, 0, fft->size * N_SIGNALS * sizeof (double));
  for (gsize i = 0; i < n_frames; i++)
    load_frame (self, first + (gint64) i,
                (i < N_SIGNALS ? fft->real : fft->imaginary) + i % N_SIGNALS);
  lw_fft_forward (fft);

  for (guint i = 0; i < self->bins->len; i++)
    {
      const Bin *bin = &g_array_index (self->bins, Bin, i);
      double powers[N_FRAMES_AT_ONCE];

      /* The real frame is the symmetric part of the spectrum, and the imaginary one the rest. */
      for (gsize j = 0; j < N_SIGNALS; j++)
        {
          gsize here = bin->element * N_SIGNALS + j, there = bin->mirror * N_SIGNALS + j;
          double a = fft->real[here], b = fft->imaginary[here];
          double c = fft->real[there], d = fft->imaginary[there];

          powers[j] = (a + c) * (a + c) + (b - d) * (b - d);
          powers[N_SIGNALS + j] = (a - c) * (a - c) + (b + d) * (b + d);
        }

      for (gsize j = 0; j < N_FRAMES_AT_ONCE; j++)
        {
          sums[bin->band][j] += (1 - bin->share) * powers[j];
          sums[bin->band + 1][j] += bin->share * powers[j];
        }
    }

  for (gsize i = 0; i < n_frames; i++)
    for (gsize band = 0; band < LW_N_MEL_BANDS; band++)
      bands[i * LW_N_MEL_BANDS + band] = sums[band + 1][i];
}

static double
add_up (const float *values, gsize n_values)
{
  double sum = 0;

  for (gsize i = 0; i < n_values; i++)
    sum += values[i];

  return sum;
}

/* Cepstral mean normalisation, so that neither the level nor the microphone matters. */
static void
normalize (float *bands, gsize n_frames)
{
  double mean_power = add_up (bands, n_frames * LW_N_MEL_BANDS) / n_frames;
  float least = FLOOR * mean_power + 1e-20, sums[LW_N_MEL_BANDS] = { 0 };
  gsize n_loud = 0;

  for (float *frame = bands; frame < bands + n_frames * LW_N_MEL_BANDS; frame += LW_N_MEL_BANDS)
    {
      gboolean is_loud = add_up (frame, LW_N_MEL_BANDS) >= LOUD * mean_power;

      n_loud += is_loud;
      for (gsize band = 0; band < LW_N_MEL_BANDS; band++)
        {
          frame[band] = logf (frame[band] + least);
          sums[band] += is_loud ? frame[band] : 0;
        }
    }

  for (gsize i = 0; i < n_frames * LW_N_MEL_BANDS; i++)
    bands[i] = (bands[i] - sums[i % LW_N_MEL_BANDS] / n_loud) / 4;
}

float *
lw_mel_spectrum_measure (const LwSound *sound, gint64 first, gsize n_frames, double semitones)
{
  gsize length = ceil (WINDOW * sound->rate - 0.5);
  g_autoptr (LwFft) fft = lw_fft_new (length, N_SIGNALS);
  g_autoptr (GArray) bins = list_bins (fft, sound->rate * exp2 (semitones / 12));
  g_autofree double *window = make_hann_window (length);
  Analyser analyser = { sound, fft, bins, window, length };
  float *bands = g_new (float, n_frames *LW_N_MEL_BANDS);

  read_samples (&analyser, first, n_frames);
  for (gsize i = 0; i < n_frames; i += N_FRAMES_AT_ONCE)
    measure_frames (&analyser, first + (gint64) i, MIN (N_FRAMES_AT_ONCE, n_frames - i),
                    bands + i * LW_N_MEL_BANDS);
  g_free (analyser.samples);
  normalize (bands, n_frames);

  return bands;
}
