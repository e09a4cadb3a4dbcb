#pragma once

#include "formats/engines/lw-engine.h"

typedef enum
{
  LW_ENGINE_CLIP_YAW,
  LW_ENGINE_CLIP_PITCH,
  LW_ENGINE_CLIP_ROLL,
  LW_ENGINE_CLIP_N_ANGLES,
} LwEngineClipAngle;

/* What a clip for a game engine moves: blend shapes or drawings, and perhaps the head. */
typedef struct
{
  GPtrArray *shapes; /* of LwChannel; empty if there are drawings */
  LwChannel *mouth;  /* as from lw_drawings_to_channel(); nullable */
  LwChannel
    *head[LW_ENGINE_CLIP_N_ANGLES]; /* as in LwArkit, linear and at the same times; or all %NULL */
} LwEngineClip;

/* The mouth is one of @drawings, from the art at @where, unless those are %NULL. The head is
 * carried if the "head" option names it. */
gboolean lw_engine_clip_init (LwEngineClip *self,
                              const LwWriting *writing,
                              const GPtrArray *drawings,
                              const char *where,
                              GError **error);
void lw_engine_clip_clear (LwEngineClip *self);

static inline gboolean
lw_engine_clip_has_head (const LwEngineClip *self)
{
  return self->head[LW_ENGINE_CLIP_YAW] != NULL;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwEngineClip, lw_engine_clip_clear)
