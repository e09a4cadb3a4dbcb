#pragma once

#include "formats/engines/lw-engine.h"

/* What Live2D's motions and expressions share: Cubism's parameters, derived from ARKit's. */

#define LW_OPTION_LIVE2D_MODEL                                                                     \
  {                                                                                                \
    "model3", N_ ("Model file"),                                                                   \
      N_ ("The character’s .model3.json, which names its mouth and eyelid parameters"),            \
      LW_OPTION_FILE, .placeholder = N_ ("None")                                                   \
  }
#define LW_OPTION_LIVE2D_PARAMETER                                                                 \
  {                                                                                                \
    "parameter", N_ ("Mouth parameter"), N_ ("The id of the parameter that opens the mouth"),      \
      LW_OPTION_TEXT, .placeholder = N_ ("The model’s, or ParamMouthOpenY")                        \
  }
#define LW_OPTION_LIVE2D_RENAME                                                                    \
  {                                                                                                \
    "rename", N_ ("Rename"),                                                                       \
      N_ ("Standard IDs, such as ParamAngleX, that the model names otherwise"), LW_OPTION_PAIRS    \
  }
#define LW_OPTION_LIVE2D_OPENING                                                                   \
  {                                                                                                \
    "opening", N_ ("Mouth opening"), N_ ("Scales how far the mouth opens"), LW_OPTION_NUMBER, "1", \
      0, 4, .slider = {                                                                            \
        0,                                                                                         \
        2                                                                                          \
      }                                                                                            \
  }

typedef struct
{
  LwChannel *curve; /* named by the model's id, and not thinned */
  double rest;      /* the parameter's default */
  gboolean opens_mouth;
} LwLive2dParameter;

/* Asks for the vowels' curves if the model has a parameter for each. */
gboolean lw_live2d_refine_needs (LwWriterNeeds *needs,
                                 const LwDocument *document,
                                 const LwSettings *settings,
                                 GError **error);

/* An array of the parameters that the track moves, by the options above. The mouth's opening or
 * its vowels are always there. */
GArray *lw_live2d_get_parameters (const LwWriting *writing, GError **error);

/* Fails if Cubism's reader could not take @text. */
gboolean lw_live2d_check_text (const char *text, GError **error);
