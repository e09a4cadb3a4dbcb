/* Normalised cross-correlation of several measures of a mouth with measures of a sound. Bayes' rule
 * then weighs each lag against the others, and against the chance that the two are of different
 * takes. */

#include "audio/lw-sync.h"

#include <math.h>

#include "audio/lw-band.h"
#include "audio/lw-correlate.h"
#include "model/lw-i18n.h"

#define VOWEL_BAND ((LwBand){ 500, 3000 })
#define HISS_BAND ((LwBand){ 4000, 8000 })

#define SILENCE 0.0002
#define NOISE_FLOOR 0.06 /* of a band's overall level */

/* In frames. */
#define LEVEL_REACH 100
#define LEAST_OVERLAP 50
#define AUTOCORRELATION_REACH 50
#define PEAK_REACH 10
#define USUAL_LAG 250.0

/* A signal that never strays this far from its trend is flat. */
#define LEAST_MOTION 0.005

/* Rules out certainty from a brief overlap, which can agree by accident. */
#define MOST_CORRELATION 0.9

/* In frames. Caps the sample size, so that a weak correlation does not become a match by lasting an
 * hour. */
#define MOST_EVIDENCE 12000

/* In standard deviations. Past this, a rival is judged by its share of the best score, so that a
 * passage which comes twice is in doubt however long it is. */
#define MOST_SCORE 7.0

/* Set on real pairs, right and wrong. */
#define TEMPER 1.0
#define MISMATCH_ODDS 1.0

#define STRONG_CONFIDENCE 0.9
#define LIKELY_CONFIDENCE 0.5

typedef enum
{
  SOUND_LOUDNESS,
  SOUND_VOWELS,
  SOUND_HISS,
  SOUND_DARKNESS, /* vowels over hiss */
  N_SOUND_MEASURES,
} SoundMeasure;

/* Two measures that rise and fall together. Both are band-pass filtered, as the difference of two
 * moving averages whose radii in frames are @blur and @trend. */
typedef struct
{
  LwMouthMeasure mouth;
  SoundMeasure sound;
  gssize blur;
  gssize trend;
} Clue;

static const Clue clues[] = {
  { LW_MOUTH_OPENING, SOUND_VOWELS, 1, 10 },     /* syllables */
  { LW_MOUTH_OPENING, SOUND_VOWELS, 4, 80 },     /* words */
  { LW_MOUTH_ACTIVITY, SOUND_LOUDNESS, 7, 100 }, /* pauses */
  { LW_MOUTH_SPREAD, SOUND_HISS, 1, 30 },        { LW_MOUTH_JAW, SOUND_DARKNESS, 1, 30 },
};

void
lw_mouth_motion_init (LwMouthMotion *self, gsize n_frames)
{
  self->n_frames = n_frames;
  for (LwMouthMeasure measure = 0; measure < LW_N_MOUTH_MEASURES; measure++)
    self->of[measure] = g_new0 (float, n_frames);
}

void
lw_mouth_motion_clear (LwMouthMotion *self)
{
  for (LwMouthMeasure measure = 0; measure < LW_N_MOUTH_MEASURES; measure++)
    g_clear_pointer (&self->of[measure], g_free);
}

/* The sound */

typedef struct
{
  gsize n_frames;
  float *of[N_SOUND_MEASURES];
} SoundMeasures;

static gboolean
is_silent (const LwSound *sound)
{
  for (gsize i = 0; i < sound->n_loudness; i++)
    if (sound->loudness[i] > SILENCE)
      return FALSE;

  return TRUE;
}

/* On a logarithmic scale, the level of the recording makes no difference. */
static float *
compress (float *levels, gsize n_frames)
{
  double energy = 0;
  double least;

  for (gsize i = 0; i < n_frames; i++)
    energy += levels[i] * levels[i];

  least = NOISE_FLOOR * (sqrt (energy / (double) n_frames) + SILENCE);
  for (gsize i = 0; i < n_frames; i++)
    levels[i] = log (levels[i] + least);

  return levels;
}

static void
sound_measures_init (SoundMeasures *self, const LwSound *sound)
{
  gsize n = self->n_frames = sound->n_loudness;
  float *bands[2];

  lw_sound_measure_bands (sound, (LwBand[]){ VOWEL_BAND, HISS_BAND }, bands);
  self->of[SOUND_LOUDNESS] = compress (g_memdup2 (sound->loudness, n * sizeof (float)), n);
  self->of[SOUND_VOWELS] = compress (bands[0], n);
  self->of[SOUND_HISS] = compress (bands[1], n);
  self->of[SOUND_DARKNESS] = g_new (float, n);
  for (gsize i = 0; i < n; i++)
    self->of[SOUND_DARKNESS][i] = self->of[SOUND_VOWELS][i] - self->of[SOUND_HISS][i];
}

static void
sound_measures_clear (SoundMeasures *self)
{
  for (SoundMeasure measure = 0; measure < N_SOUND_MEASURES; measure++)
    g_free (self->of[measure]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SoundMeasures, sound_measures_clear)

/* One clue */

typedef struct
{
  gssize length;
  double *values;  /* followed by AUTOCORRELATION_REACH zeros */
  double *squares; /* these two are sums over all earlier values */
  double *fourths;
} Signal;

static void
signal_clear (Signal *self)
{
  g_free (self->values);
  g_free (self->squares);
  g_free (self->fourths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Signal, signal_clear)

/* @power is 1, 2 or 4. */
static double *
sum_powers (const Signal *self, int power)
{
  double *sums = g_new (double, self->length + 1);
  double sum = sums[0] = 0;

  for (gssize i = 0; i < self->length; i++)
    {
      double term = self->values[i];

      for (int reached = 1; reached < power; reached *= 2)
        term *= term;
      sums[i + 1] = sum += term;
    }

  return sums;
}

static double
get_mean_around (const Signal *self, const double *sums, gssize frame, gssize reach)
{
  gssize first = MAX (frame - reach, 0);
  gssize end = MIN (frame + reach + 1, self->length);

  return (sums[end] - sums[first]) / (double) (end - first);
}

/* Returns whether anything is left. */
static gboolean
band_pass (Signal *self, const Clue *clue)
{
  g_autofree double *sums = sum_powers (self, 1);
  gboolean moves = FALSE;

  for (gssize i = 0; i < self->length; i++)
    {
      self->values[i] =
        get_mean_around (self, sums, i, clue->blur) - get_mean_around (self, sums, i, clue->trend);
      moves |= fabs (self->values[i]) > LEAST_MOTION;
    }

  return moves;
}

/* Soft limiting against the local RMS keeps a clap or a yawn from outweighing the speech, without
 * raising the noise in pauses. */
static void
soft_limit (Signal *self)
{
  g_autofree double *squares = sum_powers (self, 2);
  double overall = squares[self->length] / (double) self->length;

  for (gssize i = 0; i < self->length; i++)
    self->values[i] =
      tanh (self->values[i] / sqrt (get_mean_around (self, squares, i, LEVEL_REACH) + overall / 4));
}

/* Returns %FALSE if the signal is flat. */
static gboolean
signal_init (Signal *self, const float *values, gsize length, const Clue *clue)
{
  *self = (Signal){ (gssize) length, g_new0 (double, length + AUTOCORRELATION_REACH) };
  for (gssize i = 0; i < self->length; i++)
    self->values[i] = values[i];

  if (!band_pass (self, clue))
    return FALSE;

  soft_limit (self);
  self->squares = sum_powers (self, 2);
  self->fourths = sum_powers (self, 4);
  return TRUE;
}

/* Takes all lags in one pass, which lets the processor work on them side by side. */
static void
measure_autocorrelation (const Signal *self, double *restrict of_lag)
{
  for (gssize i = 0; i < self->length; i++)
    for (gssize lag = 0; lag < AUTOCORRELATION_REACH; lag++)
      of_lag[lag] += self->values[i] * self->values[i + lag];

  for (gssize lag = 0; lag < AUTOCORRELATION_REACH; lag++)
    of_lag[lag] /= self->squares[self->length];
}

/* Bartlett's formula for the effective sample size: how many frames count as one independent
 * observation. */
static double
measure_grain (const Signal *mouth, const Signal *sound)
{
  double of_mouth[AUTOCORRELATION_REACH] = { 0 }, of_sound[AUTOCORRELATION_REACH] = { 0 };
  double grain = 1;

  measure_autocorrelation (mouth, of_mouth);
  measure_autocorrelation (sound, of_sound);
  for (gssize lag = 1; lag < AUTOCORRELATION_REACH; lag++)
    grain += 2 * fabs (of_mouth[lag] * of_sound[lag]);

  return grain;
}

typedef struct
{
  double energy;
  double n_active; /* the frames in which something happens */
} Stretch;

static Stretch
measure_stretch (const Signal *self, gssize first, gssize length)
{
  double energy = self->squares[first + length] - self->squares[first];
  double fourths = self->fourths[first + length] - self->fourths[first];

  /* The 1 keeps the rounding errors of a still stretch from passing for motion. */
  return (Stretch){ energy + 1, energy * energy / (fourths + 1) };
}

/* Turns the sum of products at @lag into standard deviations above chance, by the Fisher
 * transformation. */
static double
score_lag (const Signal *mouth, const Signal *sound, gssize lag, double products, double grain)
{
  gssize first = MAX (-lag, 0);
  gssize overlap = MIN (mouth->length, sound->length - lag) - first;
  Stretch of_mouth = measure_stretch (mouth, first, overlap);
  Stretch of_sound = measure_stretch (sound, first + lag, overlap);
  double correlation = products / sqrt (of_mouth.energy * of_sound.energy);
  double evidence = fmin (MIN (of_mouth.n_active, of_sound.n_active), MOST_EVIDENCE);
  double share = (double) overlap / (double) MIN (mouth->length, sound->length);

  if (overlap < LEAST_OVERLAP)
    return 0;

  /* Of two equal fits, the one that explains more of the take is the better. */
  return atanh (CLAMP (correlation, -MOST_CORRELATION, MOST_CORRELATION))
         * sqrt (evidence / grain * sqrt (share));
}

/* Adds to the score of each lag, unless one of the clue's measures is flat. */
static gboolean
follow_clue (const Clue *clue,
             const LwMouthMotion *motion,
             const SoundMeasures *measures,
             double *scores)
{
  g_auto (Signal) mouth = { 0 };
  g_auto (Signal) sound = { 0 };
  g_autofree double *products = NULL;
  double grain;

  if (!signal_init (&mouth, motion->of[clue->mouth], motion->n_frames, clue)
      || !signal_init (&sound, measures->of[clue->sound], measures->n_frames, clue))
    return FALSE;

  products = lw_correlate (mouth.values, mouth.length, sound.values, sound.length);
  grain = measure_grain (&mouth, &sound);
  for (gssize i = 0; i < mouth.length + sound.length - 1; i++)
    scores[i] += score_lag (&mouth, &sound, i + 1 - mouth.length, products[i], grain);

  return TRUE;
}

/* The verdict */

/* The prior: half of all recordings begin about when their track does, and half anywhere. */
static double
get_prior (gssize lag, gssize n_lags)
{
  double distance = (double) lag / USUAL_LAG;

  return (1 / (G_PI * USUAL_LAG * (1 + distance * distance)) + 1 / (double) n_lags) / 2;
}

/* Turns each score into the posterior odds of its lag, of which the first is @first_lag. */
static void
weigh_scores (double *scores, gssize n_lags, gssize first_lag)
{
  double highest = MOST_SCORE;

  for (gssize i = 0; i < n_lags; i++)
    highest = MAX (highest, scores[i]);

  for (gssize i = 0; i < n_lags; i++)
    {
      double score = scores[i] * MOST_SCORE / highest;

      scores[i] = get_prior (first_lag + i, n_lags) * exp (TEMPER * score * score / 2);
    }
}

static LwSync
choose_lag (const double *odds, gssize n_lags, gssize first_lag)
{
  double total = MISMATCH_ODDS;
  double peak = 0;
  gssize best = 0;
  LwSync sync;

  for (gssize i = 0; i < n_lags; i++)
    {
      total += odds[i];
      best = odds[i] > odds[best] ? i : best;
    }
  for (gssize i = MAX (best - PEAK_REACH, 0); i < MIN (best + PEAK_REACH + 1, n_lags); i++)
    peak += odds[i];

  sync = (LwSync){ LW_SYNC_WEAK, (double) (first_lag + best) / LW_SYNC_RATE, peak / total };
  if (sync.confidence >= LIKELY_CONFIDENCE)
    sync.verdict = sync.confidence >= STRONG_CONFIDENCE ? LW_SYNC_STRONG : LW_SYNC_LIKELY;

  return sync;
}

static LwSync
compare (const LwMouthMotion *mouth, const SoundMeasures *measures)
{
  gssize n_lags = (gssize) (mouth->n_frames + measures->n_frames) - 1;
  gssize first_lag = 1 - (gssize) mouth->n_frames;
  g_autofree double *scores = g_new0 (double, n_lags);
  guint n_clues = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (clues); i++)
    n_clues += follow_clue (&clues[i], mouth, measures, scores);
  if (n_clues == 0)
    return (LwSync){ LW_SYNC_FLAT_SOUND };

  for (gssize i = 0; i < n_lags; i++)
    scores[i] = MAX (scores[i], 0) / sqrt (n_clues);

  weigh_scores (scores, n_lags, first_lag);
  return choose_lag (scores, n_lags, first_lag);
}

static gboolean
is_still (const LwMouthMotion *mouth)
{
  g_auto (Signal) opening = { 0 };

  return !signal_init (&opening, mouth->of[LW_MOUTH_OPENING], mouth->n_frames, &clues[0]);
}

LwSync
lw_sync_find (const LwMouthMotion *mouth, const LwSound *sound)
{
  g_autoptr (LwSound) recording = lw_sound_new_with_loudness_at (sound, 0);
  g_auto (SoundMeasures) measures = { 0 };

  if (MIN (mouth->n_frames, recording->n_loudness) < LEAST_OVERLAP)
    return (LwSync){ LW_SYNC_TOO_SHORT };
  if (is_still (mouth))
    return (LwSync){ LW_SYNC_STILL_MOUTH };
  if (is_silent (recording))
    return (LwSync){ LW_SYNC_FLAT_SOUND };

  sound_measures_init (&measures, recording);
  return compare (mouth, &measures);
}

const char *
lw_sync_describe (const LwSync *self)
{
  static const char *const texts[] = {
    [LW_SYNC_STRONG] = N_ ("This is a strong match."),
    [LW_SYNC_LIKELY] = N_ ("This is a likely match; play it to be sure."),
    [LW_SYNC_WEAK] = N_ (
      "This is a weak match, and may well be wrong. The sound may be of another take, or too short or noisy to tell."),
    [LW_SYNC_TOO_SHORT] = N_ ("The track and the sound must each last half a second or more."),
    [LW_SYNC_STILL_MOUTH] =
      N_ ("The track has no mouth that opens and closes, so there is nothing to match."),
    [LW_SYNC_FLAT_SOUND] =
      N_ ("The sound is silent or never changes, so there is nothing to match."),
  };

  return _ (texts[self->verdict]);
}
