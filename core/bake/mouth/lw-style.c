#include "bake/mouth/lw-style.h"

LwStyle
lw_style_from_recipe (const LwSettings *recipe)
{
  static const struct
  {
    const char *name;
    double intensity;
    double jaw;
    double lips;
    double tongue;
  } styles[] = {
    { "neutral", 1, 1, 1, 1 },
    { "whisper", 0.5, 0.7, 0.95, 0.85 },
    { "mumble", 0.62, 0.75, 0.85, 0.7 },
    { "tense", 0.95, 0.8, 1.12, 1.18 },
    { "broadcast", 1.15, 1.1, 1.18, 1.12 },
    { "exaggerated", 1.35, 1.3, 1.2, 1.15 },
    { "broad", 1.55, 1.5, 1.28, 1.1 },
    { "shout", 1.6, 1.55, 1.3, 1.05 },
  };
  gsize i = G_N_ELEMENTS (styles) - 1;
  double intensity;

  while (i > 0 && !lw_settings_equals (recipe, "style", styles[i].name))
    i--;
  intensity = styles[i].intensity * lw_settings_get_number (recipe, "intensity");

  return (LwStyle){ {
    [LW_ARTICULATOR_JAW] = intensity * styles[i].jaw * lw_settings_get_number (recipe, "jaw-gain"),
    [LW_ARTICULATOR_LIPS] =
      intensity * styles[i].lips * lw_settings_get_number (recipe, "lips-gain"),
    [LW_ARTICULATOR_TONGUE] =
      intensity * styles[i].tongue * lw_settings_get_number (recipe, "tongue-gain"),
  } };
}

gboolean
lw_style_is_plain (const LwStyle *self)
{
  return self->gains[LW_ARTICULATOR_JAW] == 1 && self->gains[LW_ARTICULATOR_LIPS] == 1
         && self->gains[LW_ARTICULATOR_TONGUE] == 1;
}

void
lw_style_apply (const LwStyle *self, LwVisemeFrames *frames)
{
  if (lw_style_is_plain (self))
    return;

  for (gsize frame = 0; frame < frames->n_frames; frame++)
    {
      double sum = 0;

      for (LwViseme viseme = LW_VISEME_PP; viseme < LW_N_VISEMES; viseme++)
        if (frames->of[viseme] != NULL)
          sum += frames->of[viseme][frame] *= self->gains[lw_viseme_get_articulator (viseme)];

      for (LwViseme viseme = LW_VISEME_PP; viseme < LW_N_VISEMES && sum > 1; viseme++)
        if (frames->of[viseme] != NULL)
          frames->of[viseme][frame] /= sum;

      lw_viseme_frames_ensure (frames, LW_VISEME_SIL)[frame] = MAX (1 - sum, 0);
    }
}
