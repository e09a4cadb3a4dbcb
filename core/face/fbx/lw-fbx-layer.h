#pragma once

#include "io/fbx/lw-fbx-file.h"

/* Where a polygon meets one of its control points. */
typedef struct
{
  guint32 index; /* among all the geometry's corners */
  guint32 point;
  guint32 polygon;
} LwFbxCorner;

typedef enum
{
  LW_FBX_BY_CORNER,
  LW_FBX_BY_POINT,
  LW_FBX_BY_POLYGON,
  LW_FBX_ALL_SAME,
} LwFbxMapping;

/* A geometry's normals, texture coordinates or materials. Empty if it has none. */
typedef struct
{
  LwFbxMapping mapping;
  guint width;
  double *values;
  gsize n_items;   /* of @width values */
  gint64 *indices; /* of items; nullable */
  gsize n_indices;
} LwFbxLayer;

/* Reads the first record called @element in @geometry. @indices is nullable. */
LwFbxLayer lw_fbx_layer_read (LwFbxFile *file,
                              const LwFbxObject *geometry,
                              const char *element,
                              const char *values,
                              const char *indices,
                              guint width);
void lw_fbx_layer_clear (LwFbxLayer *self);

/* Fills @item. Exporters leave corners without one, and those get zeros. */
void lw_fbx_layer_get (const LwFbxLayer *self, const LwFbxCorner *corner, float *item);
