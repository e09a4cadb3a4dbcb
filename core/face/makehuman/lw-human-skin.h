#pragma once

#include "face/lw-character.h"
#include "face/lw-skinning.h"
#include "face/makehuman/lw-assets.h"
#include "face/makehuman/lw-obj.h"

/* The root, neck, head and eyes, at the joint helpers of @base; or %NULL if it lacks any. */
LwSkinning *lw_human_skin_new (const LwObj *base);

/* Weighs the character's next @mesh. The body is of the kind %LW_CHILD_PROXY. */
void lw_human_skin_add_mesh (LwSkinning *self, const LwMesh *mesh, LwChildKind kind);
