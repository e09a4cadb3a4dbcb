#pragma once

#include "io/lw-input.h"

#define LW_OBJ_NO_UV G_MAXUINT32

typedef struct
{
  guint32 vertex;
  guint32 uv; /* or %LW_OBJ_NO_UV */
} LwCorner;

/* One of MakeHuman's small cubes that mark where bones meet: a group named "joint-…". */
typedef struct
{
  double sum[3]; /* of its faces' corners */
  guint n_corners;
} LwJointHelper;

/* A Wavefront mesh, with every vertex in the file's order. */
typedef struct
{
  GArray *positions;  /* of float[3] */
  GArray *uvs;        /* of float[2], from the texture's bottom left */
  GArray *corners;    /* of LwCorner, face after face */
  GArray *face_sizes; /* of guint: three or more */
  GHashTable *joints; /* from a group's name to its LwJointHelper */
} LwObj;

/* Keeps the faces of @group alone, unless that is %NULL. Returns %NULL if @input failed. */
LwObj *lw_obj_parse (LwInput *input, const char *group);
LwObj *lw_obj_read (const char *path, const char *group, GError **error);
void lw_obj_free (LwObj *self);

/* Finds the middle of the joint helper @group, such as "joint-head". */
gboolean lw_obj_find_joint (const LwObj *self, const char *group, double position[3]);

static inline float *
lw_obj_get_position (const LwObj *self, gsize vertex)
{
  return &g_array_index (self->positions, float, 3 * vertex);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwObj, lw_obj_free)
