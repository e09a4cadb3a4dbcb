#pragma once

#include "render/character/lw-character-asset.h"
#include "render/character/lw-character-pose.h"
#include "render/character/lw-shot.h"

/* Draws a character asset with OpenGL. Every call needs the same current context. */
typedef struct _LwCharacterRenderer LwCharacterRenderer;

LwCharacterRenderer *lw_character_renderer_new (LwCharacterAsset *asset, GError **error);
void lw_character_renderer_free (LwCharacterRenderer *self);

/* Into the bound framebuffer. If that @is_kept from the call before, only what differs is copied.
 */
void lw_character_renderer_draw (LwCharacterRenderer *self,
                                 const LwShot *shot,
                                 const LwCharacterPose *pose,
                                 gboolean is_kept);
