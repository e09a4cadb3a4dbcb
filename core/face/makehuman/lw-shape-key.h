#pragma once

#include "io/lw-input.h"

typedef struct
{
  guint32 vertex;
  float offset[3];
} LwMove;

/* A target of a MakeHuman mesh, in decimetres. */
typedef struct
{
  char *name;
  GArray *moves; /* of LwMove: by rising vertex, and none of them zero */
  gsize n_rows;  /* in the file that it came from */
} LwShapeKey;

LwShapeKey *lw_shape_key_new (const char *name);
void lw_shape_key_free (LwShapeKey *self);

/* Reads a .target for a mesh of @n_vertices. Returns %NULL if @input failed. */
LwShapeKey *lw_shape_key_parse (LwInput *input, const char *name, gsize n_vertices);
LwShapeKey *lw_shape_key_read (
  const char *path, const char *name, gsize n_vertices, LwNotes *notes, GError **error);

/* The x, y and z of the offset of each of @n_vertices. */
float *lw_shape_key_expand (const LwShapeKey *self, gsize n_vertices);

/* An array that owns its keys, and the key of that name in one, or %NULL. */
GPtrArray *lw_shape_keys_new (void);
const LwShapeKey *lw_shape_keys_find (const GPtrArray *keys, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwShapeKey, lw_shape_key_free)
