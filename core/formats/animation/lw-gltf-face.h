#pragma once

#include "face/lw-character.h"

/* Which nodes of a glTF file make up its face: those that turn the head, the eyes and the jaw, and
 * those that stand for expressions in a VRM Animation. */

/* The most joints that count toward one bone's turn, as a neck's do toward the head's. */
#define LW_MAX_JOINTS 16

typedef struct
{
  LwCharacter *skeleton; /* with no meshes */

  /* The joints that turn each bone, the outermost first and the bone itself last; -1 before those.
   * The neck's are among the head's. */
  int joints[LW_N_BONES][LW_MAX_JOINTS];
  GHashTable *expressions; /* from a node to its borrowed name */
} LwGltfFace;

/* Records any error on the file's input. */
void lw_gltf_face_init (LwGltfFace *self, LwGltfFile *file);
void lw_gltf_face_clear (LwGltfFace *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwGltfFace, lw_gltf_face_clear)
