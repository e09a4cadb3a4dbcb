#include "face/fbx/lw-fbx-reader.h"
#include "face/lw-skinning.h"
#include "io/fbx/lw-fbx-transform.h"
#include "model/lw-limits.h"

#define MATRIX_SIZE 16

/* A cluster is the pull of one bone. Its "Transform" leads from the model to the bone as they were
 * bound, so the mesh follows if the file has the bone in another pose. */
static void
add_cluster (LwFbxReader *self, LwFbxSurface *surface, const LwFbxObject *cluster, double *totals)
{
  const LwFbxObject *bone = lw_fbx_first (cluster->children, "Model", NULL);
  gsize n_points, n_weights, n_numbers;
  g_autofree gint64 *points =
    lw_fbx_file_read_integers (self->file, cluster->record, "Indexes", &n_points);
  g_autofree double *weights =
    lw_fbx_file_read_numbers (self->file, cluster->record, "Weights", &n_weights);
  g_autofree double *matrix =
    lw_fbx_file_read_numbers (self->file, cluster->record, "Transform", &n_numbers);
  LwAffine pull;

  if (bone == NULL || n_points == 0)
    return;
  if (n_weights != n_points || n_numbers != MATRIX_SIZE)
    {
      lw_fbx_file_fail (self->file, cluster, n_weights != n_points ? "Weights" : "Transform");
      return;
    }

  pull = lw_affine_from_matrix (matrix);
  pull = lw_affine_multiply (&self->worlds[bone->index], &pull);
  for (gsize i = 0; i < n_points; i++)
    {
      guint64 point = points[i];
      float weight = (float) CLAMP (weights[i], 0, LW_MAX_MODEL_WEIGHT);

      if (point >= surface->n_points)
        {
          lw_fbx_file_fail (self->file, cluster, "Indexes");
          return;
        }

      totals[point] += weight;
      lw_affine_add_scaled (&surface->transforms[point], &pull, weight);
      lw_joints_add (surface->joints + point * LW_JOINTS_PER_VERTEX,
                     surface->joint_weights + point * LW_JOINTS_PER_VERTEX, bone->index, weight);
    }
}

void
lw_fbx_read_skin (LwFbxReader *self, LwFbxSurface *surface)
{
  const LwFbxObject *skin = lw_fbx_first (surface->geometry->children, "Deformer", "Skin");
  LwGltfRest geometric = lw_fbx_read_geometric_transform (surface->model);
  LwAffine inner = lw_affine_from_rest (&geometric);
  g_autofree double *totals = NULL;
  const LwFbxObject *cluster;

  if (!lw_fbx_file_spend (self->file,
                          (guint64) surface->n_points * sizeof (LwAffine) / sizeof (float)))
    return;

  totals = g_new0 (double, surface->n_points);
  surface->transforms = g_new0 (LwAffine, surface->n_points);
  if (skin != NULL)
    {
      surface->joints = g_new0 (guint32, surface->n_points * LW_JOINTS_PER_VERTEX);
      surface->joint_weights = g_new0 (float, surface->n_points *LW_JOINTS_PER_VERTEX);
    }

  for (guint i = 0; skin != NULL && lw_fbx_reader_goes_on (self)
                    && (cluster = lw_fbx_next (skin->children, &i, "Deformer", "Cluster")) != NULL;)
    add_cluster (self, surface, cluster, totals);

  /* A point that no bone pulls follows its own model. */
  for (gsize i = 0; i < surface->n_points; i++)
    {
      LwAffine outer = totals[i] > 0 ? (LwAffine){ 0 } : self->worlds[surface->model->index];

      if (totals[i] > 0)
        lw_affine_add_scaled (&outer, &surface->transforms[i], 1 / totals[i]);
      surface->transforms[i] = lw_affine_multiply (&outer, &inner);
      if (skin != NULL)
        lw_joints_settle (surface->joints + i * LW_JOINTS_PER_VERTEX,
                          surface->joint_weights + i * LW_JOINTS_PER_VERTEX, surface->model->index);
    }
}
