#include "formats/animation/lw-gltf-face.h"

#include "bake/rig/lw-bones.h"
#include "face/gltf/lw-gltf-reader.h"
#include "face/lw-character-file.h"

static void
read_expressions (LwGltfFace *self, const LwGltfFile *file, const char *path)
{
  LwJson group = lw_json_follow (&file->root, path);
  g_autoptr (GList) names = lw_json_list_members (&group);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      LwJson expression = lw_json_get_member (&group, name->data);
      LwJson node = lw_gltf_file_require (file, LW_GLTF_NODES, &expression, "node");

      if (*(const char *) name->data != '\0' && lw_gltf_check_name (file->input, name->data))
        g_hash_table_insert (self->expressions, GUINT_TO_POINTER (node.index), name->data);
    }
}

/* A face without bones turns with its node. */
static int
find_loose_face (const LwGltfFace *self, const LwGltfFile *file)
{
  int found = -1;
  guint most = 0;

  for (guint i = 0; self->skeleton->skins->len == 0 && i < self->skeleton->nodes->len; i++)
    {
      LwJson node = lw_gltf_file_get (file, LW_GLTF_NODES, i);
      LwJson mesh = lw_gltf_file_find (file, LW_GLTF_MESHES, &node, "mesh");
      guint count = lw_gltf_count_morphs (&mesh);

      /* A file that turns only the head needs no morphs. */
      if (count > most || (mesh.node != NULL && self->skeleton->nodes->len == 1))
        {
          found = (int) i;
          most = count;
        }
    }

  return found;
}

static int
get_parent (const LwGltfFace *self, int node)
{
  return lw_character_get_node (self->skeleton, node)->parent;
}

/* From @node up to, but without, @end or a node that carries the @head. Each may be -1. */
static void
list_joints (LwGltfFace *self, LwBone bone, int node, int end, int head)
{
  for (int i = LW_MAX_JOINTS - 1; i >= 0; i--)
    {
      if (node == end || lw_character_is_within (self->skeleton, head, node))
        node = -1;

      self->joints[bone][i] = node;
      if (node >= 0)
        node = get_parent (self, node);
    }
}

static void
find_joints (LwGltfFace *self, const LwGltfFile *file)
{
  LwJson gaze = lw_gltf_file_find (file, LW_GLTF_NODES, &file->root,
                                   "extensions." LW_VRMA_EXTENSION ".lookAt.node");
  int head, body = -1;
  LwBones bones;

  lw_bones_init (&bones, self->skeleton, NULL, NULL);
  if (gaze.node != NULL)
    bones.nodes[LW_BONE_LEFT_EYE] = bones.nodes[LW_BONE_RIGHT_EYE] = (int) gaze.index;

  head = bones.nodes[LW_BONE_HEAD];
  if (head >= 0)
    body = get_parent (self, bones.nodes[LW_BONE_NECK] >= 0 ? bones.nodes[LW_BONE_NECK] : head);
  else
    head = find_loose_face (self, file);

  /* In a face of loose parts, the head is one part and the eyes hang beside it. */
  if (head >= 0 && gaze.node == NULL && self->skeleton->skins->len == 0
      && bones.nodes[LW_BONE_NECK] < 0
      && lw_character_is_within (self->skeleton, bones.nodes[LW_BONE_LEFT_EYE], body)
      && !lw_character_is_within (self->skeleton, bones.nodes[LW_BONE_LEFT_EYE], head))
    body = get_parent (self, body);

  list_joints (self, LW_BONE_NECK, -1, -1, -1);
  list_joints (self, LW_BONE_HEAD, head, body, -1);
  for (LwBone bone = LW_BONE_LEFT_EYE; bone < LW_N_BONES; bone++)
    {
      int node = bones.nodes[bone];

      list_joints (self, bone, node, head < 0 && node >= 0 ? get_parent (self, node) : -1, head);
    }
}

void
lw_gltf_face_init (LwGltfFace *self, LwGltfFile *file)
{
  self->skeleton = lw_character_read_skeleton (file);
  self->expressions = g_hash_table_new (NULL, NULL);
  if (!lw_input_ok (file->input))
    return;

  read_expressions (self, file, "extensions." LW_VRMA_EXTENSION ".expressions.preset");
  read_expressions (self, file, "extensions." LW_VRMA_EXTENSION ".expressions.custom");
  find_joints (self, file);
}

void
lw_gltf_face_clear (LwGltfFace *self)
{
  g_clear_pointer (&self->skeleton, lw_character_unref);
  g_clear_pointer (&self->expressions, g_hash_table_unref);
}
