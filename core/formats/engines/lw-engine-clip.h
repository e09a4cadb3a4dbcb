#pragma once

#include "formats/engines/lw-engine-shapes.h"

typedef enum
{
  LW_ENGINE_CLIP_YAW,
  LW_ENGINE_CLIP_PITCH,
  LW_ENGINE_CLIP_ROLL,
  LW_ENGINE_CLIP_N_ANGLES,
} LwEngineClipAngle;

typedef struct
{
  GPtrArray *turn;    /* as in lw-turn.h, with the node's rest; %NULL if it stays still */
  const LwNode *node; /* %NULL for the head of an unknown rig, as is the path */
  char *path;
  gboolean is_in_skeleton;
  LwRotation rest; /* the node's, as the engine has it */
} LwEngineBone;

/* What a clip for a game engine moves: blend shapes or drawings, and perhaps bones. */
typedef struct
{
  GArray *shapes;   /* of LwEngineShape; empty if there are drawings */
  LwChannel *mouth; /* as from lw_drawings_to_channel(); nullable */
  LwEngineBone bones[LW_N_BONES];

  /* For a typed head whose rest is unknown: as in LwArkit, linear and at the same times. Otherwise
   * all %NULL. */
  LwChannel *head[LW_ENGINE_CLIP_N_ANGLES];
} LwEngineClip;

typedef struct
{
  LwEngineScene scene;
  const GPtrArray *drawings; /* that the mouth is one of; %NULL for blend shapes */
  const char *art;           /* where those are */
  gboolean finds_head;       /* the engine needs neither its path nor its rest */
} LwEngineTarget;

/* The "head" option takes the place of the character's head and neck. */
gboolean lw_engine_clip_init (LwEngineClip *self,
                              const LwWriting *writing,
                              const LwEngineTarget *target,
                              GError **error);
void lw_engine_clip_clear (LwEngineClip *self);

static inline gboolean
lw_engine_clip_has_head (const LwEngineClip *self)
{
  return self->head[LW_ENGINE_CLIP_YAW] != NULL;
}

/* How far a key is from the rest, in the bone's own frame. */
LwRotation lw_engine_bone_get_change (const LwEngineBone *self, gsize key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwEngineClip, lw_engine_clip_clear)
