#include "face/gltf/lw-gltf-reader.h"
#include "face/lw-bone-names.h"

static int
find_index (const LwGltfReader *self, LwGltfList list, const LwJson *node, const char *member)
{
  LwJson found = lw_gltf_file_find (self->file, list, node, member);

  return found.node != NULL ? (int) found.index : -1;
}

static void
add_node (LwGltfReader *self, guint index)
{
  LwJson json = lw_gltf_file_get (self->file, LW_GLTF_NODES, index);
  const LwGltfNode *placed = &self->nodes[index];
  LwNode node = {
    .name = g_strdup (lw_gltf_read_name (&json, "")),
    .parent = placed->parent,
    .mesh = find_index (self, LW_GLTF_MESHES, &json, "mesh"),
    .skin = find_index (self, LW_GLTF_SKINS, &json, "skin"),
    .is_shown = placed->is_shown,
    .rest = lw_gltf_get_rest (self->file, index),
    .orientation = placed->orientation,
  };

  if (!lw_affine_move_point (&placed->world, node.position) && node.is_shown)
    lw_gltf_fail_too_far (self, node.name);
  g_array_append_val (self->character->nodes, node);
}

static void
mark_joints (LwGltfReader *self, guint index)
{
  LwJson skin = lw_gltf_file_get (self->file, LW_GLTF_SKINS, index);
  LwJson joints = lw_json_get_member (&skin, "joints");

  for (guint i = 0; i < lw_json_count (&joints); i++)
    {
      LwJson joint = lw_json_get_element (&joints, i);

      g_array_index (self->character->nodes, LwNode, lw_json_get_index (&joint, self->n_nodes))
        .is_joint = TRUE;
    }
}

void
lw_gltf_read_skeleton (LwGltfReader *self)
{
  LwCharacter *character = self->character;

  if (!lw_gltf_reader_goes_on (self))
    return;

  for (guint i = 0; i < self->n_nodes; i++)
    add_node (self, i);
  for (guint i = 0; i < lw_gltf_file_count (self->file, LW_GLTF_SKINS); i++)
    mark_joints (self, i);

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    {
      LwJson node = lw_vrm_find_bone (self->file, bone);

      character->bones[bone] = node.node != NULL ? (int) node.index : -1;
    }

  /* A humanoid map leaves out only what is not to be moved. */
  if (character->bones[LW_BONE_HEAD] < 0)
    lw_bone_names_find (character, character->bones);
}
