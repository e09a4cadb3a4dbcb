#pragma once

#include <glib.h>

/* ARKit's 52 weights, then 9 angles, in the order of Live Link Face's columns.
 * Left and right are the subject's own. */
typedef enum
{
  LW_ARKIT_NONE = -1,
  LW_ARKIT_EYE_BLINK_LEFT,
  LW_ARKIT_EYE_LOOK_DOWN_LEFT,
  LW_ARKIT_EYE_LOOK_IN_LEFT,
  LW_ARKIT_EYE_LOOK_OUT_LEFT,
  LW_ARKIT_EYE_LOOK_UP_LEFT,
  LW_ARKIT_EYE_SQUINT_LEFT,
  LW_ARKIT_EYE_WIDE_LEFT,
  LW_ARKIT_EYE_BLINK_RIGHT,
  LW_ARKIT_EYE_LOOK_DOWN_RIGHT,
  LW_ARKIT_EYE_LOOK_IN_RIGHT,
  LW_ARKIT_EYE_LOOK_OUT_RIGHT,
  LW_ARKIT_EYE_LOOK_UP_RIGHT,
  LW_ARKIT_EYE_SQUINT_RIGHT,
  LW_ARKIT_EYE_WIDE_RIGHT,
  LW_ARKIT_JAW_FORWARD,
  LW_ARKIT_JAW_RIGHT,
  LW_ARKIT_JAW_LEFT,
  LW_ARKIT_JAW_OPEN,
  LW_ARKIT_MOUTH_CLOSE,
  LW_ARKIT_MOUTH_FUNNEL,
  LW_ARKIT_MOUTH_PUCKER,
  LW_ARKIT_MOUTH_RIGHT,
  LW_ARKIT_MOUTH_LEFT,
  LW_ARKIT_MOUTH_SMILE_LEFT,
  LW_ARKIT_MOUTH_SMILE_RIGHT,
  LW_ARKIT_MOUTH_FROWN_LEFT,
  LW_ARKIT_MOUTH_FROWN_RIGHT,
  LW_ARKIT_MOUTH_DIMPLE_LEFT,
  LW_ARKIT_MOUTH_DIMPLE_RIGHT,
  LW_ARKIT_MOUTH_STRETCH_LEFT,
  LW_ARKIT_MOUTH_STRETCH_RIGHT,
  LW_ARKIT_MOUTH_ROLL_LOWER,
  LW_ARKIT_MOUTH_ROLL_UPPER,
  LW_ARKIT_MOUTH_SHRUG_LOWER,
  LW_ARKIT_MOUTH_SHRUG_UPPER,
  LW_ARKIT_MOUTH_PRESS_LEFT,
  LW_ARKIT_MOUTH_PRESS_RIGHT,
  LW_ARKIT_MOUTH_LOWER_DOWN_LEFT,
  LW_ARKIT_MOUTH_LOWER_DOWN_RIGHT,
  LW_ARKIT_MOUTH_UPPER_UP_LEFT,
  LW_ARKIT_MOUTH_UPPER_UP_RIGHT,
  LW_ARKIT_BROW_DOWN_LEFT,
  LW_ARKIT_BROW_DOWN_RIGHT,
  LW_ARKIT_BROW_INNER_UP,
  LW_ARKIT_BROW_OUTER_UP_LEFT,
  LW_ARKIT_BROW_OUTER_UP_RIGHT,
  LW_ARKIT_CHEEK_PUFF,
  LW_ARKIT_CHEEK_SQUINT_LEFT,
  LW_ARKIT_CHEEK_SQUINT_RIGHT,
  LW_ARKIT_NOSE_SNEER_LEFT,
  LW_ARKIT_NOSE_SNEER_RIGHT,
  LW_ARKIT_TONGUE_OUT,
  LW_ARKIT_N_WEIGHTS,

  /* Radians. The head and the eyes count in opposite directions, as in Live Link Face. */
  LW_ARKIT_HEAD_YAW = LW_ARKIT_N_WEIGHTS, /* positive to the left */
  LW_ARKIT_HEAD_PITCH,                    /* positive up */
  LW_ARKIT_HEAD_ROLL,                     /* positive toward the left shoulder */
  LW_ARKIT_LEFT_EYE_YAW,                  /* positive to the right */
  LW_ARKIT_LEFT_EYE_PITCH,                /* positive down */
  LW_ARKIT_LEFT_EYE_ROLL,
  LW_ARKIT_RIGHT_EYE_YAW,
  LW_ARKIT_RIGHT_EYE_PITCH,
  LW_ARKIT_RIGHT_EYE_ROLL,
  LW_ARKIT_N,
} LwArkit;

typedef enum
{
  LW_REGION_JAW,
  LW_REGION_MOUTH,
  LW_REGION_TONGUE,
  LW_REGION_EYES,
  LW_REGION_BROWS,
  LW_REGION_CHEEKS,
  LW_REGION_NOSE,
  LW_REGION_HEAD,
  LW_N_REGIONS,
} LwRegion;

/* The radians that an eye turns when its eyeLook weight is 1. */
#define LW_ARKIT_GAZE_RADIANS 0.61

/* A face at one instant. */
typedef struct
{
  float values[LW_ARKIT_N];
} LwPose;

/* Apple's spelling for a weight (jawOpen), and Live Link Face's for an angle (HeadYaw). */
const char *lw_arkit_get_name (LwArkit unit);

/* These two are lw-shape-name.c's. They know each spelling of ARKit's own names (JawOpen, jaw_open,
 * mouthSmile_L), but no synonym, since a rig may have a mouthOpen beside its jawOpen. Only the
 * first looks behind a prefix, as in blendShape1.jawOpen. */
LwArkit lw_arkit_from_name (const char *name);
LwArkit lw_arkit_from_bare_name (const char *name);

LwRegion lw_arkit_get_region (LwArkit unit);

/* Whether speech moves the unit's region: the jaw, the mouth or the tongue. */
gboolean lw_arkit_is_speech (LwArkit unit);

/* Whether @unit moves the jaw or the mouth sideways. Live Link Face has these four reversed. */
gboolean lw_arkit_is_sideways_shift (LwArkit unit);

/* The same unit on the other side, or @unit itself if it has no side. */
LwArkit lw_arkit_get_opposite (LwArkit unit);

/* The unit at @position in Unreal's enumeration, which Audio2Face and Azure follow. */
LwArkit lw_arkit_from_enum_order (guint position);

const char *lw_region_get_label (LwRegion region);
