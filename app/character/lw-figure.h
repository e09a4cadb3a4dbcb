#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "character/lw-framing.h"
#include "character/lw-posed-mesh.h"
#include "model/lw-notes.h"

/* A character made ready to draw. Loading is the slow part, and any thread may do it. */
typedef struct
{
  LwCharacter *character;
  LwFraming framing;
  LwPosedMesh *meshes;
  GHashTable *pictures; /* from a material's texture to its GdkPixbuf with alpha, or to %NULL */
  LwNotes *notes;
} LwFigure;

LwFigure *lw_figure_load (const char *path, GCancellable *cancellable, GError **error);
LwFigure *lw_figure_ref (LwFigure *self);
void lw_figure_unref (LwFigure *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwFigure, lw_figure_unref)
