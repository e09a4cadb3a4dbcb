#pragma once

#include "face/makehuman/lw-obj.h"
#include "face/makehuman/lw-shape-key.h"

/* A child's vertex follows a target only if it would move further than this: 0.1 mm. */
#define LW_MHCLO_THRESHOLD 0.001

/* Ties a vertex of a child to three of the base mesh. The weights may be outside 0 to 1. */
typedef struct
{
  guint32 vertices[3];
  float weights[3];
  float offset[3];
} LwTie;

/* Offsets along an axis grow as the distance between two base vertices does from @distance. */
typedef struct
{
  guint32 vertices[2];
  float distance; /* 0 if the file gives no scale */
} LwAxisScale;

/* How a child, such as the teeth or a hat, sits on the base mesh: a .mhclo or .proxy file. */
typedef struct
{
  gsize n_base_vertices;
  char *obj_file;
  char *material; /* nullable */
  LwAxisScale scales[3];
  GArray *ties;      /* of LwTie, for each vertex of the child */
  guint8 *is_hidden; /* for each base vertex */
} LwMhclo;

/* Returns %NULL if @input failed. */
LwMhclo *lw_mhclo_parse (LwInput *input, gsize n_base_vertices);
void lw_mhclo_free (LwMhclo *self);

/* Moves the vertices of @child to their places on @base. Returns how many had no usable tie, and
 * so stayed. */
gsize lw_mhclo_fit (const LwMhclo *self, const LwObj *base, LwObj *child);

/* What the base mesh's @key does to a child of @n_vertices, or %NULL if that is nothing. */
LwShapeKey *lw_mhclo_carry (const LwMhclo *self, const LwShapeKey *key, gsize n_vertices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwMhclo, lw_mhclo_free)
