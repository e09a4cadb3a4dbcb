#pragma once

#include <graphene.h>

#include "bake/rig/lw-bones.h"

/* A character's bones in one pose, for linear blend skinning. Every other joint moves rigidly with
 * the nearest of them that it hangs from, so these few matrices do for a whole rig. */
typedef struct
{
  int nodes[LW_N_BONES];               /* -1 for one that stays still */
  graphene_matrix_t moves[LW_N_BONES]; /* from a point at rest to its place in the pose */
} LwSkeleton;

/* With no bones, so that nothing moves. */
void lw_skeleton_init (LwSkeleton *self);
void lw_skeleton_pose (LwSkeleton *self, const LwBones *bones, const LwPose *pose);
gboolean lw_skeleton_equal (const LwSkeleton *self, const LwSkeleton *other);

/* For each node of @character, the LwBone that moves it, or %LW_N_BONES. */
guint8 *lw_skeleton_dup_carriers (const LwSkeleton *self, const LwCharacter *character);

/* For each vertex of @mesh, each bone's share of it. What is left of 1 stays still. */
float *lw_skeleton_dup_shares (const guint8 *carriers, const LwMesh *mesh);
