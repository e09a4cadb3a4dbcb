#include "bake/curves/lw-thin.h"

#include "bake/curves/lw-mix.h"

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

double
lw_thin (GPtrArray *channels, const LwThinning *thinning)
{
  const double tolerances[] = {
    [LW_CHANNEL_WEIGHT] = thinning->weight,   [LW_CHANNEL_RADIANS] = thinning->degrees * G_PI / 180,
    [LW_CHANNEL_DEGREES] = thinning->degrees, [LW_CHANNEL_POSE] = thinning->degrees * G_PI / 360,
    [LW_CHANNEL_NUMBER] = thinning->weight,
  };
  double worst[G_N_ELEMENTS (tolerances)] = { 0 };

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      if (channel->keying == LW_KEYS_SAMPLED
          || (channel->keying == LW_KEYS_LINEAR && thinning->thins_keys))
        lw_channel_array_replace (channels, i,
                                  lw_reduce (channel, tolerances[channel->kind],
                                             thinning->precision, &worst[channel->kind]));
    }

  return worst[LW_CHANNEL_WEIGHT];
}
