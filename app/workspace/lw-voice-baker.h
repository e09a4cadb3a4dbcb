#pragma once

#include "render/lw-exposures.h"
#include "render/lw-preview-bake.h"

/* Bakes what the stage needs of one voice and the clip's own baker does not have, on another
 * thread, and only when something that moves that voice has changed.
 *
 * Signal: "baked" () */
#define LW_TYPE_VOICE_BAKER (lw_voice_baker_get_type ())
G_DECLARE_FINAL_TYPE (LwVoiceBaker, lw_voice_baker, LW, VOICE_BAKER, GObject)

typedef struct
{
  LwDocument *document; /* in which the voice is the active one */
  LwSound *sound;       /* nullable, as are the next two */
  LwCharacter *character;
  LwMouthSet *mouths;  /* with these, there are exposures */
  gboolean has_tracks; /* whether those are wanted */
} LwVoiceOrder;

LwVoiceBaker *lw_voice_baker_new (void);
void lw_voice_baker_update (LwVoiceBaker *self, const LwVoiceOrder *order);
void lw_voice_baker_stop (LwVoiceBaker *self);
gboolean lw_voice_baker_is_baking (LwVoiceBaker *self);

/* The latest to finish; each is nullable. */
const LwPreviewBake *lw_voice_baker_get_bake (LwVoiceBaker *self);
const LwExposures *lw_voice_baker_get_exposures (LwVoiceBaker *self);
