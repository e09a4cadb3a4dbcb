#include "face/lw-units.h"

#include <stdlib.h>
#include <string.h>

#include "model/lw-i18n.h"
#include "model/lw-sort.h"

static const char *const microsoft_names[] = {
  "aa_02",         "aa_ah_ax_01", "ao_03",          "aw_09",     "ay_11",  "d_t_n_19", "er_05",
  "ey_eh_uh_04",   "f_v_18",      "h_12",           "k_g_ng_20", "l_14",   "ow_08",    "oy_10",
  "p_b_m_21",      "r_13",        "sh_ch_jh_zh_16", "sil_00",    "s_z_15", "th_dh_17", "w_uw_07",
  "y_iy_ih_ix_06", NULL,
};

static const char *const meta_names[] = {
  "viseme_aa", "viseme_CH", "viseme_DD", "viseme_E",  "viseme_FF", "viseme_I",
  "viseme_kk", "viseme_nn", "viseme_O",  "viseme_PP", "viseme_RR", "viseme_sil",
  "viseme_SS", "viseme_TH", "viseme_U",  NULL,
};

#define SIDES(unit) LW_ARKIT_##unit##_LEFT, LW_ARKIT_##unit##_RIGHT

static const LwArkit brow[] = { LW_ARKIT_BROW_INNER_UP, SIDES (BROW_DOWN), SIDES (BROW_OUTER_UP) };
static const LwArkit eye[] = { SIDES (EYE_BLINK),   SIDES (EYE_SQUINT),    SIDES (EYE_WIDE),
                               SIDES (EYE_LOOK_UP), SIDES (EYE_LOOK_DOWN), SIDES (EYE_LOOK_IN),
                               SIDES (EYE_LOOK_OUT) };
static const LwArkit cheek[] = { LW_ARKIT_CHEEK_PUFF, SIDES (CHEEK_SQUINT) };
static const LwArkit jaw[] = { LW_ARKIT_JAW_OPEN, LW_ARKIT_JAW_FORWARD, SIDES (JAW) };
static const LwArkit mouth[] = {
  LW_ARKIT_MOUTH_CLOSE,       LW_ARKIT_MOUTH_FUNNEL,
  LW_ARKIT_MOUTH_PUCKER,      SIDES (MOUTH),
  SIDES (MOUTH_SMILE),        SIDES (MOUTH_FROWN),
  SIDES (MOUTH_DIMPLE),       SIDES (MOUTH_STRETCH),
  LW_ARKIT_MOUTH_ROLL_LOWER,  LW_ARKIT_MOUTH_ROLL_UPPER,
  LW_ARKIT_MOUTH_SHRUG_LOWER, LW_ARKIT_MOUTH_SHRUG_UPPER,
  SIDES (MOUTH_PRESS),        SIDES (MOUTH_LOWER_DOWN),
  SIDES (MOUTH_UPPER_UP),
};
static const LwArkit nose[] = { SIDES (NOSE_SNEER) };
static const LwArkit tongue[] = { LW_ARKIT_TONGUE_OUT };

static const char *const descriptions[LW_ARKIT_N_WEIGHTS] = {
  [LW_ARKIT_BROW_INNER_UP] = N_ ("Lifts the inner ends of both brows, as in worry."),
  [LW_ARKIT_BROW_DOWN_LEFT] = N_ ("Draws the left brow down and toward the nose, as in a scowl."),
  [LW_ARKIT_BROW_DOWN_RIGHT] = N_ ("Draws the right brow down and toward the nose, as in a scowl."),
  [LW_ARKIT_BROW_OUTER_UP_LEFT] = N_ ("Arches the outer end of the left brow."),
  [LW_ARKIT_BROW_OUTER_UP_RIGHT] = N_ ("Arches the outer end of the right brow."),
  [LW_ARKIT_EYE_BLINK_LEFT] = N_ ("Shuts the left eye."),
  [LW_ARKIT_EYE_BLINK_RIGHT] = N_ ("Shuts the right eye."),
  [LW_ARKIT_EYE_SQUINT_LEFT] = N_ ("Narrows the left eye by tightening its lower lid."),
  [LW_ARKIT_EYE_SQUINT_RIGHT] = N_ ("Narrows the right eye by tightening its lower lid."),
  [LW_ARKIT_EYE_WIDE_LEFT] = N_ ("Opens the left eye wider than at rest."),
  [LW_ARKIT_EYE_WIDE_RIGHT] = N_ ("Opens the right eye wider than at rest."),
  [LW_ARKIT_EYE_LOOK_UP_LEFT] = N_ ("Turns the left eye upward, and its lids with it."),
  [LW_ARKIT_EYE_LOOK_UP_RIGHT] = N_ ("Turns the right eye upward, and its lids with it."),
  [LW_ARKIT_EYE_LOOK_DOWN_LEFT] = N_ ("Turns the left eye downward, and its lids with it."),
  [LW_ARKIT_EYE_LOOK_DOWN_RIGHT] = N_ ("Turns the right eye downward, and its lids with it."),
  [LW_ARKIT_EYE_LOOK_IN_LEFT] = N_ ("Turns the left eye toward the nose."),
  [LW_ARKIT_EYE_LOOK_IN_RIGHT] = N_ ("Turns the right eye toward the nose."),
  [LW_ARKIT_EYE_LOOK_OUT_LEFT] = N_ ("Turns the left eye away from the nose."),
  [LW_ARKIT_EYE_LOOK_OUT_RIGHT] = N_ ("Turns the right eye away from the nose."),
  [LW_ARKIT_CHEEK_PUFF] = N_ ("Fills both cheeks with air."),
  [LW_ARKIT_CHEEK_SQUINT_LEFT] = N_ ("Raises the left cheek toward the eye, as a real smile does."),
  [LW_ARKIT_CHEEK_SQUINT_RIGHT] =
    N_ ("Raises the right cheek toward the eye, as a real smile does."),
  [LW_ARKIT_JAW_OPEN] = N_ ("Drops the jaw, which parts the lips."),
  [LW_ARKIT_JAW_FORWARD] = N_ ("Juts the chin out."),
  [LW_ARKIT_JAW_LEFT] = N_ ("Slides the jaw to the character’s left."),
  [LW_ARKIT_JAW_RIGHT] = N_ ("Slides the jaw to the character’s right."),
  [LW_ARKIT_MOUTH_CLOSE] = N_ ("Brings the lips together over an open jaw."),
  [LW_ARKIT_MOUTH_FUNNEL] = N_ ("Pushes the lips out into an open ring, as in “oh”."),
  [LW_ARKIT_MOUTH_PUCKER] = N_ ("Purses the lips, as for a kiss."),
  [LW_ARKIT_MOUTH_LEFT] = N_ ("Shifts both lips to the character’s left."),
  [LW_ARKIT_MOUTH_RIGHT] = N_ ("Shifts both lips to the character’s right."),
  [LW_ARKIT_MOUTH_SMILE_LEFT] = N_ ("Pulls the left corner of the mouth up and back."),
  [LW_ARKIT_MOUTH_SMILE_RIGHT] = N_ ("Pulls the right corner of the mouth up and back."),
  [LW_ARKIT_MOUTH_FROWN_LEFT] = N_ ("Pulls the left corner of the mouth down."),
  [LW_ARKIT_MOUTH_FROWN_RIGHT] = N_ ("Pulls the right corner of the mouth down."),
  [LW_ARKIT_MOUTH_DIMPLE_LEFT] = N_ ("Tucks the left corner of the mouth into the cheek."),
  [LW_ARKIT_MOUTH_DIMPLE_RIGHT] = N_ ("Tucks the right corner of the mouth into the cheek."),
  [LW_ARKIT_MOUTH_STRETCH_LEFT] =
    N_ ("Draws the left corner of the mouth sideways, as in a grimace."),
  [LW_ARKIT_MOUTH_STRETCH_RIGHT] =
    N_ ("Draws the right corner of the mouth sideways, as in a grimace."),
  [LW_ARKIT_MOUTH_ROLL_LOWER] = N_ ("Curls the lower lip in over the teeth."),
  [LW_ARKIT_MOUTH_ROLL_UPPER] = N_ ("Curls the upper lip in over the teeth."),
  [LW_ARKIT_MOUTH_SHRUG_LOWER] = N_ ("Pushes the lower lip up from the chin, as in a pout."),
  [LW_ARKIT_MOUTH_SHRUG_UPPER] = N_ ("Pushes the upper lip up and out."),
  [LW_ARKIT_MOUTH_PRESS_LEFT] = N_ ("Squeezes the lips together on the left."),
  [LW_ARKIT_MOUTH_PRESS_RIGHT] = N_ ("Squeezes the lips together on the right."),
  [LW_ARKIT_MOUTH_LOWER_DOWN_LEFT] = N_ ("Bares the lower teeth on the left."),
  [LW_ARKIT_MOUTH_LOWER_DOWN_RIGHT] = N_ ("Bares the lower teeth on the right."),
  [LW_ARKIT_MOUTH_UPPER_UP_LEFT] = N_ ("Bares the upper teeth on the left."),
  [LW_ARKIT_MOUTH_UPPER_UP_RIGHT] = N_ ("Bares the upper teeth on the right."),
  [LW_ARKIT_NOSE_SNEER_LEFT] = N_ ("Wrinkles the nose and lifts its left wing."),
  [LW_ARKIT_NOSE_SNEER_RIGHT] = N_ ("Wrinkles the nose and lifts its right wing."),
  [LW_ARKIT_TONGUE_OUT] = N_ ("Sticks the tongue out past the lips."),
};

const char *
lw_standard_get_id (LwStandard standard)
{
  static const char *const ids[LW_N_STANDARDS] = { "microsoft", "meta", "arkit" };

  return ids[standard];
}

const char *
lw_standard_get_pack (LwStandard standard)
{
  static const char *const packs[LW_N_STANDARDS] = { "visemes01", "visemes02", "faceunits01" };

  return packs[standard];
}

static const char *const *
get_arkit_names (void)
{
  static const char *names[LW_ARKIT_N_WEIGHTS + 1];
  static gsize is_ready;

  if (g_once_init_enter (&is_ready))
    {
      for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
        names[unit] = lw_arkit_get_name (unit);
      qsort (names, LW_ARKIT_N_WEIGHTS, sizeof *names, lw_compare_strings);
      g_once_init_leave (&is_ready, TRUE);
    }

  return names;
}

const char *const *
lw_standard_get_names (LwStandard standard)
{
  if (standard == LW_STANDARD_ARKIT)
    return get_arkit_names ();

  return standard == LW_STANDARD_META ? meta_names : microsoft_names;
}

const LwUnitRegion *
lw_unit_region_get (guint index)
{
  static const LwUnitRegion regions[LW_N_UNIT_REGIONS] = {
    { "brow", LW_REGION_BROWS, brow, G_N_ELEMENTS (brow) },
    { "eye", LW_REGION_EYES, eye, G_N_ELEMENTS (eye) },
    { "cheek", LW_REGION_CHEEKS, cheek, G_N_ELEMENTS (cheek) },
    { "jaw", LW_REGION_JAW, jaw, G_N_ELEMENTS (jaw) },
    { "mouth", LW_REGION_MOUTH, mouth, G_N_ELEMENTS (mouth) },
    { "nose", LW_REGION_NOSE, nose, G_N_ELEMENTS (nose) },
    { "tongue", LW_REGION_TONGUE, tongue, G_N_ELEMENTS (tongue) },
  };

  return &regions[index];
}

LwArkit
lw_unit_from_name (const char *name)
{
  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (g_str_equal (name, lw_arkit_get_name (unit)))
      return unit;

  return LW_ARKIT_NONE;
}

const char *
lw_unit_get_description (LwArkit unit)
{
  return _ (descriptions[unit]);
}
