#pragma once

#include "formats/engines/lw-engine.h"
#include "formats/engines/lw-imported.h"

/* The blend shapes of a clip for a game engine, each with the mesh that it is on. */

typedef struct
{
  char *path;
  LwChannel *weights; /* under the engine's name for the shape */
} LwEngineShape;

/* Where a clip is to play. */
typedef struct
{
  const LwImported *imported; /* %NULL with no character */
  const char *mesh_option;    /* in which the user may type the mesh's path */
  const char *typed_mesh;     /* that path, or %NULL */
  const char *usual_mesh;     /* the guess for when nothing tells */
} LwEngineScene;

/* An array of LwEngineShape. */
GArray *lw_engine_shapes_new_empty (void);

/* Those of every mesh that the track drives, or else of the typed one. */
GArray *lw_engine_shapes_new (const LwWriting *writing, const LwEngineScene *scene, GError **error);

static inline const LwEngineShape *
lw_engine_shapes_get (const GArray *self, guint index)
{
  return &g_array_index (self, LwEngineShape, index);
}
