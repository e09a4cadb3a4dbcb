#include "lw-test.h"
#include "model/lw-shape-name.h"

typedef struct
{
  const char *name;
  LwArkit unit;  /* to a reader or a list of channels */
  LwArkit shape; /* on a character, where synonyms count too */
} Spelling;

#define SAME(unit) LW_ARKIT_##unit, LW_ARKIT_##unit

static const Spelling spellings[] = {
  { "JAW_OPEN", SAME (JAW_OPEN) },
  { "jaw.open", SAME (JAW_OPEN) },
  { "blendShape1.jawOpen", SAME (JAW_OPEN) },
  { "blendShapes.jaw.open", SAME (JAW_OPEN) },
  { "rig:Face.jawOpen", SAME (JAW_OPEN) },
  { "!ex-jawOpen", SAME (JAW_OPEN) },
  { "AK_09_EyeBlinkLeft", SAME (EYE_BLINK_LEFT) },
  { "A14_Eye_Blink_Left", SAME (EYE_BLINK_LEFT) },
  { "mouthSmileR", SAME (MOUTH_SMILE_RIGHT) },
  { "Face.mouthSmile.L", SAME (MOUTH_SMILE_LEFT) },
  { "Face.mouthSmile.Right", SAME (MOUTH_SMILE_RIGHT) },
  { "blendShapes.HeadYaw", LW_ARKIT_HEAD_YAW, LW_ARKIT_NONE },
  { "mouthOpen", LW_ARKIT_NONE, LW_ARKIT_JAW_OPEN },
  { "mouthSmile", LW_ARKIT_NONE, LW_ARKIT_MOUTH_SMILE_LEFT },
  { "blendShape1.t_Kiss_h", LW_ARKIT_NONE, LW_ARKIT_MOUTH_PUCKER },
  { "jaw", SAME (NONE) },
  { "jawOpen.001", SAME (NONE) },
  { "jawOpenAndThenAGreatDealMoreThanAnySpellingHas", SAME (NONE) },
  { "blendShape1.", SAME (NONE) },
  { "_h", SAME (NONE) },
  { "", SAME (NONE) },
};

static void
test_spellings (void)
{
  for (const Spelling *row = spellings; row < spellings + G_N_ELEMENTS (spellings); row++)
    {
      g_auto (LwShapeName) name = { 0 };

      g_test_message ("%s", row->name);
      lw_shape_name_init (&name, row->name);
      g_assert_cmpint (lw_arkit_from_name (row->name), ==, row->unit);
      g_assert_cmpint (name.units[0], ==, row->shape);
    }
}

/* A row of the table could take one of these for a synonym. */
static void
test_own_names (void)
{
  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    g_assert_cmpint (lw_arkit_from_bare_name (lw_arkit_get_name (unit)), ==, unit);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/shape-name/spellings", test_spellings);
  g_test_add_func ("/shape-name/own-names", test_own_names);

  return g_test_run ();
}
