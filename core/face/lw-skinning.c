#include "face/lw-skinning.h"

static void
clear_weights (gpointer data)
{
  LwSkinWeights *weights = data;

  g_free (weights->joints);
  g_free (weights->weights);
}

LwSkinning *
lw_skinning_new (void)
{
  LwSkinning *self = g_new (LwSkinning, 1);

  self->joints = g_array_new (FALSE, FALSE, sizeof (LwSkinJoint));
  self->meshes = g_array_new (FALSE, FALSE, sizeof (LwSkinWeights));
  g_array_set_clear_func (self->meshes, clear_weights);

  return self;
}

void
lw_skinning_free (LwSkinning *self)
{
  g_array_unref (self->joints);
  g_array_unref (self->meshes);
  g_free (self);
}

LwSkinWeights
lw_skinning_add_mesh (LwSkinning *self, gsize n_vertices)
{
  gsize n_items = n_vertices * LW_JOINTS_PER_VERTEX;
  LwSkinWeights weights = { g_new0 (guint8, n_items), g_new0 (float, n_items) };

  g_array_append_val (self->meshes, weights);
  return weights;
}

void
lw_joints_add (guint32 *joints, float *weights, guint32 node, float weight)
{
  for (int i = LW_JOINTS_PER_VERTEX - 1; i >= 0 && weights[i] < weight; i--)
    {
      if (i + 1 < LW_JOINTS_PER_VERTEX)
        {
          joints[i + 1] = joints[i];
          weights[i + 1] = weights[i];
        }
      joints[i] = node;
      weights[i] = weight;
    }
}

void
lw_joints_settle (guint32 *joints, float *weights, guint32 own_node)
{
  double total = 0;

  if (weights[0] == 0)
    lw_joints_add (joints, weights, own_node, 1);
  for (int i = 0; i < LW_JOINTS_PER_VERTEX; i++)
    total += weights[i];
  for (int i = 0; i < LW_JOINTS_PER_VERTEX; i++)
    weights[i] /= total;
}
