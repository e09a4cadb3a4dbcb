#pragma once

#include <gtk/gtk.h>

#include "render/character/lw-character-asset.h"
#include "render/character/lw-character-pose.h"

/* Shows a character asset's face. A drag or Alt and an arrow orbit, the wheel zooms, and a double
 * click or Escape goes back to the front.
 *
 * Signal: "failed" (cause), if OpenGL cannot be used. */
#define LW_TYPE_CHARACTER_VIEW (lw_character_view_get_type ())
G_DECLARE_FINAL_TYPE (LwCharacterView, lw_character_view, LW, CHARACTER_VIEW, GtkGLArea)

LwCharacterView *lw_character_view_new (LwCharacterAsset *asset);
LwCharacterAsset *lw_character_view_get_asset (LwCharacterView *self);
const LwCharacterPose *lw_character_view_get_pose (LwCharacterView *self);

/* See lw_character_pose_set(). */
void lw_character_view_set_pose (LwCharacterView *self,
                                 const LwCharacterMatch *match,
                                 double time,
                                 const LwPose *face);
