#include "face/fbx/lw-fbx-layer.h"
#include "face/fbx/lw-fbx-reader.h"

/* How many of a point's vertices are searched for one that a corner can share. */
#define MAX_SEARCH 16

/* What a corner may come to, in numbers; see lw_fbx_file_spend(). */
#define CORNER_COST 8

typedef struct
{
  float normal[3];
  float uv[2];
} Look;

typedef struct
{
  Look look;
  guint32 point;
  guint32 earlier; /* the last vertex of that point before this, plus one */
} Vertex;

typedef struct
{
  LwFbxReader *reader;
  LwFbxSurface surface;
  double *points;
  LwFbxLayer normals;
  LwFbxLayer uvs;
  GPtrArray *materials; /* of LwFbxObject */
  GPtrArray *triangles; /* for each of those, or else just one: a GArray of LwFbxCorner */
} Geometry;

static GArray *
get_triangles (const Geometry *self, const LwFbxLayer *slots, const LwFbxCorner *corner)
{
  float slot;

  lw_fbx_layer_get (slots, corner, &slot);
  return self->triangles
    ->pdata[slot >= 0 && slot < (float) self->triangles->len ? (guint) slot : 0];
}

/* Each polygon becomes a fan. Its last point is written with all bits flipped. */
static void
read_polygons (Geometry *self)
{
  LwFbxFile *file = self->reader->file;
  const LwFbxObject *geometry = self->surface.geometry;
  LwFbxLayer slots =
    lw_fbx_layer_read (file, geometry, "LayerElementMaterial", "Materials", NULL, 1);
  gsize count;
  g_autofree gint64 *points =
    lw_fbx_file_read_integers (file, geometry->record, "PolygonVertexIndex", &count);
  LwFbxCorner fan[3] = { 0 };

  lw_fbx_file_spend (file, (guint64) count * CORNER_COST);
  for (guint32 i = 0, polygon = 0, n_corners = 0; i < count && lw_input_ok (file->input); i++)
    {
      guint64 point = points[i] < 0 ? ~points[i] : points[i];

      if (point >= self->surface.n_points)
        lw_fbx_file_fail (file, geometry, "PolygonVertexIndex");

      fan[1] = fan[2];
      fan[n_corners++ == 0 ? 0 : 2] = (LwFbxCorner){ i, point, polygon };
      if (n_corners >= 3)
        g_array_append_vals (get_triangles (self, &slots, fan), fan, 3);
      if (points[i] < 0)
        {
          polygon++;
          n_corners = 0;
        }
    }

  lw_fbx_layer_clear (&slots);
}

static gboolean
looks_alike (const Look *a, const Look *b)
{
  return a->normal[0] == b->normal[0] && a->normal[1] == b->normal[1]
         && a->normal[2] == b->normal[2] && a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1];
}

/* @latest has each point's last vertex, plus one. */
static guint32
find_or_add_vertex (const Geometry *self,
                    const LwFbxCorner *corner,
                    GArray *vertices,
                    guint32 *latest)
{
  Vertex vertex = { .point = corner->point, .earlier = latest[corner->point] };

  lw_fbx_layer_get (&self->normals, corner, vertex.look.normal);
  lw_fbx_layer_get (&self->uvs, corner, vertex.look.uv);

  for (guint32 i = 0, place = vertex.earlier; i < MAX_SEARCH && place > 0; i++)
    {
      const Vertex *other = &g_array_index (vertices, Vertex, place - 1);

      if (looks_alike (&vertex.look, &other->look))
        return place - 1;
      place = other->earlier;
    }

  g_array_append_val (vertices, vertex);
  latest[corner->point] = vertices->len;
  return vertices->len - 1;
}

static void
set_vertex (const Geometry *self, LwMesh *mesh, gsize index, const Vertex *vertex)
{
  const LwFbxSurface *surface = &self->surface;
  gsize point = vertex->point;

  for (gsize i = 0; i < 3; i++)
    mesh->positions[3 * index + i] =
      (float) CLAMP (self->points[3 * point + i], -G_MAXFLOAT, G_MAXFLOAT);
  if (!lw_affine_move_point (&surface->transforms[point], mesh->positions + 3 * index))
    lw_model_fail_too_far (self->reader->file->input, mesh->name);

  if (mesh->normals != NULL)
    {
      memcpy (mesh->normals + 3 * index, vertex->look.normal, sizeof vertex->look.normal);
      lw_affine_move_normal (&surface->transforms[point], mesh->normals + 3 * index);
    }

  if (mesh->uvs != NULL)
    {
      mesh->uvs[2 * index] = vertex->look.uv[0];
      mesh->uvs[2 * index + 1] = 1 - vertex->look.uv[1];
    }

  for (gsize i = 0; surface->joints != NULL && i < LW_JOINTS_PER_VERTEX; i++)
    {
      mesh->joints[index * LW_JOINTS_PER_VERTEX + i] =
        surface->joints[point * LW_JOINTS_PER_VERTEX + i];
      mesh->joint_weights[index * LW_JOINTS_PER_VERTEX + i] =
        surface->joint_weights[point * LW_JOINTS_PER_VERTEX + i];
    }
}

static void
set_vertices (Geometry *self, LwMesh *mesh, const GArray *vertices)
{
  gsize count = vertices->len, n_mirrored = 0;
  guint32 *picks = g_new (guint32, count);

  mesh->n_vertices = count;
  mesh->positions = g_new (float, 3 * count);
  mesh->normals = self->normals.n_items > 0 ? g_new (float, 3 * count) : NULL;
  mesh->uvs = self->uvs.n_items > 0 ? g_new (float, 2 * count) : NULL;
  if (self->surface.joints != NULL)
    {
      mesh->joints = g_new (guint32, count * LW_JOINTS_PER_VERTEX);
      mesh->joint_weights = g_new (float, count *LW_JOINTS_PER_VERTEX);
    }

  for (gsize i = 0; i < count; i++)
    {
      picks[i] = g_array_index (vertices, Vertex, i).point;
      set_vertex (self, mesh, i, &g_array_index (vertices, Vertex, i));
      n_mirrored += lw_affine_is_mirror (&self->surface.transforms[picks[i]]);
    }

  if (n_mirrored > count / 2)
    lw_mesh_reverse_triangles (mesh);
  g_ptr_array_add (self->surface.picks, picks);
}

static void
add_mesh (Geometry *self, guint slot)
{
  const GArray *corners = self->triangles->pdata[slot];
  const LwFbxObject *model = self->surface.model;
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));
  g_autofree guint32 *latest = NULL;
  LwMesh *mesh;

  if (corners->len == 0 || !lw_fbx_file_spend (self->reader->file, self->surface.n_points)
      || !lw_model_check_parts (self->reader->file->input,
                                self->reader->character->meshes->len + 1))
    return;

  mesh = lw_character_add_mesh (self->reader->character, model->name);
  mesh->node = (int) model->index;
  mesh->accessor = self->surface.geometry->index;
  mesh->n_indices = corners->len;
  mesh->indices = g_new (guint32, corners->len);

  latest = g_new0 (guint32, self->surface.n_points);
  for (guint i = 0; i < corners->len; i++)
    mesh->indices[i] =
      find_or_add_vertex (self, &g_array_index (corners, LwFbxCorner, i), vertices, latest);

  set_vertices (self, mesh, vertices);
  if (slot < self->materials->len)
    lw_fbx_read_material (self->reader, self->materials->pdata[slot], mesh);
}

static void
read_geometry (Geometry *self)
{
  LwFbxFile *file = self->reader->file;
  LwFbxSurface *surface = &self->surface;
  const LwFbxObject *material;

  for (guint i = 0;
       (material = lw_fbx_next (surface->model->children, &i, "Material", NULL)) != NULL;)
    g_ptr_array_add (self->materials, (gpointer) material);
  while (self->triangles->len < MAX (self->materials->len, 1))
    g_ptr_array_add (self->triangles, g_array_new (FALSE, FALSE, sizeof (LwFbxCorner)));

  self->points =
    lw_fbx_file_read_numbers (file, surface->geometry->record, "Vertices", &surface->n_points);
  surface->n_points /= 3;
  self->normals =
    lw_fbx_layer_read (file, surface->geometry, "LayerElementNormal", "Normals", "NormalsIndex", 3);
  self->uvs = lw_fbx_layer_read (file, surface->geometry, "LayerElementUV", "UV", "UVIndex", 2);
  read_polygons (self);
  lw_fbx_read_skin (self->reader, surface);

  for (guint i = 0; i < self->triangles->len && lw_fbx_reader_goes_on (self->reader); i++)
    add_mesh (self, i);
  if (surface->picks->len > 0)
    lw_fbx_read_morphs (self->reader, surface);
}

void
lw_fbx_read_meshes (LwFbxReader *self, const LwFbxObject *model)
{
  g_autoptr (GPtrArray) materials = g_ptr_array_new ();
  g_autoptr (GPtrArray) triangles = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) picks = g_ptr_array_new_with_free_func (g_free);
  Geometry geometry = {
    .reader = self,
    .surface = { model, lw_fbx_first (model->children, "Geometry", "Mesh"),
                 .first_mesh = self->character->meshes->len, .picks = picks },
    .materials = materials,
    .triangles = triangles,
  };

  read_geometry (&geometry);

  lw_fbx_layer_clear (&geometry.normals);
  lw_fbx_layer_clear (&geometry.uvs);
  g_free (geometry.points);
  g_free (geometry.surface.transforms);
  g_free (geometry.surface.joints);
  g_free (geometry.surface.joint_weights);
}
