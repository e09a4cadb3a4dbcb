#include "face/gltf/lw-gltf-reader.h"
#include "model/lw-i18n.h"

/* Those below are points and lines. */
typedef enum
{
  MODE_TRIANGLES = 4,
  MODE_STRIP,
  MODE_FAN,
  N_MODES,
} Mode;

static Mode
read_mode (const LwJson *primitive)
{
  LwJson mode = lw_json_get_member (primitive, "mode");

  return mode.node != NULL ? lw_json_get_index (&mode, N_MODES) : MODE_TRIANGLES;
}

/* The vertices in the order that they are drawn. */
static guint32 *
read_corners (LwGltfFile *file, const LwJson *primitive, gsize n_vertices, gsize *count)
{
  LwJson accessor = lw_gltf_file_find (file, LW_GLTF_ACCESSORS, primitive, "indices");
  g_autofree guint32 *corners = NULL;

  if (!lw_gltf_file_spend (file, n_vertices))
    return NULL;

  *count = n_vertices;
  corners = accessor.node != NULL ? lw_gltf_accessor_read_indices (file, &accessor, count)
                                  : g_new (guint32, n_vertices);

  for (gsize i = 0; corners != NULL && i < *count; i++)
    if (accessor.node == NULL)
      {
        corners[i] = i;
      }
    else if (corners[i] >= n_vertices)
      {
        lw_json_fail (primitive, _ ("it uses vertex %u, but has only %zu"), corners[i], n_vertices);
        return NULL;
      }

  return g_steal_pointer (&corners);
}

/* Which of the corners make up a triangle. Every other one of a strip is listed backwards. */
static gsize
find_corner (Mode mode, gsize triangle, guint corner)
{
  if (mode == MODE_STRIP)
    return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
  if (mode == MODE_FAN)
    return corner > 0 ? triangle + corner : 0;

  return triangle * 3 + corner;
}

/* Keeps only the vertices in use, in their order, and numbers them anew. */
static void
pick_vertices (LwGltfPart *part, gsize n_vertices)
{
  g_autofree guint32 *places = g_new0 (guint32, n_vertices);
  LwMesh *mesh = part->mesh;

  for (gsize i = 0; i < mesh->n_indices; i++)
    places[mesh->indices[i]] = TRUE;

  part->picks = g_new (guint32, MIN (n_vertices, mesh->n_indices));
  for (gsize i = 0; i < n_vertices; i++)
    if (places[i])
      {
        places[i] = mesh->n_vertices;
        part->picks[mesh->n_vertices++] = i;
      }

  for (gsize i = 0; i < mesh->n_indices; i++)
    mesh->indices[i] = places[mesh->indices[i]];
}

/* Adds the part's mesh, unless it has no triangle. */
static void
read_triangles (LwGltfReader *self, LwGltfPart *part, const char *name)
{
  LwJson positions =
    lw_gltf_file_find (self->file, LW_GLTF_ACCESSORS, &part->primitive, "attributes.POSITION");
  Mode mode = read_mode (&part->primitive);
  gsize n_vertices = positions.node != NULL ? lw_gltf_read_size (&positions, "count") : 0;
  g_autofree guint32 *corners = NULL;
  gsize n_corners = 0;
  gsize n_indices;

  if (mode >= MODE_TRIANGLES && n_vertices > 0)
    corners = read_corners (self->file, &part->primitive, n_vertices, &n_corners);
  if (corners == NULL || n_corners < 3)
    return;

  n_indices = 3 * (mode == MODE_TRIANGLES ? n_corners / 3 : n_corners - 2);
  if (!lw_gltf_file_spend (self->file, n_indices))
    return;

  part->mesh = lw_character_add_mesh (self->character, name);
  part->mesh->node = (int) part->node.index;
  part->mesh->accessor = positions.index;
  part->mesh->n_indices = n_indices;
  part->mesh->indices = g_new (guint32, n_indices);
  for (gsize i = 0; i < n_indices; i++)
    part->mesh->indices[i] = corners[find_corner (mode, i / 3, i % 3)];

  pick_vertices (part, n_vertices);
}

static void
read_vertices (LwGltfReader *self, const LwGltfPart *part)
{
  LwMesh *mesh = part->mesh;
  gsize n_mirrored = 0;

  mesh->positions = lw_gltf_read_attribute (self, part, "POSITION", 3);
  mesh->normals = lw_gltf_read_attribute (self, part, "NORMAL", 3);

  for (gsize i = 0; i < mesh->n_vertices && lw_input_ok (self->file->input); i++)
    {
      if (!lw_affine_move_point (&part->transforms[i], mesh->positions + 3 * i))
        lw_model_fail_too_far (self->file->input, mesh->name);
      if (mesh->normals != NULL)
        lw_affine_move_normal (&part->transforms[i], mesh->normals + 3 * i);
      n_mirrored += lw_affine_is_mirror (&part->transforms[i]);
    }

  if (n_mirrored > mesh->n_vertices / 2)
    lw_mesh_reverse_triangles (mesh);
}

static void
read_part (LwGltfReader *self, LwGltfPart *part)
{
  /* Not translated: a name may reach an exported file. */
  g_autofree char *number = g_strdup_printf ("Mesh %u", part->source.index);
  const char *name = lw_gltf_read_name (&part->node, lw_gltf_read_name (&part->source, number));

  read_triangles (self, part, name);
  if (part->mesh == NULL)
    {
      lw_name_list_add (&self->losses[LW_LOSS_POINTS_AND_LINES], name);
      return;
    }

  lw_gltf_read_transforms (self, part);
  read_vertices (self, part);
  lw_gltf_read_material (self, part);
  lw_gltf_read_morphs (self, part);

  g_free (part->picks);
  g_free (part->transforms);
}

void
lw_gltf_read_meshes (LwGltfReader *self, guint node)
{
  LwJson json = lw_gltf_file_get (self->file, LW_GLTF_NODES, node);
  LwJson source = lw_gltf_file_find (self->file, LW_GLTF_MESHES, &json, "mesh");
  LwJson primitives = lw_json_get_member (&source, "primitives");

  if (source.node == NULL)
    return;

  self->nodes[node].mesh = (int) source.index;
  self->n_parts += lw_json_get_length (&primitives);
  lw_model_check_parts (json.input, self->n_parts);

  for (guint i = 0; i < lw_json_count (&primitives) && lw_gltf_reader_goes_on (self); i++)
    read_part (self, &(LwGltfPart){ json, source, lw_json_get_element (&primitives, i) });
}
