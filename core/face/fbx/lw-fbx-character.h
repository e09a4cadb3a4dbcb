#pragma once

#include "face/lw-character.h"
#include "io/fbx/lw-fbx-file.h"

/* Both record any error, and the notes, on the input of @file. */

LwCharacter *lw_fbx_read_character (LwFbxFile *file, GCancellable *cancellable);

/* Only the nodes and bones. */
LwCharacter *lw_fbx_read_skeleton (LwFbxFile *file);

/* The name of a blend shape's @channel without its deformer's: "jawOpen" for "blendShape1.jawOpen".
 */
const char *lw_fbx_get_shape_name (const LwFbxObject *channel);

/* Adds the URIs at which the textures of @file are looked for. */
void lw_fbx_list_texture_uris (const LwFbxFile *file, GPtrArray *uris);
