#pragma once

#include "face/lw-skinning.h"
#include "face/makehuman/lw-child.h"

/* The base mesh's group of visible faces, and the mesh that is made of it. */
#define LW_HUMAN_BODY "body"

#define LW_N_LIP_SYNC_SLOTS 16

/* MakeHuman's base mesh, with the targets and children that have been added to it. */
typedef struct
{
  LwAssets *assets;
  LwObj *base;         /* every vertex, but only the body's faces */
  GPtrArray *keys;     /* of LwShapeKey */
  GPtrArray *children; /* of LwChild */
} LwHuman;

/* A slot of Blender's Lip Sync add-on. */
typedef struct
{
  const char *id;
  const char *key; /* %NULL if the human lacks the target that it takes */
} LwLipSyncSlot;

/* Loads the base mesh. */
LwHuman *lw_human_new (const LwAssets *assets, GError **error);
void lw_human_free (LwHuman *self);

/* Adds those targets of @standard that it lacks. Any that are not installed are named in a note,
 * with their pack; one that is broken is an error. */
gboolean lw_human_load_targets (LwHuman *self, LwStandard standard, LwNotes *notes, GError **error);

/* Fits the MHCLO at @path, unless it has that child already. */
gboolean lw_human_add_child (LwHuman *self, const char *path, LwNotes *notes, GError **error);

/* Gives each child those targets that move it and that it lacks. */
void lw_human_carry_targets (LwHuman *self);

/* Fills @slots in the add-on's order. Fails, as MPFB does, if there is no viseme_sil; @slots is
 * filled even then. */
gboolean lw_human_map_lip_sync (const LwHuman *self,
                                LwLipSyncSlot slots[LW_N_LIP_SYNC_SLOTS],
                                GError **error);

/* The ids of the slots that have no key, joined by commas, or %NULL if there are none. */
char *lw_lip_sync_list_missing (const LwLipSyncSlot slots[LW_N_LIP_SYNC_SLOTS]);

/* The body, less what its children hide, and then each child. Their weights are added to the
 * nullable @skinning, which is from lw_human_skin_new(). */
LwCharacter *lw_human_to_character (const LwHuman *self, LwSkinning *skinning);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwHuman, lw_human_free)
