#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "model/lw-notes.h"
#include "render/character/lw-framing.h"
#include "render/character/lw-posed-mesh.h"

/* A character made ready to draw. Loading is the slow part, and any thread may do it. Drawing
 * poses its meshes, so renderers that share one must take turns. */
typedef struct
{
  LwCharacter *character;
  LwFraming framing;
  LwFraming close_up;
  LwPosedMesh *meshes;
  GHashTable *pictures; /* from a material's texture to its GdkPixbuf with alpha, or to %NULL */
  LwNotes *notes;
} LwCharacterAsset;

LwCharacterAsset *lw_character_asset_new (const LwCharacter *character, GCancellable *cancellable);
LwCharacterAsset *
lw_character_asset_load (const char *path, GCancellable *cancellable, GError **error);
LwCharacterAsset *lw_character_asset_ref (LwCharacterAsset *self);
void lw_character_asset_unref (LwCharacterAsset *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwCharacterAsset, lw_character_asset_unref)
