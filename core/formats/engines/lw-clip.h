#pragma once

#include "formats/engines/lw-engine.h"

typedef enum
{
  LW_CLIP_YAW,
  LW_CLIP_PITCH,
  LW_CLIP_ROLL,
  LW_CLIP_N_ANGLES,
} LwClipAngle;

/* What a clip for a game engine moves: blend shapes or drawings, and perhaps the head. */
typedef struct
{
  GPtrArray *shapes;                 /* of LwChannel; empty if there are drawings */
  LwChannel *mouth;                  /* as from lw_drawings_bake(); nullable */
  LwChannel *head[LW_CLIP_N_ANGLES]; /* as in LwArkit, linear and at the same times; or all %NULL */
} LwClip;

/* The mouth is one of @drawings, from the art at @where, unless those are %NULL. The head is
 * carried if the "head" option names it. */
gboolean lw_clip_init (LwClip *self,
                       const LwWriting *writing,
                       const GPtrArray *drawings,
                       const char *where,
                       GError **error);
void lw_clip_clear (LwClip *self);

static inline gboolean
lw_clip_has_head (const LwClip *self)
{
  return self->head[LW_CLIP_YAW] != NULL;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwClip, lw_clip_clear)
