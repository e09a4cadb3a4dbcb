#pragma once

#include "formats/engines/fbx/lw-fbx-hierarchy.h"
#include "formats/engines/lw-engine.h"

/* What an FBX export moves: the plan's character, or else a stand-in. */

typedef struct
{
  guint node;
  char *deformer;
  char *channel;      /* the whole name, by which Unity binds */
  LwChannel *weights; /* under the name without the deformer's, by which the others do */
} LwFbxShape;

typedef struct
{
  LwCharacter *character;
  LwFbxHierarchy *hierarchy;
  GArray *shapes;                /* of LwFbxShape, with each node's together */
  int bones[LW_N_BONES];         /* the node of each that turns, or -1 */
  GPtrArray *angles[LW_N_BONES]; /* of those, as from lw_fbx_angles_from_turn() */
  int root;                      /* the node that has the custom properties, or -1 */
  GPtrArray *properties;         /* of LwChannel, borrowed from the shapes */
} LwFbxClip;

/* Notes all that is left out, and fills in the summary. Fails if nothing would move. */
gboolean lw_fbx_clip_init (LwFbxClip *self, const LwWriting *writing, GError **error);
void lw_fbx_clip_clear (LwFbxClip *self);

static inline const LwFbxShape *
lw_fbx_clip_get_shape (const LwFbxClip *self, guint index)
{
  return &g_array_index (self->shapes, LwFbxShape, index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwFbxClip, lw_fbx_clip_clear)
