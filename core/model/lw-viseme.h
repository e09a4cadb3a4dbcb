#pragma once

#include <glib.h>

/* The 15 Meta visemes, in their fixed order. Every vocabulary and rig is described by them. */
typedef enum
{
  LW_VISEME_UNKNOWN = -1,
  LW_VISEME_SIL,
  LW_VISEME_PP,
  LW_VISEME_FF,
  LW_VISEME_TH,
  LW_VISEME_DD,
  LW_VISEME_KK,
  LW_VISEME_CH,
  LW_VISEME_SS,
  LW_VISEME_NN,
  LW_VISEME_RR,
  LW_VISEME_AA,
  LW_VISEME_E,
  LW_VISEME_I,
  LW_VISEME_O,
  LW_VISEME_U,
  LW_N_VISEMES,
} LwViseme;

/* Several visemes share one drawn shape. The model decides which of them a shape stands for. */
typedef enum
{
  LW_MODEL_NATURAL, /* the viseme that looks like the drawing */
  LW_MODEL_CLASSIC, /* OpenFaceFX's choice, for matching its output */
  LW_N_MODELS,
} LwModel;

const char *lw_viseme_get_name (LwViseme viseme);

/* Ignores case. */
LwViseme lw_viseme_from_name (const char *name);
