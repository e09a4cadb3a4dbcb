#include "face/gltf/lw-gltf-reader.h"
#include "face/lw-bone-names.h"

static int
find_index (const LwGltfReader *self, LwGltfList list, const LwJson *node, const char *member)
{
  LwJson found = lw_gltf_file_find (self->file, list, node, member);

  return found.node != NULL ? (int) found.index : -1;
}

/* Extras may hold anything, so nothing in them is an error. */
static gboolean
names_morphs (const LwJson *mesh)
{
  LwJson extras = lw_json_get_member (mesh, "extras");

  return lw_json_is_object (&extras) && lw_json_has (&extras, "targetNames");
}

static void
add_node (LwGltfReader *self, guint index)
{
  LwJson json = lw_gltf_file_get (self->file, LW_GLTF_NODES, index);
  LwJson mesh = lw_gltf_file_find (self->file, LW_GLTF_MESHES, &json, "mesh");
  const LwGltfNode *placed = &self->nodes[index];
  LwNode node = {
    .name = g_strdup (lw_gltf_read_name (&json, "")),
    .parent = placed->parent,
    .mesh = find_index (self, LW_GLTF_MESHES, &json, "mesh"),
    .skin = find_index (self, LW_GLTF_SKINS, &json, "skin"),
    .mesh_name = g_strdup (lw_gltf_read_name (&mesh, "")),
    .names_morphs = names_morphs (&mesh),
    .is_shown = placed->is_shown,
    .rest = lw_gltf_get_rest (self->file, index),
    .orientation = placed->orientation,
  };

  if (!lw_affine_move_point (&placed->world, node.position) && node.is_shown)
    lw_model_fail_too_far (self->file->input, node.name);
  g_array_append_val (self->character->nodes, node);
}

static void
rank_children (LwGltfReader *self, guint parent)
{
  LwJson node = lw_gltf_file_get (self->file, LW_GLTF_NODES, parent);
  LwJson children = lw_json_get_member (&node, "children");

  for (guint i = 0; i < lw_json_count (&children); i++)
    {
      LwJson child = lw_json_get_element (&children, i);

      g_array_index (self->character->nodes, LwNode, lw_json_get_index (&child, self->n_nodes))
        .rank = i;
    }
}

static void
add_skin (LwGltfReader *self, guint index)
{
  LwJson skin = lw_gltf_file_get (self->file, LW_GLTF_SKINS, index);
  LwJson joints = lw_json_get_member (&skin, "joints");
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < lw_json_count (&joints); i++)
    {
      LwJson joint = lw_json_get_element (&joints, i);
      guint node = lw_json_get_index (&joint, self->n_nodes);

      if (!lw_input_ok (self->file->input))
        break;

      g_array_index (self->character->nodes, LwNode, node).is_joint = TRUE;
      g_array_append_val (nodes, node);
    }

  g_ptr_array_add (self->character->skins, nodes);
}

static char *
dup_scene_name (const LwGltfFile *file)
{
  LwJson scene = lw_gltf_file_find (file, LW_GLTF_SCENES, &file->root, "scene");

  return g_strdup (lw_gltf_read_name (&scene, NULL));
}

static gboolean
uses_extension (const LwGltfFile *file, const char *name)
{
  LwJson used = lw_json_get_member (&file->root, "extensionsUsed");

  for (guint i = 0; i < lw_json_count (&used); i++)
    {
      LwJson each = lw_json_get_element (&used, i);

      if (g_str_equal (lw_gltf_get_name (&each, ""), name))
        return TRUE;
    }

  return FALSE;
}

void
lw_gltf_read_skeleton (LwGltfReader *self)
{
  LwCharacter *character = self->character;

  if (!lw_gltf_reader_goes_on (self))
    return;

  for (guint i = 0; i < self->n_nodes; i++)
    add_node (self, i);
  for (guint i = 0; i < self->n_nodes; i++)
    rank_children (self, i);
  for (guint i = 0; i < lw_gltf_file_count (self->file, LW_GLTF_SKINS); i++)
    add_skin (self, i);
  character->scene_name = dup_scene_name (self->file);
  character->is_from_godot = uses_extension (self->file, "GODOT_single_root");

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    {
      LwJson node = lw_vrm_find_bone (self->file, bone);

      character->bones[bone] = node.node != NULL ? (int) node.index : -1;
    }

  /* A humanoid map leaves out only what is not to be moved. */
  if (character->bones[LW_BONE_HEAD] < 0)
    lw_bone_names_find (character, character->bones);
}
