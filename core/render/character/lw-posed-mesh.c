#include "render/character/lw-posed-mesh.h"

#include <math.h>

/* Gives each vertex the mean direction of the triangles around it, weighted by their areas. */
static void
find_normals (
  const float *positions, gsize n_vertices, const guint32 *corners, gsize n_corners, float *normals)
{
  memset (normals, 0, 3 * n_vertices * sizeof *normals);

  for (gsize i = 0; i + 2 < n_corners; i += 3)
    {
      const float *a = positions + 3 * (gsize) corners[i];
      const float *b = positions + 3 * (gsize) corners[i + 1];
      const float *c = positions + 3 * (gsize) corners[i + 2];

      for (int axis = 0; axis < 3; axis++)
        {
          int u = (axis + 1) % 3;
          int v = (axis + 2) % 3;
          float part = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);

          for (int corner = 0; corner < 3; corner++)
            normals[3 * (gsize) corners[i + corner] + axis] += part;
        }
    }

  for (float *normal = normals; normal < normals + 3 * n_vertices; normal += 3)
    {
      float length = sqrtf (normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);

      for (int axis = 0; length > 0 && axis < 3; axis++)
        normal[axis] /= length;
    }
}

static GArray *
list_moving_triangles (const LwMesh *mesh)
{
  g_autofree guint8 *moves = g_new0 (guint8, mesh->n_vertices);
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < mesh->morphs->len; i++)
    for (gsize j = 0; j < lw_mesh_get_morph (mesh, i)->n_moved; j++)
      moves[lw_mesh_get_morph (mesh, i)->vertices[j]] = TRUE;

  for (gsize i = 0; i + 2 < mesh->n_indices; i += 3)
    if (moves[mesh->indices[i]] || moves[mesh->indices[i + 1]] || moves[mesh->indices[i + 2]])
      g_array_append_vals (corners, mesh->indices + i, 3);

  return corners;
}

void
lw_posed_mesh_init (LwPosedMesh *self, const LwMesh *mesh)
{
  gsize size = 3 * mesh->n_vertices * sizeof (float);

  *self = (LwPosedMesh){
    .mesh = mesh,
    .weights = g_new0 (float, mesh->morphs->len),
    .positions = g_memdup2 (mesh->positions, size),
    .moving = list_moving_triangles (mesh),
    .rest_normals = mesh->normals != NULL ? g_memdup2 (mesh->normals, size) : g_malloc (size),
    .rest_facing = g_malloc (size),
    .facing = g_malloc (size),
    .old_positions = g_malloc (size),
  };

  if (mesh->normals == NULL)
    find_normals (mesh->positions, mesh->n_vertices, mesh->indices, mesh->n_indices,
                  self->rest_normals);
  find_normals (mesh->positions, mesh->n_vertices, (guint32 *) self->moving->data,
                self->moving->len, self->rest_facing);
  self->normals = g_memdup2 (self->rest_normals, size);
}

void
lw_posed_mesh_clear (LwPosedMesh *self)
{
  g_free (self->weights);
  g_free (self->positions);
  g_free (self->normals);
  g_array_unref (self->moving);
  g_free (self->rest_normals);
  g_free (self->rest_facing);
  g_free (self->facing);
  g_free (self->old_positions);
}

static void
add_point (LwPosedMesh *self, const float *point)
{
  self->low = GRAPHENE_POINT3D_INIT (MIN (self->low.x, point[0]), MIN (self->low.y, point[1]),
                                     MIN (self->low.z, point[2]));
  self->high = GRAPHENE_POINT3D_INIT (MAX (self->high.x, point[0]), MAX (self->high.y, point[1]),
                                      MAX (self->high.z, point[2]));
}

/* Holds each triangle with a corner that @has_changed, both where it was and where it is. */
static void
measure_change (LwPosedMesh *self, const guint8 *has_changed)
{
  const guint32 *corners = self->mesh->indices;

  self->low = GRAPHENE_POINT3D_INIT (INFINITY, INFINITY, INFINITY);
  self->high = GRAPHENE_POINT3D_INIT (-INFINITY, -INFINITY, -INFINITY);
  for (gsize i = 0; i + 2 < self->mesh->n_indices; i += 3)
    if (has_changed[corners[i]] || has_changed[corners[i + 1]] || has_changed[corners[i + 2]])
      for (gsize j = i; j < i + 3; j++)
        {
          add_point (self, self->old_positions + 3 * (gsize) corners[j]);
          add_point (self, self->positions + 3 * (gsize) corners[j]);
        }
}

/* Only the change is added, which keeps the artist's normals, and hides the seams of the UVs. */
static void
follow_positions (LwPosedMesh *self)
{
  gsize n_vertices = self->mesh->n_vertices;
  g_autofree guint8 *has_changed = g_new0 (guint8, n_vertices);

  find_normals (self->positions, n_vertices, (guint32 *) self->moving->data, self->moving->len,
                self->facing);
  for (gsize i = 0; i < 3 * n_vertices; i++)
    {
      float normal = self->rest_normals[i] + (self->facing[i] - self->rest_facing[i]);

      has_changed[i / 3] |=
        normal != self->normals[i] || self->positions[i] != self->old_positions[i];
      self->normals[i] = normal;
    }

  measure_change (self, has_changed);
}

static void
add_offsets (LwPosedMesh *self, const LwMorph *morph, const float *offsets, float weight)
{
  for (gsize i = 0; weight != 0 && i < morph->n_moved; i++)
    for (int axis = 0; axis < 3; axis++)
      self->positions[3 * (gsize) morph->vertices[i] + axis] += weight * offsets[3 * i + axis];
}

static void
add_morph (LwPosedMesh *self, const LwMorph *morph, float weight)
{
  add_offsets (self, morph, morph->offsets, weight);

  for (guint i = 0; morph->in_betweens != NULL && i < morph->in_betweens->len; i++)
    {
      const LwInBetween *shape = &g_array_index (morph->in_betweens, LwInBetween, i);
      float end = weight < shape->peak ? shape->from : shape->to;

      if (weight > shape->from && weight < shape->to)
        add_offsets (self, morph, shape->offsets, (weight - end) / (shape->peak - end));
    }
}

void
lw_posed_mesh_update (LwPosedMesh *self, const float *weights)
{
  const LwMesh *mesh = self->mesh;
  gboolean has_changed = FALSE;

  for (guint i = 0; i < mesh->morphs->len; i++)
    {
      has_changed |= weights[i] != self->weights[i];
      self->weights[i] = weights[i];
    }
  if (!has_changed || self->moving->len == 0)
    return;

  self->revision++;
  memcpy (self->old_positions, self->positions, 3 * mesh->n_vertices * sizeof (float));
  memcpy (self->positions, mesh->positions, 3 * mesh->n_vertices * sizeof (float));
  for (guint i = 0; i < mesh->morphs->len; i++)
    add_morph (self, lw_mesh_get_morph (mesh, i), weights[i]);

  follow_positions (self);
}
