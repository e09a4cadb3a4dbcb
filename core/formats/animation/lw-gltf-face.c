#include "formats/animation/lw-gltf-face.h"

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

void
lw_gltf_face_init (LwGltfFace *self, LwGltfFile *file)
{
  LwJson gaze;

  self->skeleton = lw_character_read_skeleton (file);
  self->expressions = g_hash_table_new (NULL, NULL);
  if (!lw_input_ok (file->input))
    return;

  read_expressions (self, file, "extensions." LW_VRMA_EXTENSION ".expressions.preset");
  read_expressions (self, file, "extensions." LW_VRMA_EXTENSION ".expressions.custom");
  gaze = lw_gltf_file_find (file, LW_GLTF_NODES, &file->root,
                            "extensions." LW_VRMA_EXTENSION ".lookAt.node");
  self->joints = lw_face_joints_find (self->skeleton, gaze.node != NULL ? (int) gaze.index : -1,
                                      find_loose_face (self, file));
}

void
lw_gltf_face_clear (LwGltfFace *self)
{
  g_clear_pointer (&self->skeleton, lw_character_unref);
  g_clear_pointer (&self->expressions, g_hash_table_unref);
}
