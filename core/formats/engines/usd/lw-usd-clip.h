#pragma once

#include "formats/engines/lw-engine.h"

typedef struct
{
  char *path;
  LwGltfRest rest;
  GPtrArray *turn; /* as in lw-turn.h, with the rest */
} LwUsdJoint;

/* What a SkelAnimation moves, on the plan's character or else on a bare head with two eyes. */
typedef struct
{
  GPtrArray *shapes; /* of LwChannel, each with a name of its own */
  LwUsdJoint joints[LW_N_BONES];
  guint n_joints;
} LwUsdClip;

/* Notes all that is left out. Fails if nothing would move. */
gboolean lw_usd_clip_init (LwUsdClip *self, const LwWriting *writing, GError **error);
void lw_usd_clip_clear (LwUsdClip *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwUsdClip, lw_usd_clip_clear)
