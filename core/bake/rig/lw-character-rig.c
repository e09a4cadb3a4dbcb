#include "bake/rig/lw-character-rig.h"

#include "bake/rig/lw-retarget.h"
#include "face/lw-shape-finder.h"

typedef struct
{
  const char *id;
  double quality;          /* of its speech, if the model has every shape */
  gboolean needs_spelling; /* other shapes of the same meaning are better served by another rig */
} Candidate;

static const Candidate candidates[] = {
  { "readyplayerme", 1 },
  { "cc4", 0.95, TRUE },
  { "microsoft", 0.95, TRUE },
  { "arkit", 0.85 },
  { "fleming_dobbs", 0.7, TRUE },
  { "preston_blair", 0.65, TRUE },
  { "rhubarb", 0.65, TRUE },
  { "vrm", 0.6 },
  { "vrm0", 0.6 },
};

static gboolean
speaks (const LwTarget *target)
{
  for (LwViseme viseme = LW_VISEME_SIL + 1; viseme < LW_N_VISEMES; viseme++)
    if (target->weights[viseme] > 0)
      return TRUE;

  return FALSE;
}

/* The share of the rig's speaking shapes that the model has, with a little more for each that it
 * spells the same way. */
static double
measure_fit (const LwShapeFinder *finder, const Candidate *candidate)
{
  const LwRig *rig = lw_rig_get_preset (candidate->id, LW_MODEL_NATURAL);
  g_autoptr (GArray) names = lw_shape_names_new ();
  guint n_speaking = 0;
  double sum = 0;

  for (guint i = 0; i < rig->targets->len; i++)
    lw_shape_names_add (names, lw_rig_get_target (rig, i)->name, TRUE);
  lw_shape_names_settle_dialect (names);

  for (guint i = 0; i < rig->targets->len; i++)
    {
      const LwTarget *target = lw_rig_get_target (rig, i);
      const LwShapeName *name = &g_array_index (names, LwShapeName, i);
      g_autoptr (GArray) found = NULL;

      if (!speaks (target))
        continue;

      n_speaking++;
      found = lw_shape_finder_find (finder, name);
      if (found->len == 0)
        continue;

      if (g_str_equal (lw_shape_finder_get_name (finder, g_array_index (found, guint, 0))->core,
                       name->core))
        sum += 1.1;
      else if (!candidate->needs_spelling)
        sum += 1;
    }

  return sum / MAX (n_speaking, 1);
}

const char *
lw_character_pick_rig_for (const LwCharacter *character, const GPtrArray *curves)
{
  gboolean is_capture = lw_rig_is (lw_rig_detect (curves, LW_MODEL_NATURAL), "arkit");
  g_autoptr (LwShapeFinder) finder = lw_shape_finder_new (character);
  const char *best = NULL;
  double most = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    {
      double fit = measure_fit (finder, &candidates[i]);

      if (is_capture && fit > 0.75 && g_str_equal (candidates[i].id, "arkit"))
        return candidates[i].id;
      if (fit * candidates[i].quality > most)
        {
          best = candidates[i].id;
          most = fit * candidates[i].quality;
        }
    }

  /* With no shapes for speech, a jaw bone can still open the mouth. */
  return best == NULL && character->bones[LW_BONE_JAW] >= 0 ? "arkit" : best;
}
