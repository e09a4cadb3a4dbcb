#include "model/lw-recipe.h"

#include "model/lw-i18n.h"
#include "model/lw-limits.h"

static const LwChoice models[] = {
  { "natural", N_ ("Natural") },
  { "classic", N_ ("Classic (OpenFaceFX)") },
  { 0 },
};

static const LwChoice rigs[] = {
  { "arkit", N_ ("ARKit (52 shapes)") },
  { "meta", N_ ("Meta / Oculus visemes") },
  { "microsoft", N_ ("Microsoft visemes") },
  { "readyplayerme", N_ ("Ready Player Me") },
  { "vrm", N_ ("VRM 1.0") },
  { "vrm0", N_ ("VRM 0.x") },
  { "cc4", N_ ("Character Creator 4") },
  { "rhubarb", N_ ("Rhubarb mouths") },
  { "preston_blair", N_ ("Preston Blair mouths") },
  { "fleming_dobbs", N_ ("Fleming-Dobbs mouths") },
  { 0 },
};

static const LwOption mouth_options[] = {
  { "voice", N_ ("Voice"), N_ ("The speaker to animate, by name or number"), LW_OPTION_TEXT },
  { "model", N_ ("Model"), N_ ("Which viseme a drawn mouth stands for"), LW_OPTION_CHOICE,
    "natural", .choices = models },
  { "map", N_ ("Own shapes"), N_ ("The viseme for each unknown shape, as SHAPE=VISEME"),
    LW_OPTION_PAIRS },
  { "out-fps", N_ ("Frame rate"), N_ ("Snap cues and resample captures to this rate"),
    LW_OPTION_RATE, NULL, LW_MIN_FPS, LW_MAX_FPS },
  { 0 },
};

static const LwOption rig_options[] = {
  { "retarget", N_ ("Rig"), N_ ("The set of shapes that the character has"), LW_OPTION_CHOICE,
    .choices = rigs },
  { 0 },
};

static const LwOption key_options[] = {
  { "epsilon", N_ ("Tolerance"), N_ ("The most that thinning keys may move a weight"),
    LW_OPTION_NUMBER, "0.015", 0, 1 },
  { "angle-epsilon", N_ ("Angle tolerance"), N_ ("The same for angles, in degrees"),
    LW_OPTION_NUMBER, "0.25", 0, 45 },
  { 0 },
};

const LwRecipeSection lw_recipe_sections[] = {
  { "mouth", N_ ("Mouth"), mouth_options },
  { "rig", N_ ("Rig"), rig_options },
  { "keys", N_ ("Keys"), key_options },
  { 0 },
};

LwSettings *
lw_recipe_new (void)
{
  LwSettings *recipe = lw_settings_new (NULL);

  for (const LwRecipeSection *section = lw_recipe_sections; section->id != NULL; section++)
    lw_settings_declare (recipe, section->options);

  return recipe;
}

LwModel
lw_recipe_get_model (const LwSettings *recipe)
{
  return lw_settings_equals (recipe, "model", "classic") ? LW_MODEL_CLASSIC : LW_MODEL_NATURAL;
}
