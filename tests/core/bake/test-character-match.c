#include "bake/rig/lw-character-match.h"
#include "bake/rig/lw-character-rig.h"
#include "model/lw-recipe.h"

#define MAX_MESHES 3
#define MAX_MORPHS 20

#define VRCHAT                                                                                     \
  "vrc.v_aa vrc.v_e vrc.v_ih vrc.v_oh vrc.v_ou vrc.v_pp vrc.v_ff vrc.v_th vrc.v_dd vrc.v_kk "      \
  "vrc.v_ch vrc.v_ss vrc.v_nn vrc.v_rr"
#define ARKIT                                                                                      \
  "jawOpen mouthFunnel mouthPucker mouthPress mouthRollLower mouthRollUpper mouthShrugLower "      \
  "mouthUpperUp mouthLowerDown mouthStretch mouthDimple mouthSmile tongueOut"

/* @text has the morphs' names, with a bar between meshes. */
static LwCharacter *
make_character (const char *text)
{
  g_auto (GStrv) meshes = g_strsplit (text, "|", -1);
  LwCharacter *character = lw_character_new (NULL);

  for (char **names = meshes; *names != NULL; names++)
    {
      g_auto (GStrv) morphs = g_strsplit (*names, " ", -1);
      LwMesh *mesh = lw_character_add_mesh (character, "Mesh");

      for (char **name = morphs; *name != NULL; name++)
        lw_mesh_add_morph (mesh, *name);
    }

  lw_character_add_morph_controls (character);
  return character;
}

/* From "NAME=VALUE ...". */
static GPtrArray *
make_channels (const char *text)
{
  g_auto (GStrv) items = g_strsplit (text, " ", -1);
  GPtrArray *channels = lw_channel_array_new ();

  for (char **item = items; *item != NULL; item++)
    {
      g_auto (GStrv) pair = g_strsplit (*item, "=", 2);
      g_auto (LwKeyBuffer) keys = { 0 };

      lw_key_buffer_add (&keys, 0, g_ascii_strtod (pair[1], NULL));
      g_ptr_array_add (channels,
                       lw_key_buffer_finish (&keys, pair[0], LW_CHANNEL_WEIGHT, LW_KEYS_LINEAR));
    }

  return channels;
}

/* Checks the weights, laid out as the names are, and the one note, if any. */
static void
assert_pose (const LwCharacter *character,
             const char *curves,
             const char *map,
             const char *expected,
             const char *note)
{
  g_autoptr (GPtrArray) channels = make_channels (curves);
  g_autoptr (LwSettings) recipe = lw_recipe_new ();
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (LwCharacterMatch) match = NULL;
  float weights[MAX_MESHES][MAX_MORPHS];

  g_assert_true (lw_settings_set (recipe, "character-map", map, NULL));
  match = lw_character_match_new (character, channels, recipe);
  lw_character_match_pose (match, 0, (float *[]){ weights[0], weights[1], weights[2] });
  lw_character_match_note (match, notes);

  for (guint i = 0; i < character->meshes->len; i++)
    for (guint j = 0; j < lw_character_get_mesh (character, i)->morphs->len; j++)
      g_string_append_printf (text, "%c%g", j == 0 ? '|' : ' ', weights[i][j]);

  g_assert_cmpstr (text->str + 1, ==, expected);
  g_assert_cmpstr (notes->len > 0 ? lw_notes_get (notes, 0)->text : NULL, ==, note);
}

typedef struct
{
  const char *path;
  const char *morphs;
  const char *curves;
  const char *weights;
  const char *map;
  const char *note;
} Pose;

static const Pose poses[] = {
  { "/match/arkit", "eyeBlink_L|AK_09_EyeBlinkLeft|A14_Eye_Blink_Left", "EyeBlinkLeft=1", "1|1|1" },
  { "/match/mpfb", "!ex-jawOpen jawOpen !ex-jawLeft", "jawOpen=1 jawLeft=1", "0 1 1" },
  { "/match/lips-over-jaw", "jawOpen mouthClose", "jawOpen=0.75 mouthClose=0.5", "0.75 0.5" },
  { "/match/lips-by-jaw", "jawOpen", "JawOpen=0.75 MouthClose=0.5", "0.25", NULL,
    "the character has no shapes for “MouthClose”" },
  { "/match/jaw-stops-shut", "jawOpen", "jawOpen=0.25 mouthClose=0.5", "0", "mouthClose=-" },
  { "/match/blender-side", "mouthSmile.R mouthSmile.L", "mouthSmileLeft=1", "0 1" },
  { "/match/visemes", "AA_VI_10_aa|vrc.v_aa|blendShape1.vrc_v_aa", "viseme_aa=1", "1|1|1" },
  { "/match/vrchat", "vrc.v_ee vrc.V_IH vrc.v_ou", "E=0.25 I=0.5 U=1", "0.25 0.5 1" },
  { "/match/vroid", "Face.M_F00_000_Fcl_MTH_A Fcl_EYE_Close", "aa=1 blinkLeft=0.5", "1 0.5" },
  { "/match/mmd", "あ い まばたき", "A=1 I=0.5", "1 0.5 0" },
  { "/match/cc4", "EE AE B_M_P", "E=0.25 I=0.5 PP=1", "0.5 0.25 1" },
  { "/match/cc4-phoneme-pairs", "V_Open V_Wide V_Tight_O V_Tight V_Lip_Open V_Explosive",
    "aa=1 I=0.5 O=0.25 U=0.75 SS=0.125 PP=1", "1 0.5 0.25 0.75 0.125 1" },
  { "/match/rhubarb", "A B D X", "aa=1 PP=0.5", "0.5 0 1 0" },
  { "/match/rhubarb-mouths", "mouth_a mouth_b mouth_d", "aa=1 PP=0.5", "0.5 0 1" },
  { "/match/vowels-with-b", "A B E I O U X", "aa=1 E=0.5 U=0.25", "1 0 0.5 0 0 0.25 0" },
  { "/match/vrchat-with-x", "vrc.v_e vrc.v_ou X", "E=1", "1 0 0" },
  { "/match/maya", "blendShape1.A blendShape1.O", "aa=1 O=0.5", "1 0.5" },
  { "/match/side-in-full", "Blink.Left Blink.Right|Face.Blink.Left", "eyeBlinkLeft=1", "1 0|1" },
  { "/match/corrected-side", "Wink.Left|Ear.Left", "aa=1", "1|0", "aa=Wink.Left" },
  { "/match/corrected-comma", "Smile,wide Lips=round", "aa=1 O=0.5", "1 0.5",
    "aa=Smile wide,O=Lips round" },
  { "/match/vendor", "h_expressions.MPB_Up_h h_expressions.MPB_Down_h|t_MPB_h", "PP=1", "1 1|1" },
  { "/match/once-on-a-mesh", "Fcl_MTH_A viseme_aa|viseme_aa", "aa=1", "0 1|1" },
  { "/match/lone-blink", "blink", "eyeBlinkLeft=0.5 eyeBlinkRight=0.5", "0.5" },
  { "/match/three-blinks", "blink blink_l blink_r", "eyeBlinkLeft=1 eyeBlinkRight=0.5", "0 1 0.5" },
  { "/match/blink-curve", "eyeBlinkLeft eyeBlinkRight", "blink=1", "1 1" },
  { "/match/unknown", "Wiggle", "wiggle=1 aa=1 sil=1 O=0", "1", NULL,
    "the character has no shapes for “aa”" },
  { "/match/corrected", "aa Shout O", "viseme_aa=1 O=1", "0 1 0", "aa=Shout,O=-" },
  { "/match/no-such-shape", "aa", "aa=1", "0", "aa=Shout",
    "the character has no shape named “Shout”" },
  { "/match/no-such-curve", "aa", "aa=1", "1", "oo=aa",
    "not matched, since this clip has no such curve: “oo”" },
};

static void
test_pose (gconstpointer data)
{
  const Pose *pose = data;
  g_autoptr (LwCharacter) character = make_character (pose->morphs);

  assert_pose (character, pose->curves, pose->map, pose->weights, pose->note);
}

static LwControl *
add_expression (LwCharacter *character, const char *name, guint morph, float weight)
{
  LwControl *control = lw_character_add_control (character, name);

  control->is_expression = TRUE;
  g_array_append_vals (control->binds, &((LwMorphBind){ 0, morph, weight }), 1);
  return control;
}

static void
test_expressions (void)
{
  g_autoptr (LwCharacter) character = make_character ("viseme_aa Open Shut Hat");

  g_array_index (lw_character_get_mesh (character, 0)->morphs, LwMorph, 3).rest_weight = 1;
  add_expression (character, "a", 1, 0.5f);
  add_expression (character, "blink", 2, 1)->is_binary = TRUE;
  lw_character_add_control (character, "blink_l")->is_expression = TRUE;

  assert_pose (character, "viseme_aa=1 blinkLeft=0.75", NULL, "0 0.5 1 1", NULL);
  assert_pose (character, "viseme_aa=2 blinkLeft=0.5 Hat=0.25", NULL, "0 0.5 0 0.25", NULL);
}

static void
test_overrides (void)
{
  g_autoptr (LwCharacter) character = make_character ("Open Shut Joy Rage");
  LwControl *control;

  add_expression (character, "aa", 0, 1)->group = LW_PRESETS_MOUTH;
  control = add_expression (character, "blink", 1, 1);
  control->group = LW_PRESETS_BLINK;
  control->is_binary = TRUE;
  control = add_expression (character, "happy", 2, 1);
  control->overrides[LW_PRESETS_MOUTH] = LW_OVERRIDE_BLEND;
  control->overrides[LW_PRESETS_BLINK] = LW_OVERRIDE_BLEND;
  add_expression (character, "angry", 3, 1)->overrides[LW_PRESETS_MOUTH] = LW_OVERRIDE_BLOCK;

  assert_pose (character, "aa=1 blink=1 happy=0 angry=0", NULL, "1 1 0 0", NULL);
  assert_pose (character, "aa=1 blink=1 happy=0.25", NULL, "0.75 0 0.25 0", NULL);
  assert_pose (character, "aa=1 blink=1 angry=0.25", NULL, "0 1 0 0.25", NULL);
}

static void
test_pick_rig (void)
{
  static const char *const rigs[][2] = {
    { VRCHAT, "readyplayerme" },
    { ARKIT "|" VRCHAT, "readyplayerme" },
    { ARKIT "|A I U E O", "arkit" },
    { "A I U E O jawOpen", "vrm0" },
    { "aa ih ou ee oh", "vrm" },
    { "B_M_P F_V Th T_L_D_N K_G_H_NG Ch_J S_Z R Ah AE EE Oh W_OO", "cc4" },
    { "A B C D E F G H X", "rhubarb" },
    { "mouth_A mouth_B mouth_C mouth_D mouth_E mouth_F", "rhubarb" },
    { "a b c d e f g h x", "rhubarb" },
    { "A B E F I M O U", "vrm0" },
    { "mouthOpen", "arkit" },
    { "Thin Wide", NULL },
  };
  g_autoptr (LwCharacter) both = make_character (ARKIT "|" VRCHAT);
  g_autoptr (GPtrArray) capture = make_channels ("jawOpen=1");
  g_autoptr (GPtrArray) no_curves = lw_channel_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (rigs); i++)
    {
      g_autoptr (LwCharacter) character = make_character (rigs[i][0]);

      g_assert_cmpstr (lw_character_pick_rig_for (character, no_curves), ==, rigs[i][1]);
    }

  g_assert_cmpstr (lw_character_pick_rig_for (both, capture), ==, "arkit");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();

  for (gsize i = 0; i < G_N_ELEMENTS (poses); i++)
    g_test_add_data_func (poses[i].path, &poses[i], test_pose);
  g_test_add_func ("/match/expressions", test_expressions);
  g_test_add_func ("/match/overrides", test_overrides);
  g_test_add_func ("/match/pick-rig", test_pick_rig);

  return g_test_run ();
}
