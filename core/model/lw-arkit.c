#include "model/lw-arkit.h"

#include "model/lw-i18n.h"

/* clang-format off */
static const char *const names[LW_ARKIT_N] = {
  "eyeBlinkLeft", "eyeLookDownLeft", "eyeLookInLeft", "eyeLookOutLeft", "eyeLookUpLeft",
  "eyeSquintLeft", "eyeWideLeft",
  "eyeBlinkRight", "eyeLookDownRight", "eyeLookInRight", "eyeLookOutRight", "eyeLookUpRight",
  "eyeSquintRight", "eyeWideRight",
  "jawForward", "jawRight", "jawLeft", "jawOpen",
  "mouthClose", "mouthFunnel", "mouthPucker", "mouthRight", "mouthLeft",
  "mouthSmileLeft", "mouthSmileRight", "mouthFrownLeft", "mouthFrownRight",
  "mouthDimpleLeft", "mouthDimpleRight", "mouthStretchLeft", "mouthStretchRight",
  "mouthRollLower", "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper",
  "mouthPressLeft", "mouthPressRight", "mouthLowerDownLeft", "mouthLowerDownRight",
  "mouthUpperUpLeft", "mouthUpperUpRight",
  "browDownLeft", "browDownRight", "browInnerUp", "browOuterUpLeft", "browOuterUpRight",
  "cheekPuff", "cheekSquintLeft", "cheekSquintRight",
  "noseSneerLeft", "noseSneerRight",
  "tongueOut",
  "HeadYaw", "HeadPitch", "HeadRoll",
  "LeftEyeYaw", "LeftEyePitch", "LeftEyeRoll", "RightEyeYaw", "RightEyePitch", "RightEyeRoll",
};
/* clang-format on */

const char *
lw_arkit_get_name (LwArkit unit)
{
  g_return_val_if_fail (unit >= 0 && unit < LW_ARKIT_N, NULL);

  return names[unit];
}

LwRegion
lw_arkit_get_region (LwArkit unit)
{
  static const struct
  {
    LwArkit last;
    LwRegion region;
  } runs[] = {
    { LW_ARKIT_EYE_WIDE_RIGHT, LW_REGION_EYES },
    { LW_ARKIT_JAW_OPEN, LW_REGION_JAW },
    { LW_ARKIT_MOUTH_UPPER_UP_RIGHT, LW_REGION_MOUTH },
    { LW_ARKIT_BROW_OUTER_UP_RIGHT, LW_REGION_BROWS },
    { LW_ARKIT_CHEEK_SQUINT_RIGHT, LW_REGION_CHEEKS },
    { LW_ARKIT_NOSE_SNEER_RIGHT, LW_REGION_NOSE },
    { LW_ARKIT_TONGUE_OUT, LW_REGION_TONGUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    if (unit <= runs[i].last)
      return runs[i].region;

  return LW_REGION_HEAD;
}

gboolean
lw_arkit_is_speech (LwArkit unit)
{
  return unit != LW_ARKIT_NONE && lw_arkit_get_region (unit) <= LW_REGION_TONGUE;
}

LwArkit
lw_arkit_get_opposite (LwArkit unit)
{
  g_autoptr (GString) name = g_string_new (lw_arkit_get_name (unit));

  if (g_string_replace (name, "Left", "Right", 1) == 0)
    g_string_replace (name, "Right", "Left", 1);

  return lw_arkit_from_name (name->str);
}

LwArkit
lw_arkit_from_enum_order (guint position)
{
  switch (position)
    {
    case LW_ARKIT_JAW_RIGHT:
    case LW_ARKIT_JAW_LEFT:
    case LW_ARKIT_MOUTH_RIGHT:
    case LW_ARKIT_MOUTH_LEFT:
      return lw_arkit_get_opposite (position);
    default:
      return position;
    }
}

const char *
lw_region_get_label (LwRegion region)
{
  static const char *const labels[LW_N_REGIONS] = {
    N_ ("Jaw"),   N_ ("Mouth"),  N_ ("Tongue"), N_ ("Eyes"),
    N_ ("Brows"), N_ ("Cheeks"), N_ ("Nose"),   N_ ("Head and Gaze"),
  };

  return _ (labels[region]);
}

gboolean
lw_arkit_is_sideways_shift (LwArkit unit)
{
  return unit == LW_ARKIT_JAW_LEFT || unit == LW_ARKIT_JAW_RIGHT || unit == LW_ARKIT_MOUTH_LEFT
         || unit == LW_ARKIT_MOUTH_RIGHT;
}
