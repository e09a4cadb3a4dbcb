/* A multinomial logistic regression on how the mouth moves around each moment. Its table is made
 * by resources/capture/fit.py, whose features must be the same as those here. */

#include "bake/capture/lw-real-face.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "model/lw-table.h"
#include "model/lw-vocabulary.h"

#define N_MEASURES 6
#define N_OPENINGS 2 /* the first measures: the jaw, and the gap between the lips */
#define N_FEATURES (1 + 3 * N_MEASURES + 11 * N_OPENINGS)

/* A moment is judged by this many steps to each side. */
#define STEP 0.03
#define REACH 6

/* A measure that moves less than this is not stretched further, and a tracker's jitter is rest. */
#define LEAST_RANGE 0.05
#define JITTER 0.005

/* On the scale of scale_to_range(). */
#define NEARLY_SHUT 0.35
#define WIDE_OPEN 0.9

#define MAX_SURVEY_FRAMES 2000

struct _LwRealFace
{
  LwChannel *measures[N_MEASURES];
  double table[LW_N_VISEMES][N_FEATURES];
  const char *drawings[LW_N_VISEMES];
};

/* Every face and tracker has its own rest and range. The root brings out the small openings, where
 * most consonants differ. */
static void
scale_to_range (float *values, gsize n_values)
{
  gsize n = MIN (n_values, MAX_SURVEY_FRAMES);
  g_autofree double *sorted = g_new (double, n);
  double low, range;

  for (gsize i = 0; i < n; i++)
    sorted[i] = fmax (values[i * n_values / n], 0);
  qsort (sorted, n, sizeof *sorted, lw_compare_doubles);

  low = sorted[(gsize) (0.1 * (n - 1))] + JITTER;
  range = fmax (sorted[(gsize) (0.96 * (n - 1))] - low, LEAST_RANGE);
  for (gsize i = 0; i < n_values; i++)
    values[i] = sqrt (fmin (fmax ((values[i] - low) / range, 0), 1.5));
}

/* @terms are ARKit's names, each followed by its weight. */
static LwChannel *
measure (const GPtrArray *channels, const LwChannel *clock, char **terms)
{
  g_autofree float *term = g_new (float, clock->n_keys);
  float *sum = g_new0 (float, clock->n_keys);

  for (; *terms != NULL; terms += 2)
    {
      LwArkit unit = lw_arkit_from_name (terms[0]);
      float weight = g_ascii_strtod (terms[1], NULL);

      for (guint i = 0; i < channels->len; i++)
        if (((const LwChannel *) channels->pdata[i])->unit == unit)
          {
            lw_channel_sample_many (channels->pdata[i], clock->times, clock->n_keys, term);
            for (gsize key = 0; key < clock->n_keys; key++)
              sum[key] += weight * term[key];
            break;
          }
    }

  scale_to_range (sum, clock->n_keys);
  return lw_channel_new_with_values (clock, sum);
}

LwRealFace *
lw_real_face_new (const GPtrArray *channels, const LwChannel *clock)
{
  g_autoptr (GPtrArray) rows = lw_table_load_rows ("real-face.tsv");
  LwRealFace *self = g_new (LwRealFace, 1);

  for (int i = 0; i < N_MEASURES; i++)
    self->measures[i] = measure (channels, clock, (char **) rows->pdata[i] + 1);

  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    {
      char **row = rows->pdata[N_MEASURES + v];

      g_assert (g_strv_length (row) == 1 + N_FEATURES);
      for (int i = 0; i < N_FEATURES; i++)
        self->table[v][i] = g_ascii_strtod (row[1 + i], NULL);
      self->drawings[v] = lw_vocabulary_get_shape (LW_VOCABULARY_RHUBARB, v, LW_MODEL_NATURAL);
    }

  return self;
}

void
lw_real_face_free (LwRealFace *self)
{
  for (int i = 0; i < N_MEASURES; i++)
    lw_channel_unref (self->measures[i]);
  g_free (self);
}

/* The measures have the same times, so each step's key is searched for only once. */
typedef struct
{
  double time;
  gsize keys[2 * REACH + 1];
} Moment;

static double
sample (const LwChannel *measure, Moment *moment, int step)
{
  return lw_channel_sample_near (measure, moment->time + step * STEP, &moment->keys[REACH + step]);
}

/* Trackers barely see lips press, but they do see a mouth dip between two openings. A rest is told
 * from a consonant by how far the mouth travels around it. Returns where the next feature goes. */
static double *
describe_opening (const LwChannel *opening, Moment *moment, double *feature)
{
  double now = sample (opening, moment, 0);
  double shut = fmax (NEARLY_SHUT - now, 0);
  double last[2] = { now, now }, widest[2] = { 0 }, travel[2] = { 0 }; /* before, and after */

  for (int step = 1; step <= REACH; step++)
    {
      for (int side = 0; side < 2; side++)
        {
          double value = sample (opening, moment, (2 * side - 1) * step);

          widest[side] = MAX (widest[side], value);
          travel[side] += fabs (value - last[side]);
          last[side] = value;
        }

      if (step % 2 == 0)
        {
          double rim = MIN (widest[0], widest[1]);

          *feature++ = rim;
          *feature++ = fmax (rim - now, 0) / (rim + 0.1);
        }
    }

  *feature++ = sqrt (travel[0]);
  *feature++ = sqrt (travel[1]);
  *feature++ = now * now;
  *feature++ = shut;
  *feature++ = shut * MAX (widest[0], widest[1]);
  return feature;
}

static void
describe (const LwRealFace *self, Moment *moment, double *feature)
{
  *feature++ = 1;
  for (int i = 0; i < N_MEASURES; i++)
    {
      for (int step = -2; step <= 2; step += 2)
        *feature++ = sample (self->measures[i], moment, step);
      if (i < N_OPENINGS)
        feature = describe_opening (self->measures[i], moment, feature);
    }
}

/* The heard "aa" is often a slack AH, so the fit parts it badly from E. To the eye it is the wider.
 */
static void
part_open_vowels (const LwRealFace *self, Moment *moment, double *odds)
{
  double jaw = sample (self->measures[0], moment, 0);
  double both = odds[LW_VISEME_AA] + odds[LW_VISEME_E];

  odds[LW_VISEME_AA] = both * CLAMP (0.5 + 4 * (jaw - WIDE_OPEN), 0, 1);
  odds[LW_VISEME_E] = both - odds[LW_VISEME_AA];
}

void
lw_real_face_read (const LwRealFace *self, double time, double *weights)
{
  double features[N_FEATURES], odds[LW_N_VISEMES];
  gsize key = lw_times_search (self->measures[0]->times, self->measures[0]->n_keys, time);
  Moment moment = { time };
  double total = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (moment.keys); i++)
    moment.keys[i] = key;

  describe (self, &moment, features);
  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    {
      double score = 0;

      for (int i = 0; i < N_FEATURES; i++)
        score += self->table[v][i] * features[i];
      odds[v] = exp (score);
    }

  part_open_vowels (self, &moment, odds);

  /* Plain odds would blend every viseme into a mush. Cubing those of each drawing lets the
   * likeliest stand out, and keeps their order. */
  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    {
      double drawn = 0;

      for (LwViseme other = 0; other < LW_N_VISEMES; other++)
        drawn += self->drawings[other] == self->drawings[v] ? odds[other] : 0;
      weights[v] = odds[v] * drawn * drawn;
      total += weights[v];
    }

  for (LwViseme v = 0; v < LW_N_VISEMES; v++)
    weights[v] /= total;
}
