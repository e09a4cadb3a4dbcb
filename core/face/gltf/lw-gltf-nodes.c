#include "face/gltf/lw-gltf-reader.h"
#include "model/lw-i18n.h"

static const LwAffine half_turn = { { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, -1 } } };

static LwAffine
read_transform (const LwJson *node)
{
  double matrix[16];
  double translation[] = { 0, 0, 0 };
  double rotation[] = { 0, 0, 0, 1 };
  double scale[] = { 1, 1, 1 };

  if (lw_json_read_numbers (node, "matrix", matrix, G_N_ELEMENTS (matrix)))
    return lw_affine_from_matrix (matrix);

  lw_json_read_numbers (node, "translation", translation, G_N_ELEMENTS (translation));
  lw_json_read_numbers (node, "rotation", rotation, G_N_ELEMENTS (rotation));
  lw_json_read_numbers (node, "scale", scale, G_N_ELEMENTS (scale));
  return lw_affine_from_parts (translation, rotation, scale);
}

static void
adopt_children (LwGltfReader *self, guint parent)
{
  LwJson node = lw_gltf_file_get (self->file, LW_GLTF_NODES, parent);
  LwJson children = lw_json_get_member (&node, "children");

  for (guint i = 0; i < lw_json_count (&children) && lw_input_ok (node.input); i++)
    {
      LwJson reference = lw_json_get_element (&children, i);
      guint child = lw_json_get_index (&reference, self->n_nodes);

      if (self->nodes[child].parent >= 0)
        lw_json_fail (&reference, _ ("node %u already has a parent"), child);
      self->nodes[child].parent = (int) parent;
    }
}

/* A file with no scene is a library of nodes, and all of them are shown. */
static void
show_scene (LwGltfReader *self)
{
  LwGltfFile *file = self->file;
  guint n_scenes = lw_gltf_file_count (file, LW_GLTF_SCENES);
  LwJson scene = lw_gltf_file_find (file, LW_GLTF_SCENES, &file->root, "scene");
  LwJson roots;

  if (scene.node == NULL && n_scenes > 0)
    scene = lw_gltf_file_get (file, LW_GLTF_SCENES, 0);
  if (n_scenes > 1)
    lw_notes_add (file->input->notes, _ ("only the default scene of the %u in the file is shown"),
                  n_scenes);

  for (guint i = 0; i < self->n_nodes; i++)
    self->nodes[i].is_shown = n_scenes == 0;

  roots = lw_json_get_member (&scene, "nodes");
  for (guint i = 0; i < lw_json_count (&roots); i++)
    {
      LwJson reference = lw_json_get_element (&roots, i);
      LwJson root = lw_gltf_file_require (file, LW_GLTF_NODES, &reference, NULL);

      if (root.node != NULL)
        self->nodes[root.index].is_shown = TRUE;
    }
}

/* Its parent is placed already. */
static void
place_node (LwGltfReader *self, guint index)
{
  LwJson json = lw_gltf_file_get (self->file, LW_GLTF_NODES, index);
  LwGltfNode *node = &self->nodes[index];
  LwAffine local = read_transform (&json);
  LwGltfRest rest = lw_gltf_get_rest (self->file, index);
  LwRotation turn =
    self->character->vrm == LW_VRM_0 ? (LwRotation){ { 0, 1, 0, 0 } } : LW_NO_ROTATION;
  LwAffine outer = self->character->vrm == LW_VRM_0 ? half_turn : LW_AFFINE_IDENTITY;

  if (node->parent >= 0)
    {
      outer = self->nodes[node->parent].world;
      turn = self->nodes[node->parent].orientation;
      node->is_shown |= self->nodes[node->parent].is_shown;
    }

  node->world = lw_affine_multiply (&outer, &local);
  node->orientation = lw_rotation_multiply (turn, rest.rotation);
  node->is_placed = TRUE;
}

/* Climbs to a placed node and comes down again, since a tree may be too deep for recursion. */
static void
place_with_ancestors (LwGltfReader *self, guint index, guint *way)
{
  guint depth = 0;

  for (int i = (int) index; i >= 0 && !self->nodes[i].is_placed; i = self->nodes[i].parent)
    {
      if (depth == self->n_nodes)
        {
          lw_input_fail (self->file->input, 0, _ ("node %d is its own ancestor"), i);
          return;
        }
      way[depth++] = i;
    }

  while (depth > 0)
    place_node (self, way[--depth]);
}

void
lw_gltf_read_nodes (LwGltfReader *self)
{
  g_autofree guint *way = NULL;

  self->n_nodes = lw_gltf_file_count (self->file, LW_GLTF_NODES);
  if (self->n_nodes == 0)
    return;

  self->nodes = g_new (LwGltfNode, self->n_nodes);
  for (guint i = 0; i < self->n_nodes; i++)
    self->nodes[i] = (LwGltfNode){ .parent = -1, .mesh = -1 };
  for (guint i = 0; i < self->n_nodes; i++)
    adopt_children (self, i);
  show_scene (self);

  way = g_new (guint, self->n_nodes);
  for (guint i = 0; i < self->n_nodes && lw_gltf_reader_goes_on (self); i++)
    place_with_ancestors (self, i, way);
}
