#include "face/gltf/lw-gltf-reader.h"
#include "face/lw-skinning.h"
#include "model/lw-i18n.h"

#define JOINTS_PER_SET 4
#define MATRIX_SIZE 16

typedef struct
{
  guint n_joints;
  LwAffine *joints; /* from the mesh to the world */
  guint32 *nodes;   /* of those joints */
  double *totals;   /* of each vertex's weights */
} Skin;

static LwAffine
widen_matrix (const float *numbers)
{
  double matrix[MATRIX_SIZE];

  for (int i = 0; i < MATRIX_SIZE; i++)
    matrix[i] = numbers[i];

  return lw_affine_from_matrix (matrix);
}

static void
read_joints (const LwGltfReader *self, const LwJson *json, Skin *skin)
{
  LwJson joints = lw_json_get_member (json, "joints");
  LwJson accessor = lw_gltf_file_find (self->file, LW_GLTF_ACCESSORS, json, "inverseBindMatrices");
  g_autofree float *inverses = NULL;

  skin->n_joints = lw_json_get_length (&joints);
  if (accessor.node != NULL)
    inverses =
      lw_gltf_accessor_read_floats (self->file, &accessor, MATRIX_SIZE, NULL, skin->n_joints);
  if (!lw_gltf_file_spend (self->file, (guint64) skin->n_joints * MATRIX_SIZE))
    return;

  skin->joints = g_new (LwAffine, skin->n_joints);
  skin->nodes = g_new (guint32, skin->n_joints);
  for (gsize i = 0; i < skin->n_joints; i++)
    {
      LwJson joint = lw_json_get_element (&joints, i);
      guint node = lw_json_get_index (&joint, self->n_nodes);
      LwAffine inverse =
        inverses != NULL ? widen_matrix (inverses + i * MATRIX_SIZE) : LW_AFFINE_IDENTITY;

      skin->joints[i] = lw_affine_multiply (&self->nodes[node].world, &inverse);
      skin->nodes[i] = node;
    }
}

/* Adds the pull of one set of joints. Returns whether there may be another. */
static gboolean
add_set (const LwGltfReader *self, const LwGltfPart *part, const Skin *skin, guint set)
{
  g_autofree char *joints_name = g_strdup_printf ("JOINTS_%u", set);
  g_autofree char *weights_name = g_strdup_printf ("WEIGHTS_%u", set);
  g_autofree float *joints = lw_gltf_read_attribute (self, part, joints_name, JOINTS_PER_SET);
  g_autofree float *weights = lw_gltf_read_attribute (self, part, weights_name, JOINTS_PER_SET);

  if (joints == NULL || weights == NULL || skin->joints == NULL)
    return FALSE;

  for (gsize i = 0; i < part->mesh->n_vertices * JOINTS_PER_SET; i++)
    {
      gsize first = i / JOINTS_PER_SET * LW_JOINTS_PER_VERTEX;

      if (weights[i] <= 0)
        continue;
      if (joints[i] < 0 || (double) joints[i] >= skin->n_joints)
        return lw_json_fail (&part->primitive, _ ("it uses joint %g, but its skin has only %u"),
                             joints[i], skin->n_joints);

      lw_affine_add_scaled (&part->transforms[i / JOINTS_PER_SET], &skin->joints[(gsize) joints[i]],
                            weights[i]);
      skin->totals[i / JOINTS_PER_SET] += weights[i];
      lw_joints_add (part->mesh->joints + first, part->mesh->joint_weights + first,
                     skin->nodes[(gsize) joints[i]], weights[i]);
    }

  return TRUE;
}

/* A skinned vertex ignores its own node. One that no joint pulls has nothing else to follow. */
void
lw_gltf_read_transforms (LwGltfReader *self, LwGltfPart *part)
{
  LwJson json = lw_gltf_file_find (self->file, LW_GLTF_SKINS, &part->node, "skin");
  gsize n_vertices = part->mesh->n_vertices;
  Skin skin = { 0 };

  if (!lw_gltf_file_spend (self->file, (guint64) n_vertices * sizeof (LwAffine) / sizeof (float)))
    return;

  part->transforms = g_new0 (LwAffine, n_vertices);
  skin.totals = g_new0 (double, n_vertices);
  if (json.node != NULL)
    {
      part->mesh->joints = g_new0 (guint32, n_vertices * LW_JOINTS_PER_VERTEX);
      part->mesh->joint_weights = g_new0 (float, n_vertices *LW_JOINTS_PER_VERTEX);
      read_joints (self, &json, &skin);
    }
  for (guint set = 0; json.node != NULL && add_set (self, part, &skin, set); set++)
    continue;

  for (gsize i = 0; i < n_vertices; i++)
    {
      LwAffine mean = { 0 };

      if (skin.totals[i] > 0)
        lw_affine_add_scaled (&mean, &part->transforms[i], 1 / skin.totals[i]);
      part->transforms[i] = skin.totals[i] > 0 ? mean : self->nodes[part->node.index].world;
      if (json.node != NULL)
        lw_joints_settle (part->mesh->joints + i * LW_JOINTS_PER_VERTEX,
                          part->mesh->joint_weights + i * LW_JOINTS_PER_VERTEX, part->node.index);
    }

  g_free (skin.nodes);
  g_free (skin.joints);
  g_free (skin.totals);
}
