#pragma once

#include "bake/plan/lw-writer-needs.h"
#include "model/lw-i18n.h"
#include "model/lw-settings.h"

/* The option of the writers whose needs say can_solo: their one file shows the whole cast, unless
 * the user chooses a voice. */

#define LW_SOLO "solo"

#define LW_OPTION_SOLO                                                                             \
  {                                                                                                \
    LW_SOLO, N_ ("Only this voice"), N_ ("Leave out the others who speak"), LW_OPTION_BOOLEAN,     \
      "false"                                                                                      \
  }

/* Whether the file holds all the voices, under these write settings. */
static inline gboolean
lw_writer_takes_every_voice (const LwWriterNeeds *needs, const LwSettings *settings)
{
  return needs->can_solo ? !lw_settings_get_boolean (settings, LW_SOLO) : needs->holds_every_voice;
}

/* Has the writer leave out all but the active voice, or not. One that cannot solo ignores it. */
static inline void
lw_writer_set_solo (const LwWriterNeeds *needs, LwSettings *settings, gboolean is_solo)
{
  if (needs->can_solo)
    lw_settings_set (settings, LW_SOLO, is_solo ? "true" : NULL, NULL);
}
