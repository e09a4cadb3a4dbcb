#include "face/makehuman/lw-obj-mesh.h"

#include <math.h>
#include <stdlib.h>

#include "face/makehuman/lw-shape-key.h"

static gboolean
is_face_hidden (const LwCorner *face, guint size, const guint8 *is_hidden)
{
  for (guint i = 0; is_hidden != NULL && i < size; i++)
    if (is_hidden[face[i].vertex])
      return TRUE;

  return FALSE;
}

/* Returns three LwCorner for each triangle. */
static GArray *
triangulate (const LwObj *obj, const guint8 *is_hidden)
{
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (LwCorner));
  const LwCorner *face = &g_array_index (obj->corners, LwCorner, 0);

  for (guint i = 0; i < obj->face_sizes->len; i++)
    {
      guint size = g_array_index (obj->face_sizes, guint, i);

      if (!is_face_hidden (face, size, is_hidden))
        for (guint j = 2; j < size; j++)
          g_array_append_vals (corners, (LwCorner[]){ face[0], face[j - 1], face[j] }, 3);
      face += size;
    }

  return corners;
}

static int
compare_corners (const void *first, const void *second)
{
  const LwCorner *a = first, *b = second;

  if (a->vertex != b->vertex)
    return a->vertex < b->vertex ? -1 : 1;

  return (a->uv > b->uv) - (a->uv < b->uv);
}

/* A mesh has a vertex for each distinct corner, so one on a seam of the texture is split. */
static GArray *
list_distinct (GArray *corners)
{
  GArray *distinct = g_array_copy (corners);
  LwCorner *sorted = &g_array_index (distinct, LwCorner, 0);
  guint n_kept = 1;

  g_array_sort (distinct, compare_corners);
  for (guint i = 1; i < distinct->len; i++)
    if (compare_corners (&sorted[i], &sorted[n_kept - 1]) != 0)
      sorted[n_kept++] = sorted[i];

  return g_array_set_size (distinct, n_kept);
}

/* Sums the triangles' normals by area at the file's own vertices, so that seams do not show. */
static double *
sum_normals (const LwObj *obj, const GArray *corners)
{
  double *sums = g_new0 (double, 3 * (gsize) obj->positions->len);

  for (guint i = 0; i < corners->len; i += 3)
    {
      const LwCorner *triangle = &g_array_index (corners, LwCorner, i);
      const float *a = lw_obj_get_position (obj, triangle[0].vertex);
      const float *b = lw_obj_get_position (obj, triangle[1].vertex);
      const float *c = lw_obj_get_position (obj, triangle[2].vertex);

      for (int axis = 0; axis < 3; axis++)
        {
          int u = (axis + 1) % 3, v = (axis + 2) % 3;
          double cross =
            (double) (b[u] - a[u]) * (c[v] - a[v]) - (double) (b[v] - a[v]) * (c[u] - a[u]);

          for (int j = 0; j < 3; j++)
            sums[3 * (gsize) triangle[j].vertex + axis] += cross;
        }
    }

  return sums;
}

static void
set_points (LwMesh *mesh, const LwObj *obj, const LwCorner *sources, const double *normals)
{
  mesh->positions = g_new (float, 3 * mesh->n_vertices);
  mesh->normals = g_new (float, 3 * mesh->n_vertices);

  for (gsize i = 0; i < mesh->n_vertices; i++)
    {
      const double *normal = normals + 3 * (gsize) sources[i].vertex;
      double length = hypot (hypot (normal[0], normal[1]), normal[2]);

      for (int axis = 0; axis < 3; axis++)
        {
          mesh->positions[3 * i + axis] =
            LW_METRES_PER_UNIT * lw_obj_get_position (obj, sources[i].vertex)[axis];
          mesh->normals[3 * i + axis] = length > 0 ? normal[axis] / length : axis == 2;
        }
    }
}

static void
set_uvs (LwMesh *mesh, const LwObj *obj, const LwCorner *sources)
{
  mesh->uvs = g_new0 (float, 2 * mesh->n_vertices);

  for (gsize i = 0; i < mesh->n_vertices; i++)
    if (sources[i].uv != LW_OBJ_NO_UV)
      {
        const float *uv = &g_array_index (obj->uvs, float, 2 * (gsize) sources[i].uv);

        mesh->uvs[2 * i] = uv[0];
        mesh->uvs[2 * i + 1] = 1 - uv[1];
      }
}

static void
set_indices (LwMesh *mesh, const GArray *corners, const LwCorner *sources)
{
  mesh->n_indices = corners->len;
  mesh->indices = g_new (guint32, corners->len);

  for (guint i = 0; i < corners->len; i++)
    {
      const LwCorner *source = bsearch (&g_array_index (corners, LwCorner, i), sources,
                                        mesh->n_vertices, sizeof *sources, compare_corners);

      mesh->indices[i] = source - sources;
    }
}

/* The moves and @sources both rise by the file's vertex, so one pass pairs them. */
static void
add_morph (LwMesh *mesh, const LwShapeKey *key, const LwCorner *sources)
{
  LwMorph *morph = lw_mesh_add_morph (mesh, key->name);

  morph->vertices = g_new (guint32, mesh->n_vertices);
  morph->offsets = g_new (float, 3 * mesh->n_vertices);

  for (gsize i = 0, vertex = 0; i < key->moves->len; i++)
    {
      const LwMove *move = &g_array_index (key->moves, LwMove, i);

      for (; vertex < mesh->n_vertices && sources[vertex].vertex <= move->vertex; vertex++)
        if (sources[vertex].vertex == move->vertex)
          {
            for (int axis = 0; axis < 3; axis++)
              morph->offsets[3 * morph->n_moved + axis] = LW_METRES_PER_UNIT * move->offset[axis];
            morph->vertices[morph->n_moved++] = vertex;
          }
    }

  morph->vertices = g_renew (guint32, morph->vertices, morph->n_moved);
  morph->offsets = g_renew (float, morph->offsets, 3 * morph->n_moved);
}

void
lw_obj_add_to_character (const LwObj *obj,
                         const guint8 *is_hidden,
                         const GPtrArray *keys,
                         const LwMaterial *material,
                         const char *name,
                         LwCharacter *character)
{
  g_autoptr (GArray) corners = triangulate (obj, is_hidden);
  g_autoptr (GArray) distinct = NULL;
  g_autofree double *normals = NULL;
  const LwCorner *sources;
  LwMesh *mesh;

  if (corners->len == 0)
    return;

  distinct = list_distinct (corners);
  sources = &g_array_index (distinct, LwCorner, 0);
  normals = sum_normals (obj, corners);

  mesh = lw_character_add_mesh (character, name);
  mesh->n_vertices = distinct->len;
  mesh->material = *material;
  if (material->texture != NULL)
    g_bytes_ref (material->texture);

  set_points (mesh, obj, sources, normals);
  set_indices (mesh, corners, sources);
  if (obj->uvs->len > 0)
    set_uvs (mesh, obj, sources);
  for (guint i = 0; i < keys->len; i++)
    add_morph (mesh, keys->pdata[i], sources);
}
