#include "bake/mouth/lw-arkit-mouth.h"

#include <math.h>

#include "model/lw-arkit.h"

/* One side leads by up to this share, and they change places in about so many seconds. */
#define ASYMMETRY 0.07
#define ASYMMETRY_PERIOD 7.3

/* How far an F or a V closes the lips, beside a P. */
#define BITE_SEAL 0.6

/* What the shapes are made of. */
typedef enum
{
  JAW,
  LIPS_OVER_JAW, /* they meet while the jaw is still on its way */
  PARTING,
  PUCKER,
  FUNNEL,
  SPREAD,
  CLOSURE,
  BITE,
  TONGUE,
  N_PARTS,
} Part;

typedef struct
{
  LwArkit unit; /* the left one of a pair */
  float of[N_PARTS];
} Shape;

static const Shape shapes[] = {
  { LW_ARKIT_CHEEK_PUFF, { [CLOSURE] = 0.05f } },
  { LW_ARKIT_CHEEK_SQUINT_LEFT, { [SPREAD] = 0.2f, [PARTING] = 0.08f } },
  { LW_ARKIT_JAW_OPEN, { [JAW] = 1 } },
  { LW_ARKIT_MOUTH_CLOSE, { [LIPS_OVER_JAW] = 1 } },
  { LW_ARKIT_MOUTH_DIMPLE_LEFT, { [SPREAD] = 0.4f } },
  { LW_ARKIT_MOUTH_FUNNEL, { [FUNNEL] = 1 } },
  { LW_ARKIT_MOUTH_LOWER_DOWN_LEFT, { [PARTING] = 1 } },
  { LW_ARKIT_MOUTH_PRESS_LEFT, { [CLOSURE] = 0.4f } },
  { LW_ARKIT_MOUTH_PUCKER, { [PUCKER] = 1 } },
  { LW_ARKIT_MOUTH_ROLL_LOWER, { [CLOSURE] = 0.2f, [BITE] = 0.4f } },
  { LW_ARKIT_MOUTH_ROLL_UPPER, { [CLOSURE] = 0.18f } },
  { LW_ARKIT_MOUTH_SHRUG_LOWER, { [CLOSURE] = 0.1f, [BITE] = 0.4f } },
  { LW_ARKIT_MOUTH_SHRUG_UPPER, { [PARTING] = 0.15f, [FUNNEL] = 0.15f } },
  { LW_ARKIT_MOUTH_SMILE_LEFT, { [SPREAD] = 0.45f } },
  { LW_ARKIT_MOUTH_STRETCH_LEFT, { [SPREAD] = 0.85f } },
  { LW_ARKIT_MOUTH_UPPER_UP_LEFT, { [PARTING] = 0.5f, [BITE] = 0.45f } },
  { LW_ARKIT_TONGUE_OUT, { [TONGUE] = 1 } },
};

/* Returns each part's values, one part after another. */
static float *
make_parts (const LwNaturalMouth *mouth, const LwStyle *style)
{
  gsize n = mouth->frames->n_frames;
  const float *tongue = mouth->frames->of[LW_VISEME_TH];
  float *parts = g_new (float, N_PARTS *n), pressure = style->gains[LW_ARTICULATOR_LIPS];

  for (gsize i = 0; i < n; i++)
    {
      float jaw = MIN (mouth->motions[LW_MOTION_JAW][i], 1),
            rounding = mouth->motions[LW_MOTION_ROUNDING][i];
      float open = 1 - mouth->closure[i] - mouth->bite[i];

      parts[JAW * n + i] = jaw;
      parts[LIPS_OVER_JAW * n + i] = jaw * (mouth->closure[i] + BITE_SEAL * mouth->bite[i]);
      parts[PARTING * n + i] = mouth->motions[LW_MOTION_PARTING][i] * open;

      /* Rounded lips push forward over a closed jaw, and flare over an open one. */
      parts[FUNNEL * n + i] = rounding * MIN (0.45f + 2 * jaw, 1.1f) * open;
      parts[PUCKER * n + i] = rounding * MAX (1.1f - jaw, 0.6f);
      parts[SPREAD * n + i] = mouth->motions[LW_MOTION_SPREAD][i];
      parts[CLOSURE * n + i] = mouth->closure[i] * pressure;
      parts[BITE * n + i] = mouth->bite[i] * MAX (pressure, 1);
      parts[TONGUE * n + i] = tongue != NULL ? tongue[i] : 0;
    }

  return parts;
}

static float *
make_asymmetry (const LwVisemeFrames *frames, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  double phase = g_rand_double_range (rand, 0, 2 * G_PI);
  float *shares = g_new (float, frames->n_frames);

  for (gsize i = 0; i < frames->n_frames; i++)
    shares[i] =
      ASYMMETRY
      * sin (phase + 2 * G_PI / ASYMMETRY_PERIOD * (frames->times[i] - frames->grid.origin));

  return shares;
}

typedef struct
{
  const LwVisemeFrames *frames;
  const float *parts;
  const float *asymmetry;
  LwKeying keying;
} Maker;

/* @side is 1 for the left of a pair, -1 for the right, and otherwise 0. */
static LwChannel *
make_curve (const Maker *self, const Shape *shape, float side)
{
  gsize n = self->frames->n_frames;
  float *values = g_new0 (float, n);
  g_autoptr (GBytes) bytes = g_bytes_new_take (values, n * sizeof *values);
  LwArkit unit = side < 0 ? lw_arkit_get_opposite (shape->unit) : shape->unit;

  for (Part part = 0; part < N_PARTS; part++)
    for (gsize i = 0; shape->of[part] != 0 && i < n; i++)
      values[i] += shape->of[part] * self->parts[part * n + i];
  for (gsize i = 0; i < n; i++)
    values[i] = CLAMP (values[i] * (1 + side * self->asymmetry[i]), 0, 1);

  return lw_channel_new (lw_arkit_get_name (unit), LW_CHANNEL_WEIGHT, self->keying,
                         self->frames->time_bytes, bytes);
}

GPtrArray *
lw_arkit_mouth_make (const LwNaturalMouth *mouth,
                     const LwStyle *style,
                     guint32 seed,
                     LwKeying keying)
{
  g_autofree float *parts = make_parts (mouth, style);
  g_autofree float *asymmetry = make_asymmetry (mouth->frames, seed);
  const Maker maker = { mouth->frames, parts, asymmetry, keying };
  GPtrArray *channels = lw_channel_array_new ();

  for (const Shape *shape = shapes; shape < shapes + G_N_ELEMENTS (shapes); shape++)
    {
      gboolean is_pair = lw_arkit_get_opposite (shape->unit) != shape->unit;

      g_ptr_array_add (channels, make_curve (&maker, shape, is_pair));
      if (is_pair)
        g_ptr_array_add (channels, make_curve (&maker, shape, -1));
    }

  return channels;
}
