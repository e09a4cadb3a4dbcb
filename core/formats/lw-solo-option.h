#pragma once

#include "model/lw-i18n.h"
#include "model/lw-option.h"

/* For a writer whose one file shows the whole cast, unless the user chooses a voice. */
#define LW_OPTION_SOLO                                                                             \
  {                                                                                                \
    "solo", N_ ("Only this voice"), N_ ("Leave out the others who speak"), LW_OPTION_BOOLEAN,      \
      "false"                                                                                      \
  }
