#pragma once

#include <gtk/gtk.h>

#include "bake/rig/lw-character-match.h"
#include "workspace/lw-clip.h"

/* The five bones of the clip's character, each with a menu that corrects it. */
#define LW_TYPE_BONE_LIST (lw_bone_list_get_type ())
G_DECLARE_FINAL_TYPE (LwBoneList, lw_bone_list, LW, BONE_LIST, GtkBox)

/* Borrows @clip. */
LwBoneList *lw_bone_list_new (LwClip *clip);
void lw_bone_list_show (LwBoneList *self, const LwCharacterMatch *match);
