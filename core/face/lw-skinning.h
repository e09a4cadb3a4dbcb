#pragma once

#include "face/lw-character.h"

/* A bone that is not turned at rest. */
typedef struct
{
  const char *name;   /* static */
  int parent;         /* an earlier joint, or -1 for the first */
  double position[3]; /* in the character's space */
} LwSkinJoint;

/* Each has %LW_JOINTS_PER_VERTEX items for each vertex. */
typedef struct
{
  guint8 *joints; /* 0 where the weight is */
  float *weights; /* which add up to 1 */
} LwSkinWeights;

/* The bones that a character is to be written with, and how its meshes follow them. */
typedef struct
{
  GArray *joints; /* of LwSkinJoint */
  GArray *meshes; /* of LwSkinWeights, for each of the character's meshes */
} LwSkinning;

LwSkinning *lw_skinning_new (void);
void lw_skinning_free (LwSkinning *self);

/* Returns zeroed weights for the next mesh. */
LwSkinWeights lw_skinning_add_mesh (LwSkinning *self, gsize n_vertices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSkinning, lw_skinning_free)

/* These two work on the LW_JOINTS_PER_VERTEX joints and weights of one vertex of an LwMesh. */

/* Keeps the strongest, in order. */
void lw_joints_add (guint32 *joints, float *weights, guint32 node, float weight);

/* Makes the weights add up to 1. A vertex with none follows @own_node. */
void lw_joints_settle (guint32 *joints, float *weights, guint32 own_node);
