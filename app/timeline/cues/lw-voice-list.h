#pragma once

#include "timeline/cues/lw-cue-selection.h"

/* A lane of cues, then those of words and phrases, for each voice of the open document. */
#define LW_TYPE_VOICE_LIST (lw_voice_list_get_type ())
G_DECLARE_FINAL_TYPE (LwVoiceList, lw_voice_list, LW, VOICE_LIST, GtkBox)

LwVoiceList *lw_voice_list_new (LwCueSelection *selection);
