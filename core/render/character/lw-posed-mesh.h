#pragma once

#include <graphene.h>

#include "face/lw-character.h"

/* A mesh with its morphs applied, as positions and normals ready to draw. */
typedef struct
{
  const LwMesh *mesh;
  float *weights; /* that it is posed with */
  float *positions;
  float *normals;         /* not of unit length */
  guint revision;         /* rises as they change, since several renderers may take turns with it */
  graphene_point3d_t low; /* with @high, the box around all that the last revision changed */
  graphene_point3d_t high;

  GArray *moving; /* of guint32: the corners of the triangles that any morph moves */
  float *rest_normals;
  float *rest_facing;   /* what those triangles give for normals at rest */
  float *old_positions; /* of the revision before */
  float *facing;        /* and in the pose */
} LwPosedMesh;

/* Borrows @mesh. */
void lw_posed_mesh_init (LwPosedMesh *self, const LwMesh *mesh);
void lw_posed_mesh_clear (LwPosedMesh *self);

/* @weights has one for each morph. */
void lw_posed_mesh_update (LwPosedMesh *self, const float *weights);
