#include "bake/rig/lw-character-rig.h"

#include "bake/rig/lw-retarget.h"
#include "face/lw-shape-finder.h"
#include "face/makehuman/lw-human.h"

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

/* MPFB spells its visemes as Ready Player Me does, so the rest of the model must tell them apart.
 */
static gboolean
is_from_makehuman (const LwCharacter *character)
{
  for (guint i = 0; i < character->controls->len; i++)
    {
      const char *name = lw_character_get_control (character, i)->name;

      if (g_str_has_prefix (name, "!ex-") || g_str_equal (name, "p_b_m_21"))
        return TRUE;
    }

  return character->meshes->len > 0 && character->vrm == LW_VRM_NONE
         && g_strcmp0 (lw_character_get_mesh (character, 0)->name, LW_HUMAN_BODY) == 0;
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
  if (best == NULL && character->bones[LW_BONE_JAW] >= 0)
    return "arkit";

  return g_strcmp0 (best, "readyplayerme") == 0 && is_from_makehuman (character) ? "mpfb" : best;
}

static gboolean
has_unit (const LwShapeFinder *finder, LwArkit unit)
{
  g_auto (LwShapeName) name = { 0 };
  g_autoptr (GArray) found = NULL;

  lw_shape_name_init (&name, lw_arkit_get_name (unit));
  found = lw_shape_finder_find (finder, &name);

  return found->len > 0;
}

gboolean
lw_character_speaks_arkit (const LwCharacter *character)
{
  g_autoptr (LwShapeFinder) finder = lw_shape_finder_new (character);

  return has_unit (finder, LW_ARKIT_JAW_OPEN)
         && (has_unit (finder, LW_ARKIT_MOUTH_PUCKER) || has_unit (finder, LW_ARKIT_MOUTH_FUNNEL));
}

/* The visemes open and round the mouth themselves, so these would do it twice. */
static gboolean
opens_or_rounds (LwArkit unit)
{
  return unit == LW_ARKIT_JAW_OPEN || unit == LW_ARKIT_MOUTH_CLOSE || unit == LW_ARKIT_MOUTH_FUNNEL
         || unit == LW_ARKIT_MOUTH_PUCKER;
}

void
lw_character_find_kept_units (const LwCharacter *character, gboolean is_kept[LW_ARKIT_N_WEIGHTS])
{
  const LwRig *arkit = lw_rig_get_preset ("arkit", LW_MODEL_NATURAL);
  g_autoptr (LwShapeFinder) finder = lw_shape_finder_new (character);

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    {
      /* The vowel of “see” has a little of a smile, but does not show one. */
      gboolean is_in_visemes = speaks (lw_rig_get_target (arkit, unit))
                               && unit != LW_ARKIT_MOUTH_SMILE_LEFT
                               && unit != LW_ARKIT_MOUTH_SMILE_RIGHT;

      is_kept[unit] = !opens_or_rounds (unit) && (!is_in_visemes || has_unit (finder, unit));
    }
}
