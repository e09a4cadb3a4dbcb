#include "formats/capture/lw-audio2face-names.h"

#include "bake/curves/lw-remap.h"

static const LwCurveLink links[] = {
  { "browLowerL", "browDownLeft", 1 },
  { "browLowerR", "browDownRight", 1 },
  { "innerBrowRaiserL", "browInnerUp", 0.5 },
  { "innerBrowRaiserR", "browInnerUp", 0.5 },
  { "outerBrowRaiserL", "browOuterUpLeft", 1 },
  { "outerBrowRaiserR", "browOuterUpRight", 1 },
  { "eyesLookLeft", "eyeLookOutLeft", 1 },
  { "eyesLookLeft", "eyeLookInRight", 1 },
  { "eyesLookRight", "eyeLookInLeft", 1 },
  { "eyesLookRight", "eyeLookOutRight", 1 },
  { "eyesLookUp", "eyeLookUpLeft", 1 },
  { "eyesLookUp", "eyeLookUpRight", 1 },
  { "eyesLookDown", "eyeLookDownLeft", 1 },
  { "eyesLookDown", "eyeLookDownRight", 1 },
  { "eyesCloseL", "eyeBlinkLeft", 1 },
  { "eyesCloseR", "eyeBlinkRight", 1 },
  { "eyesUpperLidRaiserL", "eyeWideLeft", 1 },
  { "eyesUpperLidRaiserR", "eyeWideRight", 1 },
  { "squintL", "eyeSquintLeft", 1 },
  { "squintR", "eyeSquintRight", 1 },
  { "cheekRaiserL", "cheekSquintLeft", 1 },
  { "cheekRaiserR", "cheekSquintRight", 1 },
  { "cheekPuffL", "cheekPuff", 0.5 },
  { "cheekPuffR", "cheekPuff", 0.5 },
  { "noseWrinklerL", "noseSneerLeft", 1 },
  { "noseWrinklerR", "noseSneerRight", 1 },
  { "jawDrop", "jawOpen", 1 },
  { "jawDropLipTowards", "mouthClose", 1 },
  { "jawThrust", "jawForward", 1 },
  { "jawSlideLeft", "jawLeft", 1 },
  { "jawSlideRight", "jawRight", 1 },
  { "mouthSlideLeft", "mouthLeft", 1 },
  { "mouthSlideRight", "mouthRight", 1 },
  { "dimplerL", "mouthDimpleLeft", 1 },
  { "dimplerR", "mouthDimpleRight", 1 },
  { "lipCornerPullerL", "mouthSmileLeft", 1 },
  { "lipCornerPullerR", "mouthSmileRight", 1 },
  { "lipCornerDepressorL", "mouthFrownLeft", 1 },
  { "lipCornerDepressorR", "mouthFrownRight", 1 },
  { "lipStretcherL", "mouthStretchLeft", 1 },
  { "lipStretcherR", "mouthStretchRight", 1 },
  { "upperLipRaiserL", "mouthUpperUpLeft", 1 },
  { "upperLipRaiserR", "mouthUpperUpRight", 1 },
  { "lowerLipDepressorL", "mouthLowerDownLeft", 1 },
  { "lowerLipDepressorR", "mouthLowerDownRight", 1 },
  { "chinRaiser", "mouthShrugLower", 1 },
  { "lipPressor", "mouthPressLeft", 1 },
  { "lipPressor", "mouthPressRight", 1 },
  { "pucker", "mouthPucker", 1 },
  { "funneler", "mouthFunnel", 1 },
  { "lipSuck", "mouthRollLower", 1 },
  { "lipSuck", "mouthRollUpper", 1 },
};

gboolean
lw_is_audio2face_name (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (links); i++)
    if (g_ascii_strcasecmp (name, links[i].source) == 0)
      return TRUE;

  return FALSE;
}

/* Anyone may call a shape "pucker", so a few of the names among others do not make the rig. */
static gboolean
is_older_rig (const GPtrArray *channels)
{
  guint n_older = 0, n_weights = 0;

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      n_older += lw_is_audio2face_name (channel->name);
      n_weights += channel->kind == LW_CHANNEL_WEIGHT;
    }

  return 2 * n_older > n_weights;
}

void
lw_reading_convert_audio2face_names (LwReading *reading)
{
  LwDocument *document = reading->document;
  g_autoptr (GPtrArray) older = NULL;

  if (lw_settings_find_option (reading->settings, "keep-names") == NULL
      || lw_settings_get_boolean (reading->settings, "keep-names")
      || !is_older_rig (document->channels))
    return;

  older = g_steal_pointer (&document->channels);
  document->channels = lw_remap (older, links, G_N_ELEMENTS (links), LW_GRID (document->rate));
  lw_notes_add_for (reading->input->notes, "keep-names",
                    _ ("Audio2Face’s older shapes are read as the nearest of ARKit’s"));
}
