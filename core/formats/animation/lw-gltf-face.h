#pragma once

#include "formats/animation/lw-face-joints.h"

/* Which nodes of a glTF file make up its face: those that turn the head, the eyes and the jaw, and
 * those that stand for expressions in a VRM Animation. */

typedef struct
{
  LwCharacter *skeleton; /* with no meshes */
  LwFaceJoints joints;
  GHashTable *expressions; /* from a node to its borrowed name */
} LwGltfFace;

/* Records any error on the file's input. */
void lw_gltf_face_init (LwGltfFace *self, LwGltfFile *file);
void lw_gltf_face_clear (LwGltfFace *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwGltfFace, lw_gltf_face_clear)
