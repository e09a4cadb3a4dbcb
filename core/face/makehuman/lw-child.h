#pragma once

#include "face/lw-character.h"
#include "face/makehuman/lw-assets.h"
#include "face/makehuman/lw-mhclo.h"

/* A mesh that sits on the base mesh and follows it. */
typedef struct
{
  char *path;
  char *name;
  LwChildKind kind;
  LwMhclo *mhclo;
  LwObj *mesh; /* fitted */
  LwMaterial material;
  GPtrArray *keys; /* of LwShapeKey */
} LwChild;

/* Reads the MHCLO at @path and fits its mesh to @base. A material or texture that cannot be read
 * gives a plain colour and a note. */
LwChild *lw_child_read (
  const char *path, const LwAssets *assets, const LwObj *base, LwNotes *notes, GError **error);
void lw_child_free (LwChild *self);

/* The colour of skin, as the body has it. */
extern const LwMaterial lw_skin_material;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwChild, lw_child_free)
