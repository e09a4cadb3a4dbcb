#pragma once

#include "formats/lw-format.h"
#include "model/lw-i18n.h"

#define LW_OPTION_KEEP_NAMES                                                                       \
  {                                                                                                \
    "keep-names", N_ ("Keep older names"),                                                         \
      N_ ("Leave Audio2Face’s 46 older shapes as they are, for a character that has them"),        \
      LW_OPTION_BOOLEAN, "false"                                                                   \
  }

gboolean lw_is_audio2face_name (const char *name);

/* If the document's curves are those of Audio2Face's older rig, makes them ARKit's. Only a reader
 * with that option does. */
void lw_reading_convert_audio2face_names (LwReading *reading);
