#include "bake/curves/lw-thin.h"

#include "bake/curves/lw-mix.h"
#include "model/lw-parallel.h"

LwThinning
lw_thinning_from_recipe (const LwSettings *recipe, LwTimePrecision precision)
{
  LwThinning self = { lw_settings_get_number (recipe, "epsilon"),
                      lw_settings_get_number (recipe, "angle-epsilon"),
                      lw_settings_is_set (recipe, "epsilon"), precision };

  /* Whoever asks for exact weights wants exact angles too. */
  if (!lw_settings_is_set (recipe, "angle-epsilon"))
    self.degrees = MIN (self.degrees, self.weight * 180 / G_PI);

  return self;
}

typedef struct
{
  GPtrArray *channels;
  const LwThinning *thinning;
  double *worst; /* for each channel */
} Job;

static gboolean
is_thinned (const LwChannel *channel, const LwThinning *thinning)
{
  return channel->keying == LW_KEYS_SAMPLED
         || (channel->keying == LW_KEYS_LINEAR && thinning->thins_keys);
}

static void
thin_channel (gsize index, gpointer data)
{
  const Job *job = data;
  const LwThinning *thinning = job->thinning;
  const LwChannel *channel = job->channels->pdata[index];
  const double tolerances[] = {
    [LW_CHANNEL_WEIGHT] = thinning->weight,   [LW_CHANNEL_RADIANS] = thinning->degrees * G_PI / 180,
    [LW_CHANNEL_DEGREES] = thinning->degrees, [LW_CHANNEL_POSE] = thinning->degrees * G_PI / 360,
    [LW_CHANNEL_NUMBER] = thinning->weight,
  };
  gboolean is_weight = channel->kind == LW_CHANNEL_WEIGHT;
  double worst = 0;

  if (is_thinned (channel, thinning))
    lw_channel_array_replace (
      job->channels, index,
      lw_reduce (channel, tolerances[channel->kind], thinning->precision, &worst));

  job->worst[index] = is_weight ? worst : 0;
}

double
lw_thin (GPtrArray *channels, const LwThinning *thinning)
{
  g_autofree double *errors = g_new0 (double, channels->len);
  gsize n_keys = 0;
  double worst = 0;

  for (guint i = 0; i < channels->len; i++)
    if (is_thinned (channels->pdata[i], thinning))
      n_keys += ((const LwChannel *) channels->pdata[i])->n_keys;

  lw_parallel_for (channels->len, n_keys, thin_channel, &(Job){ channels, thinning, errors });
  for (guint i = 0; i < channels->len; i++)
    worst = MAX (worst, errors[i]);

  return worst;
}
